//! `assets` and `require`: the files beside a script.

use std::rc::Rc;

use drivers::chunky::palette;
use mlua::{Error, Function, Lua, Result, Table};
use music::{Module, Sound};
use picture::Picture;

use super::arguments::numbers;
use super::fonts::Text;
use super::music::LuaSample;
use super::{Int, LuaPicture, Namespace, ShortText};
use crate::File;
use crate::host::Host;
use crate::sandbox::cost;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.function("read", |lua, host, path: ShortText| {
        lua.create_string(read(lua, host, &path.0)?.bytes)
    })?;
    library.function("drawing", |lua, host, (rows, palette): (Text, Table)| {
        LuaPicture::new(lua, host, drawing(&rows.0, numbers(&palette, Int::rgb)?)?)
    })?;
    library.function("sample", |lua, host, (path, repeats): (ShortText, bool)| {
        let File { name, bytes } = read(lua, host, &path.0)?;
        let sound = Sound::from_wav(&bytes).map_err(|why| Error::runtime(format!("{name}: {why}")));
        LuaSample::new(lua, host, sound?, repeats)
    })?;
    library.function("picture", |lua, host, path: ShortText| {
        let File { name, bytes } = read(lua, host, &path.0)?;
        let picture =
            Picture::decode(&bytes).map_err(|why| Error::runtime(format!("{name}: {why}")));
        LuaPicture::new(lua, host, picture?)
    })
}

/// A picture written as text: a word for each row, and in it a hex digit or `.` for each pixel.
fn drawing(text: &str, colors: Vec<u32>) -> Result<Picture> {
    let rows: Vec<&str> = text.split_whitespace().collect();
    let width = rows.first().map_or(0, |row| row.len());
    if width == 0 || rows.iter().any(|row| row.len() != width) {
        return Err(Error::runtime("a drawing needs rows that are all of one length"));
    }
    let pixel = |digit: char| {
        let index = if digit == '.' { Some(0) } else { digit.to_digit(16) };
        index.filter(|&index| (index as usize) < colors.len()).map(|index| index as u8).ok_or_else(
            || {
                Error::runtime(format!(
                    "`{digit}` is not `.` or the hex digit of one of the colors"
                ))
            },
        )
    };
    let indices = rows.concat().chars().map(pixel).collect::<Result<_>>()?;
    let palette = colors.into_iter().take(16).map(palette::split).collect();
    Ok(Picture::from_indices(width, rows.len(), indices, palette))
}

/// The file that `require(name)` means, compiled.
pub(super) fn compile(lua: &Lua, host: &Rc<Host>, ShortText(name): ShortText) -> Result<Function> {
    let is_path = name.to_lowercase().ends_with(".lua");
    let path = if is_path { name } else { name.replace('.', "/") + ".lua" };
    let file = read(lua, host, &path)?;
    host.budget.spend(lua, 10 * file.bytes.len() as u64)?;
    host.sources.compile(lua, &file)
}

pub(crate) fn read_module(lua: &Lua, host: &Host, path: ShortText) -> Result<Rc<Module>> {
    let File { name, bytes } = read(lua, host, &path.0)?;
    Module::parse(&bytes).map(Rc::new).map_err(|why| Error::runtime(format!("{name}: {why}")))
}

pub(super) fn read(lua: &Lua, host: &Host, path: &str) -> Result<File> {
    host.budget.spend(lua, cost::FILE)?;
    let file = (host.script.assets)(path).map_err(Error::runtime)?;
    host.budget.spend(lua, file.bytes.len() as u64)?;
    Ok(file)
}

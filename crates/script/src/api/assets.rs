//! `assets` and `require`: the files beside a script.

use std::rc::Rc;

use mlua::{Error, Function, Lua, Result};
use picture::Picture;

use super::{Library, LuaPicture, ShortText};
use crate::File;
use crate::host::Host;
use crate::sandbox::cost;

pub(super) fn install(library: &Library) -> Result<()> {
    library.function("read", |lua, host, path: ShortText| {
        lua.create_string(read(lua, host, &path.0)?.bytes)
    })?;
    library.function("picture", |lua, host, path: ShortText| {
        let File { name, bytes } = read(lua, host, &path.0)?;
        let picture =
            Picture::decode(&bytes).map_err(|why| Error::runtime(format!("{name}: {why}")));
        LuaPicture::new(lua, host, picture?)
    })
}

/// The file that `require(name)` means, compiled.
pub(super) fn compile(lua: &Lua, host: &Rc<Host>, ShortText(name): ShortText) -> Result<Function> {
    let is_path = name.to_lowercase().ends_with(".lua");
    let path = if is_path { name } else { name.replace('.', "/") + ".lua" };
    let file = read(lua, host, &path)?;
    host.budget.spend(lua, 10 * file.bytes.len() as u64)?;
    host.sources.compile(lua, &file)
}

fn read(lua: &Lua, host: &Host, path: &str) -> Result<File> {
    host.budget.spend(lua, cost::FILE)?;
    let file = (host.script.assets)(path).map_err(Error::runtime)?;
    host.budget.spend(lua, file.bytes.len() as u64)?;
    Ok(file)
}

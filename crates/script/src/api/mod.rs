//! What a script can call: a file for each of its global tables. `roms/editor/rasterbox.lua`
//! describes them to editors, and a test holds the two together.

mod amiga;
mod arguments;
mod assets;
mod blitter;
mod copper;
mod copper_source;
mod fonts;
mod input;
mod memory;
mod music;
mod palette;
mod picture;
mod screen;
mod sprites;
mod vga;
mod wait;

use std::rc::Rc;

use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, Lua, Result, Table, Value};

pub(crate) use arguments::{Int, ShortText};
pub(crate) use assets::read_module;
pub(crate) use picture::LuaPicture;

use crate::host::{Host, Pending};
use crate::interpreter::suggest_key;
use crate::{declaration, sandbox};

type Installer = fn(&Namespace) -> Result<()>;

const LIBRARIES: [(&str, Installer); 13] = [
    ("amiga", amiga::install),
    ("assets", assets::install),
    ("blitter", blitter::install),
    ("copper", copper::install),
    ("fonts", fonts::install),
    ("input", input::install),
    ("memory", memory::install),
    ("music", music::install),
    ("palette", palette::install),
    ("screen", screen::install),
    ("setting", declaration::install_setting),
    ("vga", vga::install),
    ("wait", wait::install),
];

pub(crate) fn install(lua: &Lua, host: &Rc<Host>, internal: &Table) -> Result<()> {
    let waiting: Function = internal.get("waiting")?;
    let library = |table| Namespace { lua, host, table, waiting: waiting.clone() };
    for (name, install) in LIBRARIES {
        let table = lua.create_table()?;
        install(&library(table.clone()))?;
        refuse_unknown_keys(lua, &table, name)?;
        lua.globals().set(name, table)?;
    }
    lua.globals().set("machine", host.settings.model.name())?;
    declaration::install_program(&library(lua.globals()))?;

    library(internal.clone()).function("compile", assets::compile)?;
    sandbox::run(lua, include_str!("require.lua"), internal)
}

/// Makes a misspelt name an error that offers the right one, where Lua would give `nil`.
pub(crate) fn refuse_unknown_keys(lua: &Lua, table: &Table, name: &'static str) -> Result<()> {
    let missing =
        lua.create_function(move |_, (table, key): (Table, ShortText)| -> Result<Value> {
            Err(Error::runtime(format!(
                "`{name}` has no `{}`{}",
                key.0,
                suggest_key(&table, &key.0)
            )))
        })?;
    table.set_metatable(Some(lua.create_table_from([("__index", missing)])?))
}

/// A table that is being filled with functions.
pub(crate) struct Namespace<'a> {
    lua: &'a Lua,
    host: &'a Rc<Host>,
    table: Table,
    waiting: Function,
}

impl Namespace<'_> {
    pub(crate) fn function<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &Rc<Host>, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let host = Rc::clone(self.host);
        self.table.set(name, self.lua.create_function(move |lua, args| body(lua, &host, args))?)
    }

    /// A function that returns to the script only when the future from `body` is done.
    fn waiting<A: FromLuaMulti>(
        &self,
        name: &str,
        body: impl Fn(&Lua, &Rc<Host>, A) -> Result<Pending> + 'static,
    ) -> Result<()> {
        self.function(name, move |lua, host, args| {
            host.pending.set(Some(body(lua, host, args)?));
            Ok(())
        })?;
        self.table.set(name, self.waiting.call::<Function>(self.table.get::<Function>(name)?)?)
    }
}

/// A wait that has no answer.
fn until(future: impl Future<Output = ()> + 'static) -> Result<Pending> {
    Ok(Box::pin(async {
        future.await;
        None
    }))
}

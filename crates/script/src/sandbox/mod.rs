//! A Lua that is safe for a stranger's script, and gives the same results on every host.
//!
//! A hook counts instructions, but it cannot see into C. So each standard function that could run
//! for ever is replaced or guarded, as is each that depends on addresses, time or the C library.

mod budget;
mod maths;
mod pattern;
mod sine;

use std::io::{self, Write};
use std::rc::Rc;

use mlua::{FromLuaMulti, Lua, LuaOptions, LuaString, Result, StdLib, Table};

pub(crate) use ::host::printable;
pub use budget::Limits;
pub(crate) use budget::{Budget, Held, OUT_OF_MEMORY, cost};

use crate::host::Host;
use crate::sources::MAX_SOURCE_BYTES;

/// A Lua with the standard functions that are allowed, and a table that only our own Lua sees.
pub(crate) fn new_lua(host: &Rc<Host>) -> Result<(Lua, Table)> {
    let libraries =
        StdLib::COROUTINE | StdLib::TABLE | StdLib::STRING | StdLib::UTF8 | StdLib::MATH;
    let lua = Lua::new_with(libraries, LuaOptions::new())?;

    let internal = lua.create_table()?;
    internal.set("seed", host.settings.seed.cast_signed())?;
    internal.set("max_source_bytes", MAX_SOURCE_BYTES)?;

    let budget = Rc::clone(&host.budget);
    let spend = move |lua: &Lua, cost: f64| budget.spend(lua, cost as u64);
    internal.set("spend", lua.create_function(spend)?)?;

    let own_host = Rc::clone(host);
    let note_line = move |lua: &Lua, ()| {
        own_host.noted_origin.replace(own_host.sources.running_line(lua));
        Ok(())
    };
    internal.set("note_line", lua.create_function(note_line)?)?;

    let (budget, sources) = (Rc::clone(&host.budget), Rc::clone(&host.sources));
    let describe = move |lua: &Lua, error: mlua::Value| {
        // This fails once the script is stopped, so the stop passes through every `pcall`.
        budget.spend(lua, 1)?;
        Ok(error.as_error().map(|error| sources.lua_message(error)))
    };
    internal.set("describe", lua.create_function(describe)?)?;

    let (budget, is_muted) = (Rc::clone(&host.budget), host.context.is_none());
    let write_line = move |lua: &Lua, line: LuaString| {
        budget.spend(lua, cost::printing(line.as_bytes().len()))?;
        if !is_muted {
            // Standard output may be carrying a video. A closed pipe is not the script's fault.
            _ = writeln!(io::stderr(), "{}", printable(&line.to_string_lossy()));
        }
        Ok(())
    };
    internal.set("write_line", lua.create_function(write_line)?)?;

    pattern::install(&lua, &host.budget, &internal)?;
    maths::install(&lua)?;
    for source in [
        include_str!("control.lua"),
        include_str!("tables.lua"),
        include_str!("keys.lua"),
        include_str!("strings.lua"),
    ] {
        run::<()>(&lua, source, &internal)?;
    }
    host.budget.watch(&lua, &internal)?;
    Ok((lua, internal))
}

/// Runs Lua of our own.
pub(crate) fn run<R: FromLuaMulti>(lua: &Lua, source: &str, internal: &Table) -> Result<R> {
    lua.load(source).set_name("=[sandbox]").call(internal)
}

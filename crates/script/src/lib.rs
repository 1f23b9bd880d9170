//! Lua programs on the bus. Internal to Rasterbox; `docs/lua.md` describes what a script sees.
//!
//! A script runs twice. First it has no machine, and runs only as far as its `program { }` call,
//! which gives its [`Declaration`]. Then [`Script::start`] runs it afresh as a bus program.

mod api;
mod declaration;
mod host;
mod interpreter;
mod sandbox;
mod sources;

use std::rc::Rc;
use std::time::Duration;

use bus::{Model, Program, ProgramError};
use drivers::Context;
use drivers::settings::Settings;

pub use declaration::Declaration;
use host::Host;
use interpreter::Interpreter;
pub use sandbox::Limits;

/// A file that a script is made of, or reads.
#[derive(Clone, Debug)]
pub struct File {
    /// What errors and recorded steps call it.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Finds a file by the path that a script gives, or says why the script may not have it.
pub type Assets = Rc<dyn Fn(&str) -> Result<File, String>>;

/// The host's time since some fixed moment, by which a runaway script is stopped.
pub type Clock = Rc<dyn Fn() -> Duration>;

/// A Lua program that can be started any number of times.
#[derive(Clone)]
pub struct Script {
    pub main: Rc<File>,
    pub assets: Assets,
    pub clock: Clock,
    pub limits: Limits,
}

impl Script {
    pub fn new(main: File, assets: Assets, clock: Clock) -> Self {
        Script { main: Rc::new(main), assets, clock, limits: Limits::default() }
    }

    /// What the script says about itself when `machine` is `model`.
    pub fn declaration(&self, model: Model) -> Result<Declaration, ProgramError> {
        let settings = Settings { model, seed: 0, values: Vec::new() };
        Interpreter::new(Host::new(self, settings, None))?.read_declaration()
    }

    /// The script as a program. `settings` has a value for each one in its declaration.
    pub fn start(&self, context: Context, settings: &Settings) -> Program {
        let host = Host::new(self, settings.clone(), Some(context));
        Box::pin(async move { Interpreter::new(host)?.run().await })
    }
}

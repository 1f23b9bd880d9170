//! Runs a script in a Lua coroutine, which yields whenever the script waits for the chips.

use std::rc::Rc;

use bus::ProgramError;
use mlua::{Error, Function, Lua, Table, Thread, Value};

use crate::host::Host;
use crate::{Declaration, api, sandbox};

/// The standard names that scripts do not get.
const WITHHELD: [&str; 6] = ["io", "os", "package", "debug", "dofile", "loadfile"];

const LONGEST_MESSAGE: usize = 4096;

pub(crate) struct Interpreter {
    lua: Lua,
    thread: Thread,
    /// Lua's own `coroutine.resume`. After an error, `mlua`'s runs the dead thread's `__close`
    /// handlers, with neither the hook nor protection.
    resume: Function,
    host: Rc<Host>,
}

impl Interpreter {
    pub(crate) fn new(host: Rc<Host>) -> Result<Self, ProgramError> {
        Self::prepare(&host).map_err(|error| host.sources.place(&error))
    }

    fn prepare(host: &Rc<Host>) -> mlua::Result<Self> {
        let (lua, internal) = sandbox::new_lua(host)?;
        api::install(&lua, host, &internal)?;
        internal.set("main", host.sources.compile(&lua, &host.script.main)?)?;
        let own_host = Rc::clone(host);
        let blame = lua.create_function(move |_, function: Function| {
            if let Some(origin) = own_host.sources.first_line_of(&function) {
                own_host.fallback_origin.replace(origin);
            }
            Ok(())
        });
        internal.set("blame", blame?)?;
        let life: Function = sandbox::run(&lua, include_str!("life.lua"), &internal)?;
        let thread = lua.create_thread(life)?;
        internal.set("main_thread", &thread)?;
        let resume = internal.get("resume")?;
        Ok(Interpreter { lua, thread, resume, host: Rc::clone(host) })
    }

    /// Runs without a machine, until the script declares itself, needs the machine or ends.
    pub(crate) fn read_declaration(self) -> Result<Declaration, ProgramError> {
        let outcome = self.resume(None);
        match self.host.declaration.take() {
            Some(declaration) => Ok(declaration),
            None if self.host.has_used_machine.get() => Ok(Declaration::default()),
            None => outcome.map(|()| Declaration::default()),
        }
    }

    pub(crate) async fn run(self) -> Result<(), ProgramError> {
        let any_cpu = &self.host.context.as_ref().expect("a started script has a context").cpu;
        let cpu = any_cpu.common();
        let (mut answer, mut frame) = (None, cpu.frame_count());
        loop {
            self.resume(answer)?;
            match self.host.pending.take() {
                Some(pending) if self.thread.is_resumable() => answer = pending.await,
                _ => break,
            }
            if frame != cpu.frame_count() {
                frame = cpu.frame_count();
                self.host.budget.refill();
            }
        }
        // A screen outlives its script, so that a playlist can still fade it.
        any_cpu.set_origin(Some(self.host.fallback_origin.borrow().clone()));
        while self.host.present() {
            cpu.frame().await;
        }
        Ok(())
    }

    fn resume(&self, answer: Option<u16>) -> Result<(), ProgramError> {
        self.host.budget.start_clock();
        let outcome = match self.resume.call((&self.thread, answer)) {
            Ok((true, _)) => Ok(()),
            Ok((false, thrown)) => Err(as_error(thrown)),
            Err(error) => Err(error),
        };
        match self.host.budget.stopped() {
            Some(stop) => Err(stop),
            None => outcome.map_err(|error| self.explain(&error)),
        }
    }

    fn explain(&self, error: &Error) -> ProgramError {
        let ProgramError { mut message, origin, .. } = self.host.sources.place(error);
        message.push_str(&self.hint(&message));
        let origin = origin.or_else(|| self.host.noted_origin.take());
        let origin = origin.unwrap_or_else(|| self.host.fallback_origin.borrow().clone());
        ProgramError::at(origin, sandbox::printable(&message))
    }

    /// What to add to one of Lua's own messages.
    fn hint(&self, message: &str) -> String {
        if message == sandbox::OUT_OF_MEMORY {
            return format!(": the limit is {} MiB", self.host.script.limits.memory >> 20);
        }
        let global =
            message.split_once("nil value (global '").and_then(|(_, name)| name.strip_suffix("')"));
        match global {
            Some(name) if WITHHELD.contains(&name) => {
                format!("; scripts have no `{name}`, and read their files through `assets`")
            }
            Some(name) => suggest_key(&self.lua.globals(), name),
            None => String::new(),
        }
    }
}

impl Drop for Interpreter {
    /// A wait that never started may hold the host, and so itself.
    fn drop(&mut self) {
        self.host.pending.take();
    }
}

fn as_error(thrown: Value) -> Error {
    let message = match &thrown {
        Value::Error(error) => return *error.clone(),
        Value::String(text) => text.to_string_lossy(),
        _ => thrown.to_string().unwrap_or_else(|_| format!("a {}", thrown.type_name())),
    };
    Error::runtime(&message[..message.floor_char_boundary(LONGEST_MESSAGE)])
}

/// Offers the key of `table` that is nearest to `name`.
pub(crate) fn suggest_key(table: &Table, name: &str) -> String {
    let keys = table.pairs::<Value, Value>().flatten();
    let mut keys: Vec<_> =
        keys.filter_map(|(key, _)| Some(key.as_string()?.to_string_lossy())).collect();
    keys.sort_unstable();
    bus::suggestion(name, keys.iter().map(String::as_str))
}

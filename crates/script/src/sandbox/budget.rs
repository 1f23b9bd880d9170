//! How much a script may compute in a frame and keep in memory, and stopping it after that.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use bus::ProgramError;
use mlua::{Error, Function, HookTriggers, Lua, Result, Table, VmState};

use crate::sources::Sources;
use crate::{Clock, Script};

/// Lua's own words for it.
pub(crate) const OUT_OF_MEMORY: &str = "not enough memory";

/// What any object of ours takes beyond its content: `mlua` keeps it in a block of its own, which
/// Lua does not count, and each block has a header.
const OBJECT_BYTES: usize = 160;

const INSTRUCTIONS_A_TICK: u32 = 256;
/// A longer gap between two ticks means that the process was suspended.
const LONGEST_TICK: Duration = Duration::from_secs(3);

/// What a script may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Lua instructions in one frame. The work of other functions counts as instructions too.
    pub instructions: u64,
    /// Computing time in one frame, for single instructions that are slow: joining huge strings.
    pub time: Duration,
    /// Bytes of Lua values, pictures and copper lists.
    pub memory: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Limits { instructions: 500_000_000, time: Duration::from_secs(10), memory: 128 << 20 }
    }
}

/// What work outside Lua counts as, in instructions.
pub(crate) mod cost {
    /// With these two, a script is stopped at its own line before it meets the bus's limits.
    pub(crate) const STEP: u64 = 128;
    pub(crate) const BYTE: u64 = 2;
    /// Decoding, scaling or quantising one pixel.
    pub(crate) const PICTURE_PIXEL: u64 = 5;
    pub(crate) const FILE: u64 = 20_000;

    pub(crate) fn printing(bytes: usize) -> u64 {
        5_000 + 50 * bytes as u64
    }
}

pub(crate) struct Budget {
    limits: Limits,
    sources: Rc<Sources>,
    instructions_left: Cell<u64>,
    time_used: Cell<Duration>,
    clock: Clock,
    last_tick: Cell<Duration>,
    /// Bytes that Rust keeps for the script, where Lua's allocator does not see them.
    held: Cell<usize>,
    /// Some of those were freed, and Lua's share can grow again.
    has_let_go: Cell<bool>,
    stopped: RefCell<Option<ProgramError>>,
}

impl Budget {
    pub(crate) fn new(script: &Script, sources: Rc<Sources>) -> Self {
        let limits = script.limits;
        Budget {
            limits,
            sources,
            instructions_left: Cell::new(limits.instructions),
            time_used: Cell::default(),
            clock: Rc::clone(&script.clock),
            last_tick: Cell::new((script.clock)()),
            held: Cell::new(0),
            has_let_go: Cell::new(false),
            stopped: RefCell::default(),
        }
    }

    /// Puts `lua` under the limits. The global hook, unlike a thread's, follows into coroutines.
    pub(super) fn watch(self: &Rc<Self>, lua: &Lua, internal: &Table) -> Result<()> {
        lua.set_memory_limit(self.limits.memory)?;
        let disarm: Function = internal.get("disarm")?;
        let budget = Rc::clone(self);
        let triggers = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_A_TICK);
        lua.set_global_hook(triggers, move |lua, _| {
            // An error from a hook runs `__close` handlers while the hook is off.
            budget.tick(lua).or_else(|stop| disarm.call::<()>(()).and(Err(stop)))?;
            Ok(VmState::Continue)
        })
    }

    fn tick(&self, lua: &Lua) -> Result<()> {
        let now = (self.clock)();
        let gap = (now - self.last_tick.replace(now)).min(LONGEST_TICK);
        self.time_used.update(|used| used + gap);
        if self.time_used.get() > self.limits.time {
            return Err(self.overrun(lua, &format!("{:?}", self.limits.time)));
        }
        if self.has_let_go.take() {
            lua.set_memory_limit(self.limits.memory - self.held.get())?;
        }
        self.spend(lua, INSTRUCTIONS_A_TICK.into())
    }

    /// The time since the script last ran was not its own.
    pub(crate) fn start_clock(&self) {
        self.last_tick.set((self.clock)());
    }

    /// A new frame has begun.
    pub(crate) fn refill(&self) {
        self.instructions_left.set(self.limits.instructions);
        self.time_used.take();
    }

    pub(crate) fn instructions_left(&self) -> u64 {
        self.instructions_left.get()
    }

    pub(crate) fn spend(&self, lua: &Lua, cost: u64) -> Result<()> {
        let Some(left) = self.instructions_left.get().checked_sub(cost) else {
            return Err(self.overrun(lua, &format!("{} instructions", self.limits.instructions)));
        };
        self.instructions_left.set(left);
        Ok(())
    }

    #[cold]
    fn overrun(&self, lua: &Lua, limit: &str) -> Error {
        let message = format!(
            "the script never waits, or does too much between two waits: it was stopped here after \
             {limit} in one frame; does the loop lack a `wait.frame()`?"
        );
        self.stop(lua, &message)
    }

    /// Ends the script. From here on every tick, bus step and `pcall` fails, in every coroutine,
    /// so whatever catches the error gets nowhere.
    pub(crate) fn stop(&self, lua: &Lua, message: &str) -> Error {
        self.stopped.borrow_mut().get_or_insert_with(|| match self.sources.running_line(lua) {
            Some(origin) => ProgramError::at(origin, message),
            None => ProgramError::new(message),
        });
        self.instructions_left.set(0);
        Error::runtime("the script has been stopped")
    }

    pub(crate) fn stopped(&self) -> Option<ProgramError> {
        self.stopped.borrow().clone()
    }

    /// Counts an object and `bytes` more against the memory limit, for as long as the result lives.
    /// Every userdata needs one.
    pub(crate) fn hold(self: &Rc<Self>, lua: &Lua, bytes: usize) -> Result<Held> {
        let mut held = Held { budget: Rc::clone(self), bytes: 0 };
        held.grow_to(lua, bytes)?;
        Ok(held)
    }
}

/// A share of the memory limit.
pub(crate) struct Held {
    budget: Rc<Budget>,
    bytes: usize,
}

impl Held {
    pub(crate) fn grow_by(&mut self, lua: &Lua, bytes: usize) -> Result<()> {
        self.reserve(lua, self.bytes + bytes)
    }

    pub(crate) fn grow_to(&mut self, lua: &Lua, bytes: usize) -> Result<()> {
        self.reserve(lua, OBJECT_BYTES + bytes)
    }

    fn reserve(&mut self, lua: &Lua, bytes: usize) -> Result<()> {
        let Budget { limits, held, .. } = &*self.budget;
        let more = bytes.saturating_sub(self.bytes);
        // Lua does not know that its small garbage holds something large.
        let fits = || lua.used_memory() + held.get() + more < limits.memory;
        if !fits() {
            lua.gc_collect()?;
        }
        if !fits() {
            return Err(Error::runtime(OUT_OF_MEMORY));
        }
        self.bytes += more;
        held.update(|total| total + more);
        lua.set_memory_limit(limits.memory - held.get()).map(drop)
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        self.budget.held.update(|total| total - self.bytes);
        self.budget.has_let_go.set(true);
    }
}

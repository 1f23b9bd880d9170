//! A real CPU's code: what ran in a frame, the call stack, and where the time went.

mod disassembly;
mod stack;
mod time;

use guest::{Flow, Instruction};
use machine::Moment;

pub use disassembly::CodeLine;
pub use stack::Caller;
pub use time::{CodeProfile, Share};

/// The instructions of one frame. It is empty for an ideal CPU.
#[derive(Default)]
pub struct CodeLog {
    /// In order of time.
    pub executed: Vec<Executed>,
    /// The first entry stands for whatever was running as the frame began.
    routines: Vec<Routine>,
    /// The index of the routine that is running.
    running: u32,
    frame: u64,
    pub(crate) clocks: u32,
    began_asleep: bool,
    /// The index of each interrupt or exception handler's first instruction.
    pub(crate) handlers: Vec<(usize, Flow)>,
    /// Where the stack was before the last instruction.
    stack: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Executed {
    pub address: u32,
    /// Since the frame began.
    pub clock: u32,
    phase: u16,
    /// Clocks lost to DMA.
    pub stalled: u16,
    /// Of a string instruction, after its first run.
    repeats: u16,
    routine: u32,
    /// The CPU slept after it.
    pub is_idle: bool,
}

/// One run of a subroutine or handler.
#[derive(Clone, Copy)]
struct Routine {
    /// Calls deep, counted from the start of the frame.
    depth: i32,
    /// `None` if it began in an earlier frame.
    entry: Option<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    flow: Flow,
    /// The routine and the instruction that it was entered from.
    parent: u32,
    site: u32,
    /// Where the stack was before that instruction.
    stack: u32,
}

impl CodeLog {
    pub(crate) fn new(frame: u64) -> Self {
        CodeLog { frame, routines: vec![Routine { depth: 0, entry: None }], ..CodeLog::default() }
    }

    /// The moment at which an instruction is about to run.
    pub fn moment(&self, executed: &Executed) -> Moment {
        Moment { frame: self.frame, clock: executed.clock, phase: executed.phase.into() }
    }

    /// The index of the instruction that is under way, or is just about to run.
    pub fn index_at(&self, at: Moment) -> Option<usize> {
        self.executed.partition_point(|executed| self.moment(executed) <= at).checked_sub(1)
    }

    /// How many calls deep an instruction is, counted from the start of the frame.
    pub(crate) fn depth(&self, executed: &Executed) -> i32 {
        self.routines[executed.routine as usize].depth
    }

    pub(crate) fn depth_at_end(&self) -> i32 {
        self.routines[self.running as usize].depth
    }

    pub(crate) fn instruction(&mut self, at: Moment, Instruction { address, stack }: Instruction) {
        // A call is over once its return address is off the stack, whatever took it.
        while let Some(entry) = self.entry().filter(|it| it.flow == Flow::Call && stack >= it.stack)
        {
            self.running = entry.parent;
        }
        self.stack = stack;
        self.executed.push(Executed {
            address,
            clock: at.clock,
            phase: at.phase as u16,
            stalled: 0,
            repeats: 0,
            routine: self.running,
            is_idle: false,
        });
    }

    pub(crate) fn flow(&mut self, flow: Flow) {
        let depth = self.depth_at_end();
        let routine = match (flow, self.entry()) {
            (Flow::Return, Some(entry)) => return self.running = entry.parent,
            (Flow::Return, None) => Routine { depth: depth - 1, entry: None },
            _ => {
                if flow != Flow::Call {
                    self.handlers.push((self.executed.len(), flow));
                }
                let site = self.executed.last().map_or(0, |executed| executed.address);
                let stack = if self.executed.is_empty() { u32::MAX } else { self.stack };
                let entry = Entry { flow, parent: self.running, site, stack };
                Routine { depth: depth + 1, entry: Some(entry) }
            }
        };
        self.running = self.routines.len() as u32;
        self.routines.push(routine);
    }

    pub(crate) fn repeat(&mut self) {
        if let Some(last) = self.executed.last_mut() {
            last.repeats = last.repeats.saturating_add(1);
        }
    }

    pub(crate) fn stalled(&mut self, clocks: u32) {
        if let Some(last) = self.executed.last_mut() {
            last.stalled = last.stalled.saturating_add(clocks.try_into().unwrap_or(u16::MAX));
        }
    }

    pub(crate) fn idle(&mut self) {
        match self.executed.last_mut() {
            Some(last) => last.is_idle = true,
            None => self.began_asleep = true,
        }
    }

    fn entry(&self) -> Option<Entry> {
        self.routines[self.running as usize].entry
    }
}

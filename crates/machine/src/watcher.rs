//! What a machine tells a tool while it runs.

use amiga::Observer;
use bus::{Beam, Origin, Step};
use guest::{Flow, Instruction};

use crate::{Chips, Moment};

/// The place in a program that made an access.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    /// A line of a script, trace or built-in effect.
    Line(Origin),
    /// The address of a real CPU's instruction. What the system does for a call is put down to
    /// the caller.
    Code(u32),
}

/// Sees what the CPU does, as well as what the Amiga's chips do. For an access or a write, `at` is
/// the moment that it leads to.
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait Watcher: Observer {
    /// If not, it is told nothing of the chips or of a real CPU, which take their fast paths.
    const IS_WATCHING: bool = true;

    /// An ideal CPU's accesses, and a real one's to registers and ports.
    fn before_access(&mut self, at: Moment, step: &Step, site: &Site, chips: Chips) {}

    /// An ideal CPU's accesses, and a real one's writes to the VGA's memory.
    fn after_access(&mut self, at: Moment, step: &Step, site: &Site, chips: Chips) {}

    /// A VGA began a scan line. An Amiga's lines are all of one length.
    fn line_started(&mut self, clock: u32, line: u16) {}

    /// A real CPU is about to run an instruction.
    fn instruction(&mut self, at: Moment, instruction: Instruction) {}

    /// Its string instruction runs once more.
    fn repeat(&mut self) {}

    fn flow(&mut self, flow: Flow) {}

    /// A real CPU's instruction at `site` wrote to RAM.
    fn wrote(&mut self, at: Moment, beam: Beam, address: u32, bytes: &[u8], site: u32) {}

    /// A real CPU waited this many clocks for DMA to leave it a slot.
    fn stalled(&mut self, clocks: u32) {}

    /// A real CPU sleeps until an interrupt.
    fn idle(&mut self) {}
}

impl Watcher for () {
    const IS_WATCHING: bool = false;
}

/// The first address and the number of bytes, if the step writes memory.
pub fn memory_written(step: &Step) -> Option<(u32, u32)> {
    match *step {
        Step::Mem { address, ref bytes } => Some((address, bytes.len() as u32)),
        Step::Fill { address, count, .. } => Some((address, count)),
        _ => None,
    }
}

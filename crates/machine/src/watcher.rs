//! What a machine tells a tool while it runs.

use amiga::Observer;
use bus::{Origin, Step};

use crate::{Chips, Moment};

/// Sees what the CPU does, as well as what the Amiga's chips do.
pub trait Watcher: Observer {
    /// If not, it is told only of an ideal CPU's accesses, and the chips take their fast paths.
    const IS_WATCHING: bool = true;

    /// `at` is the moment that the access leads to.
    fn before_access(&mut self, _at: Moment, _step: &Step, _origin: &Origin, _chips: Chips) {}

    fn after_access(&mut self, _at: Moment, _step: &Step, _origin: &Origin, _chips: Chips) {}

    /// A VGA began a scan line. An Amiga's lines are all of one length.
    fn line_started(&mut self, _clock: u32, _line: u16) {}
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

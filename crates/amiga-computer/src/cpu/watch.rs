//! Running with and without observers.

use amiga::{Amiga, CpuRequest, Observer};
use guest::CpuObserver;

/// Watches both the chips and the CPU.
pub trait AmigaObserver: Observer + CpuObserver {
    /// The CPU is about to write a register, before the slot that the beam is on runs.
    fn before_register(&mut self, _offset: u16, _value: u16, _chips: &Amiga) {}
}

impl AmigaObserver for () {}

/// The observers of a run. The interpreter is large and compiled only once, so it reaches them
/// through this trait, and only if [`is_on`](Watch::is_on).
pub trait Watch {
    fn is_on(&self) -> bool {
        true
    }

    /// Runs the chips until the CPU has had the slot that it asks for, and says so, or else until
    /// `until`. If an observer stops the run, `end` becomes that moment.
    fn run_chips(
        &mut self,
        chips: &mut Amiga,
        cpu: Option<CpuRequest>,
        until: u64,
        end: &mut u64,
    ) -> bool;

    fn writes_register(&mut self, chips: &Amiga, offset: u16, value: u16);

    fn cpu(&mut self) -> &mut dyn CpuObserver;
}

/// Nobody watches, so the chips take their short cuts.
pub struct Unwatched;

impl CpuObserver for Unwatched {}

impl Watch for Unwatched {
    fn is_on(&self) -> bool {
        false
    }

    fn run_chips(
        &mut self,
        chips: &mut Amiga,
        cpu: Option<CpuRequest>,
        until: u64,
        _: &mut u64,
    ) -> bool {
        if cpu.is_none() {
            chips.run_until(until);
        }
        cpu.is_some_and(|request| chips.take_slot(request, until))
    }

    fn writes_register(&mut self, _: &Amiga, _: u16, _: u16) {}

    fn cpu(&mut self) -> &mut dyn CpuObserver {
        self
    }
}

/// The chips go slot by slot.
pub struct Watched<'a, O>(pub &'a mut O);

impl<O: AmigaObserver> Watch for Watched<'_, O> {
    fn run_chips(
        &mut self,
        chips: &mut Amiga,
        cpu: Option<CpuRequest>,
        until: u64,
        end: &mut u64,
    ) -> bool {
        let mut taken = false;
        while !taken && chips.now() < until.min(*end) {
            taken = chips.run_slot_observed(cpu, self.0);
            if self.0.should_stop() {
                *end = chips.now();
            }
        }
        taken
    }

    fn writes_register(&mut self, chips: &Amiga, offset: u16, value: u16) {
        self.0.before_register(offset, value, chips);
    }

    fn cpu(&mut self) -> &mut dyn CpuObserver {
        self.0
    }
}

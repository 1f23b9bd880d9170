//! The chips and peripherals during a run, and how long they hold up each bus cycle.

use amiga::{Amiga, CpuRequest};
use bus::Bus as _;

use super::clock::{Clock, Cycle, TICKS_A_SLOT};
use super::memory::Region;
use super::watch::Watch;
use crate::peripherals::Peripherals;

/// Colour clocks in a period of the E clock, which paces the CIAs, and until they see an access.
const E_PERIOD: u64 = 5;
const E_ACCESS: u64 = 2;

/// What the CPU can do without asking the devices. That is nothing while observers watch.
#[derive(Default)]
struct Leeway {
    /// A bit for each of 64 slots from `first_slot`, set if the CPU can have it.
    free_slots: u64,
    first_slot: u64,
    /// It can start cycles of fast RAM and ROM before this colour clock.
    until: u64,
}

/// They lag behind the CPU until it needs them.
pub(super) struct Devices<'a> {
    pub chips: &'a mut Amiga,
    pub peripherals: &'a mut Peripherals,
    pub watch: &'a mut dyn Watch,
    pub watched: bool,
    /// When the run ends.
    pub end: u64,
    /// When the peripherals next have something to do.
    event: u64,
    /// The run does not end, and no interrupt that the CPU would take is raised, before this. It
    /// is 0 when unknown.
    pub quiet_until: u64,
    leeway: Leeway,
}

impl<'a> Devices<'a> {
    pub fn new(
        chips: &'a mut Amiga,
        peripherals: &'a mut Peripherals,
        watch: &'a mut dyn Watch,
        end: u64,
    ) -> Self {
        let watched = watch.is_on();
        let mut devices = Devices {
            chips,
            peripherals,
            watch,
            watched,
            end,
            event: 0,
            quiet_until: 0,
            leeway: Leeway::default(),
        };
        devices.plan_event();
        devices
    }

    /// Follows anything that may have changed the peripherals' plans.
    pub fn plan_event(&mut self) {
        let now = self.chips.now();
        if self.peripherals.next_event() <= now {
            self.peripherals.catch_up(self.chips);
        }
        self.event = self.peripherals.next_event().clamp(now + 1, self.chips.frame_end());
        self.forget();
    }

    /// Drops what was known of the time ahead, after something that may have changed it.
    #[inline]
    pub fn forget(&mut self) {
        (self.quiet_until, self.leeway) = (0, Leeway::default());
    }

    /// Brings them to `time`, and says whether the run goes on from there.
    #[inline]
    pub fn reach(&mut self, time: u64) -> bool {
        if time < self.end.min(self.event) && !self.watched {
            self.chips.run_until(time);
        } else {
            self.run(None, time);
        }
        self.chips.now() < self.end
    }

    /// Runs until the CPU has had the slot that it asks for, and says so, or else until `until`.
    fn run(&mut self, cpu: Option<CpuRequest>, until: u64) -> bool {
        let mut taken = false;
        while !taken && self.chips.now() < until.min(self.end) {
            let stop = until.min(self.end).min(self.event);
            taken = self.watch.run_chips(self.chips, cpu, stop, &mut self.end);
            self.do_event();
        }
        taken
    }

    #[inline(always)]
    fn do_event(&mut self) {
        if self.chips.now() == self.event {
            self.peripherals.catch_up(self.chips);
            self.plan_event();
        }
    }

    /// The interrupt level that the pins showed at `time`.
    #[inline]
    pub fn interrupt_level(&mut self, time: u64, mask: u8) -> u8 {
        let level = self.chips.interrupt_level(time);
        self.quiet_until = self.chips.no_interrupt_before(mask).min(self.event).min(self.end);
        level
    }

    /// The slot of a cycle on the chips' bus that starts at tick `start`, if it is known.
    #[inline(always)]
    fn known_slot(&self, start: u64) -> Option<u64> {
        let since = start.div_ceil(TICKS_A_SLOT);
        let passed = since.wrapping_sub(self.leeway.first_slot);
        let free = if passed < 64 { self.leeway.free_slots >> passed } else { 0 };
        (free != 0).then(|| since + u64::from(free.trailing_zeros()))
    }

    /// Passes a cycle of chip RAM or slow RAM if its slot is known, and leaves the chips behind.
    #[inline(always)]
    pub fn quick_shared_cycle(&self, clock: &mut Clock, cycle: Cycle) -> Option<u64> {
        let slot = self.known_slot(clock.next_cycle())?;
        clock.pass_cycle(cycle, end_of_shared_cycle(slot));
        Some(slot)
    }

    /// Passes a cycle of fast RAM or ROM if the run is known to last.
    #[inline(always)]
    pub fn quick_private_cycle(&self, clock: &mut Clock, cycle: Cycle) -> bool {
        let start = clock.next_cycle();
        let in_time = start / TICKS_A_SLOT < self.leeway.until;
        if in_time {
            clock.pass_cycle(cycle, start + clock.bus_cycle);
        }
        in_time
    }

    /// For a bus cycle that starts at tick `start`: the colour clock in which the devices would
    /// see it and the tick at which it would end, if that is known. `shortest` is its least length.
    #[inline(always)]
    pub fn foresee(&self, start: u64, region: Region, shortest: u64) -> Option<(u64, u64)> {
        match region {
            _ if region.is_shared() => {
                self.known_slot(start).map(|slot| (slot + 1, end_of_shared_cycle(slot)))
            }
            Region::Cia => Some(cia_cycle(start)),
            _ => Some((start / TICKS_A_SLOT, start + shortest)),
        }
    }

    /// Brings them to `time`, which is inside the run, and says whether some slots are known then.
    #[inline(always)]
    pub fn renew_leeway(&mut self, time: u64) -> bool {
        self.reach(time);
        self.find_leeway();
        self.leeway.free_slots != 0
    }

    #[inline(always)]
    fn find_leeway(&mut self) {
        let free_slots = self.chips.quiet_slots(self.end.min(self.event - 1));
        self.leeway = Leeway { free_slots, first_slot: self.chips.now(), until: self.end };
    }

    /// Passes any bus cycle, and leaves the devices at the moment in which they see it. Returns
    /// `false`, with the clock unchanged, if the run ends first.
    #[inline(always)]
    pub fn bus_cycle(
        &mut self,
        clock: &mut Clock,
        cycle: Cycle,
        region: Region,
        address: u32,
    ) -> bool {
        let start = clock.next_cycle();
        let since = start.div_ceil(TICKS_A_SLOT);
        let done = match region {
            Region::Chip | Region::Slow | Region::Registers => {
                if let Some(slot) = self.quick_shared_cycle(clock, cycle) {
                    self.chips.run_until(slot + 1);
                    return true;
                }
                self.wait_for_slot(CpuRequest { since, address })
            }
            Region::Cia => {
                let (seen, done) = cia_cycle(start);
                self.reach(seen).then_some(done)
            }
            Region::Fast | Region::Rom | Region::Nothing => {
                self.reach(start / TICKS_A_SLOT).then_some(start + clock.bus_cycle)
            }
        };
        let Some(done) = done else {
            self.forget();
            return false;
        };
        clock.pass_cycle(cycle, done);
        if !self.watched {
            self.find_leeway();
        }
        true
    }

    #[inline(always)]
    fn wait_for_slot(&mut self, request: CpuRequest) -> Option<u64> {
        let taken = !self.watched && self.chips.take_slot(request, self.end.min(self.event - 1));
        (taken || self.wait_through_events(request))
            .then(|| end_of_shared_cycle(self.chips.now() - 1))
    }

    #[inline(never)]
    fn wait_through_events(&mut self, request: CpuRequest) -> bool {
        let taken = self.run(Some(request), u64::MAX);
        if taken && self.chips.now() > request.since + 1 {
            let waited = self.chips.now() - request.since - 1;
            self.watch.cpu().stalled(self.chips.beam(), waited as u32);
        }
        taken
    }
}

/// A cycle of a CIA takes the next whole period of the E clock after tick `start`. Returns the
/// colour clock in which the CIA sees it, and the tick at which it ends.
#[inline(always)]
fn cia_cycle(start: u64) -> (u64, u64) {
    let period = start.div_ceil(TICKS_A_SLOT).next_multiple_of(E_PERIOD);
    (period + E_ACCESS, (period + E_PERIOD) * TICKS_A_SLOT)
}

/// A cycle on the chips' bus takes a slot that DMA leaves, and the one after it.
#[inline(always)]
fn end_of_shared_cycle(slot: u64) -> u64 {
    (slot + 2) * TICKS_A_SLOT
}

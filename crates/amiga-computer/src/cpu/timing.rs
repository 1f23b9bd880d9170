//! The CPU's clock, and how long each bus cycle holds it up.
//!
//! The CPU counts ticks of 14 MHz, four to a colour clock. All else counts colour clocks.

use amiga::{Amiga, CpuRequest};
use bus::Bus as _;

use super::memory::Region;
use super::watch::Watch;
use crate::peripherals::Peripherals;

pub(super) const TICKS_A_SLOT: u64 = 4;
/// Colour clocks in a period of the E clock, which paces the CIAs, and until they see an access.
const E_PERIOD: u64 = 5;
const E_ACCESS: u64 = 2;

/// What differs between the two CPUs.
#[derive(Clone, Copy)]
pub(super) struct Speed {
    /// Ticks in one of the CPU's clocks.
    pub clock: u64,
    /// Ticks in a bus cycle that does not wait.
    pub bus_cycle: u64,
    /// The CPU goes on while its write waits for the bus.
    pub posts_writes: bool,
}

pub(super) const MC68000: Speed = Speed { clock: 2, bus_cycle: 8, posts_writes: false };
pub(super) const MC68020: Speed = Speed { clock: 1, bus_cycle: 3, posts_writes: true };

#[derive(Clone)]
pub(super) struct Clock {
    pub speed: Speed,
    pub now: u64,
    /// When the last bus cycle ends.
    bus_free: u64,
    /// How much of the instruction's time in the manual has passed, waits aside.
    billed: u64,
    /// When the CPU last looked at its interrupt pins, and whether this instruction looks again.
    pub sampled: u64,
    pub sample_held: bool,
}

impl Clock {
    pub fn new(speed: Speed) -> Self {
        Clock { speed, now: 0, bus_free: 0, billed: 0, sampled: 0, sample_held: false }
    }

    /// The colour clock that the CPU is in.
    #[inline(always)]
    pub fn slot(&self) -> u64 {
        self.now / TICKS_A_SLOT
    }

    /// Passes clocks of the CPU in which it leaves the bus alone.
    #[inline(always)]
    pub fn work(&mut self, clocks: u32) {
        let ticks = u64::from(clocks) * self.speed.clock;
        self.now += ticks;
        self.billed += ticks;
    }

    /// Ends an instruction that takes this many clocks when nothing holds it up.
    #[inline(always)]
    pub fn finish(&mut self, clocks: u32) {
        self.now += (u64::from(clocks) * self.speed.clock).saturating_sub(self.billed);
        (self.billed, self.sample_held) = (0, false);
    }
}

/// The chips and peripherals during a run. They lag behind the CPU until it needs them.
pub(super) struct Devices<'a> {
    pub chips: &'a mut Amiga,
    pub peripherals: &'a mut Peripherals,
    pub watch: &'a mut dyn Watch,
    pub watched: bool,
    /// When the run ends.
    pub end: u64,
    /// When the peripherals next have something to do.
    event: u64,
    /// No interrupt that the CPU would take is raised before this. It is 0 when unknown.
    pub quiet_until: u64,
}

impl<'a> Devices<'a> {
    pub fn new(
        chips: &'a mut Amiga,
        peripherals: &'a mut Peripherals,
        watch: &'a mut dyn Watch,
        end: u64,
    ) -> Self {
        let watched = watch.is_on();
        let mut devices =
            Devices { chips, peripherals, watch, watched, end, event: 0, quiet_until: 0 };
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
        self.quiet_until = 0;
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
        self.quiet_until = self.chips.no_interrupt_before(mask).min(self.event);
        level
    }

    /// Passes the time of a bus cycle, and leaves the devices at the moment in which they see it.
    /// Returns `false`, with the clock unchanged, if the run ends first.
    #[inline(always)]
    pub fn bus_cycle(
        &mut self,
        clock: &mut Clock,
        region: Region,
        address: u32,
        writes: bool,
    ) -> bool {
        let start = clock.now.max(clock.bus_free);
        let done = match region {
            Region::Chip | Region::Slow | Region::Registers => self.wait_for_slot(start, address),
            Region::Cia => self.wait_for_e_clock(start),
            Region::Fast | Region::Rom | Region::Nothing => {
                let slot = start / TICKS_A_SLOT;
                let in_time = if self.watched {
                    self.reach(slot)
                } else {
                    slot.max(self.chips.now()) < self.end
                };
                in_time.then_some(start + clock.speed.bus_cycle)
            }
        };
        let Some(done) = done else { return false };
        clock.bus_free = done;
        clock.now =
            if writes && clock.speed.posts_writes { start + clock.speed.bus_cycle } else { done };
        clock.billed += clock.speed.bus_cycle;
        if !clock.sample_held {
            clock.sampled = start;
        }
        true
    }

    /// A cycle on the chips' bus takes a slot that DMA leaves, and the one after it.
    #[inline(always)]
    fn wait_for_slot(&mut self, start: u64, address: u32) -> Option<u64> {
        let request = CpuRequest { since: start.div_ceil(TICKS_A_SLOT), address };
        let taken = !self.watched && self.chips.take_slot(request, self.end.min(self.event - 1));
        (taken || self.wait_long_for_slot(request)).then(|| (self.chips.now() + 1) * TICKS_A_SLOT)
    }

    #[inline(never)]
    fn wait_long_for_slot(&mut self, request: CpuRequest) -> bool {
        let taken = self.run(Some(request), u64::MAX);
        if taken && self.chips.now() > request.since + 1 {
            let waited = self.chips.now() - request.since - 1;
            self.watch.cpu().stalled(self.chips.beam(), waited as u32);
        }
        taken
    }

    /// A cycle of a CIA takes the next whole period of the E clock.
    fn wait_for_e_clock(&mut self, start: u64) -> Option<u64> {
        let period = start.div_ceil(TICKS_A_SLOT).next_multiple_of(E_PERIOD);
        self.reach(period + E_ACCESS).then_some((period + E_PERIOD) * TICKS_A_SLOT)
    }
}

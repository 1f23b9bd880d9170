//! The same slots as [`schedule`](crate::schedule) runs one by one, without visiting each.
//!
//! - The beam jumps from one step of the copper to the next.
//! - In between, the blitter does as many whole words as the free slots allow.
//! - Audio, sprites and bitplanes put off their [`fetches`](crate::fetches).

use crate::beam::LINE_CLOCKS;
use crate::chips::Amiga;
use crate::copper::LOST_SLOT;
use crate::schedule::{CpuRequest, Flow};

impl Amiga {
    /// Takes the beam to clock `end` of its line, or to the end of a blit if `until_blit_ends`.
    pub(crate) fn run_slots(&mut self, end: u16, until_blit_ends: bool) {
        while self.beam.clock < end {
            if self.blitter.is_busy() {
                self.run_to_next_copper_step(end);
            } else if until_blit_ends {
                return;
            } else {
                self.run_copper_alone(end);
            }
        }
    }

    /// Runs the copper until `end`, or until it starts a blit.
    fn run_copper_alone(&mut self, end: u16) {
        let (line, mut clock) = (self.beam.line, self.beam.clock);
        while !self.blitter.is_busy() {
            let next = self.copper.next_step(line, clock, &self.copper_slots, false);
            let Some(slot) = next.filter(|&slot| slot < end) else {
                clock = end;
                break;
            };
            self.beam.clock = slot;
            self.step_copper(&mut ());
            clock = slot + 1;
        }
        self.beam.clock = clock;
    }

    /// Runs a blit up to the copper's next step before `end`, and then that step.
    fn run_to_next_copper_step(&mut self, end: u16) {
        let (line, clock) = (self.beam.line, self.beam.clock);
        let blocked = self.blitter.blocks_copper();
        let next = self.copper.next_step(line, clock, &self.copper_slots, blocked);
        let next = next.map_or(end, |slot| slot.min(end));
        let blitting = self.blitter_runs();
        let lost = next > LOST_SLOT && self.copper.claims_lost_slot(&self.copper_slots);
        if blitting && self.run_blitter(if lost { LOST_SLOT } else { next }) == Flow::Stop {
            return;
        }
        self.beam.clock = next;
        if next < end {
            if !self.step_copper(&mut ()) && blitting {
                self.step_blitter();
            }
            self.beam.clock = next + 1;
        }
    }

    /// Gives the blitter the free slots before `end`. Stops just after a slot in which the blit ends
    /// or the copper comes to know when it will.
    fn run_blitter(&mut self, end: u16) -> Flow {
        // Not worth counting the slots for less.
        const SHORTEST_BATCH: u16 = 8;
        let mut may_batch = true;
        while let Some(slot) = self.free_slots.next(self.beam.clock).filter(|&slot| slot < end) {
            self.beam.clock = slot;
            if may_batch && end - slot >= SHORTEST_BATCH && self.blitter.can_batch() {
                may_batch = false;
                self.run_blitter_batch(end);
                continue;
            }
            self.step_blitter();
            self.beam.clock += 1;
            if !self.blitter.blocks_copper() {
                return Flow::Stop;
            }
        }
        Flow::Continue
    }

    fn run_blitter_batch(&mut self, end: u16) {
        let free = self.free_slots.within(self.beam.clock..end);
        let (count, cycles) = self.blitter.batch_size(free.count());
        let (pointer, bytes) = self.blitter.batch_writes(count);
        let pending_is_read =
            self.blitter.pending_write().is_some_and(|at| self.dma_may_read(at, 2));
        if !pending_is_read && !self.dma_may_read(pointer, bytes) {
            self.blitter.run_batch(count, &mut self.ram);
            self.beam.clock = free.nth_from_end(free.count() - cycles).unwrap_or(end);
        }
    }

    #[inline(always)]
    fn step_blitter(&mut self) -> bool {
        if self.blitter.next_write().is_some_and(|pointer| self.dma_may_read(pointer, 2)) {
            self.catch_up_dma(self.beam.clock);
        }
        self.run_blitter_cycle(&mut ())
    }
}

/// With a real CPU, the beam also jumps from one of its accesses to the next.
impl Amiga {
    /// Moves the beam to `time` if neither copper nor blitter has anything to do before it.
    #[inline]
    pub(crate) fn skip_to(&mut self, time: u64) -> bool {
        let clock = time - self.line_start;
        let quiet = clock < self.copper_due.into() && !self.blitter_runs();
        if quiet {
            self.beam.clock = clock as u16;
        }
        quiet
    }

    /// Runs until `end`, or until the CPU has had a slot from `since` on.
    pub(crate) fn run_with_cpu(&mut self, since: u64, end: u64) -> bool {
        /// Fewer slots than this are run sooner one by one.
        const SHORTEST_RUN: u16 = 12;
        while self.now() < end {
            let (clock, boundary) = (self.beam.clock, self.next_boundary());
            let within =
                |time: u64| time.saturating_sub(self.line_start).min(boundary.into()) as u16;
            let (wanted, stop) = (within(since.min(end)), within(end));
            let mut taken = false;
            if clock < self.disk.end_slot {
                taken = self.run_slot(Some(CpuRequest { since, address: 0 }), &mut ());
                self.copper_due = 0;
            } else if wanted >= clock + SHORTEST_RUN {
                self.run_slots(wanted, false);
                self.copper_due = 0;
            } else {
                taken = self.contend(since, wanted, stop);
            }
            self.cross_boundary();
            if taken {
                return true;
            }
        }
        false
    }

    /// Offers each free slot before `end` to the copper, the blitter and the CPU, until the CPU
    /// has had one.
    #[inline(always)]
    fn contend(&mut self, since: u64, wanted: u16, end: u16) -> bool {
        loop {
            let slot = self.free_slots.next(self.beam.clock).map_or(end, |slot| slot.min(end));
            if slot > self.beam.clock.max(wanted) {
                self.count_rivalry(since, slot - self.beam.clock.max(wanted));
            }
            self.beam.clock = slot;
            if slot == end {
                return false;
            }
            let mut free = slot < self.copper_due || self.offer_to_copper();
            if self.blitter_runs() && !self.blitter_yields(since) {
                if slot >= wanted {
                    self.count_rivalry(since, 1);
                }
                free = free && !self.step_blitter();
            }
            self.beam.clock += 1;
            if free && slot >= wanted {
                return true;
            }
        }
    }

    /// Lets the copper step if the slot is its own, and says whether the slot is still free.
    fn offer_to_copper(&mut self) -> bool {
        let clock = self.beam.clock;
        let used = match clock {
            LOST_SLOT => self.copper.claims_lost_slot(&self.copper_slots),
            _ => self.copper_slots.contains(clock) && self.step_copper(&mut ()),
        };
        self.find_copper_due(clock + 1);
        !used
    }

    /// A slot of this line before which the copper does nothing, unless a blit draws to its end.
    #[inline]
    pub(crate) fn next_copper_step(&mut self) -> u16 {
        if self.copper_due <= self.beam.clock {
            self.find_copper_due(self.beam.clock);
        }
        self.copper_due
    }

    #[inline]
    fn find_copper_due(&mut self, from: u16) {
        let blocked = self.blitter.blocks_copper();
        let next = self.copper.next_step(self.beam.line, from, &self.copper_slots, blocked);
        let next = next.map_or(LINE_CLOCKS, |slot| slot.min(LOST_SLOT));
        self.copper_due = next.min(self.next_boundary());
    }
}

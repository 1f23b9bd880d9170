//! The same slots as [`schedule`](crate::schedule) runs one by one, without visiting each.
//!
//! - The beam jumps from one step of the copper to the next.
//! - In between, the blitter does as many whole words as the free slots allow.
//! - Audio, sprites and bitplanes fetch late and all at once: at the end of the line, or just
//!   before something changes a register or a word of memory that they would read.

use bus::Beam;
use bus::custom::dmacon;

use crate::Amiga;
use crate::copper::LOST_SLOT;
use crate::schedule::Flow;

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
        let blitting = self.dma_on(dmacon::BLTEN);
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

    fn step_blitter(&mut self) {
        if self.blitter.next_write().is_some_and(|pointer| self.dma_may_read(pointer, 2)) {
            self.catch_up_dma(self.beam.clock);
        }
        self.blitter.step(self.beam, &mut self.ram, &mut ());
    }

    /// Whether a fetch that this line has yet to do might read any of `bytes` from `pointer`.
    fn dma_may_read(&self, pointer: u32, bytes: u32) -> bool {
        let (from, ram) = (self.fetched_until, &self.ram);
        let start = ram.wrap(pointer);
        let addresses = start..start + bytes.min(ram.bytes().len() as u32);
        bytes > 0
            && (self.bitplanes.may_read(from, &addresses, ram)
                || self.sprites.may_read(from, &addresses, ram)
                || self.audio.may_read(from, &addresses, ram))
    }

    /// Does the audio, sprite and bitplane fetches of the slots before `end`.
    pub(crate) fn catch_up_dma(&mut self, end: u16) {
        let from = self.fetched_until;
        if from >= end {
            return;
        }
        self.fetched_until = end;
        let line_start = self.now() - u64::from(self.beam.clock);
        let beam = self.beam;
        for clock in self.audio.slots.iter(from..end) {
            let now = line_start + u64::from(clock);
            self.audio.fetch(Beam { clock, ..beam }, now, &self.ram, &mut ());
        }
        for clock in self.sprites.slots.iter(from..end) {
            self.sprites.fetch(Beam { clock, ..beam }, &self.ram, &mut self.denise, &mut ());
        }
        self.bitplanes.fetch_until(Beam { clock: from, ..beam }, end, &self.ram, &mut self.denise);
    }
}

//! The channels whose slots are fixed as a line starts: audio, sprites and bitplanes.
//!
//! Unless an observer watches, they fetch late and all at once: at the end of the line, or just
//! before something changes a register or a word of memory that they would read.

use bus::Beam;
use bus::custom::dmacon;

use crate::chips::Amiga;
use crate::copper;
use crate::slots::Slots;

pub(crate) const REFRESH: Slots = Slots::NONE.with(0x01).with(0x03).with(0x05).with(0xe2);

impl Amiga {
    /// Works out the rest of the line again, after a write to a register that shapes it.
    pub(crate) fn replan(&mut self) {
        self.bitplanes.replan(self.beam.clock, self.dma_on(dmacon::BPLEN));
        self.share_slots();
    }

    pub(crate) fn share_slots(&mut self) {
        self.sprites.plan(self.beam, self.dma_on(dmacon::SPREN), self.bitplanes.first_slot());
        self.sprites.slots = self.sprites.slots - self.bitplanes.slots;
        let fixed = REFRESH
            | self.disk.slots
            | self.audio.slots
            | self.sprites.slots
            | self.bitplanes.slots;
        self.free_slots = Slots::ALL - fixed;
        let copper_on = self.dma_on(dmacon::COPEN);
        self.copper_slots = if copper_on { copper::SLOTS - fixed } else { Slots::NONE };
    }

    /// Whether a fetch that this line has yet to do might read any of `bytes` from `pointer`.
    #[inline]
    pub(crate) fn dma_may_read(&self, pointer: u32, bytes: u32) -> bool {
        let (from, ram) = (self.fetched_until, &self.ram);
        let start = ram.wrap(pointer);
        let addresses = start..start + bytes.min(ram.bytes().len() as u32);
        bytes > 0
            && (self.bitplanes.may_read(from, &addresses, ram)
                || self.sprites.may_read(from, &addresses, ram)
                || self.audio.may_read(from, &addresses, ram))
    }

    /// Does the audio, sprite and bitplane fetches of the slots before `end`.
    #[inline]
    pub(crate) fn catch_up_dma(&mut self, end: u16) {
        if self.fetched_until < end {
            self.fetch_until(end);
        }
    }

    fn fetch_until(&mut self, end: u16) {
        let from = std::mem::replace(&mut self.fetched_until, end);
        let beam = self.beam;
        if (self.audio.slots | self.sprites.slots).has_early_from(from) {
            for clock in self.audio.slots.iter(from..end) {
                let now = self.line_start + u64::from(clock);
                self.audio.fetch(
                    Beam { clock, ..beam },
                    now,
                    &self.ram,
                    &mut self.interrupts,
                    &mut (),
                );
            }
            for clock in self.sprites.slots.iter(from..end) {
                self.sprites.fetch(Beam { clock, ..beam }, &self.ram, &mut self.denise, &mut ());
            }
        }
        self.bitplanes.fetch_until(Beam { clock: from, ..beam }, end, &self.ram, &mut self.denise);
    }

    /// Does all that was put off, and draws the picture up to the beam.
    #[doc(hidden)]
    pub fn settle(&mut self) {
        self.catch_up_dma(self.beam.clock);
        self.play_audio();
        self.draw_to_beam();
        self.copper_due = 0;
    }
}

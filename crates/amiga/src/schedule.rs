//! Agnus hands out the slots of a line. Refresh, audio, sprites and bitplanes have fixed ones, the
//! copper may have every second one of the rest, and the blitter gets what is left.
//!
//! ```text
//! slot  01 03 05   0d .. 13   15 .. 33   DDFSTRT .. DDFSTOP + 7   e2
//!       refresh    audio      sprites    bitplanes                refresh
//! ```
//!
//! This file runs them slot by slot, which defines what is right. [`fast`](crate::fast) gets the
//! same result sooner.

use bus::custom::{self, dmacon};
use bus::{Progress, Wait};

use crate::audio::Audio;
use crate::beam::{FRAME_LINES, LINE_CLOCKS, ROW_START_CLOCK, later, pixel_to_beam, row_at, x_at};

use crate::copper::{self, Step};
use crate::registers::VERTB;
use crate::slots::Slots;
use crate::{Amiga, HEIGHT, Observer, Owner, WIDTH};

const REFRESH: Slots = Slots::NONE.with(0x01).with(0x03).with(0x05).with(0xe2);

/// Why a run of slots ends early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flow {
    Continue,
    Stop,
}

impl Amiga {
    /// Runs until `wait` is over, the frame ends or `limit` clocks have passed. `run_slots` takes
    /// the beam towards a clock of its line, and may stop short of it.
    #[inline]
    pub(crate) fn run_with(
        &mut self,
        wait: Wait,
        limit: u32,
        mut run_slots: impl FnMut(&mut Self, u16) -> Flow,
    ) -> Progress {
        let limit = if let Wait::Delay(clocks) = wait { limit.min(clocks) } else { limit };
        let (mut clocks, mut flow) = (0, Flow::Continue);
        loop {
            let line_started = clocks > 0 && self.beam.clock == 0;
            let frame_ended = line_started && self.beam.line == 0;
            let rest = match wait {
                Wait::Frame if frame_ended => None,
                Wait::Line(line) if line_started && line == self.beam.line => None,
                Wait::Blit if !self.blitter.is_busy() => None,
                Wait::Delay(delay) => (delay > clocks).then(|| Wait::Delay(delay - clocks)),
                _ => Some(wait),
            };
            if rest.is_none() || frame_ended || clocks == limit || flow == Flow::Stop {
                self.catch_up_dma(self.beam.clock);
                self.paula();
                return Progress { clocks, rest, frame_ended };
            }
            let from = self.beam.clock;
            let boundary = if from < ROW_START_CLOCK { ROW_START_CLOCK } else { LINE_CLOCKS };
            let length = u32::from(boundary - from).min(limit - clocks);
            flow = run_slots(self, from + length as u16);
            clocks += u32::from(self.beam.clock - from);
            match self.beam.clock {
                ROW_START_CLOCK => self.denise.next_row(row_at(self.beam.line, ROW_START_CLOCK)),
                LINE_CLOCKS => self.next_line(),
                _ => {}
            }
        }
    }

    /// Runs the slot that the beam is on.
    pub(crate) fn run_slot(&mut self, observer: &mut impl Observer) -> Flow {
        let beam = self.beam;
        self.announce_blit(observer);
        let lost =
            beam.clock == copper::LOST_SLOT && self.copper.claims_lost_slot(&self.copper_slots);
        let mut free = self.free_slots.contains(beam.clock) && !lost;
        if REFRESH.contains(beam.clock) {
            observer.slot(beam, Owner::Refresh, 0);
        } else if self.audio.slots.contains(beam.clock) {
            self.audio.fetch(beam, self.now(), &self.ram, observer);
        } else if self.sprites.slots.contains(beam.clock) {
            self.sprites.fetch(beam, &self.ram, &mut self.denise, observer);
        } else if self.bitplanes.slots.contains(beam.clock) {
            self.bitplanes.fetch(beam, &self.ram, &mut self.denise, observer);
        }
        self.fetched_until = beam.clock + 1;
        if self.copper_slots.contains(beam.clock) {
            free &= !self.step_copper(observer);
            self.announce_blit(observer);
        }
        if free && self.dma_on(dmacon::BLTEN) {
            self.blitter.step(beam, &mut self.ram, observer);
        }
        if let Some((column, row)) = observer.probe().filter(|&(x, y)| x < WIDTH && y < HEIGHT)
            && pixel_to_beam(column, row) == (beam.line, beam.clock)
        {
            observer.pixel(beam, &self.denise.explain(column, row));
        }
        self.beam.clock += 1;
        if observer.should_stop() { Flow::Stop } else { Flow::Continue }
    }

    /// Gives the copper the slot that the beam is on, and says whether it used the bus.
    #[inline(always)]
    pub(crate) fn step_copper(&mut self, observer: &mut impl Observer) -> bool {
        match self.copper.step(self.beam, &self.copper_slots, &self.ram, &self.blitter, observer) {
            Step::Idle => false,
            Step::Read => true,
            Step::Move { offset, value } => {
                self.store(offset, value);
                true
            }
        }
    }

    fn announce_blit(&mut self, observer: &mut impl Observer) {
        if let Some(mut blit) = self.blitter.take_started() {
            blit.pointers = blit.pointers.map(|pointer| self.ram.wrap(pointer));
            observer.blit_started(self.beam, &blit);
        }
    }

    fn next_line(&mut self) {
        self.catch_up_dma(LINE_CLOCKS);
        self.beam = later(self.beam, 0);
        if self.beam.line == 0 {
            self.copper.jump(1, true);
            self.registers[custom::INTREQ] |= VERTB;
        }
        self.fetched_until = 0;
        self.audio.start_line(self.now());
        self.bitplanes.start_line(self.beam.line, self.dma_on(dmacon::BPLEN));
        self.share_slots();
    }

    /// Works out the rest of the line again, after a write to a register that shapes it.
    pub(crate) fn replan(&mut self) {
        self.bitplanes.replan(self.beam.clock, self.dma_on(dmacon::BPLEN));
        self.share_slots();
    }

    fn share_slots(&mut self) {
        self.sprites.plan(self.beam, self.dma_on(dmacon::SPREN), self.bitplanes.first_slot());
        self.sprites.slots = self.sprites.slots - self.bitplanes.slots;
        let fixed = REFRESH | self.audio.slots | self.sprites.slots | self.bitplanes.slots;
        self.free_slots = Slots::ALL - fixed;
        let copper_on = self.dma_on(dmacon::COPEN);
        self.copper_slots = if copper_on { copper::SLOTS - fixed } else { Slots::NONE };
    }

    /// Paints the picture up to the beam.
    pub(crate) fn draw_to_beam(&mut self) {
        self.denise.draw_to(x_at(self.beam.clock));
    }

    /// The audio channels, played up to the beam.
    pub(crate) fn paula(&mut self) -> &mut Audio {
        self.audio.play_until(self.now());
        &mut self.audio
    }

    /// Colour clocks since power-on.
    pub(crate) fn now(&self) -> u64 {
        let lines = self.beam.frame * u64::from(FRAME_LINES) + u64::from(self.beam.line);
        lines * u64::from(LINE_CLOCKS) + u64::from(self.beam.clock)
    }
}

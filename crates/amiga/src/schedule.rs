//! Agnus hands out the slots of a line. Refresh, disk, audio, sprites and bitplanes have fixed
//! ones, and the copper may have every second one of the rest. The blitter comes next, and the CPU
//! gets what is left.
//!
//! ```text
//! slot  01 03 05   07 09   0d .. 13   15 .. 33   DDFSTRT .. DDFSTOP + 7   e2
//!       refresh    disk    audio      sprites    bitplanes                refresh
//! ```
//!
//! This file runs them slot by slot, which defines what is right. [`fast`](crate::fast) gets the
//! same result sooner.

use bus::custom::{self, dmacon};
use bus::{Beam, Progress, Wait};

use crate::beam::{
    FRAME_LINES, HEIGHT, LINE_CLOCKS, ROW_START_CLOCK, WIDTH, pixel_to_beam, row_at,
};
use crate::chips::{Amiga, Rivalry};
use crate::copper::{self, Step};
use crate::disk::DSKEN;
use crate::fetches::REFRESH;
use crate::format::LACE;
use crate::interrupts::{BLIT, VERTB};
use crate::observer::{Observer, Owner};

/// Without BLTPRI, the blitter stands back once it has wanted this many slots that the CPU did.
const CPU_PATIENCE: u16 = 3;
/// Slots from the end of a blit until its interrupt counts.
const BLIT_INTERRUPT_DELAY: u64 = 2;

/// A real CPU's wish for a slot.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct CpuRequest {
    /// The first slot that would do, in colour clocks since power-on.
    pub since: u64,
    pub address: u32,
}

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
                self.settle();
                return Progress { clocks, rest, frame_ended };
            }
            let from = self.beam.clock;
            let length = u32::from(self.next_boundary() - from).min(limit - clocks);
            flow = run_slots(self, from + length as u16);
            clocks += u32::from(self.beam.clock - from);
            self.cross_boundary();
        }
    }

    /// The slot at which Denise next starts a row, or else the end of the line.
    #[inline]
    pub(crate) fn next_boundary(&self) -> u16 {
        if self.beam.clock < ROW_START_CLOCK { ROW_START_CLOCK } else { LINE_CLOCKS }
    }

    /// Starts a row or a line if the beam has just come to one.
    #[inline]
    pub(crate) fn cross_boundary(&mut self) {
        match self.beam.clock {
            ROW_START_CLOCK => self.denise.next_row(row_at(self.beam.line, ROW_START_CLOCK)),
            LINE_CLOCKS => self.next_line(),
            _ => {}
        }
    }

    /// Runs the slot that the beam is on, and says whether the CPU had it.
    pub(crate) fn run_slot(
        &mut self,
        cpu: Option<CpuRequest>,
        observer: &mut impl Observer,
    ) -> bool {
        let (beam, now) = (self.beam, self.now());
        let cpu = cpu.filter(|request| request.since <= now);
        self.announce_blit(observer);
        self.catch_up_dma(beam.clock);
        let lost =
            beam.clock == copper::LOST_SLOT && self.copper.claims_lost_slot(&self.copper_slots);
        let mut free = self.free_slots.contains(beam.clock) && !lost;
        if REFRESH.contains(beam.clock) {
            observer.slot(beam, Owner::Refresh, 0);
        } else if self.disk.slots.contains(beam.clock) {
            self.disk.transfer(beam, now, &mut self.ram, &mut self.interrupts, observer);
        } else if self.audio.slots.contains(beam.clock) {
            self.audio.fetch(beam, now, &self.ram, &mut self.interrupts, observer);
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
        let yields = cpu.is_some_and(|request| self.blitter_yields(request.since));
        if let Some(request) = cpu {
            self.count_rivalry(request.since, 1);
        }
        if free && self.blitter_runs() && !yields {
            free = !self.run_blitter_cycle(observer);
        }
        let cpu = cpu.filter(|_| free);
        if let Some(request) = cpu {
            observer.slot(beam, Owner::Cpu, request.address);
        }
        if let Some((column, row)) = observer.probe().filter(|&(x, y)| x < WIDTH && y < HEIGHT)
            && pixel_to_beam(column, row) == (beam.line, beam.clock)
        {
            observer.pixel(beam, &self.denise.explain(column, row));
        }
        self.beam.clock += 1;
        cpu.is_some()
    }

    /// Whether the blitter leaves this slot to the CPU's request from `since`.
    #[inline]
    pub(crate) fn blitter_yields(&self, since: u64) -> bool {
        self.rivalry.since == since
            && self.rivalry.slots >= CPU_PATIENCE
            && self.registers[custom::DMACON] & dmacon::BLTPRI == 0
    }

    /// Counts `slots` that the CPU's request from `since` wants, if the blitter wants them too.
    #[inline]
    pub(crate) fn count_rivalry(&mut self, since: u64, slots: u16) {
        if self.blitter_runs() && self.blitter.wants_bus() {
            let before = if self.rivalry.since == since { self.rivalry.slots } else { 0 };
            self.rivalry = Rivalry { since, slots: before.saturating_add(slots) };
        }
    }

    /// Gives a busy blitter the slot that the beam is on, and says whether it used the bus.
    #[inline(always)]
    pub(crate) fn run_blitter_cycle(&mut self, observer: &mut impl Observer) -> bool {
        let used = self.blitter.step(self.beam, &mut self.ram, observer);
        if !self.blitter.blocks_copper() {
            self.copper_due = 0;
            if !self.blitter.is_busy() {
                self.interrupts.request(BLIT, self.now() + BLIT_INTERRUPT_DELAY);
            }
        }
        used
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
        self.line_start += u64::from(LINE_CLOCKS);
        self.beam = Beam { line: self.beam.line + 1, clock: 0, ..self.beam };
        if self.beam.line == self.frame_lines {
            self.next_frame();
        }
        (self.fetched_until, self.copper_due) = (0, 0);
        if self.disk.is_active() {
            self.disk.start_line(self.now(), self.dma_on(DSKEN), &mut self.interrupts);
        }
        self.audio.start_line(self.now(), &mut self.interrupts);
        self.bitplanes.start_line(self.beam.line, self.dma_on(dmacon::BPLEN));
        self.share_slots();
    }

    fn next_frame(&mut self) {
        self.beam = Beam { frame: self.beam.frame + 1, line: 0, clock: 0 };
        self.long_frame ^= self.has_cpu && self.registers[custom::BPLCON0] & LACE != 0;
        self.frame_lines = FRAME_LINES - u16::from(!self.long_frame);
        self.denise.start_frame();
        self.copper.jump(1, true);
        self.interrupts.request(VERTB, self.now());
    }
}

//! Turns what a computer reports into what a [`Watcher`] is told, and ends the run at a goal or
//! where an edit was written over.

use amiga::{Amiga, Blit, CopperEvent, LINE_CLOCKS, Observer, Owner, Pixel};
use bus::{Beam, Model, Step, custom, port};
use guest::{CpuObserver, Flow, Instruction};
use pc::PcObserver;
use vga::Vga;

use super::Real;
use crate::edits::guard;
use crate::{Change, Chips, Moment, Site, Watcher, is_rom};

pub(super) struct Tap<'a, W> {
    watcher: &'a mut W,
    changes: &'a [Change],
    model: Model,
    /// The clock and the beam at which the run began.
    from: (u32, Beam),
    goal: Moment,
    pub last_start: Moment,
    pub is_paused: bool,
    pub site: u32,
    pub overwritten: Vec<Change>,
}

impl<'a, W: Watcher> Tap<'a, W> {
    pub fn new(
        real: &Real,
        now: Moment,
        goal: Moment,
        changes: &'a [Change],
        watcher: &'a mut W,
    ) -> Self {
        Tap {
            watcher,
            changes,
            model: real.computer.chips().model(),
            from: (now.clock, real.computer.chips().bus().beam()),
            goal,
            last_start: now,
            is_paused: real.is_paused,
            site: real.site,
            overwritten: Vec::new(),
        }
    }

    /// In a playlist the computer was switched on late, and counts frames from then.
    fn in_frame(&self, beam: Beam) -> Beam {
        Beam { frame: self.last_start.frame, ..beam }
    }

    /// A run of a VGA stays within one line.
    fn clock(&self, beam: Beam) -> u32 {
        match self.model.is_amiga() {
            true => u32::from(beam.line) * u32::from(LINE_CLOCKS) + u32::from(beam.clock),
            false => self.from.0 + u32::from(beam.clock.saturating_sub(self.from.1.clock)),
        }
    }

    /// Just before the next instruction that begins in the beam's clock.
    fn next_start(&self, beam: Beam) -> Moment {
        let clock = self.clock(beam);
        let starts = if clock == self.last_start.clock { self.last_start.phase } else { 0 };
        Moment { clock, phase: starts + 1, ..self.last_start }
    }

    /// The first moment at which an access has been made. An Amiga's CPU makes it in a slot.
    fn after_access(&self, beam: Beam) -> Moment {
        match self.model.is_amiga() {
            true => Moment::after_slot(self.in_frame(beam)),
            false => self.next_start(beam),
        }
    }

    fn guard_colours(&mut self, is_written: impl Fn(u8) -> bool) {
        let is_it =
            |it: &&Change| matches!(**it, Change::Colour { number, .. } if is_written(number));
        self.overwritten.extend(self.changes.iter().filter(is_it));
    }
}

impl<W: Watcher> PcObserver for Tap<'_, W> {
    fn before_port(&mut self, beam: Beam, step: &Step, vga: &Vga) {
        self.guard_colours(|_| matches!(step, Step::Out { port: port::DAC_DATA, .. }));
        let at = self.after_access(beam);
        self.watcher.before_access(at, step, &Site::Code(self.site), Chips::Vga(vga));
    }

    fn repeat(&mut self, _: Beam, _: u32) {
        self.watcher.repeat();
    }

    fn wrote_video(&mut self, beam: Beam, step: &Step, vga: &Vga) {
        let at = self.after_access(beam);
        self.watcher.after_access(at, step, &Site::Code(self.site), Chips::Vga(vga));
    }
}

impl<W: Watcher> CpuObserver for Tap<'_, W> {
    fn pause_before(&mut self, beam: Beam, instruction: Instruction) -> bool {
        if std::mem::take(&mut self.is_paused) {
            return false;
        }
        if !self.overwritten.is_empty() {
            return true;
        }
        self.last_start = self.next_start(beam);
        if !is_rom(self.model, instruction.address) {
            self.site = instruction.address;
        }
        self.watcher.instruction(self.last_start, instruction);
        self.is_paused = self.last_start >= self.goal;
        self.is_paused
    }

    fn flow(&mut self, _: Beam, flow: Flow) {
        self.watcher.flow(flow);
    }

    fn wrote(&mut self, beam: Beam, address: u32, bytes: &[u8]) {
        let is_loading = self.from.1.frame == 0 && self.last_start.is_start_of_frame();
        if !is_loading && !guard(self.changes, address, bytes, &mut self.overwritten) {
            let at = self.after_access(beam);
            self.watcher.wrote(at, self.in_frame(beam), address, bytes, self.site);
        }
    }

    fn stalled(&mut self, _: Beam, clocks: u32) {
        self.watcher.stalled(clocks);
    }

    fn idle(&mut self, _: Beam) {
        self.watcher.idle();
    }
}

impl<W: Watcher> amiga_computer::AmigaObserver for Tap<'_, W> {
    fn before_register(&mut self, offset: u16, value: u16, chips: &Amiga) {
        let beam = bus::Bus::beam(chips);
        self.guard_colours(|number| offset == custom::color(number.into()));
        let (at, step) = (self.after_access(beam), Step::Reg { offset, value });
        self.watcher.before_access(at, &step, &Site::Code(self.site), Chips::Amiga(chips));
    }
}

impl<W: Watcher> Observer for Tap<'_, W> {
    fn blit_wrote(&mut self, beam: Beam, address: u32, value: u16) {
        if !guard(self.changes, address, &value.to_be_bytes(), &mut self.overwritten) {
            self.watcher.blit_wrote(self.in_frame(beam), address, value);
        }
    }

    fn should_stop(&mut self) -> bool {
        !self.overwritten.is_empty()
    }

    fn slot(&mut self, beam: Beam, owner: Owner, address: u32) {
        self.watcher.slot(self.in_frame(beam), owner, address);
    }

    fn copper(&mut self, beam: Beam, event: CopperEvent) {
        self.watcher.copper(self.in_frame(beam), event);
    }

    fn register_written(&mut self, beam: Beam, address: u32, offset: u16, value: u16) {
        self.watcher.register_written(self.in_frame(beam), address, offset, value);
    }

    fn blit_started(&mut self, beam: Beam, blit: &Blit) {
        self.watcher.blit_started(self.in_frame(beam), blit);
    }

    fn blit_ended(&mut self, beam: Beam) {
        self.watcher.blit_ended(self.in_frame(beam));
    }

    fn probe(&self) -> Option<(usize, usize)> {
        self.watcher.probe()
    }

    fn pixel(&mut self, beam: Beam, pixel: &Pixel) {
        self.watcher.pixel(self.in_frame(beam), pixel);
    }
}

//! Chips that play the tape, and can stop anywhere.

use std::rc::Rc;

use amiga::{Blit, CopperEvent, Observer, Owner, Pixel};
use bus::{Beam, Bus, Origin, Progress, Wait};

use super::tape::{Entry, Tape};
use super::{Change, History, edits};
use crate::registers::ColourBanks;
use crate::{Action, Chips, Moment, Register};

/// Sees what the CPU does, as well as what the Amiga's chips do.
pub(crate) trait Watcher: Observer {
    /// Without a watcher the chips take their fast paths.
    const IS_WATCHING: bool = true;

    /// `at` is the moment that the access leads to.
    fn before_access(&mut self, _at: Moment, _action: Action, _origin: &Origin, _chips: &Chips) {}

    fn after_access(&mut self, _at: Moment, _action: Action, _origin: &Origin, _chips: &Chips) {}

    /// A VGA began a scan line. An Amiga's lines are all of one length.
    fn line_started(&mut self, _clock: u32, _line: u16) {}
}

impl Watcher for () {
    const IS_WATCHING: bool = false;
}

#[derive(Clone)]
pub(crate) struct Replay {
    pub chips: Chips,
    /// Its phase is always a count of accesses.
    now: Moment,
    waiting: Option<Wait>,
    /// The steps being played, and how far. They can lag behind the frame if an edit slows a blit.
    tape: Rc<Tape>,
    offset: usize,
    /// The frame whose steps come after those.
    pub(super) next_tape: u64,
}

impl Replay {
    /// Takes over from a program, at the start of a frame.
    pub(super) fn new(chips: Chips, waiting: Option<Wait>) -> Self {
        let frame = chips.bus().beam().frame;
        let now = Moment::start_of(frame);
        Replay { chips, now, waiting, tape: Rc::default(), offset: 0, next_tape: frame }
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    pub fn finish_frame(&mut self, history: &mut History, watcher: &mut impl Watcher) {
        self.run_to(Moment::start_of(self.now.frame + 1), history, watcher);
    }

    /// Runs to `goal`, or to the end of this frame if that comes first.
    pub fn run_to(&mut self, goal: Moment, history: &mut History, watcher: &mut impl Watcher) {
        let goal = match goal.phase {
            Moment::SLOT_DONE => Moment { clock: goal.clocks_done(), phase: 0, ..goal },
            _ => goal,
        };
        let frame = self.now.frame;
        let changes = edits::in_force(history.edits(), frame);
        if self.now == Moment::start_of(frame) {
            changes.iter().for_each(|change| change.apply(&mut self.chips));
        }
        while self.now < goal && self.now.frame == frame {
            let Some(wait) = self.waiting else {
                self.play_step(&changes, history, watcher);
                continue;
            };
            let limit =
                if goal.frame == frame { (goal.clock - self.now.clock).max(1) } else { u32::MAX };
            let progress = self.run_chips(wait, limit, &changes, watcher);
            self.waiting = progress.rest;
            if progress.frame_ended {
                self.now = Moment::start_of(frame + 1);
            } else if progress.clocks > 0 {
                self.now = Moment { frame, clock: self.now.clock + progress.clocks, phase: 0 };
            }
        }
    }

    fn play_step(&mut self, changes: &[Change], history: &mut History, watcher: &mut impl Watcher) {
        let Some(Entry { action, origin, bytes, next }) = self.tape.entry(self.offset) else {
            if self.next_tape <= self.now.frame {
                (self.tape, self.offset) = (history.tape(self.next_tape), 0);
                self.next_tape += 1;
            } else {
                self.waiting = Some(Wait::Frame);
            }
            return;
        };
        self.offset = next;
        self.waiting = action.wait();
        if self.waiting.is_some() {
            return;
        }
        self.now.phase += 1;
        watcher.before_access(self.now, action, origin, &self.chips);
        let colour = if changes.is_empty() { None } else { colour_written(action, &self.chips) };
        action.apply(bytes, &mut self.chips);
        for change in changes.iter().filter(|change| change.is_hit_by(action, colour)) {
            change.apply(&mut self.chips);
        }
        watcher.after_access(self.now, action, origin, &self.chips);
    }

    fn run_chips<W: Watcher>(
        &mut self,
        wait: Wait,
        limit: u32,
        changes: &[Change],
        watcher: &mut W,
    ) -> Progress {
        match &mut self.chips {
            Chips::Amiga(amiga) if !changes.is_empty() => {
                let mut guard = Guard { watcher, changes, overwritten: None };
                let progress = amiga.run_observed(wait, limit, &mut guard);
                guard.overwritten.inspect(|change| change.apply(&mut self.chips));
                progress
            }
            Chips::Amiga(amiga) if W::IS_WATCHING => amiga.run_observed(wait, limit, watcher),
            Chips::Vga(vga) if W::IS_WATCHING => {
                let rest_of_line = vga.clocks_a_line().saturating_sub(vga.beam().clock).max(1);
                let progress = vga.run(wait, limit.min(rest_of_line.into()));
                if progress.clocks > 0 && vga.beam().clock == 0 && !progress.frame_ended {
                    watcher.line_started(self.now.clock + progress.clocks, vga.beam().line);
                }
                progress
            }
            chips => chips.bus_mut().run(wait, limit),
        }
    }
}

fn colour_written(action: Action, chips: &Chips) -> Option<u8> {
    let (register, value) = Register::written_by(action, chips)?;
    ColourBanks::of(chips).write(register, value).map(|colour| colour.number)
}

/// Stops the chips as soon as the blitter writes over an edit, so that it can be put back.
struct Guard<'a, W> {
    watcher: &'a mut W,
    changes: &'a [Change],
    overwritten: Option<Change>,
}

impl<W: Observer> Observer for Guard<'_, W> {
    fn blit_wrote(&mut self, beam: Beam, address: u32, value: u16) {
        let written = Change::Word { address, value };
        match self.changes.iter().find(|change| change.has_target_of(written)) {
            Some(&change) => self.overwritten = Some(change),
            None => self.watcher.blit_wrote(beam, address, value),
        }
    }

    fn should_stop(&mut self) -> bool {
        self.overwritten.is_some()
    }

    fn slot(&mut self, beam: Beam, owner: Owner, address: u32) {
        self.watcher.slot(beam, owner, address);
    }

    fn copper(&mut self, beam: Beam, event: CopperEvent) {
        self.watcher.copper(beam, event);
    }

    fn register_written(&mut self, beam: Beam, address: u32, offset: u16, value: u16) {
        self.watcher.register_written(beam, address, offset, value);
    }

    fn blit_started(&mut self, beam: Beam, blit: &Blit) {
        self.watcher.blit_started(beam, blit);
    }

    fn blit_ended(&mut self, beam: Beam) {
        self.watcher.blit_ended(beam);
    }

    fn probe(&self) -> Option<(usize, usize)> {
        self.watcher.probe()
    }

    fn pixel(&mut self, beam: Beam, pixel: &Pixel) {
        self.watcher.pixel(beam, pixel);
    }
}

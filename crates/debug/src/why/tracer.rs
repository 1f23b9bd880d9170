//! Watches frames for the last write to each of an inquiry's subjects.

use amiga::{Blit, Observer};
use bus::custom::{BLTSIZE, BLTSIZH};
use bus::{Beam, Origin, Step};
use machine::{Watcher, memory_written};

use super::{Answer, Cause, Clue, Subject, Writer};
use crate::registers::ColourBanks;
use crate::{Chips, Moment, Place, Register};

pub(super) struct Tracer {
    trails: Vec<Trail>,
    banks: ColourBanks,
    blit_starter: Option<Place>,
    blit: Option<(Blit, Place)>,
}

struct Trail {
    subject: Subject,
    until: Moment,
    /// What its memory holds. Only a write that changes this counts.
    held: Option<u16>,
    latest: Option<Cause>,
}

impl Subject {
    pub(super) fn word_address(self) -> Option<u32> {
        match self {
            Subject::MoveValue { address } => Some(address),
            Subject::Plane { source, .. } => source.map(|(address, _)| address),
            _ => None,
        }
    }

    fn held(self, chips: Chips) -> Option<u16> {
        match self {
            Subject::Byte { plane, offset, .. } => {
                Some(chips.vga()?.planes(offset)[usize::from(plane)].into())
            }
            _ => chips.word(self.word_address()?),
        }
    }
}

impl Trail {
    fn note(&mut self, at: Moment, beam: Beam, writer: impl FnOnce() -> Writer) {
        if at <= self.until {
            self.latest = Some(Cause { at, beam, writer: writer() });
        }
    }
}

impl Tracer {
    /// Follows the clues that have no answer yet, from the state in `chips` on.
    pub fn new(clues: &[Clue], chips: Chips) -> Self {
        let open = clues.iter().filter(|clue| clue.answer == Answer::Searching);
        let trail = |&Clue { subject, until, .. }: &Clue| Trail {
            subject,
            until,
            held: subject.held(chips),
            latest: None,
        };
        let (trails, banks) = (open.map(trail).collect(), ColourBanks::of(chips));
        Tracer { trails, banks, blit_starter: None, blit: None }
    }

    pub fn answer(self, clues: &mut [Clue]) {
        for Trail { subject, latest, .. } in self.trails {
            let clue = clues.iter_mut().find(|clue| clue.subject == subject);
            if let (Some(clue), Some(cause)) = (clue, latest) {
                clue.answer = Answer::Found(cause);
            }
        }
    }

    /// The trail of the colour that a register write sets, if there is one.
    fn write(&mut self, register: Register, value: u16, by: Place) -> Option<&mut Trail> {
        if matches!(register, Register::Custom(BLTSIZE | BLTSIZH)) {
            self.blit_starter = Some(by);
        }
        let subject = Subject::Colour(self.banks.write(register, value)?);
        self.trails.iter_mut().find(|trail| trail.subject == subject)
    }
}

impl Watcher for Tracer {
    fn before_access(&mut self, at: Moment, step: &Step, origin: &Origin, chips: Chips) {
        if let Some((register, value)) = Register::written_by(step, chips)
            && let Some(trail) = self.write(register, value, Place::Cpu(origin.clone()))
        {
            trail.note(at, chips.bus().beam(), || Writer::Cpu {
                step: step.clone(),
                origin: origin.clone(),
            });
        }
    }

    fn after_access(&mut self, at: Moment, step: &Step, origin: &Origin, chips: Chips) {
        if memory_written(step).is_none() {
            return;
        }
        for trail in &mut self.trails {
            let held = trail.subject.held(chips);
            if std::mem::replace(&mut trail.held, held) != held {
                trail.note(at, chips.bus().beam(), || Writer::Cpu {
                    step: step.clone(),
                    origin: origin.clone(),
                });
            }
        }
    }
}

impl Observer for Tracer {
    fn register_written(&mut self, beam: Beam, address: u32, offset: u16, value: u16) {
        if let Some(trail) = self.write(Register::Custom(offset), value, Place::Copper(address)) {
            let words = [offset, value];
            trail.note(Moment::after_slot(beam), beam, || Writer::Move { address, words });
        }
    }

    fn blit_started(&mut self, _: Beam, blit: &Blit) {
        self.blit = self.blit_starter.clone().map(|starter| (*blit, starter));
    }

    fn blit_wrote(&mut self, beam: Beam, address: u32, value: u16) {
        for trail in &mut self.trails {
            if trail.subject.word_address() == Some(address)
                && trail.held.replace(value) != Some(value)
            {
                trail.note(Moment::after_slot(beam), beam, || Writer::Blit(self.blit.clone()));
            }
        }
    }
}

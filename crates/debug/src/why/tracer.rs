//! Watches frames for the last write to each of an inquiry's subjects.

use amiga::{Blit, Observer};
use bus::custom::{BLTSIZE, BLTSIZH};
use bus::port::sequencer::MAP_MASK;
use bus::{Beam, Step};
use machine::{Site, Watcher, memory_written};
use vga::Unit;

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
    /// What its memory holds.
    held: Option<u16>,
    latest: Option<Cause>,
    idle_write: Option<Cause>,
}

impl Subject {
    pub(super) fn word_address(self) -> Option<u32> {
        match self {
            Subject::MoveValue { address } | Subject::Word { address } => Some(address),
            Subject::Plane { source, .. } => source.map(|(address, _)| address),
            _ => None,
        }
    }

    /// Whether a write of `count` bytes from `first` on reaches it.
    fn lies_in(self, (first, count): (u32, u32)) -> bool {
        let (address, bytes) = match self {
            Subject::Byte { address, .. } => (Some(address), 1),
            _ => (self.word_address(), 2),
        };
        address
            .is_some_and(|it| first < it.saturating_add(bytes) && it < first.saturating_add(count))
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

    /// Blits and an ideal CPU's drivers copy whole pictures, so of their writes only one that
    /// changes the memory says much.
    fn note_copy(&mut self, at: Moment, beam: Beam, held: Option<u16>, writer: Writer) {
        if std::mem::replace(&mut self.held, held) != held {
            self.note(at, beam, || writer);
        } else if at <= self.until {
            self.idle_write = Some(Cause { at, beam, writer });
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
            idle_write: None,
        };
        let (trails, banks) = (open.map(trail).collect(), ColourBanks::of(chips));
        Tracer { trails, banks, blit_starter: None, blit: None }
    }

    pub fn answer(self, clues: &mut [Clue]) {
        for Trail { subject, latest, idle_write, .. } in self.trails {
            let Some(clue) = clues.iter_mut().find(|clue| clue.subject == subject) else {
                continue;
            };
            clue.idle_write = clue.idle_write.take().or(idle_write);
            if let Some(cause) = latest {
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
    fn before_access(&mut self, at: Moment, step: &Step, site: &Site, chips: Chips) {
        let beam = Beam { frame: at.frame, ..chips.bus().beam() };
        if let Some((register, value)) = Register::written_by(step, chips)
            && let Some(trail) = self.write(register, value, site.into())
        {
            trail.note(at, beam, || Writer::Cpu { step: step.clone(), site: site.clone() });
        }
    }

    fn after_access(&mut self, at: Moment, step: &Step, site: &Site, chips: Chips) {
        let Some(written) = memory_written(step) else { return };
        let beam = Beam { frame: at.frame, ..chips.bus().beam() };
        for trail in &mut self.trails {
            let is_masked = matches!(trail.subject, Subject::Byte { plane, .. }
                if Register::Indexed(Unit::Sequencer, MAP_MASK).value(chips) >> plane & 1 == 0);
            let held = trail.subject.held(chips);
            if held == trail.held && (is_masked || !trail.subject.lies_in(written)) {
                continue;
            }
            let writer = Writer::Cpu { step: step.clone(), site: site.clone() };
            match site {
                Site::Line(_) => trail.note_copy(at, beam, held, writer),
                Site::Code(_) => {
                    trail.held = held;
                    trail.note(at, beam, || writer);
                }
            }
        }
    }

    fn wrote(&mut self, at: Moment, beam: Beam, address: u32, bytes: &[u8], site: u32) {
        for trail in
            self.trails.iter_mut().filter(|it| it.subject.lies_in((address, bytes.len() as u32)))
        {
            if let Some((word, held)) = trail.subject.word_address().zip(trail.held) {
                let byte = |at: u32| bytes.get(at.wrapping_sub(address) as usize).copied();
                let [high, low] = held.to_be_bytes();
                trail.held = Some(u16::from_be_bytes([
                    byte(word).unwrap_or(high),
                    byte(word + 1).unwrap_or(low),
                ]));
            }
            let step = Step::Mem { address, bytes: bytes.to_vec() };
            trail.note(at, beam, || Writer::Cpu { step, site: Site::Code(site) });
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
            if trail.subject.word_address() == Some(address) {
                let writer = Writer::Blit(self.blit.clone());
                trail.note_copy(Moment::after_slot(beam), beam, Some(value), writer);
            }
        }
    }
}

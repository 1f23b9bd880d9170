//! Everything that happens in one frame, from one watched run of it.

mod recorder;

use amiga::{Blit, LINE_CLOCKS, Owner};
use bus::{Beam, Frame, Model, Step};
use copper::Instruction;
use machine::{Moment, Site};

use crate::{CodeLog, ColourWrite, Place, Register};

pub struct Log {
    pub frame: u64,
    pub model: Model,
    /// In order of time.
    pub events: Vec<Event>,
    /// For each of an Amiga's clocks, who used its slot and at which address.
    pub slots: Vec<Option<(Owner, u32)>>,
    /// Those that start in this frame.
    pub blits: Vec<LoggedBlit>,
    pub code: CodeLog,
    /// The blitter's and a real CPU's. An ideal CPU's are among the events.
    pub(crate) writes: Vec<MemoryWrite>,
    /// The finished raw picture.
    pub picture: Frame,
    /// The clock at which each line starts, and its number.
    lines: Vec<(u32, u16)>,
    /// The clock of a line in which a VGA draws it.
    drawing_clock: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The moment just after it.
    pub at: Moment,
    pub actor: Actor,
    pub write: Option<RegisterWrite>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Actor {
    Copper(Ran),
    /// The copper went to COP1LC or COP2LC after a strobe.
    Jump {
        target: u32,
    },
    Cpu {
        step: Step,
        site: Site,
    },
}

/// A copper instruction, whose second word has just been read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ran {
    pub address: u32,
    pub words: [u16; 2],
    pub outcome: Outcome,
}

impl Ran {
    pub fn instruction(self) -> Instruction {
        Instruction::decode(self.words)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// A MOVE wrote, a SKIP did not skip, or a WAIT was still waiting when it was left.
    Plain,
    /// A MOVE was passed over.
    Skipped,
    /// A MOVE stopped the copper.
    Forbidden,
    SkipTaken,
    /// A WAIT ended. If it had not `waited`, the beam was there already.
    Woke {
        at: Beam,
        waited: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RegisterWrite {
    pub register: Register,
    pub value: u16,
    pub colour: Option<ColourWrite>,
    pub is_blitter_busy: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryWrite {
    pub at: Moment,
    pub address: u32,
    pub bytes: u32,
    /// The instruction that wrote, unless the blitter did.
    pub site: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct LoggedBlit {
    pub blit: Blit,
    /// The index of the event that started it.
    pub event: usize,
    pub start: Beam,
    /// `None` if it runs on into the next frame.
    pub end: Option<Beam>,
}

impl Event {
    /// The instruction or line that it came from.
    pub fn place(&self) -> Place {
        match &self.actor {
            Actor::Copper(ran) => Place::Copper(ran.address),
            Actor::Jump { target } => Place::Copper(*target),
            Actor::Cpu { site, .. } => site.into(),
        }
    }

    pub fn ran(&self) -> Option<Ran> {
        if let Actor::Copper(ran) = self.actor { Some(ran) } else { None }
    }

    pub fn step(&self) -> Option<&Step> {
        if let Actor::Cpu { step, .. } = &self.actor { Some(step) } else { None }
    }

    /// Whether the CPU wrote an Amiga's register or a VGA's port.
    pub fn is_cpu_register_write(&self) -> bool {
        matches!(self.step(), Some(Step::Reg { .. } | Step::Out { .. } | Step::OutW { .. }))
    }

    /// The offset and value, if it wrote one of the Amiga's registers.
    pub fn custom_write(&self) -> Option<(u16, u16)> {
        match self.write? {
            RegisterWrite { register: Register::Custom(offset), value, .. } => {
                Some((offset, value))
            }
            _ => None,
        }
    }
}

impl Log {
    /// Where the beam is at a moment of this frame.
    pub fn beam(&self, at: Moment) -> Beam {
        let (start, line) = self.lines[self.lines.partition_point(|line| line.0 <= at.clock) - 1];
        Beam { frame: self.frame, line, clock: (at.clock - start) as u16 }
    }

    /// The moment at which the beam arrives at a position, if it ever does.
    pub fn arrival(&self, line: u16, clock: u16) -> Option<Moment> {
        let index = self.lines.iter().position(|&(_, known)| known == line)?;
        let start = self.lines[index].0;
        let length = match (self.lines.get(index + 1), index.checked_sub(1)) {
            (Some(next), _) => next.0 - start,
            (None, before) => before.map_or(1, |before| start - self.lines[before].0),
        };
        let moment = Moment { frame: self.frame, clock: start + u32::from(clock), phase: 0 };
        (u32::from(clock) < length).then_some(moment)
    }

    /// The first moment at which a pixel of the picture is decided.
    pub fn moment_of_pixel(&self, x: usize, y: usize) -> Option<Moment> {
        if x >= self.picture.width() || y >= self.picture.height() {
            return None;
        }
        if !self.model.is_amiga() {
            let start = self.arrival(y as u16, 0)?;
            return Some(Moment {
                clock: start.clock + u32::from(self.drawing_clock) + 1,
                ..start
            });
        }
        let (line, clock) = amiga::pixel_to_beam(x, y);
        Some(Moment::after_slot(Beam { frame: self.frame, line, clock }))
    }

    /// How many pixels of the picture, row by row, the beam has drawn.
    pub fn pixels_drawn(&self, at: Moment) -> usize {
        let (width, height) = (self.picture.width(), self.picture.height());
        let is_drawn = |x, y| {
            self.moment_of_pixel(x, y).is_some_and(|due| due.clocks_done() <= at.clocks_done())
        };
        let rows = (0..height).take_while(|&y| is_drawn(width.saturating_sub(1), y)).count();
        rows * width + (0..width).take_while(|&x| is_drawn(x, rows)).count()
    }

    pub fn line_starts(&self) -> Vec<Moment> {
        self.lines.iter().map(|&(clock, _)| Moment { frame: self.frame, clock, phase: 0 }).collect()
    }

    /// Where single steps stop: after each copper instruction. A frame without any has the CPU's
    /// register and port writes instead, or else its other accesses, or else just its start.
    pub fn stops(&self) -> Vec<Moment> {
        let kinds: [fn(&Event) -> bool; 3] = [
            |event| event.ran().is_some(),
            |event| event.is_cpu_register_write(),
            |event| event.step().is_some(),
        ];
        match kinds.into_iter().find(|&is_stop| self.events.iter().any(is_stop)) {
            Some(is_stop) => self.events.iter().filter(|it| is_stop(it)).map(|it| it.at).collect(),
            None => vec![Moment::start_of(self.frame)],
        }
    }

    /// The events up to and including `at`.
    pub fn events_until(&self, at: Moment) -> &[Event] {
        &self.events[..self.events.partition_point(|event| event.at <= at)]
    }

    /// The event that leads to exactly this moment.
    pub fn event_at(&self, at: Moment) -> Option<&Event> {
        let same_moment = self.events_until(at).iter().rev().take_while(|event| event.at == at);
        same_moment.filter(|event| !matches!(event.actor, Actor::Jump { .. })).last()
    }

    /// The most planes that any line fetches.
    pub fn planes(&self) -> u8 {
        let planes = self.slots.iter().flatten().map(|slot| match slot.0 {
            Owner::Bitplane(plane) => plane + 1,
            _ => 0,
        });
        planes.max().unwrap_or(0)
    }

    /// For each line on which a plane is fetched, the first address and the number of bytes.
    pub fn plane_rows(&self, plane: u8) -> impl Iterator<Item = (u32, u32)> {
        self.slots.chunks(LINE_CLOCKS.into()).filter_map(move |slots| {
            let fetches = slots.iter().flatten().filter(|slot| slot.0 == Owner::Bitplane(plane));
            let addresses: Vec<u32> = fetches.map(|&(_, address)| address).collect();
            let first = *addresses.first()?;
            let width = addresses.get(1).map_or(2, |second| second.wrapping_sub(first).min(8));
            Some((first, width * addresses.len() as u32))
        })
    }
}

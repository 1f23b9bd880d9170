//! Everything that happens in one frame, from one watched run of it.

use amiga::{Blit, CopperEvent, FRAME_LINES, LINE_CLOCKS, Observer, Owner};
use bus::custom::{BLTSIZE, BLTSIZH};
use bus::{Beam, Frame, Model, Origin, Step};
use copper::Instruction;
use machine::{Machine, Watcher};

use crate::registers::{ColourBanks, ColourWrite};
use crate::{Chips, Moment, Register};

pub struct Log {
    pub frame: u64,
    pub model: Model,
    /// In order of time.
    pub events: Vec<Event>,
    /// For each of an Amiga's clocks, who used its slot and at which address.
    pub slots: Vec<Option<(Owner, u32)>>,
    /// Those that start in this frame.
    pub blits: Vec<LoggedBlit>,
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
        origin: Origin,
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
pub struct LoggedBlit {
    pub blit: Blit,
    /// The index of the event that started it.
    pub event: usize,
    pub start: Beam,
    /// `None` if it runs on into the next frame.
    pub end: Option<Beam>,
}

impl Event {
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
    /// Runs `machine` from the start of a frame to the start of the next.
    pub(crate) fn record(machine: &mut Machine) -> Log {
        let (beam, model) = (machine.chips().bus().beam(), machine.chips().model());
        let (mut slots, mut lines) = (Vec::new(), vec![(0, beam.line)]);
        if model.is_amiga() {
            slots = vec![None; usize::from(LINE_CLOCKS) * usize::from(FRAME_LINES)];
            let start = |line| u32::from(line) * u32::from(LINE_CLOCKS);
            lines = (0..FRAME_LINES).map(|line| (start(line), line)).collect();
        }
        let (frame, (events, blits, picture, drawing_clock)) = (beam.frame, Default::default());
        let mut recorder = Recorder {
            log: Log { frame, model, events, slots, blits, picture, lines, drawing_clock },
            banks: ColourBanks::of(machine.chips()),
            is_blitter_busy: machine.chips().amiga().is_some_and(|amiga| amiga.blitter_busy()),
            last_instruction: None,
            last_blit_size: 0,
        };
        machine.finish_frame(&mut recorder);
        let drawing_clock = machine.chips().vga().map_or(0, |vga| vga.first_shown_clock());
        Log { picture: machine.chips().bus().frame().clone(), drawing_clock, ..recorder.log }
    }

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

struct Recorder {
    log: Log,
    banks: ColourBanks,
    is_blitter_busy: bool,
    /// Indices of events.
    last_instruction: Option<usize>,
    last_blit_size: usize,
}

impl Recorder {
    fn push(&mut self, at: Moment, actor: Actor, write: Option<(Register, u16)>) {
        let write = write.map(|(register, value)| {
            if matches!(register, Register::Custom(BLTSIZE | BLTSIZH)) {
                self.last_blit_size = self.log.events.len();
            }
            let colour = self.banks.write(register, value);
            RegisterWrite { register, value, colour, is_blitter_busy: self.is_blitter_busy }
        });
        self.log.events.push(Event { at, actor, write });
    }

    fn instruction(&mut self, at: Moment, ran: Ran) {
        let write = match (ran.instruction(), ran.outcome) {
            (Instruction::Move { register, value }, Outcome::Plain) => {
                Some((Register::Custom(register), value))
            }
            _ => None,
        };
        self.last_instruction = Some(self.log.events.len());
        self.push(at, Actor::Copper(ran), write);
    }

    fn conclude(&mut self, outcome: Outcome) {
        let last = self.last_instruction.map(|index| &mut self.log.events[index].actor);
        if let Some(Actor::Copper(ran)) = last {
            ran.outcome = outcome;
        }
    }
}

impl Watcher for Recorder {
    fn before_access(&mut self, at: Moment, step: &Step, origin: &Origin, chips: Chips) {
        self.is_blitter_busy = chips.amiga().is_some_and(|amiga| amiga.blitter_busy());
        let actor = Actor::Cpu { step: step.clone(), origin: origin.clone() };
        self.push(at, actor, Register::written_by(step, chips));
    }

    fn line_started(&mut self, clock: u32, line: u16) {
        self.log.lines.push((clock, line));
    }
}

impl Observer for Recorder {
    fn slot(&mut self, beam: Beam, owner: Owner, address: u32) {
        self.log.slots[Moment::after_slot(beam).clock as usize] = Some((owner, address));
    }

    fn copper(&mut self, beam: Beam, event: CopperEvent) {
        let at = Moment::after_slot(beam);
        match event {
            CopperEvent::Executed { address, words } => {
                self.instruction(at, Ran { address, words, outcome: Outcome::Plain });
            }
            CopperEvent::Skipped { address, words } => {
                self.instruction(at, Ran { address, words, outcome: Outcome::Skipped });
            }
            CopperEvent::Forbidden { address, words } => {
                self.instruction(at, Ran { address, words, outcome: Outcome::Forbidden });
            }
            CopperEvent::Woke { waited, .. } => self.conclude(Outcome::Woke { at: beam, waited }),
            CopperEvent::SkipTaken { .. } => self.conclude(Outcome::SkipTaken),
            CopperEvent::Jumped { target, restart: false, .. } => {
                self.push(at, Actor::Jump { target }, None);
            }
            _ => {}
        }
    }

    fn blit_started(&mut self, start: Beam, blit: &Blit) {
        self.is_blitter_busy = true;
        let event = self.last_blit_size;
        if event < self.log.events.len() {
            self.log.blits.push(LoggedBlit { blit: *blit, event, start, end: None });
        }
    }

    fn blit_ended(&mut self, beam: Beam) {
        self.is_blitter_busy = false;
        if let Some(last) = self.log.blits.last_mut() {
            last.end.get_or_insert(beam);
        }
    }
}

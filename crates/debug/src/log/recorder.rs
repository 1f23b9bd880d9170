//! Watches a frame, and writes its log.

use amiga::{Blit, CopperEvent, FRAME_LINES, LINE_CLOCKS, Observer, Owner};
use bus::custom::{BLTSIZE, BLTSIZH};
use bus::{Beam, Step};
use copper::Instruction;
use guest::Flow;
use machine::{Chips, Machine, Moment, Site, Watcher, memory_written};

use super::{Actor, Event, Log, LoggedBlit, MemoryWrite, Outcome, Ran, RegisterWrite};
use crate::registers::ColourBanks;
use crate::{CodeLog, Register};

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
        let (frame, code) = (machine.frames_done(), CodeLog::new(machine.frames_done()));
        let (events, blits, writes, picture, drawing_clock) = Default::default();
        let mut recorder = Recorder {
            log: Log {
                frame,
                model,
                events,
                slots,
                blits,
                code,
                writes,
                picture,
                lines,
                drawing_clock,
            },
            banks: ColourBanks::of(machine.chips()),
            is_blitter_busy: machine.chips().amiga().is_some_and(|amiga| amiga.blitter_busy()),
            last_instruction: None,
            last_blit_size: 0,
        };
        machine.finish_frame(&mut recorder);
        let log = &mut recorder.log;
        log.code.clocks = machine.clocks_of_last_frame();
        // Every other field of an interlaced picture is a line short.
        log.slots.truncate(log.code.clocks as usize);
        log.lines.retain(|&(clock, _)| clock < log.code.clocks);
        let drawing_clock = machine.chips().vga().map_or(0, |vga| vga.first_shown_clock());
        Log { picture: machine.chips().bus().frame().clone(), drawing_clock, ..recorder.log }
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

    fn copper_instruction(&mut self, at: Moment, ran: Ran) {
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
    fn before_access(&mut self, at: Moment, step: &Step, site: &Site, chips: Chips) {
        self.is_blitter_busy = chips.amiga().is_some_and(|amiga| amiga.blitter_busy());
        let actor = Actor::Cpu { step: step.clone(), site: site.clone() };
        self.push(at, actor, Register::written_by(step, chips));
    }

    fn line_started(&mut self, clock: u32, line: u16) {
        self.log.lines.push((clock, line));
    }

    fn after_access(&mut self, at: Moment, step: &Step, site: &Site, _: Chips) {
        if let (&Site::Code(site), Some((address, bytes))) = (site, memory_written(step)) {
            self.log.writes.push(MemoryWrite { at, address, bytes, site: Some(site) });
        }
    }

    fn instruction(&mut self, at: Moment, instruction: guest::Instruction) {
        self.log.code.instruction(at, instruction);
    }

    fn repeat(&mut self) {
        self.log.code.repeat();
    }

    fn flow(&mut self, flow: Flow) {
        self.log.code.flow(flow);
    }

    fn wrote(&mut self, at: Moment, _: Beam, address: u32, bytes: &[u8], site: u32) {
        self.log.writes.push(MemoryWrite {
            at,
            address,
            bytes: bytes.len() as u32,
            site: Some(site),
        });
    }

    fn stalled(&mut self, clocks: u32) {
        self.log.code.stalled(clocks);
    }

    fn idle(&mut self) {
        self.log.code.idle();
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
                self.copper_instruction(at, Ran { address, words, outcome: Outcome::Plain });
            }
            CopperEvent::Skipped { address, words } => {
                self.copper_instruction(at, Ran { address, words, outcome: Outcome::Skipped });
            }
            CopperEvent::Forbidden { address, words } => {
                self.copper_instruction(at, Ran { address, words, outcome: Outcome::Forbidden });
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

    fn blit_wrote(&mut self, beam: Beam, address: u32, _: u16) {
        let at = Moment::after_slot(beam);
        self.log.writes.push(MemoryWrite { at, address, bytes: 2, site: None });
    }

    fn blit_ended(&mut self, beam: Beam) {
        self.is_blitter_busy = false;
        if let Some(last) = self.log.blits.last_mut() {
            last.end.get_or_insert(beam);
        }
    }
}

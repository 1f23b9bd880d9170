//! An `async` program, which cannot be copied and only ever runs forwards.

use std::cell::RefCell;
use std::mem::swap;
use std::rc::Rc;

use amiga::Amiga;
use bus::{AnyCpu, Cpu, Model, ProgramError, Runner};
use guest::{Controls, Input};
use music::Music;
use vga::Vga;

use super::tape::Tape;
use crate::{AnyComputer, Stage};

/// About 400,000 separate accesses, or eleven times all of chip RAM.
const MOST_BYTES_A_FRAME: u64 = 24 << 20;

#[derive(Clone)]
pub(crate) enum Board {
    Vga(Box<Vga>),
    Amiga(Box<Amiga>),
}

/// What an ideal program is plugged into.
pub struct Socket {
    pub cpu: AnyCpu,
    pub controls: Controls,
    pub music: Music,
    pub stage: Stage,
    chips: SharedChips,
}

enum SharedChips {
    Vga(Rc<RefCell<Vga>>),
    Amiga(Rc<RefCell<Amiga>>),
}

impl Socket {
    pub fn new(model: Model) -> Self {
        let chips = match model {
            Model::Ocs => SharedChips::Amiga(Rc::new(Amiga::ocs().into())),
            Model::Aga => SharedChips::Amiga(Rc::new(Amiga::aga().into())),
            _ => SharedChips::Vga(Rc::new(Vga::new().into())),
        };
        let cpu = match &chips {
            SharedChips::Vga(vga) => AnyCpu::Vga(Cpu::new(vga.clone())),
            SharedChips::Amiga(amiga) => AnyCpu::Amiga(Cpu::new(amiga.clone())),
        };
        Socket {
            cpu,
            controls: Controls::default(),
            music: Music::default(),
            stage: Stage::default(),
            chips,
        }
    }

    pub(super) fn copy_of_chips(&self) -> Board {
        match &self.chips {
            SharedChips::Vga(vga) => Board::Vga(Box::new(vga.borrow().clone())),
            SharedChips::Amiga(amiga) => Board::Amiga(Box::new(amiga.borrow().clone())),
        }
    }

    fn exchange(&self, board: &mut Board) {
        match (&self.chips, board) {
            (SharedChips::Vga(own), Board::Vga(other)) => swap(&mut *own.borrow_mut(), other),
            (SharedChips::Amiga(own), Board::Amiga(other)) => swap(&mut *own.borrow_mut(), other),
            _ => unreachable!("a machine's chips are a copy of its socket's"),
        }
    }
}

pub(super) struct Program {
    pub runner: Runner,
    socket: Socket,
    /// It runs on chips of its own and records tapes. Until then it borrows the machine's.
    pub is_taping: bool,
    /// What the PC's sound card has mixed. It is not on the bus, so tapes do not have it.
    pub card_sound: Vec<[i16; 2]>,
}

impl Program {
    pub fn new(socket: Socket, program: bus::Program) -> Self {
        let runner = Runner::new(&socket.cpu, program);
        Program { runner, socket, is_taping: false, card_sound: Vec::new() }
    }

    pub fn enable_card(&self, sample_rate: u32) {
        self.socket.music.enable_card(sample_rate);
    }

    pub fn run_frame_on(
        &mut self,
        board: &mut Board,
        inputs: impl Iterator<Item = Input>,
    ) -> Option<ProgramError> {
        self.socket.exchange(board);
        let failure = self.run_frame(inputs);
        self.socket.exchange(board);
        failure
    }

    /// Takes a copy of the chips that it has run on so far.
    pub fn start_taping(&mut self, board: &Board) {
        if !std::mem::replace(&mut self.is_taping, true) {
            self.socket.exchange(&mut board.clone());
            self.runner.take_steps();
        }
    }

    pub fn tape_frame(&mut self, frame: u64, inputs: impl Iterator<Item = Input>) -> Tape {
        self.runner.record_within(MOST_BYTES_A_FRAME);
        let mut failure = self.run_frame(inputs);
        if !self.runner.is_recording() {
            failure = Some(ProgramError::new(format!(
                "frame {frame} writes too much to be recorded: the limit is {} MiB",
                MOST_BYTES_A_FRAME >> 20
            )));
        }
        if let SharedChips::Amiga(amiga) = &self.socket.chips {
            // The chips that play the tape are the ones that are heard.
            amiga.borrow_mut().take_audio();
        }
        let mut tape = Tape::pack(&self.runner.take_steps(), failure, self.runner.is_finished());
        tape.claim = self.take_claim();
        tape
    }

    pub fn take_claim(&self) -> Option<Rc<AnyComputer>> {
        self.socket.stage.take_claim()
    }

    /// If the program fails in mid-frame, the chips finish that frame alone.
    fn run_frame(&mut self, inputs: impl Iterator<Item = Input>) -> Option<ProgramError> {
        self.socket.controls.start_frame(inputs);
        let mut failure = None;
        while let Err(error) = self.runner.run_frame() {
            failure = Some(error);
        }
        let Socket { cpu, music, .. } = &self.socket;
        self.card_sound.extend(music.mix_card(1.0 / cpu.common().frame_rate()));
        failure
    }
}

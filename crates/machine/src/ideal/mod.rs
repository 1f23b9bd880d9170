//! Chips driven by an ideal CPU: an effect, a script or a trace.
//!
//! While a machine is the only one and just runs whole frames, the program runs on its chips.
//! Once it is copied, watched, edited or stopped in mid-frame, the two part:
//!
//! ```text
//! program + chips of its own  --->  tape -> tape -> tape     the steps of each frame
//!                                    |               |
//!                                 snapshot        machine    each plays on from where it is
//! ```
//!
//! So the program never runs a frame twice, and never sees an edit.

mod program;
mod tape;

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use bus::{Bus, Origin, ProgramError, Progress, Runner, Step, Wait};

use crate::chips::ChipsMut;
use crate::edits::Guard;
use crate::{AnyComputer, Change, Chips, InputLog, Moment, Site, Watcher};
pub use program::Socket;
use program::{Board, Program};
use tape::Tape;

#[derive(Clone)]
pub(crate) struct Ideal {
    board: Board,
    program: Rc<RefCell<Program>>,
    waiting: Option<Wait>,
    /// The steps being played, and how far. They can lag behind the frame if an edit slows a blit.
    tape: Rc<Tape>,
    offset: usize,
    /// The frame whose steps come after those.
    next_tape: u64,
    /// Of all the tapes so far.
    pub tape_bytes: usize,
    pub failure: Option<ProgramError>,
    /// The computer that the program asked to show in its last frame.
    pub claim: Option<Rc<AnyComputer>>,
}

impl Ideal {
    pub fn new(socket: Socket, program: bus::Program) -> Self {
        Ideal {
            board: socket.copy_of_chips(),
            program: Rc::new(Program::new(socket, program).into()),
            waiting: None,
            tape: Rc::default(),
            offset: 0,
            next_tape: 0,
            tape_bytes: 0,
            failure: None,
            claim: None,
        }
    }

    pub fn chips(&self) -> Chips<'_> {
        match &self.board {
            Board::Vga(vga) => Chips::Vga(vga),
            Board::Amiga(amiga) => Chips::Amiga(amiga),
        }
    }

    /// The program will not see what is done through this, unless it [is live](Self::is_live).
    pub fn chips_mut(&mut self) -> ChipsMut<'_> {
        match &mut self.board {
            Board::Vga(vga) => ChipsMut::Vga(vga),
            Board::Amiga(amiga) => ChipsMut::Amiga(amiga),
        }
    }

    pub fn runner(&self) -> RefMut<'_, Runner> {
        RefMut::map(self.program.borrow_mut(), |program| &mut program.runner)
    }

    pub fn enable_audio(&mut self, sample_rate: u32) {
        match &mut self.board {
            Board::Amiga(amiga) => amiga.enable_audio(sample_rate),
            Board::Vga(_) => self.program.borrow().enable_card(sample_rate),
        }
    }

    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        match &mut self.board {
            Board::Amiga(amiga) => amiga.take_audio(),
            Board::Vga(_) => std::mem::take(&mut self.program.borrow_mut().card_sound),
        }
    }

    /// Whether the program runs on these very chips.
    pub fn is_live(&self) -> bool {
        Rc::strong_count(&self.program) == 1 && !self.program.borrow().is_taping
    }

    pub fn is_finished(&self) -> bool {
        match self.program.borrow().is_taping {
            true => self.tape.is_last && self.tape.ends_at(self.offset),
            false => self.program.borrow().runner.is_finished(),
        }
    }

    /// Runs to `goal` or the end of the frame. Returns how many clocks of the frame have run, but
    /// for a live frame.
    pub fn run<W: Watcher>(
        &mut self,
        now: &mut Moment,
        goal: Moment,
        inputs: &InputLog,
        changes: &[Change],
        watcher: &mut W,
    ) -> u32 {
        let (frame, mut clocks) = (now.frame, now.clock);
        if !W::IS_WATCHING && goal.frame > frame && changes.is_empty() && self.is_live() {
            self.run_frame_live(inputs);
            return now.pass(0, true);
        }
        self.part_from_program();
        if now.is_start_of_frame() {
            changes.iter().for_each(|change| change.apply(self.chips_mut()));
        }
        while *now < goal && now.frame == frame {
            let limit =
                if goal.frame == frame { (goal.clock - now.clock).max(1) } else { u32::MAX };
            clocks = self.advance(now, limit, inputs, changes, watcher);
        }
        clocks
    }

    fn run_frame_live(&mut self, inputs: &InputLog) {
        let mut program = self.program.borrow_mut();
        let failure = program.run_frame_on(&mut self.board, inputs.at(self.next_tape));
        self.failure = failure.or(self.failure.take());
        (self.waiting, self.claim) = (program.runner.waiting(), program.take_claim());
        self.next_tape += 1;
    }

    /// Must come before anything else but whole live frames is done to the chips.
    pub fn part_from_program(&self) {
        self.program.borrow_mut().start_taping(&self.board);
    }

    /// Takes the next wait off the tape, unless an access comes first.
    pub fn next_wait(&mut self, frame: u64, inputs: &InputLog) -> Option<Wait> {
        if self.waiting.is_none() {
            self.wind_on(frame, inputs);
            match self.tape.read(self.offset) {
                Some((Step::Wait(wait), _, next)) => {
                    (self.waiting, self.offset) = (Some(wait), next)
                }
                Some(_) => {}
                None => self.waiting = Some(Wait::Frame),
            }
        }
        self.waiting
    }

    /// The access that comes next, when no [wait](Self::next_wait) does.
    pub fn next_access(&self) -> Option<(Step, &Origin)> {
        self.tape.read(self.offset).map(|(step, origin, _)| (step, origin))
    }

    /// Makes one access, or takes up one wait, or runs the chips in theirs for up to `limit`.
    pub fn advance(
        &mut self,
        now: &mut Moment,
        limit: u32,
        inputs: &InputLog,
        changes: &[Change],
        watcher: &mut impl Watcher,
    ) -> u32 {
        let Some(wait) = self.waiting else {
            self.wind_on(now.frame, inputs);
            self.play_step(now, changes, watcher);
            return now.clock;
        };
        let progress = self.run_chips(wait, *now, limit, changes, watcher);
        self.waiting = progress.rest;
        now.pass(progress.clocks, progress.frame_ended)
    }

    /// At the end of a tape, goes on to one that has steps, but not past that of `frame`.
    fn wind_on(&mut self, frame: u64, inputs: &InputLog) {
        while self.tape.ends_at(self.offset) && self.next_tape <= frame {
            let record = || {
                let mut program = self.program.borrow_mut();
                Rc::new(program.tape_frame(self.next_tape, inputs.at(self.next_tape)))
            };
            (self.tape, self.offset) = (Rc::clone(self.tape.next.get_or_init(record)), 0);
            self.next_tape += 1;
            self.tape_bytes += self.tape.size_in_bytes();
            self.claim.clone_from(&self.tape.claim);
            self.failure = self.tape.failure.clone().or(self.failure.take());
        }
    }

    fn play_step(&mut self, now: &mut Moment, changes: &[Change], watcher: &mut impl Watcher) {
        let tape = Rc::clone(&self.tape);
        let Some((step, origin, next)) = tape.read(self.offset) else {
            self.waiting = Some(Wait::Frame);
            return;
        };
        self.offset = next;
        if let Step::Wait(wait) = step {
            self.waiting = Some(wait);
            return;
        }
        now.phase += 1;
        let site = Site::Line(origin.clone());
        watcher.before_access(*now, &step, &site, self.chips());
        let held: Vec<_> = changes.iter().map(|change| change.found_in(self.chips())).collect();
        match &mut self.board {
            Board::Vga(vga) => step.apply_to_vga(&mut **vga),
            Board::Amiga(amiga) => step.apply_to_amiga(&mut **amiga),
        };
        for (change, held) in changes.iter().zip(held) {
            if change.found_in(self.chips()) != held {
                change.apply(self.chips_mut());
            }
        }
        watcher.after_access(*now, &step, &site, self.chips());
    }

    fn run_chips<W: Watcher>(
        &mut self,
        wait: Wait,
        now: Moment,
        limit: u32,
        changes: &[Change],
        watcher: &mut W,
    ) -> Progress {
        match &mut self.board {
            Board::Amiga(amiga) if !changes.is_empty() => {
                let mut guard = Guard { watcher, changes, overwritten: Vec::new() };
                let progress = amiga.run_observed(wait, limit, &mut guard);
                guard.overwritten.iter().for_each(|change| change.apply(ChipsMut::Amiga(amiga)));
                progress
            }
            Board::Amiga(amiga) if W::IS_WATCHING => amiga.run_observed(wait, limit, watcher),
            Board::Amiga(amiga) => amiga.run(wait, limit),
            Board::Vga(vga) if W::IS_WATCHING => {
                let rest_of_line = vga.clocks_a_line().saturating_sub(vga.beam().clock).max(1);
                let progress = vga.run(wait, limit.min(rest_of_line.into()));
                if progress.clocks > 0 && vga.beam().clock == 0 && !progress.frame_ended {
                    watcher.line_started(now.clock + progress.clocks, vga.beam().line);
                }
                progress
            }
            Board::Vga(vga) => vga.run(wait, limit),
        }
    }
}

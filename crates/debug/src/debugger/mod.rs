//! A scene stopped at a moment, which the console and the view both drive.

mod doubts;
mod editing;
mod moving;

use bus::{Beam, Frame, Model};
use guest::{Computer, CpuRegister, Status};
use machine::Machine;
use scene::{Error, Scene};

use crate::check::Checker;
use crate::history::{History, Opening};
use crate::{
    Actor, Breakpoint, Chips, Event, Finding, Log, Moment, Place, Register, SourceLine, SourceMap,
};
pub use moving::{Direction, Stop, Stride};

pub struct Debugger {
    pub breakpoints: Vec<Breakpoint>,
    /// After how many frames a search for a breakpoint, or any other move, gives up.
    pub patience: u32,
    pub(crate) history: History,
    sources: SourceMap,
    frame: Watched,
    moment: Moment,
    /// The machine at `moment`.
    now: Machine,
    /// Where single steps last set out from, if no step would otherwise stop there. It makes
    /// N steps and N back an exact return.
    landmark: Option<(Stride, Moment)>,
    /// Each register, and its value before the last move.
    earlier_values: Vec<(Register, u32)>,
    earlier_cpu_registers: Vec<CpuRegister>,
    revision: u64,
    warnings_taken: usize,
}

/// A frame that has been run to its end.
struct Watched {
    start: Machine,
    log: Log,
    end: Machine,
    failure: Option<Error>,
}

impl Watched {
    fn from(start: Machine, history: &mut History) -> Self {
        let mut end = start.clone();
        let log = Log::record(&mut end);
        history.offer_snapshot(&end);
        let failure = end.failure().map(|failure| history.scene.explain(failure));
        Watched { start, log, end, failure }
    }

    /// When the instruction that stops a real program is about to run, if that is in this frame.
    fn fatal_instruction(&self) -> Option<Moment> {
        let Status::Stopped { address, .. } = self.end.computer()?.status() else { return None };
        let (code, is_new) = (&self.log.code, self.start.failure().is_none());
        let blamed = code.executed.iter().rfind(|it| it.address == *address);
        blamed.or(code.executed.last()).filter(|_| is_new).map(|it| code.moment(it))
    }
}

impl Debugger {
    /// Ten seconds of an Amiga.
    pub const USUAL_PATIENCE: u32 = 500;

    /// Stops at the start of `frame`.
    pub fn new(scene: &Scene, frame: u64) -> Result<Self, Error> {
        Opening::new(scene, frame).map(Debugger::open)
    }

    /// Stops at the start of the opening's frame. It is quick once that has advanced to its end.
    pub fn open(opening: Opening) -> Self {
        let (mut history, now) = opening.finish();
        let mut debugger = Debugger {
            breakpoints: Vec::new(),
            patience: Self::USUAL_PATIENCE,
            frame: Watched::from(now.clone(), &mut history),
            sources: SourceMap::of(&history.scene),
            history,
            moment: now.now(),
            now,
            landmark: None,
            earlier_values: Vec::new(),
            earlier_cpu_registers: Vec::new(),
            revision: 0,
            warnings_taken: 0,
        };
        debugger.sources.follow(&debugger.frame.end);
        debugger.remember_registers();
        debugger
    }

    /// Goes to the same place in a new version of the scene, with the same breakpoints. Edits are
    /// dropped, since their addresses may now hold something else. If the new version fails by
    /// this frame and the old one does not, the old one stays.
    pub fn reload(&mut self, scene: &Scene) -> Result<(), Error> {
        self.reopen(Opening::new(scene, self.moment.frame)?)
    }

    /// As [`reload`](Self::reload), with the new version on its way to the current frame.
    pub fn reopen(&mut self, opening: Opening) -> Result<(), Error> {
        let mut new = Debugger::open(opening);
        if self.failure().is_none() {
            new.frame.failure.take().map_or(Ok(()), Err)?;
        }
        let is_same_kind = new.model().is_amiga() == self.model().is_amiga();
        if is_same_kind && new.moment.frame == self.moment.frame {
            new.go_to_without_marking(self.moment)?;
            new.remember_registers();
        }
        let breakpoints = std::mem::take(&mut self.breakpoints);
        *self =
            Debugger { breakpoints, patience: self.patience, revision: self.revision + 1, ..new };
        Ok(())
    }

    pub fn scene(&self) -> &Scene {
        &self.history.scene
    }

    pub fn model(&self) -> Model {
        self.frame.log.model
    }

    pub fn sources(&self) -> &SourceMap {
        &self.sources
    }

    pub fn moment(&self) -> Moment {
        self.moment
    }

    /// After a copper instruction, the slot of its second word. Otherwise the slot about to run.
    pub fn beam(&self) -> Beam {
        self.frame.log.beam(self.moment)
    }

    pub fn chips(&self) -> Chips<'_> {
        self.now.chips()
    }

    /// A real program's CPU and memory.
    pub fn computer(&self) -> Option<&dyn Computer> {
        self.now.computer()
    }

    /// A byte as the CPU would read it, with no side effect.
    pub fn peek(&self, address: u32) -> Option<u8> {
        self.now.peek(address)
    }

    /// A number, a label, `label+number`, or what one of a real CPU's registers holds.
    pub fn address_of(&self, text: &str) -> Result<u32, String> {
        match self.computer() {
            Some(computer) if text.eq_ignore_ascii_case("pc") => Ok(computer.pc()),
            Some(computer) if text.eq_ignore_ascii_case("sp") => Ok(computer.stack()),
            Some(computer) if let Some(register) = computer.register(text) => Ok(register.value),
            _ => self.sources.address_of(text),
        }
    }

    /// Whether a real CPU is just about to run an instruction, as after one of its steps.
    pub fn is_at_cpu_instruction(&self) -> bool {
        let code = &self.log().code;
        code.index_at(self.moment).is_some_and(|at| code.moment(&code.executed[at]) == self.moment)
    }

    /// What the debugger stands at: the copper instruction or the access that has just happened,
    /// or else the instruction that a real CPU is at, or the last access of an ideal one.
    pub fn current_place(&self) -> Option<Place> {
        let event = self.event().filter(|_| !self.is_at_cpu_instruction());
        match (event, self.computer()) {
            (Some(event), _) => Some(event.place()),
            (None, Some(computer)) => Some(Place::Code(computer.pc())),
            (None, None) if self.sources.is_image() => {
                Some(Place::Copper(self.chips().amiga()?.copper_pc()))
            }
            (None, None) => {
                let done = self.log().events_until(self.moment);
                let is_cpu = |event: &&Event| matches!(event.actor, Actor::Cpu { .. });
                done.iter()
                    .rfind(is_cpu)
                    .or(self.log().events.iter().find(is_cpu))
                    .map(Event::place)
            }
        }
    }

    pub fn current_line(&self) -> Option<SourceLine> {
        self.sources.line_of(&self.current_place()?)
    }

    /// Each of a real CPU's registers, and whether the last move changed it.
    pub fn cpu_registers(&self) -> impl Iterator<Item = (CpuRegister, bool)> {
        let registers = self.computer().map(|it| it.registers()).unwrap_or_default();
        registers.into_iter().map(|it| (it, !self.earlier_cpu_registers.contains(&it)))
    }

    /// The whole of the current frame, what lies ahead of the beam included.
    pub fn log(&self) -> &Log {
        &self.frame.log
    }

    /// What has only just happened.
    pub fn event(&self) -> Option<&Event> {
        self.frame.log.event_at(self.moment)
    }

    /// Changes whenever [`log`](Self::log) does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The error that ended the program, if it has by this frame. The chips run on alone.
    pub fn failure(&self) -> Option<&Error> {
        self.frame.failure.as_ref()
    }

    /// The next of the warnings that have come up by the end of the current frame.
    pub fn take_warning(&mut self) -> Option<String> {
        let warning = self.frame.end.warnings().get(self.warnings_taken)?;
        self.warnings_taken += 1;
        Some(format!("{}: {warning}", self.scene().location()))
    }

    /// Frames before this one are reached by running the program again.
    pub fn oldest_frame(&self) -> u64 {
        self.history.oldest_frame()
    }

    /// What the snapshots and the tape take.
    pub fn history_bytes(&self) -> usize {
        self.history.size_in_bytes()
    }

    /// Each register, its value, and its earlier value if the last move changed it.
    pub fn registers(&self) -> impl Iterator<Item = (Register, u32, Option<u32>)> {
        self.earlier_values.iter().map(|&(register, earlier)| {
            let value = register.value(self.chips());
            (register, value, (value != earlier).then_some(earlier))
        })
    }

    /// The mistakes in the current frame.
    pub fn findings(&mut self) -> Result<Vec<Finding>, Error> {
        /// Whether pointers are reloaded shows only against the frames before.
        const FRAMES_BEFORE: u64 = 2;
        let frame = self.moment.frame;
        let first = frame.saturating_sub(FRAMES_BEFORE).max(self.oldest_frame()).min(frame);
        let (mut machine, mut checker) = (self.history.start_of(first)?, Checker::default());
        for _ in first..=frame {
            checker.clear();
            checker.check_frame(&mut machine);
        }
        Ok(checker.into_findings())
    }

    /// The current frame's picture as it would be if the planes in `mask` held zeros.
    pub fn picture_without_planes(&mut self, mask: u8) -> Result<Frame, Error> {
        let mut machine = self.frame_start()?;
        machine.hide_planes(mask);
        machine.finish_frame(&mut ());
        Ok(machine.frame().clone())
    }

    /// The current frame with each pixel's plane bits, as a number, in place of its colour.
    pub fn plane_bits(&mut self) -> Result<Frame, Error> {
        let mut machine = self.frame_start()?;
        machine.draw_plane_bits();
        machine.finish_frame(&mut ());
        Ok(machine.frame().clone())
    }

    /// A copy of the machine at the start of the current frame, ready to run.
    pub(crate) fn frame_start(&mut self) -> Result<Machine, Error> {
        self.go_to_without_marking(self.moment)?;
        Ok(self.frame.start.clone())
    }

    fn remember_registers(&mut self) {
        let registers = Register::all(self.model()).into_iter();
        self.earlier_values = registers.map(|it| (it, it.value(self.chips()))).collect();
        self.earlier_cpu_registers = self.computer().map(|it| it.registers()).unwrap_or_default();
    }

    /// Makes `frame` the watched one. [`go_to_without_marking`](Self::go_to_without_marking) must
    /// follow, to bring `now` into it.
    fn enter(&mut self, frame: u64) -> Result<(), Error> {
        let is_in_history = frame >= self.oldest_frame();
        if frame == self.frame.log.frame && is_in_history {
            return Ok(());
        }
        let start = match frame == self.frame.log.frame + 1 && is_in_history {
            true => self.frame.end.clone(),
            false => self.history.start_of(frame)?,
        };
        self.watch(start);
        Ok(())
    }

    fn watch(&mut self, start: Machine) {
        self.frame = Watched::from(start, &mut self.history);
        self.sources.follow(&self.frame.end);
        self.revision += 1;
    }

    fn go_to_without_marking(&mut self, moment: Moment) -> Result<(), Error> {
        self.enter(moment.frame)?;
        if moment.frame != self.moment.frame || moment < self.moment {
            self.now = self.frame.start.clone();
        }
        self.now.run_to(moment, &mut ());
        self.moment = moment;
        Ok(())
    }
}

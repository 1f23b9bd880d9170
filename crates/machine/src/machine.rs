//! A program, its chips, and all that is done to them from outside.

use std::rc::Rc;
use std::sync::Arc;

use bus::{Frame, Origin, Program, ProgramError, Recorded, Step, Wait};
use guest::{Computer, Input, Status};

use crate::chips::ChipsMut;
use crate::ideal::Ideal;
use crate::real::Real;
use crate::report::Report;
use crate::sound::Mixer;
use crate::{AnyComputer, Chips, Edit, InputLog, Moment, Socket, Watcher, edits};

/// It has an ideal program or a real one. A playlist has both while it shows a real one.
#[derive(Clone)]
pub struct Machine {
    pub inputs: InputLog,
    /// By rising frame.
    pub edits: Vec<Edit>,
    ideal: Option<Ideal>,
    real: Option<Real>,
    /// What `real` was at power-on, if a playlist shows it.
    on_stage: Option<Rc<AnyComputer>>,
    /// Its phase is never [`Moment::SLOT_DONE`].
    now: Moment,
    clocks_of_last_frame: u32,
    report: Report,
    mixer: Mixer,
}

impl Machine {
    /// At power-on, with a program that uses the socket's CPU.
    pub fn ideal(socket: Socket, program: Program) -> Self {
        Machine::new(Some(Ideal::new(socket, program)), None)
    }

    pub fn real(computer: AnyComputer) -> Self {
        Machine::new(None, Some(Real::new(computer)))
    }

    fn new(ideal: Option<Ideal>, real: Option<Real>) -> Self {
        let (inputs, edits, on_stage, now, clocks_of_last_frame, report, mixer) =
            Default::default();
        Machine { inputs, edits, ideal, real, on_stage, now, clocks_of_last_frame, report, mixer }
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// How many frames have run, which is the number of the next one.
    pub fn frames_done(&self) -> u64 {
        self.now.frame
    }

    /// Known only if it ran under a watcher, or had a real CPU.
    pub fn clocks_of_last_frame(&self) -> u32 {
        self.clocks_of_last_frame
    }

    pub fn chips(&self) -> Chips<'_> {
        let real = self.real.as_ref().map(|real| real.computer.chips());
        real.or_else(|| Some(self.ideal.as_ref()?.chips())).expect("a machine has a program")
    }

    /// A real program's CPU and memory.
    pub fn computer(&self) -> Option<&dyn Computer> {
        self.real.as_ref().map(|real| &*real.computer)
    }

    /// A byte as a real CPU would read it, or else [of the chips](Chips::byte).
    pub fn peek(&self, address: u32) -> Option<u8> {
        self.computer().map_or_else(|| self.chips().byte(address), |it| it.peek(address))
    }

    /// The raw picture of the last frame.
    pub fn frame(&self) -> &Frame {
        self.chips().bus().frame()
    }

    pub fn frame_rate(&self) -> f64 {
        self.chips().bus().frame_rate()
    }

    /// The error that ended the program. The chips run on alone.
    pub fn failure(&self) -> Option<&ProgramError> {
        self.report.failure.as_ref().or_else(|| self.ideal.as_ref()?.failure.as_ref())
    }

    /// The frame in which a real program returned to the system, and the code that it gave.
    pub fn ended(&self) -> Option<(u64, i32)> {
        self.report.ended
    }

    /// Whether the program will never do anything again.
    pub fn is_finished(&self) -> bool {
        let is_running = self.computer().is_some_and(|it| *it.status() == Status::Running);
        !is_running && self.ideal.as_ref().is_none_or(Ideal::is_finished)
    }

    /// All that have come up so far, oldest first.
    pub fn warnings(&self) -> &[String] {
        &self.report.warnings
    }

    /// What a real program has printed and nobody has taken, control characters and all.
    pub fn printed(&self) -> &str {
        &self.report.printed
    }

    pub fn take_printed(&mut self) -> String {
        if self.printed().is_empty() {
            return String::new();
        }
        Arc::unwrap_or_clone(std::mem::take(&mut self.report.printed))
    }

    /// Logs something that the user does. It takes effect as the next frame starts.
    pub fn input(&mut self, input: Input) {
        self.inputs.add(self.now.frame + u64::from(!self.now.is_start_of_frame()), input);
    }

    /// Mixes sound from now on, for [`take_audio`](Self::take_audio).
    pub fn enable_audio(&mut self, sample_rate: u32) {
        self.mixer.sample_rate = Some(sample_rate);
        self.ideal.iter_mut().for_each(|ideal| ideal.enable_audio(sample_rate));
        self.real.iter_mut().for_each(|real| real.computer.enable_audio(sample_rate));
    }

    /// The left and right samples since the last call.
    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        let real = self.real.as_mut().map(|real| real.computer.take_audio()).unwrap_or_default();
        self.mixer.mix(real, self.ideal.as_mut().map(Ideal::take_audio).unwrap_or_default())
    }

    /// Draws an Amiga's planes in `mask` as zeros from now on.
    pub fn hide_planes(&mut self, mask: u8) {
        self.ideal.iter().for_each(Ideal::part_from_program);
        let real = self.real.as_mut().map(|real| real.computer.chips_mut());
        if let Some(ChipsMut::Amiga(amiga)) = real.or(self.ideal.as_mut().map(Ideal::chips_mut)) {
            amiga.hide_planes(mask);
        }
    }

    /// Draws an Amiga's plane bits, as numbers, in place of its colours from now on.
    pub fn draw_plane_bits(&mut self) {
        self.ideal.iter().for_each(Ideal::part_from_program);
        let real = self.real.as_mut().map(|real| real.computer.chips_mut());
        if let Some(ChipsMut::Amiga(amiga)) = real.or(self.ideal.as_mut().map(Ideal::chips_mut)) {
            amiga.draw_plane_bits();
        }
    }

    /// Whether a copy is a whole machine, which plays no tape: so for machine code that runs alone.
    pub fn is_plain_state(&self) -> bool {
        self.ideal.is_none()
    }

    /// Roughly what a snapshot costs.
    pub fn size_in_bytes(&self) -> usize {
        let ideal = self.ideal.as_ref().map_or(0, |ideal| ideal.chips().size_in_bytes());
        ideal + self.computer().map_or(0, |computer| computer.size_in_bytes())
    }

    /// The tape played since power-on. A snapshot keeps all that comes after it in memory.
    pub fn tape_bytes(&self) -> usize {
        self.ideal.as_ref().map_or(0, |ideal| ideal.tape_bytes)
    }

    pub fn finish_frame(&mut self, watcher: &mut impl Watcher) {
        self.run_to(Moment::start_of(self.now.frame + 1), watcher);
    }

    /// Runs to `goal`, or to the end of this frame if that comes first.
    pub fn run_to(&mut self, goal: Moment, watcher: &mut impl Watcher) {
        let goal = match goal.phase {
            Moment::SLOT_DONE => Moment { clock: goal.clocks_done(), phase: 0, ..goal },
            _ => goal,
        };
        let (frame, now, inputs) = (self.now.frame, &mut self.now, &self.inputs);
        let changes = edits::in_force(&self.edits, frame);
        let clocks = match (&mut self.real, &mut self.ideal) {
            (Some(real), _) => real.run(now, goal, inputs, &changes, watcher),
            (_, Some(ideal)) => ideal.run(now, goal, inputs, &changes, watcher),
            (None, None) => 0,
        };
        if let Some(real) = &mut self.real {
            self.report.hear(&mut *real.computer, frame);
        }
        if self.now.frame > frame {
            self.clocks_of_last_frame = clocks;
            if let Some(warning) = self.report.mode_warning(self.chips()) {
                self.report.warn_of_mode(&warning, frame);
            }
            self.set_stage(frame);
        }
    }

    /// Brings a playlist to the end of `frame`, and takes up the computer that it asks for.
    fn set_stage(&mut self, frame: u64) {
        let Some(ideal) = &mut self.ideal else { return };
        if self.real.is_some() {
            ideal.run(&mut Moment::start_of(frame), self.now, &self.inputs, &[], &mut ());
        }
        if ideal.claim.as_ref().map(Rc::as_ptr) == self.on_stage.as_ref().map(Rc::as_ptr) {
            return;
        }
        self.on_stage.clone_from(&ideal.claim);
        let left_over = self.real.as_mut().map(|real| real.computer.take_audio());
        self.mixer.left_over.extend(left_over.unwrap_or_default());
        self.real = self.on_stage.as_deref().cloned().map(Real::new);
        if let Some((real, sample_rate)) = self.real.as_mut().zip(self.mixer.sample_rate) {
            real.computer.enable_audio(sample_rate);
        }
    }
}

/// An ideal program's steps, for traces and exports. A real program has none.
impl Machine {
    /// Keeps the steps from now on, for [`take_steps`](Self::take_steps). That works while the
    /// machine just runs whole frames, with no copy, watcher or edit.
    pub fn record(&mut self) {
        self.ideal.iter().for_each(|ideal| ideal.runner().record());
    }

    /// The steps recorded since the last call. The last may be a wait that is not over yet.
    pub fn take_steps(&mut self) -> Vec<Recorded> {
        self.ideal.as_ref().map(|ideal| ideal.runner().take_steps()).unwrap_or_default()
    }

    /// What [`take_step`](Self::take_step) will do. A wait, or what is left of one, has no origin.
    pub fn next_step(&mut self) -> (Step, Option<Origin>) {
        let Some(ideal) = &mut self.ideal else { return (Step::Wait(Wait::Frame), None) };
        ideal.part_from_program();
        match (ideal.next_wait(self.now.frame, &self.inputs), ideal.next_access()) {
            (None, Some((step, origin))) => (step, Some(origin.clone())),
            (wait, _) => (Step::Wait(wait.unwrap_or(Wait::Frame)), None),
        }
    }

    /// Makes one access, or runs until a wait is over or the frame ends. Edits are left out.
    pub fn take_step(&mut self, watcher: &mut impl Watcher) {
        let Some(ideal) = &mut self.ideal else { return self.finish_frame(watcher) };
        ideal.part_from_program();
        ideal.next_wait(self.now.frame, &self.inputs);
        ideal.advance(&mut self.now, u32::MAX, &self.inputs, &[], watcher);
    }
}

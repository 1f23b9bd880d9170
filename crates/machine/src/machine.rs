//! A program, its chips, and all that is done to them from outside.

use bus::{Frame, Origin, Program, ProgramError, Recorded, Step, Wait};
use guest::Input;

use crate::chips::ChipsMut;
use crate::ideal::Ideal;
use crate::{Change, Chips, Edit, InputLog, Moment, Socket, Watcher, edits};

#[derive(Clone)]
pub struct Machine {
    pub inputs: InputLog,
    /// By rising frame.
    pub edits: Vec<Edit>,
    ideal: Ideal,
    /// Its phase is never [`Moment::SLOT_DONE`].
    now: Moment,
    warnings: Vec<String>,
}

impl Machine {
    /// At power-on, with a program that uses the socket's CPU.
    pub fn ideal(socket: Socket, program: Program) -> Self {
        Machine {
            inputs: InputLog::default(),
            edits: Vec::new(),
            ideal: Ideal::new(socket, program),
            now: Moment::default(),
            warnings: Vec::new(),
        }
    }

    pub fn now(&self) -> Moment {
        self.now
    }

    /// How many frames have run, which is the number of the next one.
    pub fn frames_done(&self) -> u64 {
        self.now.frame
    }

    pub fn chips(&self) -> Chips<'_> {
        self.ideal.chips()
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
        self.ideal.failure.as_ref()
    }

    /// Whether the program will never do anything again.
    pub fn is_finished(&self) -> bool {
        self.ideal.is_finished()
    }

    /// All that have come up so far, oldest first.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Logs something that the user does. It takes effect as the next frame starts.
    pub fn input(&mut self, input: Input) {
        self.inputs.add(self.now.frame + u64::from(!self.now.is_start_of_frame()), input);
    }

    /// Mixes sound from now on, for [`take_audio`](Self::take_audio). The VGA has none.
    pub fn enable_audio(&mut self, sample_rate: u32) {
        if let ChipsMut::Amiga(amiga) = self.ideal.chips_mut() {
            amiga.enable_audio(sample_rate);
        }
    }

    /// The left and right samples since the last call.
    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        match self.ideal.chips_mut() {
            ChipsMut::Amiga(amiga) => amiga.take_audio(),
            ChipsMut::Vga(_) => Vec::new(),
        }
    }

    /// Draws an Amiga's planes in `mask` as zeros from now on.
    pub fn hide_planes(&mut self, mask: u8) {
        self.ideal.part_from_program();
        if let ChipsMut::Amiga(amiga) = self.ideal.chips_mut() {
            amiga.hide_planes(mask);
        }
    }

    /// Draws an Amiga's plane bits, as numbers, in place of its colours from now on.
    pub fn draw_plane_bits(&mut self) {
        self.ideal.part_from_program();
        if let ChipsMut::Amiga(amiga) = self.ideal.chips_mut() {
            amiga.draw_plane_bits();
        }
    }

    /// Roughly what a snapshot costs.
    pub fn size_in_bytes(&self) -> usize {
        self.chips().size_in_bytes()
    }

    /// The tape played since power-on. A snapshot keeps all that comes after it in memory.
    pub fn tape_bytes(&self) -> usize {
        self.ideal.tape_bytes
    }

    pub fn finish_frame(&mut self, watcher: &mut impl Watcher) {
        self.run_to(Moment::start_of(self.now.frame + 1), watcher);
    }

    /// Runs to `goal`, or to the end of this frame if that comes first.
    pub fn run_to<W: Watcher>(&mut self, goal: Moment, watcher: &mut W) {
        let goal = match goal.phase {
            Moment::SLOT_DONE => Moment { clock: goal.clocks_done(), phase: 0, ..goal },
            _ => goal,
        };
        let frame = self.now.frame;
        let changes = edits::in_force(&self.edits, frame);
        if !W::IS_WATCHING && goal.frame > frame && changes.is_empty() && self.ideal.is_live() {
            self.ideal.run_frame_live(&self.inputs);
            self.now = Moment::start_of(frame + 1);
        } else {
            self.prepare(&changes);
        }
        while self.now < goal && self.now.frame == frame {
            let limit =
                if goal.frame == frame { (goal.clock - self.now.clock).max(1) } else { u32::MAX };
            self.ideal.advance(&mut self.now, limit, &self.inputs, &changes, watcher);
        }
        if self.now.frame > frame {
            self.check_mode(frame);
        }
    }

    /// Gets ready for anything but a live frame.
    fn prepare(&mut self, changes: &[Change]) {
        self.ideal.part_from_program();
        if self.now.is_start_of_frame() {
            changes.iter().for_each(|change| change.apply(self.ideal.chips_mut()));
        }
    }

    fn check_mode(&mut self, frame: u64) {
        if self.warnings.is_empty() && self.chips().vga().is_some_and(|it| !it.is_mode_supported())
        {
            self.warnings.push(format!(
                "in frame {frame} the VGA is not in a 256-colour mode, so the picture is black"
            ));
        }
    }
}

/// An ideal program's steps, for traces and exports.
impl Machine {
    /// Keeps the steps from now on, for [`take_steps`](Self::take_steps). That works while the
    /// machine just runs whole frames, with no copy, watcher or edit.
    pub fn record(&mut self) {
        self.ideal.runner().record();
    }

    /// The steps recorded since the last call. The last may be a wait that is not over yet.
    pub fn take_steps(&mut self) -> Vec<Recorded> {
        self.ideal.runner().take_steps()
    }

    /// What [`take_step`](Self::take_step) will do. A wait, or what is left of one, has no origin.
    pub fn next_step(&mut self) -> (Step, Option<Origin>) {
        self.ideal.part_from_program();
        match (self.ideal.next_wait(self.now.frame, &self.inputs), self.ideal.next_access()) {
            (None, Some((step, origin))) => (step, Some(origin.clone())),
            (wait, _) => (Step::Wait(wait.unwrap_or(Wait::Frame)), None),
        }
    }

    /// Makes one access, or runs until a wait is over or the frame ends. Edits are left out.
    pub fn take_step(&mut self, watcher: &mut impl Watcher) {
        self.ideal.part_from_program();
        self.ideal.next_wait(self.now.frame, &self.inputs);
        self.ideal.advance(&mut self.now, u32::MAX, &self.inputs, &[], watcher);
    }
}

//! A scene that is running.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use amiga::Amiga;
use bus::{AnyCpu, Bus, Cpu, Frame, Model, Program, ProgramError, Recorded, Runner, Wait};
use vga::Vga;

use crate::{Error, Scene};

/// The chips, shared with the program's CPU.
pub enum Machine {
    Vga(Rc<RefCell<Vga>>),
    Amiga(Rc<RefCell<Amiga>>),
}

impl Machine {
    pub(crate) fn new(model: Model) -> Self {
        match model {
            Model::Ocs => Machine::Amiga(Rc::new(Amiga::ocs().into())),
            Model::Aga => Machine::Amiga(Rc::new(Amiga::aga().into())),
            _ => Machine::Vga(Rc::new(Vga::new().into())),
        }
    }

    pub(crate) fn cpu(&self) -> AnyCpu {
        match self {
            Machine::Vga(vga) => AnyCpu::Vga(Cpu::new(vga.clone())),
            Machine::Amiga(amiga) => AnyCpu::Amiga(Cpu::new(amiga.clone())),
        }
    }

    pub fn bus(&self) -> Ref<'_, dyn Bus> {
        match self {
            Machine::Vga(vga) => vga.borrow(),
            Machine::Amiga(amiga) => amiga.borrow(),
        }
    }
}

pub struct Session {
    scene: Scene,
    machine: Machine,
    runner: Runner,
    warning: Option<String>,
    has_warned: bool,
}

impl Session {
    pub(crate) fn new(scene: Scene, machine: Machine, cpu: &AnyCpu, program: Program) -> Self {
        let runner = Runner::new(cpu, program);
        Session { scene, machine, runner, warning: None, has_warned: false }
    }

    /// Runs the next frame. After an error the program is gone, and the chips run on alone.
    pub fn run_frame(&mut self) -> Result<(), Error> {
        self.runner.run_frame().map_err(|error| self.place(&error))?;
        if let Machine::Vga(vga) = &self.machine
            && !self.has_warned
            && !vga.borrow().is_mode_supported()
        {
            self.has_warned = true;
            self.warning = Some(format!(
                "{}: in frame {} the VGA is not in a 256-colour mode, so the picture is black",
                self.scene.location(),
                self.frames_done() - 1
            ));
        }
        Ok(())
    }

    /// The raw picture of the last frame.
    pub fn frame(&self) -> Ref<'_, Frame> {
        Ref::map(self.machine.bus(), |bus| bus.frame())
    }

    /// How many frames have run, which is the number of the next one.
    pub fn frames_done(&self) -> u64 {
        self.machine.bus().beam().frame
    }

    pub fn frame_rate(&self) -> f64 {
        self.machine.bus().frame_rate()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// A warning that came up while running. Each is given once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Whether the program has ended, leaving the chips to run alone.
    pub fn is_finished(&self) -> bool {
        self.runner.is_finished()
    }

    /// What is left of the wait that the program is in, if the frame ended before it.
    pub fn waiting(&self) -> Option<Wait> {
        self.runner.waiting()
    }

    /// Keeps the program's steps from now on, for [`take_steps`](Self::take_steps).
    pub fn record(&mut self) {
        self.runner.record();
    }

    /// As [`record`](Self::record), until a frame's steps take more than `most_bytes`.
    pub fn record_within(&mut self, most_bytes: u64) {
        self.runner.record_within(most_bytes);
    }

    pub fn is_recording(&self) -> bool {
        self.runner.is_recording()
    }

    /// The steps recorded since the last call. The last may be a wait that is not over yet.
    pub fn take_steps(&mut self) -> Vec<Recorded> {
        self.runner.take_steps()
    }

    /// Mixes sound from now on, for [`take_audio`](Self::take_audio). The VGA has none.
    pub fn enable_audio(&mut self, sample_rate: u32) {
        if let Machine::Amiga(amiga) = &self.machine {
            amiga.borrow_mut().enable_audio(sample_rate);
        }
    }

    /// The left and right samples since the last call.
    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        match &self.machine {
            Machine::Amiga(amiga) => amiga.borrow_mut().take_audio(),
            Machine::Vga(_) => Vec::new(),
        }
    }

    fn place(&self, error: &ProgramError) -> Error {
        let Some(origin) = &error.origin else {
            return Error::new(format!("{}: {error}", self.scene.location()));
        };
        let text = self.scene.source_text(origin.file()).unwrap_or_default();
        Error::at_line(origin.file(), &text, origin.line(), &error.message)
    }
}

//! A script joined to a machine.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use amiga::Amiga;
use bus::{AnyCpu, Bus, Cpu, Model, ProgramError, Recorded, Runner};
use drivers::Context;
use drivers::settings::Settings;
use picture::Picture;
use rasterbox_script::{File, Limits, Script};
use vga::Vga;

/// `main.lua`, under limits that are quick to reach.
pub fn script(source: impl Into<Vec<u8>>) -> Script {
    let assets = |path: &str| {
        let colors = vec![[0, 0, 0], [255, 0, 0], [0, 255, 0], [255, 255, 255]];
        let bytes = match path {
            "tile.png" => Picture::from_indices(2, 2, vec![0, 1, 2, 3], colors).to_png(),
            "lib/slow.lua" => "loads = (loads or 0) + 1\nwait.frame()\nreturn { 7 }".into(),
            "lib/broken.lua" => "\n\nreturn nothing.here".into(),
            "itself.lua" => "require 'itself'".into(),
            "tune.mod" => crate::music::tune().to_bytes(),
            "lists/bars.s" => crate::copper_sources::BARS.into(),
            "lists/colors.i" => "RED = $f00".into(),
            "broken.s" => "\n dc.w $180,BLUE".into(),
            _ => return Err(format!("there is no {path}")),
        };
        Ok(File { name: path.to_owned(), bytes })
    };
    let main = File { name: "main.lua".to_owned(), bytes: source.into() };
    let limits = Limits { instructions: 5_000_000, memory: 8 << 20, ..Limits::default() };
    let start = std::time::Instant::now();
    Script { limits, ..Script::new(main, Rc::new(assets), Rc::new(move || start.elapsed())) }
}

pub struct Rig {
    pub context: Context,
    chips: Rc<RefCell<dyn Bus>>,
    runner: Runner,
}

impl Rig {
    pub fn new(model: Model, source: &str) -> Rig {
        Rig::with(&script(source), &Settings { model, seed: 0, values: Vec::new() })
    }

    pub fn with(script: &Script, settings: &Settings) -> Rig {
        let (chips, cpu): (Rc<RefCell<dyn Bus>>, _) = if settings.model.is_amiga() {
            let amiga = if settings.model == Model::Aga { Amiga::aga() } else { Amiga::ocs() };
            let amiga = Rc::new(RefCell::new(amiga));
            (amiga.clone(), AnyCpu::Amiga(Cpu::new(amiga)))
        } else {
            let vga = Rc::new(RefCell::new(Vga::new()));
            (vga.clone(), AnyCpu::Vga(Cpu::new(vga)))
        };
        let context = Context::from(cpu.clone());
        let mut runner = Runner::new(&cpu, script.start(context.clone(), settings));
        runner.record();
        Rig { context, chips, runner }
    }

    #[track_caller]
    pub fn run(&mut self, frames: usize) -> &mut Rig {
        (0..frames).try_for_each(|_| self.runner.run_frame()).unwrap();
        self
    }

    /// Runs for longer than any of these scripts takes.
    pub fn finish(&mut self) -> Result<(), ProgramError> {
        (0..12).try_for_each(|_| self.runner.run_frame())
    }

    pub fn steps(&mut self) -> Vec<Recorded> {
        self.runner.take_steps()
    }

    /// The steps so far, as lines of a trace.
    pub fn trace(&mut self) -> Vec<String> {
        self.steps().iter().map(|recorded| recorded.step.to_string()).collect()
    }

    /// Of the raw picture.
    pub fn height(&self) -> usize {
        self.chips.borrow().frame().height()
    }

    /// A pixel of the usual low-resolution screen.
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        let chips = self.chips.borrow();
        match chips.model() {
            Model::Vga => chips.frame().pixel(x, 2 * y),
            _ => chips.frame().pixel(32 + 2 * x, 16 + y),
        }
    }
}

/// Runs a script that must end well.
#[track_caller]
pub fn passes(model: Model, source: &str) -> Rig {
    let mut script = script(format!("{source}\nassets.read 'the end'"));
    let has_ended = Rc::new(Cell::new(false));
    let (assets, flag) = (script.assets, Rc::clone(&has_ended));
    script.assets = Rc::new(move |path| {
        flag.set(path == "the end");
        assets(if flag.get() { "itself.lua" } else { path })
    });
    let mut rig = Rig::with(&script, &Settings { model, seed: 0, values: Vec::new() });
    rig.finish().unwrap_or_else(|error| panic!("{error}"));
    assert!(has_ended.get(), "the script did not reach its end");
    rig
}

/// Runs a script that must fail at `line` and say `phrase`.
#[track_caller]
pub fn fails(model: Model, source: &str, line: u32, phrase: &str) {
    let error = Rig::new(model, source).finish().expect_err(source).to_string();
    let is_right = error.starts_with(&format!("main.lua:{line}: ")) && error.contains(phrase);
    assert!(is_right, "{source}\ngave: {error}");
}

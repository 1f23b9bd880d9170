//! Runs a scene frame by frame, and shows what is behind its picture.

use amiga::Amiga;
use bus::custom::{self, COP1LCH, COP1LCL};
use bus::{AmigaBus, Frame, Model, Step, Wait};
use scene::{Request, Scene, Session};

use crate::common::load;

pub const AMIGAS: [Model; 2] = [Model::Ocs, Model::Aga];

/// Every scene on every machine.
pub fn scenes() -> impl Iterator<Item = (&'static str, Model)> {
    let both = ["copper-bars", "pattern-sphere", "copper-cube", "copper-fold"];
    let both = both.into_iter().flat_map(|scene| AMIGAS.map(|model| (scene, model)));
    both.chain([("relief", Model::Aga), ("relief-car", Model::Aga)])
}

pub fn new_amiga(model: Model) -> Amiga {
    if model == Model::Aga { Amiga::aga() } else { Amiga::ocs() }
}

pub struct Rig {
    pub scene: Scene,
    session: Session,
}

impl Rig {
    /// `settings` are `name=value`, with spaces between them.
    pub fn new(scene: &str, model: Model, settings: &str) -> Self {
        let settings = settings.split_whitespace().map(|pair| pair.split_once('=').unwrap());
        let set = |request: Request, (name, value)| request.set(name, value);
        Rig::of(&settings.fold(Request::new(scene).on(model), set))
    }

    pub fn of(request: &Request) -> Self {
        let scene = load(request);
        let mut session = scene.start().unwrap();
        session.record();
        Rig { scene, session }
    }

    pub fn amiga(&self) -> &Amiga {
        self.session.chips().amiga().unwrap()
    }

    /// Runs a frame, and returns what the CPU did in it.
    pub fn frame(&mut self) -> Vec<Step> {
        self.session.run_frame().unwrap();
        self.session.take_steps().into_iter().map(|recorded| recorded.step).collect()
    }

    pub fn frames(&mut self, count: u32) -> Vec<Step> {
        (0..count).flat_map(|_| self.frame()).collect()
    }

    /// Runs a frame in which a whole picture must be drawn, and returns how far into the turn
    /// that picture is.
    #[track_caller]
    pub fn draw_in_one_frame(&mut self) -> f64 {
        let frame = self.session.frames_done();
        let steps = self.frame();
        let is_done = steps.last() == Some(&Step::Wait(Wait::Frame));
        assert!(is_done && !self.amiga().blitter_busy(), "frame {frame} is overrun");
        let turn: u64 = self.scene.settings().integer("frames");
        (frame % turn) as f64 / turn as f64
    }

    pub fn picture(&self) -> Frame {
        self.session.frame().clone()
    }

    /// The words of the copper list for the next frame, in pairs.
    pub fn copper_list(&self) -> Vec<[u16; 2]> {
        let amiga = self.amiga();
        let address = long(amiga.register(COP1LCH), amiga.register(COP1LCL));
        let (instructions, _) = amiga.chip_ram()[address..].as_chunks::<4>();
        let words = |&[a, b, c, d]: &[u8; 4]| [[a, b], [c, d]].map(u16::from_be_bytes);
        instructions.iter().map(words).take_while(|&words| words != [0xffff, 0xfffe]).collect()
    }

    /// Where each plane of the next frame starts.
    pub fn planes(&self) -> Vec<usize> {
        let list = self.copper_list();
        let moved = |register| list.iter().find(|words| words[0] == register).map(|words| words[1]);
        let pointer = |register| Some(long(moved(register)?, moved(register + 2)?));
        (0..8).map_while(|plane| pointer(custom::bplpt(plane))).collect()
    }

    /// The colour numbers in the top rows of the next frame's planes.
    pub fn colour_numbers(&self, width: usize, height: usize) -> Vec<u8> {
        let amiga = self.amiga();
        let mut numbers = vec![0; width * height];
        for (plane, start) in self.planes().into_iter().enumerate() {
            for (eight, byte) in numbers.chunks_mut(8).zip(&amiga.chip_ram()[start..]) {
                for (bit, number) in eight.iter_mut().rev().enumerate() {
                    *number |= (byte >> bit & 1) << plane;
                }
            }
        }
        numbers
    }
}

fn long(high: u16, low: u16) -> usize {
    usize::from(high) << 16 | usize::from(low)
}

/// A pixel of the usual 320 x 256 window.
pub fn lores(picture: &Frame, x: usize, y: usize) -> u32 {
    picture.pixel(32 + 2 * x, 16 + y)
}

pub fn channels(colour: u32) -> [f64; 3] {
    [16, 8, 0].map(|shift| f64::from(colour >> shift & 0xff))
}

pub fn brightness(colour: u32) -> f64 {
    channels(colour).iter().sum()
}

/// Whether `matches` holds at the centre of a pixel, or anywhere within `distance` of it.
pub fn near(x: usize, y: usize, distance: f64, matches: impl Fn(f64, f64) -> bool) -> bool {
    let (x, y) = (x as f64 + 0.5, y as f64 + 0.5);
    let ring = |radius: f64| {
        (0..16)
            .map(|step| (f64::from(step) * std::f64::consts::TAU / 16.0).sin_cos())
            .any(|(sin, cos)| matches(x + radius * cos, y + radius * sin))
    };
    matches(x, y) || (1..=16).any(|step| ring(distance * f64::from(step) / 16.0))
}

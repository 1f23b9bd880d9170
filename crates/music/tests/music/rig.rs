//! A module playing on a machine that does nothing else.

use std::cell::RefCell;
use std::rc::Rc;

use amiga::Amiga;
use bus::custom::{AUD0LCH, AUD0LCL, AUD0LEN, AUD0PER, AUD0VOL, DMACON};
use bus::{AnyCpu, Cpu, Model, Runner, Step, Wait};
use rasterbox_music::{Cell, Module, Music, ROWS, Sample};
use vga::Vga;

/// 14,188 counts of a CIA timer, of 5 colour clocks each.
pub const TICK_CLOCKS: u64 = 70_940;
const FRAME_CLOCKS: u64 = 313 * 227;
pub const RATE: u32 = 48_000;

/// Sample 1 has 1024 bytes and plays once, at volume 32. Sample 2 has 64, of which the second half
/// is a square wave that repeats, at volume 48. Sample 3 is the same at finetune -8.
///
/// Each pattern is rows with `;` between them, and each row cells with `|` between them.
pub fn module(patterns: &[&str]) -> Module {
    let once = Sample { bytes: vec![100; 1024], volume: 32, ..Sample::default() };
    let bytes = [&[0; 32][..], &[100; 16], &[-100_i8 as u8; 16]].concat();
    let square = Sample { bytes, volume: 48, repeat: Some(32..64), ..Sample::default() };
    let pattern = |text: &&str| {
        let mut pattern = [[Cell::default(); 4]; ROWS];
        for (cells, row) in pattern.iter_mut().zip(text.split(';')) {
            for (cell, text) in cells.iter_mut().zip(row.split('|')) {
                *cell = text.parse().unwrap();
            }
        }
        pattern
    };
    Module {
        title: "test".into(),
        samples: vec![once, square.clone(), Sample { finetune: 8, ..square }],
        patterns: patterns.iter().map(pattern).collect(),
        order: (0..patterns.len() as u8).collect(),
        restart: 0,
    }
}

pub struct Rig {
    pub music: Music,
    pub cpu: AnyCpu,
    amiga: Option<Rc<RefCell<Amiga>>>,
    runner: Runner,
}

impl Rig {
    pub fn silent(model: Model) -> Rig {
        let music = Music::default();
        let amiga = model.is_amiga().then(|| Rc::new(RefCell::new(Amiga::aga())));
        let cpu = match &amiga {
            Some(amiga) => AnyCpu::Amiga(Cpu::new(amiga.clone())),
            None => AnyCpu::Vga(Cpu::new(Rc::new(RefCell::new(Vga::new())))),
        };
        let mut runner = Runner::new(&cpu, Box::pin(async { Ok(()) }));
        runner.record();
        Rig { music, cpu, amiga, runner }
    }

    pub fn new(model: Model, module: Module) -> Rig {
        let rig = Rig::silent(model);
        rig.music.play(&rig.cpu, &Rc::new(module), 0).unwrap();
        rig
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.runner.run_frame().unwrap());
    }

    pub fn is_finished(&self) -> bool {
        self.runner.is_finished()
    }

    /// The left and right samples of the next seconds.
    pub fn listen(&mut self, seconds: f64) -> Vec<[i16; 2]> {
        self.amiga.iter().for_each(|amiga| amiga.borrow_mut().enable_audio(RATE));
        self.music.enable_card(RATE);
        let mut sound = Vec::new();
        while (sound.len() as f64) < seconds * f64::from(RATE) {
            self.run(1);
            sound.extend(match &self.amiga {
                Some(amiga) => amiga.borrow_mut().take_audio(),
                None => self.music.mix_card(1.0 / self.cpu.common().frame_rate()),
            });
        }
        sound.truncate((seconds * f64::from(RATE)) as usize);
        sound
    }

    /// The accesses of the first frames, each with its colour clock.
    pub fn accesses(&mut self, frames: usize) -> Vec<(u64, Step)> {
        self.run(frames);
        let (mut now, mut accesses) = (0, Vec::new());
        for recorded in self.runner.take_steps() {
            match recorded.step {
                Step::Wait(Wait::Delay(clocks)) => now += u64::from(clocks),
                Step::Wait(_) => now = (now + 1).next_multiple_of(FRAME_CLOCKS),
                step => accesses.push((now, step)),
            }
        }
        accesses
    }
}

/// Channel 0's registers as a tick ends. Addresses count from sample 1, and lengths are in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tick {
    pub period: u16,
    pub volume: u16,
    pub location: (i32, u16),
    /// What the location was as DMA came on.
    pub started: Option<(i32, u16)>,
}

/// Each tick of some rows, at speed 6 and tempo 125.
pub fn ticks(rows: &str) -> Vec<Tick> {
    let count = 6 * rows.split(';').count();
    ticks_of(module(&[rows]), count)
}

pub fn ticks_of(module: Module, count: usize) -> Vec<Tick> {
    let mut rig = Rig::new(Model::Aga, module);
    let sample_1 = rig.music.first_address().unwrap() as i32 + 2;
    let (mut ticks, mut high) = (vec![Tick::default(); count], 0);
    for (clock, step) in rig.accesses(count) {
        let Step::Reg { offset, value } = step else { continue };
        for (later, tick) in ticks.iter_mut().skip((clock / TICK_CLOCKS) as usize).enumerate() {
            match offset {
                AUD0LCH => high = i32::from(value) << 16,
                AUD0LCL => tick.location.0 = high + i32::from(value) - sample_1,
                AUD0LEN => tick.location.1 = 2 * value,
                AUD0PER => tick.period = value,
                AUD0VOL => tick.volume = value,
                DMACON if later == 0 && value & 0x8001 == 0x8001 => {
                    tick.started = Some(tick.location);
                }
                _ => {}
            }
        }
    }
    ticks
}

pub fn periods(rows: &str) -> Vec<u16> {
    ticks(rows).iter().map(|tick| tick.period).collect()
}

pub fn volumes(rows: &str) -> Vec<u16> {
    ticks(rows).iter().map(|tick| tick.volume).collect()
}

/// The ticks in which a sample starts.
pub fn starts(ticks: &[Tick]) -> Vec<usize> {
    (0..ticks.len()).filter(|&tick| ticks[tick].started.is_some()).collect()
}

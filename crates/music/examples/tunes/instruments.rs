//! The samples, made of sines and noise.

use std::f64::consts::{PI, TAU};

use libm::{exp, exp2, sin, tanh};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rasterbox_music::Sample;

/// Drums are played at C-3, which is this many bytes a second.
const DRUM_RATE: f64 = 16_574.0;
/// With a cycle of this many bytes, C-2 is middle C.
const CYCLE: usize = 32;

/// Each with its number in the module.
#[derive(Clone, Copy)]
pub enum Instrument {
    Kick = 1,
    Snare,
    Hat,
    Cymbal,
    Bass,
    Pluck,
    MajorPad,
    MinorPad,
    Pulse,
    Bell,
}

pub fn samples() -> Vec<Sample> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut noise = move || random.random_range(-1.0..1.0);
    vec![
        drum("kick", 60, 0.16, |time| {
            // The pitch falls from 200 Hz to 50.
            let turns = 50.0 * time + 150.0 * 0.025 * (1.0 - exp(-time / 0.025));
            tanh(2.0 * sin(TAU * turns) * exp(-time / 0.09))
        }),
        drum("snare", 48, 0.2, |time| {
            tanh(1.3 * noise() * exp(-time / 0.06) + sin(TAU * 190.0 * time) * exp(-time / 0.04))
        }),
        drum("hat", 14, 0.05, |time| noise() * sin(TAU * 6500.0 * time) * exp(-time / 0.02)),
        drum("cymbal", 26, 0.45, |time| noise() * sin(TAU * 5000.0 * time) * exp(-time / 0.3)),
        // A sawtooth two octaves down, behind a filter that closes.
        tone("bass", 46, 4 * CYCLE, 20, |age, harmonic| {
            exp(-1.2 * age - harmonic / (3.0 + 20.0 * exp(-5.0 * age))) / harmonic
        }),
        tone("pluck", 24, CYCLE, 96, |age, harmonic| {
            pulse(0.5 - 0.3 * age, harmonic) * exp(-2.0 * age)
        }),
        pad("major pad", 4.0),
        pad("minor pad", 3.0),
        tone("pulse", 32, CYCLE, 192, |age, harmonic| {
            pulse(0.18 + 0.2 * age, harmonic) * (0.6 + 0.4 * exp(-6.0 * age))
        }),
        tone("bell", 40, CYCLE, 256, |age, harmonic| {
            let is_heard = [1.0, 2.0, 4.0, 6.0].contains(&harmonic);
            if is_heard { exp(-age * (1.0 + harmonic)) / harmonic } else { 0.0 }
        }),
    ]
}

/// `level` is given the time in seconds. The sample fades out, so that it ends with no click.
fn drum(name: &str, volume: u8, seconds: f64, mut level: impl FnMut(f64) -> f64) -> Sample {
    let times = (0..(seconds * DRUM_RATE) as usize & !1).map(|byte| byte as f64 / DRUM_RATE);
    let levels = times.map(|time| level(time) * (4.0 * (1.0 - time / seconds)).min(1.0));
    sample(name, volume, levels.collect(), 0)
}

/// A note whose last cycle repeats. `strength` is given the age, from 0 to 1, and a harmonic.
fn tone(
    name: &str,
    volume: u8,
    cycle: usize,
    cycles: usize,
    strength: fn(f64, f64) -> f64,
) -> Sample {
    let level = |byte: usize| {
        let age = (byte as f64 / (cycle * (cycles - 1)) as f64).min(1.0);
        let turns = byte as f64 / cycle as f64;
        let harmonics = (1..cycle / 2).map(|harmonic| harmonic as f64);
        harmonics.map(|harmonic| strength(age, harmonic) * sin(TAU * harmonic * turns)).sum()
    };
    sample(name, volume, (0..cycle * cycles).map(level).collect(), cycle)
}

/// The strength of a harmonic in a pulse that is high for this part of its cycle.
fn pulse(width: f64, harmonic: f64) -> f64 {
    sin(PI * harmonic * width) / harmonic
}

/// A whole chord, an octave down. Each note is two soft sawtooths, slightly apart, that fit the
/// sample a whole number of times.
fn pad(name: &str, third: f64) -> Sample {
    const BYTES: usize = 128 * 2 * CYCLE;
    let level = |byte: usize| {
        let mut sum = 0.0;
        for semitones in [0.0, third, 7.0] {
            let cycles = (128.0 * exp2(semitones / 12.0)).round();
            for (cycles, gain) in [(cycles, 1.0), (cycles + 1.0, 0.4)] {
                let turns = cycles * byte as f64 / BYTES as f64 + semitones * gain / 5.0;
                let partial = |n: f64| gain * sin(TAU * n * turns) * exp(-n / 5.0) / n;
                sum += (1..10).map(f64::from).map(partial).sum::<f64>();
            }
        }
        sum
    };
    sample(name, 36, (0..BYTES).map(level).collect(), BYTES)
}

fn sample(name: &str, volume: u8, levels: Vec<f64>, repeated: usize) -> Sample {
    let peak = levels.iter().fold(0.0, |peak, level| level.abs().max(peak));
    Sample {
        name: name.into(),
        bytes: levels.iter().map(|level| (level / peak * 127.0).round() as i8 as u8).collect(),
        finetune: 0,
        volume,
        repeat: (repeated > 0).then(|| levels.len() - repeated..levels.len()),
    }
}

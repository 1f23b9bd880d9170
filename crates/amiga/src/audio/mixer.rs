//! Turns Paula's stepped output into samples without aliasing.
//!
//! Each step is added to the samples around it as the impulse of a low-pass filter, and the sum of
//! those impulses is integrated. All of it is in integers, so the level never drifts.

use std::f64::consts::PI;
use std::sync::LazyLock;

use super::filter::Filter;
use crate::beam::CLOCK_HZ;

/// The length of the filter in samples. The sound is late by half of this.
const TAPS: usize = 32;
/// Places between two samples for which the filter is tabulated.
const PHASES: usize = 1024;
/// As a fraction of the sample rate. The filter has closed by one half.
const CUTOFF: f64 = 0.41;
/// Every impulse adds up to `1 << PRECISION`.
const PRECISION: u32 = 15;

/// For each phase, by how much a filtered step rises from one sample to the next.
static IMPULSES: LazyLock<Vec<[i32; TAPS]>> = LazyLock::new(|| {
    let step = filtered_step();
    let level = |index: usize| step[index.saturating_sub(PHASES).min(step.len() - 1)];
    let rise = |from: usize| level(from + PHASES) - level(from);
    (0..PHASES).map(|phase| std::array::from_fn(|tap| rise((tap + 1) * PHASES - phase))).collect()
});

/// A step as it leaves the filter, at every phase: the integral of a sinc in a Blackman window.
fn filtered_step() -> Vec<i32> {
    let length = (TAPS - 1) * PHASES;
    let mut sums = vec![0.0];
    for index in 0..length {
        let time = (index as f64 + 0.5 - length as f64 / 2.0) / PHASES as f64;
        let angle = 2.0 * PI * time / (TAPS - 1) as f64;
        let window = 0.42 + 0.5 * libm::cos(angle) + 0.08 * libm::cos(2.0 * angle);
        sums.push(sums[index] + window * libm::sin(2.0 * PI * CUTOFF * time) / time);
    }
    let scale = f64::from(1 << PRECISION) / sums[length];
    sums.iter().map(|sum| libm::round(sum * scale) as i32).collect()
}

#[derive(Clone)]
pub(super) struct Mixer {
    sample_rate: u32,
    /// The clock at which mixing began.
    start: u64,
    /// Samples handed out so far.
    taken: u64,
    /// For each side, the change of level at each sample from there on.
    changes: [Vec<i32>; 2],
    levels: [i32; 2],
    filter: Filter,
}

impl Mixer {
    pub fn new(sample_rate: u32, now: u64) -> Self {
        Mixer {
            sample_rate,
            start: now,
            taken: 0,
            changes: Default::default(),
            levels: [0; 2],
            filter: Filter::new(sample_rate),
        }
    }

    /// The sample that `time` falls in, counted from the next to be handed out, and the phase.
    fn locate(&self, time: u64) -> (usize, usize) {
        let clock_hz = u64::from(CLOCK_HZ);
        let (seconds, clocks) = ((time - self.start) / clock_hz, (time - self.start) % clock_hz);
        let phases = clocks * u64::from(self.sample_rate) * PHASES as u64 / clock_hz;
        let sample = seconds * u64::from(self.sample_rate) + phases / PHASES as u64;
        ((sample - self.taken) as usize, phases as usize % PHASES)
    }

    /// Changes the level of one side, 0 being the left.
    pub fn step(&mut self, time: u64, side: usize, height: i32) {
        let (sample, phase) = self.locate(time);
        let changes = &mut self.changes[side];
        if changes.len() < sample + TAPS {
            changes.resize(sample + TAPS, 0);
        }
        for (change, tap) in changes[sample..].iter_mut().zip(&IMPULSES[phase]) {
            *change = change.wrapping_add(height * tap);
        }
    }

    pub fn set_filter(&mut self, on: bool, time: u64) {
        self.filter.switch(on, self.locate(time).0 + TAPS / 2);
    }

    /// The samples that no step from `now` on can change.
    pub fn take(&mut self, now: u64) -> Vec<[i16; 2]> {
        let (count, _) = self.locate(now);
        self.taken += count as u64;
        let mut samples = vec![[0; 2]; count];
        for (side, (changes, level)) in self.changes.iter_mut().zip(&mut self.levels).enumerate() {
            changes.resize(changes.len().max(count), 0);
            for (sample, change) in samples.iter_mut().zip(changes.drain(..count)) {
                *level = level.wrapping_add(change);
                // A gain of 3/2 leaves room for the filter to overshoot with both channels at full.
                let scaled = (i64::from(*level) * 3) >> (PRECISION + 1);
                sample[side] = scaled.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
            }
        }
        self.filter.apply(&mut samples);
        samples
    }
}

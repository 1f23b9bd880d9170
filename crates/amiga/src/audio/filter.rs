//! The low-pass filter that is on while the power LED is bright: two poles at about 3.3 kHz, with
//! Butterworth's flat response.

use std::collections::VecDeque;
use std::f64::consts::{PI, SQRT_2};

const CUTOFF_HZ: f64 = 3275.0;

#[derive(Clone)]
pub(super) struct Filter {
    gain: f64,
    feedback: [f64; 2],
    /// For each side, the last two samples that went in and that came out.
    inputs: [[f64; 2]; 2],
    outputs: [[f64; 2]; 2],
    on: bool,
    /// The switches to come, by the number of their sample among the next.
    switches: VecDeque<(usize, bool)>,
}

impl Filter {
    /// The bilinear transform of the analogue circuit.
    pub fn new(sample_rate: u32) -> Self {
        let k = libm::tan(PI * (CUTOFF_HZ / f64::from(sample_rate)).min(0.49));
        let scale = 1.0 / (1.0 + SQRT_2 * k + k * k);
        Filter {
            gain: k * k * scale,
            feedback: [2.0 * (1.0 - k * k) * scale, (SQRT_2 * k - 1.0 - k * k) * scale],
            inputs: Default::default(),
            outputs: Default::default(),
            on: false,
            switches: VecDeque::new(),
        }
    }

    pub fn switch(&mut self, on: bool, sample: usize) {
        if on != self.switches.back().map_or(self.on, |&(_, on)| on) {
            self.switches.push_back((sample, on));
        }
    }

    pub fn apply(&mut self, samples: &mut [[i16; 2]]) {
        for (number, sample) in samples.iter_mut().enumerate() {
            while let Some((_, on)) = self.switches.pop_front_if(|&mut (at, _)| at <= number) {
                self.on = on;
            }
            for (side, level) in sample.iter_mut().enumerate() {
                *level = libm::round(self.step(side, f64::from(*level))) as i16;
            }
        }
        self.switches.iter_mut().for_each(|(at, _)| *at -= samples.len());
    }

    fn step(&mut self, side: usize, input: f64) -> f64 {
        let ([x1, x2], [y1, y2]) = (self.inputs[side], self.outputs[side]);
        let output = match self.on {
            true => {
                self.gain * (input + 2.0 * x1 + x2) + self.feedback[0] * y1 + self.feedback[1] * y2
            }
            false => input,
        };
        (self.inputs[side], self.outputs[side]) = ([input, x1], [output, y1]);
        output
    }
}

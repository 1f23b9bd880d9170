//! The speaker: one bit, from port `61` and the timer's counter 2.
//!
//! A sample is the share of its time for which that bit was set. So tones do not alias much, and
//! recordings played as pulse widths come through.

use super::clock::TIMER_HZ;
use super::pit::Counter;

/// In port `61`: counter 2 runs, and its output reaches the speaker.
pub const GATE: u8 = 0x01;
const DATA: u8 = 0x02;

const LOUDNESS: f32 = 12_000.0;
/// The cone falls back from any level that is held, as through a filter of about 20 Hz.
const FALL_A_SECOND: f32 = 125.0;

#[derive(Clone, Debug)]
pub struct Speaker {
    sample_rate: u64,
    /// The timer pulse up to which it has listened.
    position: u64,
    /// The number of the sample under way, counted from power-on, and its pulses so far.
    sample: u64,
    pulses_high: u64,
    resting_level: f32,
    pub samples: Vec<[i16; 2]>,
}

impl Speaker {
    pub fn new(sample_rate: u32, now: u64) -> Self {
        let sample_rate = u64::from(sample_rate).clamp(1, TIMER_HZ);
        let sample = now * sample_rate / TIMER_HZ;
        let (pulses_high, resting_level, samples) = Default::default();
        Speaker { sample_rate, position: now, sample, pulses_high, resting_level, samples }
    }

    /// Listens up to the pulse `now`. Neither `counter` nor `port` has changed since the last call.
    pub fn listen(&mut self, now: u64, counter: &Counter, port: u8) {
        while self.position < now {
            let [start, end] =
                [0, 1].map(|it| ((self.sample + it) * TIMER_HZ).div_ceil(self.sample_rate));
            let until = end.min(now);
            self.pulses_high += match (port & DATA != 0, port & GATE != 0) {
                (false, _) => 0,
                (true, false) => until - self.position,
                (true, true) => counter.pulses_high(self.position, until),
            };
            self.position = until;
            if until == end {
                let level = std::mem::take(&mut self.pulses_high) as f32 / (end - start) as f32;
                let swing = level - self.resting_level;
                self.resting_level += swing * (FALL_A_SECOND / self.sample_rate as f32).min(1.0);
                self.samples.push([(swing * LOUDNESS) as i16; 2]);
                self.sample += 1;
            }
        }
    }
}

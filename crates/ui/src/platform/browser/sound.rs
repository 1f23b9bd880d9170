//! Plays the machine's sound through Web Audio.

use super::page;
use crate::platform::SAMPLE_RATE;

/// The most that the machine's pace is bent by, to follow the sound card's clock.
const MOST_BEND: f64 = 0.005;

#[derive(Default)]
pub struct Sound {
    /// From the first sample that is not silence.
    has_begun: bool,
    has_warned: bool,
    /// How much less is queued than should be, as a part of that.
    shortfall: f64,
    pub is_muted: bool,
}

impl Sound {
    pub fn play(&mut self, samples: &[[i16; 2]]) {
        self.has_begun |= !self.is_muted && samples.iter().any(|&sample| sample != [0; 2]);
        if self.is_muted {
            self.shortfall = 0.0;
        } else if self.has_begun && !samples.is_empty() {
            self.shortfall = page::play(samples.as_flattened(), SAMPLE_RATE);
        }
    }

    pub fn speed(&self) -> f64 {
        1.0 + MOST_BEND * self.shortfall.clamp(-1.0, 1.0)
    }

    pub fn take_warning(&mut self) -> Option<String> {
        let is_due = self.has_begun && !self.has_warned && page::is_sound_held();
        self.has_warned |= is_due;
        is_due.then(|| "Click or press a key for sound".to_owned())
    }
}

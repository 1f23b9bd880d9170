//! Mixes a playlist's music with the sound of the real program that it shows.

use std::collections::VecDeque;

/// The two count their samples apart, and on a PC their frames can differ in length.
const MOST_SAMPLES_AHEAD: usize = 4096;

#[derive(Clone, Default)]
pub(crate) struct Mixer {
    pub sample_rate: Option<u32>,
    /// What a computer that has left the stage played last.
    pub left_over: Vec<[i16; 2]>,
    music_ahead: VecDeque<[i16; 2]>,
}

impl Mixer {
    /// The real program sets the length, if there is one.
    pub fn mix(&mut self, real: Vec<[i16; 2]>, music: Vec<[i16; 2]>) -> Vec<[i16; 2]> {
        let mut mixed = std::mem::take(&mut self.left_over);
        mixed.extend(real);
        self.music_ahead.extend(music);
        if mixed.is_empty() {
            return std::mem::take(&mut self.music_ahead).into();
        }
        for sample in &mut mixed {
            let music = self.music_ahead.pop_front().unwrap_or_default();
            *sample = [0, 1].map(|side| sample[side].saturating_add(music[side]));
        }
        self.music_ahead.truncate(MOST_SAMPLES_AHEAD);
        mixed
    }
}

//! Shares the four channels between the tune and single sounds.

use std::collections::VecDeque;

use crate::replay::Replay;
use crate::voice::Voice;
use crate::{CHANNELS, CLOCK_HZ, Place};

/// More than can begin in a frame.
const ROWS_KEPT: usize = 16;

#[derive(Default)]
pub(super) struct Mix {
    pub(super) tune: Option<Replay>,
    pub(super) rows_begun: u64,
    /// The newest first.
    last_rows: VecDeque<Place>,
    /// Each with the clocks that it has left to play.
    sounds: [(Voice, u64); CHANNELS],
}

impl Mix {
    pub(super) fn start_sound(&mut self, channel: usize, sound: (Voice, u64)) {
        self.sounds[channel] = sound;
    }

    pub(super) fn end_sound(&mut self, channel: usize) {
        self.sounds[channel].1 = 0;
    }

    pub(super) fn clear(&mut self) {
        (self.tune, self.sounds) = (None, Default::default());
    }

    pub(super) fn is_tune_playing(&self) -> bool {
        self.tune.as_ref().is_some_and(|tune| !tune.sequencer.has_stopped())
    }

    pub(super) fn rows_since(&self, count: u64) -> impl Iterator<Item = Place> {
        self.last_rows.iter().copied().take((self.rows_begun - count) as usize)
    }

    pub(super) fn advance(&mut self) {
        if let Some(tune) = playing(&mut self.tune) {
            tune.sequencer.advance(&tune.module);
        }
    }

    /// The voices of this tick and its length in clocks, unless there is nothing left to play.
    pub(super) fn tick(&mut self) -> Option<([Voice; CHANNELS], u32)> {
        let mut voices = self.sounds.map(|(voice, _)| Voice { start: None, volume: 0, ..voice });
        let mut clocks = CLOCK_HZ / 50;
        if let Some(tune) = playing(&mut self.tune) {
            (voices, clocks) = (tune.voices(), tune.sequencer.tick_clocks());
            if tune.sequencer.is_new_row() {
                self.rows_begun += 1;
                self.last_rows.truncate(ROWS_KEPT);
                self.last_rows.push_front(tune.sequencer.place());
            }
        } else if self.sounds.iter().all(|&(_, left)| left == 0) {
            return None;
        }
        for (voice, (sound, left)) in voices.iter_mut().zip(&mut self.sounds) {
            if *left > 0 {
                *voice = Voice { start: sound.start.take(), ..*sound };
                *left = left.saturating_sub(clocks.into());
            }
        }
        Some((voices, clocks))
    }
}

fn playing(tune: &mut Option<Replay>) -> Option<&mut Replay> {
    tune.as_mut().filter(|tune| !tune.sequencer.has_stopped())
}

//! The samples between the machine, which makes a frame's worth at a time, and the sound card.

use std::collections::VecDeque;

use crate::platform::SAMPLE_RATE;

/// Enough to ride out a late frame: 50 ms. It is also how far the sound trails the picture here.
const TARGET: usize = SAMPLE_RATE as usize / 20;
/// Past this, the sound is out of step, and jumps ahead.
const MOST: usize = 4 * TARGET;
/// The most that the machine's pace is bent by. Crystals differ by far less.
const MOST_BEND: f64 = 0.005;

#[derive(Default)]
pub struct Queue {
    samples: VecDeque<[i16; 2]>,
    /// False from running dry until it has filled again: one gap is kinder than many.
    is_flowing: bool,
    /// The device has asked for a sample.
    pub was_asked: bool,
}

impl Queue {
    pub fn push(&mut self, samples: &[[i16; 2]]) {
        self.samples.extend(samples);
        if self.samples.len() > MOST {
            self.samples.drain(..self.samples.len() - TARGET);
        }
    }

    /// The next sample, or silence.
    pub fn pop(&mut self) -> [i16; 2] {
        self.was_asked = true;
        if !self.is_flowing && self.samples.len() >= TARGET {
            // More has piled up if the device took a while to open.
            self.samples.drain(..self.samples.len().saturating_sub(3 * TARGET / 2));
            self.is_flowing = true;
        }
        self.is_flowing &= !self.samples.is_empty();
        if self.is_flowing { self.samples.pop_front().unwrap_or_default() } else { [0; 2] }
    }

    /// Above 1 when the queue runs low, below 1 when it runs high.
    pub fn speed(&self) -> f64 {
        let shortfall = 1.0 - self.samples.len() as f64 / TARGET as f64;
        if self.is_flowing { 1.0 + MOST_BEND * shortfall.max(-1.0) } else { 1.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: [[i16; 2]; 960] = [[1, -1]; 960];

    #[test]
    fn a_sound_card_with_its_own_clock_stays_in_step_without_a_gap() {
        for samples_a_second in [47_950.0, 48_050.0] {
            let mut queue = Queue::default();
            (0..3).for_each(|_| queue.push(&FRAME));
            let mut owed = 0.0;
            for _ in 0..50 * 300 {
                owed += samples_a_second / (50.0 * queue.speed());
                while owed >= 1.0 {
                    assert_eq!(queue.pop(), [1, -1]);
                    owed -= 1.0;
                }
                queue.push(&FRAME);
                assert!(queue.samples.len() < 2 * TARGET);
            }
        }
    }

    #[test]
    fn after_running_dry_it_fills_before_it_plays() {
        let mut queue = Queue::default();
        queue.push(&[[1, 1]; TARGET]);
        assert_eq!((0..2 * TARGET).filter(|_| queue.pop() == [1, 1]).count(), TARGET);
        queue.push(&FRAME);
        assert_eq!(queue.pop(), [0, 0]);
    }

    #[test]
    fn a_stalled_device_leaves_no_backlog() {
        let mut queue = Queue::default();
        (0..1000).for_each(|_| queue.push(&FRAME));
        assert!(queue.samples.len() <= MOST);
        assert_eq!(queue.speed(), 1.0, "there is no clock to follow");
        queue.pop();
        assert!(queue.samples.len() < 2 * TARGET);
    }
}

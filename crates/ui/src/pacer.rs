//! When the machine's frames are due, whatever the monitor does.

use std::time::Duration;

use crate::platform::Instant;

/// Frames later than this are given up, so that a stall is not followed by a rush.
const LONGEST_LAG: Duration = Duration::from_millis(250);

/// Registers can ask for rates that no monitor shows, and that would spin or freeze the window.
const RATES: (f64, f64) = (1.0, 500.0);

#[derive(Default)]
pub struct Pacer {
    due: Option<Instant>,
}

impl Pacer {
    /// When the next frame is due; `None` means at once.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Whether a frame is due. If so, the next is due one period after this one was, so that
    /// waking late does not add up.
    pub fn take_frame(&mut self, now: Instant, frames_a_second: f64) -> bool {
        let due = self.due.filter(|&due| now < due + LONGEST_LAG).unwrap_or(now);
        if now < due {
            return false;
        }
        let period = Duration::from_secs_f64(frames_a_second.clamp(RATES.0, RATES.1).recip());
        self.due = Some(due + period);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frames_taken(pacer: &mut Pacer, now: Instant, rate: f64) -> usize {
        std::iter::from_fn(|| pacer.take_frame(now, rate).then_some(())).count()
    }

    #[test]
    fn the_machines_rate_holds_on_any_monitor() {
        for (rate, frames_in_100_seconds) in [(70.086, 7009), (49.92, 4992)] {
            for monitor_hz in [30, 60, 144] {
                let (mut pacer, start) = (Pacer::default(), Instant::now());
                let refreshes =
                    (0..=100 * monitor_hz).map(|n| Duration::from_secs(n) / monitor_hz as u32);
                let frames: usize =
                    refreshes.map(|at| frames_taken(&mut pacer, start + at, rate)).sum();
                assert!(frames.abs_diff(frames_in_100_seconds) <= 1, "{frames} at {monitor_hz} Hz");
            }
        }
    }

    #[test]
    fn a_short_stall_is_made_up_and_a_long_one_is_not() {
        let (mut pacer, start) = (Pacer::default(), Instant::now());
        let mut taken_at = |ms| frames_taken(&mut pacer, start + Duration::from_millis(ms), 50.0);
        assert_eq!([0, 10, 65, 5000, 5010, 5025].map(&mut taken_at), [1, 0, 3, 1, 0, 1]);
    }
}

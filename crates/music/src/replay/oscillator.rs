//! The slow wave behind vibrato and tremolo.

/// Half a turn.
const SINE: [u8; 32] = [
    0, 24, 49, 74, 97, 120, 141, 161, 180, 197, 212, 224, 235, 244, 250, 253, 255, 253, 250, 244,
    235, 224, 212, 197, 180, 161, 141, 120, 97, 74, 49, 24,
];

/// In a shape: a new note does not restart the wave.
const RUNS_ON: u8 = 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Oscillator {
    /// 0 is a sine, 1 a ramp, and 2 and 3 a square.
    pub(super) shape: u8,
    speed: u8,
    depth: u8,
    /// In 64ths of a turn.
    phase: u8,
}

impl Oscillator {
    /// A 0 keeps the value from before.
    pub(super) fn set(&mut self, speed: u8, depth: u8) {
        self.speed = if speed == 0 { self.speed } else { speed };
        self.depth = if depth == 0 { self.depth } else { depth };
    }

    pub(super) fn restart(&mut self) {
        if self.shape & RUNS_ON == 0 {
            self.phase = 0;
        }
    }

    /// The next value, which swings to 255 times the depth on either side.
    pub(super) fn step(&mut self) -> i16 {
        let (place, is_below) = (self.phase % 32, self.phase >= 32);
        let size = match self.shape & 3 {
            0 => SINE[usize::from(place)],
            1 if is_below => 255 - 8 * place,
            1 => 8 * place,
            _ => 255,
        };
        self.phase = (self.phase + self.speed) % 64;
        i16::from(size) * i16::from(self.depth) * if is_below { -1 } else { 1 }
    }
}

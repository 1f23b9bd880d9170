//! The keyboard, which sends each key's code to CIA-A's serial register. The computer answers with
//! a handshake: it drives the serial pin for a moment.

use std::collections::{BTreeSet, VecDeque};

use amiga::CLOCK_HZ;

const RELEASED: u8 = 0x80;
/// Eight bits of 60 microseconds.
const SENDING_CLOCKS: u64 = CLOCK_HZ as u64 * 480 / 1_000_000;
/// With no handshake, the keyboard goes on after 143 ms.
const PATIENCE_CLOCKS: u64 = CLOCK_HZ as u64 * 143 / 1000;
/// Further presses are lost, as in the keyboard's own small buffer.
const MOST_WAITING: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Keyboard {
    held: BTreeSet<u8>,
    waiting: VecDeque<u8>,
    /// No code arrives before this clock.
    quiet_until: u64,
}

impl Keyboard {
    pub fn set(&mut self, code: u8, is_down: bool, now: u64) {
        if is_down && self.waiting.len() < MOST_WAITING && self.held.insert(code) {
            self.waiting.push_back(code);
        } else if !is_down && self.held.remove(&code) {
            self.waiting.push_back(code | RELEASED);
        }
        self.quiet_until = self.quiet_until.max(now + SENDING_CLOCKS);
    }

    pub fn handshake(&mut self, now: u64) {
        self.quiet_until = now + SENDING_CLOCKS;
    }

    pub fn next_arrival(&self) -> Option<u64> {
        self.waiting.front().map(|_| self.quiet_until)
    }

    /// The byte that has arrived by now. A code is sent inverted, with its top bit last.
    pub fn take_arrived(&mut self, now: u64) -> Option<u8> {
        let code = self.waiting.pop_front_if(|_| now >= self.quiet_until)?;
        self.quiet_until = now + PATIENCE_CLOCKS;
        Some(!code.rotate_left(1))
    }
}

//! The keyboard and its controller, which hand over scan codes one at a time.

use std::collections::VecDeque;

use guest::{Button, Input};

const RELEASED: u8 = 0x80;
const ACKNOWLEDGE: u8 = 0xfa;
const MOST_WAITING: usize = 256;
/// In milliseconds.
const REPEAT_DELAY: u64 = 500;
const REPEAT_PERIOD: u64 = 33;

#[derive(Clone, Debug)]
pub struct Keyboard {
    ticks_a_millisecond: u64,
    /// Port `60`, which keeps its byte after it is read.
    data: u8,
    is_unread: bool,
    waiting: VecDeque<u8>,
    /// The tick at which the next byte is offered.
    next_offer: u64,
    /// The key that was pressed last and is still held, and the tick at which it repeats.
    repeating: Option<(u8, u64)>,
}

impl Keyboard {
    pub fn new(ticks_a_millisecond: u64) -> Self {
        let (data, is_unread, waiting, next_offer, repeating) = Default::default();
        Keyboard { ticks_a_millisecond, data, is_unread, waiting, next_offer, repeating }
    }

    pub fn input(&mut self, input: Input, now: u64) {
        let (Input::Press(Button::Key(key)) | Input::Release(Button::Key(key))) = input else {
            return;
        };
        let Some(code) = key.pc_code() else { return };
        if matches!(input, Input::Press(_)) {
            self.repeating = Some((code, now + REPEAT_DELAY * self.ticks_a_millisecond));
            self.send(code, now);
        } else {
            self.repeating.take_if(|(held, _)| *held == code);
            self.send(code | RELEASED, now);
        }
    }

    /// A command, such as to set the lights. It is only answered.
    pub fn write(&mut self, now: u64) {
        self.send(ACKNOWLEDGE, now);
    }

    pub fn read(&mut self) -> u8 {
        self.is_unread = false;
        self.data
    }

    /// Port `64`.
    pub fn status(&self) -> u8 {
        0x1c | u8::from(self.is_unread)
    }

    pub fn next_event(&self) -> Option<u64> {
        let offer = self.waiting.front().map(|_| self.next_offer);
        offer.into_iter().chain(self.repeating.map(|(_, time)| time)).min()
    }

    /// Does what is due, and says whether a new byte has arrived.
    pub fn update(&mut self, now: u64) -> bool {
        if let Some((code, _)) = self.repeating.filter(|&(_, time)| time <= now) {
            self.repeating = Some((code, now + REPEAT_PERIOD * self.ticks_a_millisecond));
            if self.waiting.is_empty() {
                self.send(code, now);
            }
        }
        if self.waiting.is_empty() || now < self.next_offer {
            return false;
        }
        self.next_offer = now + self.ticks_a_millisecond;
        let is_free = !std::mem::replace(&mut self.is_unread, true);
        if is_free {
            self.data = self.waiting.pop_front().unwrap_or_default();
        }
        is_free
    }

    fn send(&mut self, byte: u8, now: u64) {
        self.next_offer = self.next_offer.max(now);
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(byte);
        }
    }
}

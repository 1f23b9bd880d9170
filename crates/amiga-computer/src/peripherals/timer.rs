//! One of a CIA's two 16-bit interval timers.
//!
//! It counts down, and on the pulse after 0 it underflows and starts again from its latch. So a
//! latch of N gives a period of N + 1 pulses.

// In the control register.
const START: u8 = 0x01;
const RUNMODE_ONE_SHOT: u8 = 0x08;
const LOAD: u8 = 0x10;

/// E clock ticks that a start takes to reach the counter.
const START_DELAY: u64 = 2;

#[derive(Clone)]
pub(super) struct Timer {
    pub counter: u16,
    pub control: u8,
    latch: u16,
    delay: u64,
}

impl Default for Timer {
    fn default() -> Self {
        Timer { counter: 0xffff, control: 0, latch: 0xffff, delay: 0 }
    }
}

impl Timer {
    pub fn write_low(&mut self, byte: u8) {
        self.latch = self.latch & 0xff00 | u16::from(byte);
    }

    /// This also loads a stopped timer. Unlike its ancestor the 6526, the 8520 starts a one-shot.
    pub fn write_high(&mut self, byte: u8) {
        self.latch = self.latch & 0x00ff | u16::from(byte) << 8;
        if self.control & RUNMODE_ONE_SHOT != 0 {
            self.write_control(self.control | LOAD | START);
        } else if !self.is_running() {
            self.counter = self.latch;
        }
    }

    pub fn write_control(&mut self, byte: u8) {
        if byte & LOAD != 0 {
            self.counter = self.latch;
        }
        if byte & LOAD != 0 || !self.is_running() {
            self.delay = START_DELAY;
        }
        self.control = byte & !LOAD;
    }

    /// Lets ticks of the E clock pass, and says how often the timer underflowed.
    pub fn run(&mut self, ticks: u64) -> u64 {
        let delayed = self.delay.min(ticks);
        self.delay -= delayed;
        self.count(ticks - delayed)
    }

    /// Counts pulses, and says how often the timer underflowed.
    pub fn count(&mut self, pulses: u64) -> u64 {
        if !self.is_running() {
            return 0;
        }
        let Some(after_first) = pulses.checked_sub(u64::from(self.counter) + 1) else {
            self.counter -= pulses as u16;
            return 0;
        };
        if self.control & RUNMODE_ONE_SHOT != 0 {
            self.control &= !START;
            self.counter = self.latch;
            return 1;
        }
        self.counter = self.latch - (after_first % self.period()) as u16;
        1 + after_first / self.period()
    }

    /// The ticks until the timer has underflowed `times` more times, if it ever will.
    pub fn ticks_until(&self, times: u64) -> Option<u64> {
        let will = self.is_running() && (times == 1 || self.control & RUNMODE_ONE_SHOT == 0);
        will.then(|| self.delay + u64::from(self.counter) + 1 + (times - 1) * self.period())
    }

    pub fn is_running(&self) -> bool {
        self.control & START != 0
    }

    fn period(&self) -> u64 {
        u64::from(self.latch) + 1
    }
}

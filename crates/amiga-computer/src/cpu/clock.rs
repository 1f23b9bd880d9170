//! The CPU's clock, which counts ticks of 14 MHz. All else counts colour clocks, of four ticks.

pub(super) const TICKS_A_SLOT: u64 = 4;

/// What a bus cycle does to the CPU. The 68000 waits for each, whatever its kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cycle {
    /// The CPU waits for it to end.
    Blocking,
    /// A read on the chips' bus. The 68020 does part of the instruction while it waits.
    SharedRead,
    /// A write to memory. The 68020 goes on while it waits for the bus.
    PostedWrite,
    /// The 68020 reads instructions ahead, while it runs those before.
    Prefetch,
}

#[derive(Clone)]
pub(super) struct Clock {
    pub now: u64,
    is_68020: bool,
    /// Ticks in one of the CPU's clocks, in a bus cycle that does not wait, and of an
    /// instruction's own time that pass during a shared read.
    pub period: u64,
    pub bus_cycle: u64,
    shared_read: u64,
    /// When the last bus cycle was asked for, and when it ends.
    bus_start: u64,
    bus_free: u64,
    /// How much of the instruction's time in the manual has passed.
    billed: u64,
    /// When this instruction looked at the interrupt pins, if not in its last bus cycle.
    early_sample: Option<u64>,
    /// When the last instruction did.
    pub sampled: u64,
}

impl Clock {
    pub fn new(is_68020: bool) -> Self {
        let (period, bus_cycle, shared_read) = if is_68020 { (1, 3, 6) } else { (2, 8, 8) };
        Clock {
            now: 0,
            is_68020,
            period,
            bus_cycle,
            shared_read,
            bus_start: 0,
            bus_free: 0,
            billed: 0,
            early_sample: None,
            sampled: 0,
        }
    }

    /// The colour clock that the CPU is in, or that a cycle which it left behind has come to.
    #[inline(always)]
    pub fn slot(&self) -> u64 {
        self.now.max(self.bus_free.saturating_sub(TICKS_A_SLOT)) / TICKS_A_SLOT
    }

    /// When the next bus cycle can start.
    #[inline(always)]
    pub fn next_cycle(&self) -> u64 {
        self.now.max(self.bus_free)
    }

    /// Passes a bus cycle that ends at `done`.
    #[inline(always)]
    pub fn pass_cycle(&mut self, cycle: Cycle, done: u64) {
        let start = self.next_cycle();
        (self.bus_start, self.bus_free) = (start, done);
        let (now, billed) = match cycle {
            Cycle::Prefetch => (start, 0),
            Cycle::PostedWrite if self.is_68020 => (start + self.bus_cycle, self.bus_cycle),
            Cycle::SharedRead => (done, self.shared_read),
            _ => (done, self.bus_cycle),
        };
        self.now = now;
        self.billed += billed;
    }

    /// Passes clocks of the CPU in which it leaves the bus alone.
    #[inline(always)]
    pub fn work(&mut self, clocks: u32) {
        let ticks = u64::from(clocks) * self.period;
        self.now += ticks;
        self.billed += ticks;
    }

    /// The instruction looked at the interrupt pins in the bus cycle that has just passed.
    #[inline(always)]
    pub fn keep_sample(&mut self) {
        self.early_sample.get_or_insert(self.bus_start);
    }

    pub fn sample_now(&mut self) {
        self.early_sample = Some(self.now);
    }

    pub fn drop_sample(&mut self) {
        self.early_sample = None;
    }

    /// Ends an instruction that takes this many clocks when nothing holds it up.
    #[inline(always)]
    pub fn finish(&mut self, clocks: u32) {
        self.now += (u64::from(clocks) * self.period).saturating_sub(self.billed);
        self.billed = 0;
        let last = if self.is_68020 { self.now } else { self.bus_start };
        self.sampled = self.early_sample.take().unwrap_or(last);
    }

    /// Sleeps in STOP, until the first look at the interrupt pins that is not before `until`.
    pub fn sleep(&mut self, until: u64) {
        const CLOCKS_BETWEEN_LOOKS: u64 = 4;
        let ticks = until.saturating_mul(TICKS_A_SLOT).saturating_sub(self.now).max(1);
        self.now += ticks.next_multiple_of(CLOCKS_BETWEEN_LOOKS * self.period);
        self.sampled = self.now - TICKS_A_SLOT;
    }
}

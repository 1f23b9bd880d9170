//! The 8254 timer. Nothing here counts: each value is worked out from when the count was loaded.
//! Times are in its pulses, of which there are 1,193,182 a second.

/// Counter 0 interrupts, 1 refreshes memory, and 2 drives the speaker.
#[derive(Clone, Debug)]
pub struct Pit(pub [Counter; 3]);

impl Default for Pit {
    /// As DOSBox's BIOS leaves it.
    fn default() -> Self {
        Pit([(0x36, 0x1_0000), (0x14, 18), (0x36, 1320)].map(|(control, count)| Counter {
            control,
            run: Some(Run { start: 0, count }),
            ..Counter::default()
        }))
    }
}

impl Pit {
    /// Port `43`.
    pub fn command(&mut self, byte: u8, now: u64) {
        match self.0.get_mut(usize::from(byte >> 6)) {
            Some(counter) if byte & 0x30 == 0 => counter.latch(now),
            Some(counter) => counter.set_control(byte & 0x3f, now),
            // Read-back, of the counters that bits 1 to 3 name.
            None => {
                for (counter, _) in self.0.iter_mut().zip(1..).filter(|it| byte >> it.1 & 1 != 0) {
                    if byte & 0x20 == 0 {
                        counter.latch(now);
                    }
                    if byte & 0x10 == 0 {
                        let status = u8::from(counter.output(now)) << 7 | counter.control;
                        counter.latched_status = Some(status);
                    }
                }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Run {
    start: u64,
    count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wave {
    /// Modes 0 and 1: low until the count runs out.
    OneShot,
    /// Mode 2: low for one pulse in each period.
    Rate,
    /// Mode 3.
    Square,
    /// Modes 4 and 5: low for one pulse, once.
    Strobe,
}

#[derive(Clone, Debug, Default)]
pub struct Counter {
    control: u8,
    /// None from a control word until its count.
    run: Option<Run>,
    /// A count written in mid-period waits for the end of that.
    next_run: Option<Run>,
    /// What it reads while it has no run.
    held: u16,
    low_byte: Option<u8>,
    latched: Option<u16>,
    latched_status: Option<u8>,
    reads_high_byte: bool,
}

impl Counter {
    pub fn write(&mut self, byte: u8, now: u64) {
        let count = match (self.control >> 4, self.low_byte.take()) {
            (1, _) => byte.into(),
            (2, _) => u64::from(byte) << 8,
            (_, Some(low)) => u16::from_le_bytes([low, byte]).into(),
            (_, None) => return self.low_byte = Some(byte),
        };
        let count = if count == 0 { 0x1_0000 } else { count };
        self.run = self.run_at(now);
        self.next_run = None;
        match self.next_rise(now) {
            Some(start) if self.is_periodic() => self.next_run = Some(Run { start, count }),
            _ => self.run = Some(Run { start: now, count }),
        }
    }

    pub fn read(&mut self, now: u64) -> u8 {
        if let Some(status) = self.latched_status.take() {
            return status;
        }
        let [low, high] = self.latched.unwrap_or_else(|| self.value(now)).to_le_bytes();
        let is_high = self.control >> 4 == 2 || self.reads_high_byte;
        self.reads_high_byte = self.control >> 4 == 3 && !is_high;
        self.latched = self.latched.filter(|_| self.reads_high_byte);
        if is_high { high } else { low }
    }

    /// The gate rises, which starts the count again.
    pub fn trigger(&mut self, now: u64) {
        self.run = self.next_run.take().or(self.run).map(|run| Run { start: now, ..run });
    }

    pub fn output(&self, now: u64) -> bool {
        self.pulses_high(now, now + 1) == 1
    }

    /// For how much of this time the output is high.
    pub fn pulses_high(&self, from: u64, to: u64) -> u64 {
        if let Some(next) = self.next_run.filter(|next| from < next.start && next.start < to) {
            return self.pulses_high(from, next.start) + self.pulses_high(next.start, to);
        }
        let Some(Run { start, count }) = self.run_at(from) else {
            return if self.wave() == Wave::OneShot { 0 } else { to - from };
        };
        let periodic = |time: u64, high: u64| time / count * high + (time % count).min(high);
        let so_far = |time: u64| match self.wave() {
            Wave::OneShot => time.saturating_sub(count),
            Wave::Rate => periodic(time, count - 1),
            Wave::Square => periodic(time, count.div_ceil(2)),
            Wave::Strobe => time - u64::from(time > count),
        };
        so_far(to.saturating_sub(start)) - so_far(from.saturating_sub(start))
    }

    /// When the output next rises, after `now`.
    pub fn next_rise(&self, now: u64) -> Option<u64> {
        let Run { start, count } = self.run_at(now)?;
        let periods = if self.is_periodic() { (now - start) / count } else { 0 };
        Some(start + (periods + 1) * count).filter(|&rise| rise > now)
    }

    fn set_control(&mut self, control: u8, now: u64) {
        *self = Counter { control, held: self.value(now), ..Counter::default() };
    }

    fn latch(&mut self, now: u64) {
        if self.latched.is_none() {
            (self.latched, self.reads_high_byte) = (Some(self.value(now)), false);
        }
    }

    fn value(&self, now: u64) -> u16 {
        let Some(Run { start, count }) = self.run_at(now) else { return self.held };
        let value = match self.wave() {
            Wave::Rate => count - (now - start) % count,
            // It counts by two, once for each half of the wave.
            Wave::Square => (count - 2 * (now - start) % count) & !1,
            _ => count.wrapping_sub(now - start),
        };
        value as u16
    }

    fn run_at(&self, time: u64) -> Option<Run> {
        self.next_run.filter(|next| next.start <= time).or(self.run)
    }

    fn is_periodic(&self) -> bool {
        matches!(self.wave(), Wave::Rate | Wave::Square)
    }

    fn wave(&self) -> Wave {
        match self.control >> 1 & 7 {
            0 | 1 => Wave::OneShot,
            2 | 6 => Wave::Rate,
            3 | 7 => Wave::Square,
            _ => Wave::Strobe,
        }
    }
}

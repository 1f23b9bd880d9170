//! A CIA's time-of-day counter: 24 bits, with an alarm. CIA-A's counts frames and CIA-B's lines.

const MASK: u32 = 0xff_ffff;
const HIGH_BYTE: usize = 2;

#[derive(Clone, Default)]
pub(super) struct Tod {
    count: u32,
    alarm: u32,
    /// Reading the high byte freezes what is read, until the low byte has been.
    frozen: Option<u32>,
    /// Writing the high byte stops the count, until the low byte has been written.
    stopped: bool,
}

impl Tod {
    /// `byte` is 0 for the lowest.
    pub fn read(&mut self, byte: usize) -> u8 {
        let shown = self.frozen.unwrap_or(self.count);
        match byte {
            0 => self.frozen = None,
            HIGH_BYTE => self.frozen = Some(shown),
            _ => {}
        }
        shown.to_le_bytes()[byte]
    }

    /// Says whether the write rang the alarm.
    pub fn write(&mut self, byte: usize, value: u8, to_alarm: bool) -> bool {
        let matched = self.count == self.alarm;
        let register = if to_alarm { &mut self.alarm } else { &mut self.count };
        *register = *register & !(0xff << (8 * byte)) | u32::from(value) << (8 * byte);
        if !to_alarm && (byte == 0 || byte == HIGH_BYTE) {
            self.stopped = byte == HIGH_BYTE;
        }
        !matched && self.count == self.alarm
    }

    /// Says whether the alarm rang.
    pub fn count(&mut self, pulses: u64) -> bool {
        let Some(until_alarm) = self.pulses_until_alarm() else { return false };
        self.count = self.count.wrapping_add(pulses as u32) & MASK;
        pulses >= until_alarm
    }

    pub fn pulses_until_alarm(&self) -> Option<u64> {
        let between = self.alarm.wrapping_sub(self.count + 1) & MASK;
        (!self.stopped).then_some(u64::from(between) + 1)
    }
}

//! The timer's interrupt, the time of day (`int 1ah`), and waiting (`int 15h`).

use x86::Register::{Ax, Bx, Cx, Dx, Es};

use super::{Call, Outcome};

const TICK_COUNT: u32 = 0x46c;
const HAS_PASSED_MIDNIGHT: u32 = 0x470;
const TICKS_A_DAY: u32 = 0x18_00b0;

#[derive(Clone, Default)]
pub struct Waits {
    /// The CPU's tick at which the call that is waiting returns.
    returns_at: Option<u64>,
    /// A byte that gets its top bit set, and the tick for that.
    flag: Option<(u32, u64)>,
}

impl Waits {
    fn alarm(&self, now: u64) -> Option<u64> {
        let times = [self.returns_at, self.flag.map(|(_, time)| time)];
        times.into_iter().flatten().filter(|&time| time > now).min()
    }
}

impl Call<'_> {
    pub(super) fn timer_interrupt(&mut self) {
        let count = self.tick_count().saturating_add(1);
        if count >= TICKS_A_DAY {
            self.set_byte(HAS_PASSED_MIDNIGHT, 1);
        }
        self.set_tick_count(if count < TICKS_A_DAY { count } else { 0 });
    }

    /// The board's alarm has gone off.
    pub fn alarm(&mut self) {
        if let Some((address, _)) = self.system.waits.flag.take_if(|(_, time)| *time <= self.now) {
            let byte = self.byte(address);
            self.set_byte(address, byte | 0x80);
        }
        self.set_alarm();
    }

    pub(super) fn clock_service(&mut self) {
        match self.high(Ax) {
            0x00 => {
                let (count, has_passed) = (self.tick_count(), self.byte(HAS_PASSED_MIDNIGHT));
                (self[Cx], self[Dx]) = ((count >> 16) as u16, count as u16);
                self.set_low(Ax, has_passed);
                self.set_byte(HAS_PASSED_MIDNIGHT, 0);
            }
            0x01 => self.set_tick_count(self.cx_dx()),
            0x02 => {
                let [hours, minutes, seconds] = self.bus.board.cmos_time(self.now);
                (self[Cx], self[Dx]) =
                    (u16::from_be_bytes([hours, minutes]), u16::from(seconds) << 8);
                self.return_carry(false);
            }
            0x04 => {
                (self[Cx], self[Dx]) = (0x1995, 0x0101);
                self.return_carry(false);
            }
            // As a BIOS with no alarm, no sound and no PCI.
            _ => self.return_carry(true),
        }
    }

    pub(super) fn system_service(&mut self) -> Option<Outcome> {
        let microseconds = u64::from(self.cx_dx());
        let end = self.now + 1 + microseconds * self.bus.board.clock.ticks_a_millisecond / 1000;
        match self.high(Ax) {
            0x83 => {
                let flag = (self.address(Es, Bx), end);
                self.system.waits.flag = (self.low(Ax) != 1).then_some(flag);
                self.set_alarm();
            }
            0x86 if self.now < *self.system.waits.returns_at.get_or_insert(end) => {
                self.set_alarm();
                return Some(Outcome::Wait);
            }
            0x86 => self.system.waits.returns_at = None,
            0x87 | 0x89 => return None,
            0x88 => self[Ax] = 0,
            // A BIOS answers what it does not know, and programs ask in order to find out.
            _ => {
                self.set_high(Ax, 0x86);
                self.return_carry(true);
                return Some(Outcome::Done);
            }
        }
        self.return_carry(false);
        Some(Outcome::Done)
    }

    /// Since midnight, by the BIOS's count.
    pub(super) fn hundredths_of_a_second(&mut self) -> u64 {
        u64::from(self.tick_count() % TICKS_A_DAY) * 24 * 3600 * 100 / u64::from(TICKS_A_DAY)
    }

    pub(super) fn cx_dx(&self) -> u32 {
        u32::from(self[Cx]) << 16 | u32::from(self[Dx])
    }

    fn set_alarm(&mut self) {
        self.bus.board.alarm = self.system.waits.alarm(self.now);
        self.bus.board.plan();
    }

    fn tick_count(&mut self) -> u32 {
        u32::from(self.word(TICK_COUNT + 2)) << 16 | u32::from(self.word(TICK_COUNT))
    }

    fn set_tick_count(&mut self, count: u32) {
        self.set_bytes(TICK_COUNT, &count.to_le_bytes());
    }
}

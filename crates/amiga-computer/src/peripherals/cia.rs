//! The 8520 complex interface adapter: two ports, two timers, a time-of-day counter, a serial
//! register, and one interrupt pin for them all.

use super::timer::Timer;
use super::tod::Tod;

pub(crate) const PRA: u8 = 0x0;
pub(crate) const PRB: u8 = 0x1;
pub(crate) const DDRA: u8 = 0x2;
pub(crate) const DDRB: u8 = 0x3;
const TALO: u8 = 0x4;
const TAHI: u8 = 0x5;
const TBLO: u8 = 0x6;
const TBHI: u8 = 0x7;
const TODLO: u8 = 0x8;
const TODHI: u8 = 0xa;
const SDR: u8 = 0xc;
pub(crate) const ICR: u8 = 0xd;
const CRA: u8 = 0xe;
pub(crate) const CRB: u8 = 0xf;

// In ICR.
const TA: u8 = 0x01;
const TB: u8 = 0x02;
const ALRM: u8 = 0x04;
pub(crate) const SP: u8 = 0x08;
pub(super) const FLG: u8 = 0x10;
/// Written, it sets the other bits of the mask. Read, it says that the pin was active.
pub(crate) const SET: u8 = 0x80;

// In CRA and CRB. Nothing pulses the CNT pins, so a timer that counts those stands still.
const INMODE_CNT: u8 = 0x20;
const CRA_SPMODE_OUT: u8 = 0x40;
const CRB_INMODE_TIMER_A: u8 = 0x40;
const CRB_ALARM: u8 = 0x80;

/// A byte is shifted out at half the rate of timer A.
const UNDERFLOWS_A_BYTE: u64 = 16;

#[derive(Clone, Default)]
pub(super) struct Cia {
    ports: [u8; 2],
    directions: [u8; 2],
    a: Timer,
    b: Timer,
    tod: Tod,
    serial: u8,
    /// Underflows of timer A until the serial register has been sent.
    sending: u64,
    requests: u8,
    mask: u8,
    interrupting: bool,
}

impl Cia {
    /// `inputs` are the ports' pins, with a 0 where something outside pulls one low.
    pub fn read(&mut self, register: u8, inputs: [u8; 2]) -> u8 {
        let index = usize::from(register);
        match register {
            PRA | PRB => self.port(register) & inputs[index],
            DDRA | DDRB => self.directions[index & 1],
            TALO | TAHI => self.a.counter.to_le_bytes()[index & 1],
            TBLO | TBHI => self.b.counter.to_le_bytes()[index & 1],
            TODLO..=TODHI => self.tod.read(index & 3),
            SDR => self.serial,
            ICR => {
                let pin = if std::mem::take(&mut self.interrupting) { SET } else { 0 };
                pin | std::mem::take(&mut self.requests)
            }
            CRA => self.a.control,
            CRB => self.b.control,
            _ => 0xff,
        }
    }

    pub fn write(&mut self, register: u8, byte: u8) {
        let index = usize::from(register);
        match register {
            PRA | PRB => self.ports[index] = byte,
            DDRA | DDRB => self.directions[index & 1] = byte,
            TALO => self.a.write_low(byte),
            TAHI => self.a.write_high(byte),
            TBLO => self.b.write_low(byte),
            TBHI => self.b.write_high(byte),
            TODLO..=TODHI => {
                let rang = self.tod.write(index & 3, byte, self.b.control & CRB_ALARM != 0);
                self.request_if(rang, ALRM);
            }
            SDR => {
                self.serial = byte;
                self.sending = if self.drives_serial_pin() { UNDERFLOWS_A_BYTE } else { 0 };
            }
            ICR => {
                self.mask = if byte & SET != 0 { self.mask | byte } else { self.mask & !byte };
                self.request_if(true, 0);
            }
            CRA => {
                self.a.write_control(byte);
                self.sending *= u64::from(self.drives_serial_pin());
            }
            CRB => self.b.write_control(byte),
            _ => {}
        }
    }

    /// What [`PRA`] or [`PRB`] puts on its pins. An input is pulled high.
    pub fn port(&self, register: u8) -> u8 {
        self.ports[usize::from(register)] | !self.directions[usize::from(register)]
    }

    pub fn drives_serial_pin(&self) -> bool {
        self.a.control & CRA_SPMODE_OUT != 0
    }

    /// A byte arrives on the serial pin.
    pub fn receive(&mut self, byte: u8) {
        self.serial = byte;
        self.request_if(true, SP);
    }

    /// Lets ticks of the E clock pass, and pulses at the time-of-day counter's pin.
    pub fn run(&mut self, ticks: u64, tod_pulses: u64) {
        let a = if self.a.control & INMODE_CNT == 0 { self.a.run(ticks) } else { 0 };
        let b = match self.b.control & (CRB_INMODE_TIMER_A | INMODE_CNT) {
            0 => self.b.run(ticks),
            INMODE_CNT => 0,
            _ => self.b.count(a),
        };
        let rang = self.tod.count(tod_pulses);
        self.request_if(a > 0, TA);
        self.request_if(b > 0, TB);
        self.request_if(rang, ALRM);
        self.request_if((1..=a).contains(&self.sending), SP);
        self.sending = self.sending.saturating_sub(a);
    }

    pub fn request_if(&mut self, condition: bool, source: u8) {
        if condition {
            self.requests |= source;
            self.interrupting |= self.requests & self.mask != 0;
        }
    }

    /// The interrupt pin, which stays active until ICR is read.
    pub fn is_interrupting(&self) -> bool {
        self.interrupting
    }

    /// Whether a request from `source` would change the interrupt pin.
    pub fn awaits(&self, source: u8) -> bool {
        !self.interrupting && self.mask & source != 0
    }

    /// Ticks until a timer changes the interrupt pin.
    pub fn ticks_until_interrupt(&self) -> Option<u64> {
        let a = |times| self.a.ticks_until(times).filter(|_| self.a.control & INMODE_CNT == 0);
        let b = match self.b.control & (CRB_INMODE_TIMER_A | INMODE_CNT) {
            0 => self.b.ticks_until(1),
            INMODE_CNT => None,
            _ => a(u64::from(self.b.counter) + 1).filter(|_| self.b.is_running()),
        };
        let sent = if self.sending > 0 { a(self.sending) } else { None };
        let due = [(TA, a(1)), (TB, b), (SP, sent)].into_iter();
        due.filter_map(|(source, ticks)| ticks.filter(|_| self.awaits(source))).min()
    }

    /// Pulses until the alarm changes the interrupt pin.
    pub fn tod_pulses_until_interrupt(&self) -> Option<u64> {
        self.tod.pulses_until_alarm().filter(|_| self.awaits(ALRM))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn with(writes: &[(u8, u8)]) -> Cia {
        let mut cia = Cia::default();
        writes.iter().for_each(|&(register, byte)| cia.write(register, byte));
        cia
    }

    fn read(cia: &mut Cia, register: u8) -> u8 {
        cia.read(register, [0xff; 2])
    }

    /// The ticks between the interrupts of the next 1000.
    fn periods(mut cia: Cia) -> Vec<u64> {
        let mut interrupts = |_: &u64| {
            cia.run(1, 0);
            read(&mut cia, ICR) & SET != 0
        };
        let times: Vec<u64> = (0..1000).filter(&mut interrupts).collect();
        times.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    #[test]
    fn a_period_is_one_more_than_the_latch() {
        let cia = with(&[(TALO, 0x2b), (TAHI, 0x01), (ICR, SET | TA), (CRA, 0x01)]);
        assert_eq!(periods(cia), [300, 300]);
    }

    #[test]
    fn timer_b_can_count_timer_a() {
        let latches = [(TALO, 99), (TAHI, 0), (TBLO, 2), (TBHI, 0)];
        let cia = with(&[&latches[..], &[(ICR, SET | TB), (CRB, 0x41), (CRA, 0x01)]].concat());
        assert_eq!(periods(cia), [300, 300]);
    }

    #[test]
    fn the_high_byte_starts_a_one_shot_which_stops_itself() {
        let mut cia = with(&[(CRB, 0x08), (TBLO, 50), (TBHI, 0)]);
        assert_eq!(read(&mut cia, CRB), 0x09);
        cia.run(1000, 0);
        assert_eq!([CRB, TBLO, ICR, ICR].map(|register| read(&mut cia, register)), [8, 50, TB, 0]);
    }

    #[test]
    fn the_time_of_day_freezes_while_it_is_read_and_stops_while_it_is_written() {
        let mut cia = with(&[(TODHI, 0x12), (TODLO + 1, 0x34)]);
        cia.run(0, 7);
        cia.write(TODLO, 0xff);
        assert_eq!(read(&mut cia, TODHI), 0x12);
        cia.run(0, 1);
        let bytes = [1, 0, 1, 0].map(|byte| read(&mut cia, TODLO + byte));
        assert_eq!(bytes, [0x34, 0xff, 0x35, 0x00]);
    }

    #[test]
    fn the_alarm_rings_when_the_count_reaches_it() {
        let mut cia = with(&[(CRB, CRB_ALARM), (TODLO, 10), (ICR, SET | ALRM)]);
        assert_eq!(cia.tod_pulses_until_interrupt(), Some(10));
        cia.run(0, 9);
        assert!(!cia.is_interrupting());
        cia.run(0, 1);
        assert_eq!(read(&mut cia, ICR), SET | ALRM);
    }

    #[test]
    fn one_long_run_is_many_single_ticks_and_interrupts_come_when_foretold() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(8520);
        let mut cia = Cia::default();
        for _ in 0..20_000 {
            let register = random.random_range(TALO..=CRB);
            let is_high = register == TAHI || register == TBHI;
            cia.write(register, if is_high { 0 } else { random.random() });
            read(&mut cia, ICR);
            let ticks = random.random_range(0..400);
            let foretold = cia.ticks_until_interrupt().filter(|&due| due <= ticks);
            let (mut plain, mut came) = (cia.clone(), None);
            for tick in 1..=ticks {
                plain.run(1, 0);
                came = came.or(plain.is_interrupting().then_some(tick));
            }
            cia.run(ticks, 0);
            assert_eq!(came, foretold);
            for register in TALO..=CRB {
                assert_eq!(read(&mut cia, register), read(&mut plain, register));
            }
        }
    }
}

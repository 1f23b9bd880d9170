//! The CPU's ticks against the crystals of the VGA and the timer. It is all whole numbers, so every
//! host gets the same, however a run is cut into pieces.

use vga::Vga;

pub const TIMER_HZ: u64 = 1_193_182;

#[derive(Clone, Debug)]
pub struct Clock {
    pub ticks_a_millisecond: u64,
    /// Of the VGA, since power-on.
    pub clocks_done: u64,
    /// When its next clock starts: a tick, and a part of one that has its crystal's kHz in all.
    tick: u64,
    fraction: u64,
}

impl Clock {
    pub fn new(cycles: u32) -> Self {
        Clock { ticks_a_millisecond: cycles.into(), clocks_done: 0, tick: 0, fraction: 0 }
    }

    /// The first tick that lies in none of the VGA's next `clocks`.
    pub fn tick_after(&self, clocks: u32, vga: &Vga) -> u64 {
        let (whole_tick, clock) = self.parts(vga);
        self.tick + (self.fraction + u64::from(clocks) * clock).div_ceil(whole_tick)
    }

    /// How many of its clocks are over by the tick `time`.
    pub fn clocks_before(&self, time: u64, vga: &Vga) -> u32 {
        let (whole_tick, clock) = self.parts(vga);
        ((time.saturating_sub(self.tick) * whole_tick).saturating_sub(self.fraction) / clock) as u32
    }

    pub fn pass(&mut self, clocks: u32, vga: &Vga) {
        let (whole_tick, clock) = self.parts(vga);
        let parts = self.fraction + u64::from(clocks) * clock;
        (self.tick, self.fraction) = (self.tick + parts / whole_tick, parts % whole_tick);
        self.clocks_done += u64::from(clocks);
    }

    /// The timer's pulses up to the tick `time`.
    pub fn pulses(&self, time: u64) -> u64 {
        let ticks_a_second = u128::from(self.ticks_a_millisecond) * 1000;
        (u128::from(time) * u128::from(TIMER_HZ) / ticks_a_second) as u64
    }

    /// The first tick by which there have been so many.
    pub fn tick_of_pulse(&self, pulses: u64) -> u64 {
        let ticks_a_second = u128::from(self.ticks_a_millisecond) * 1000;
        (u128::from(pulses) * ticks_a_second).div_ceil(TIMER_HZ.into()) as u64
    }

    /// The length of a tick and of a character clock, in the unit of `fraction`.
    fn parts(&self, vga: &Vga) -> (u64, u64) {
        let (crystal_khz, periods) = vga.character_clock();
        (crystal_khz.into(), u64::from(periods) * self.ticks_a_millisecond)
    }
}

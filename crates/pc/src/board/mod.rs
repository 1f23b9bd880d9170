//! All that lies outside the CPU and its 640 KiB.
//!
//! ```text
//! a0000  the VGA      c0000  ROM      c8000  RAM      f0000  ROM      100000  RAM, if A20 is on
//! ```
//!
//! As in DOSBox, RAM shows wherever the VGA's window does not cover it. Small intros draw at `b0000`.

mod cards;
mod clock;
mod keyboard;
mod pic;
mod pit;
mod speaker;
mod wiring;

use std::ops::Range;

use bus::{Bus, VgaBus, Wait};
use vga::Vga;

use crate::system::{is_rom, rom_byte};
use cards::Cards;
use clock::Clock;
use keyboard::Keyboard;
use pic::Pic;
use pit::Pit;
use speaker::Speaker;
pub use wiring::Wiring;

const TIMER_IRQ: u8 = 0;
const KEYBOARD_IRQ: u8 = 1;
/// Where a second interrupt controller would pass on that of a PS/2 mouse.
pub const MOUSE_IRQ: u8 = 2;

const VGA_PORTS: Range<u16> = 0x3b0..0x3e0;
const UPPER_RAM: u32 = x86::CONVENTIONAL_BYTES;
pub const MEMORY_END: u32 = 0x11_0000;

#[derive(Clone)]
pub struct Board {
    pub vga: Vga,
    pub clock: Clock,
    pub pic: Pic,
    pub keyboard: Keyboard,
    /// A tick at which the system wants to wake.
    pub alarm: Option<u64>,
    /// No device does anything by itself before this tick.
    pub next_event: u64,
    pit: Pit,
    next_timer_interrupt: Option<u64>,
    /// Port `61`.
    speaker_control: u8,
    speaker: Option<Speaker>,
    cards: Cards,
    cmos_index: u8,
    /// The keyboard controller's next byte is for its output port.
    awaits_output_port: bool,
    is_a20_on: bool,
    /// From [`UPPER_RAM`] on, as far as it has been written.
    upper_ram: Vec<u8>,
}

impl Board {
    pub fn new(cycles: u32) -> Self {
        let mut board = Board {
            vga: Vga::new(),
            clock: Clock::new(cycles),
            pic: Pic::default(),
            keyboard: Keyboard::new(cycles.into()),
            alarm: None,
            next_event: 0,
            pit: Pit::default(),
            next_timer_interrupt: None,
            speaker_control: 0,
            speaker: None,
            cards: Cards::default(),
            cmos_index: 0,
            awaits_output_port: false,
            is_a20_on: false,
            upper_ram: Vec::new(),
        };
        board.plan_timer(0);
        board
    }

    pub fn run_vga(&mut self, clocks: u32) {
        self.vga.run(Wait::Delay(clocks), clocks);
        self.clock.pass(clocks, &self.vga);
    }

    /// Brings the beam to the clock in which the tick `time` lies.
    pub fn catch_up(&mut self, time: u64) {
        let clocks = self.clock.clocks_before(time, &self.vga);
        if clocks > 0 {
            self.run_vga(clocks);
        }
    }

    pub fn raise_what_is_due(&mut self, now: u64) {
        if self.keyboard.update(now) {
            self.pic.raise(KEYBOARD_IRQ);
        }
        if self.next_timer_interrupt.is_some_and(|time| time <= now) {
            self.pic.raise(TIMER_IRQ);
            self.plan_timer(now);
        }
        self.plan();
    }

    /// Must follow any change to when something is due.
    pub fn plan(&mut self) {
        let events = [self.next_timer_interrupt, self.keyboard.next_event(), self.alarm];
        self.next_event = events.into_iter().flatten().min().unwrap_or(u64::MAX);
    }

    /// A byte from `a0000` up, with no side effect.
    pub fn peek(&self, address: u32) -> u8 {
        match address {
            address if self.vga.window().contains(&address) => {
                self.vga.byte_at(address).unwrap_or(0xff)
            }
            address @ ..MEMORY_END => rom_byte(address).unwrap_or_else(|| {
                self.upper_ram.get(address.wrapping_sub(UPPER_RAM) as usize).copied().unwrap_or(0)
            }),
            _ => 0xff,
        }
    }

    pub fn enable_audio(&mut self, sample_rate: u32) {
        self.speaker = Some(Speaker::new(sample_rate, self.clock.pulses(self.vga_time())));
    }

    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        self.listen(self.vga_time());
        self.speaker.as_mut().map(|it| std::mem::take(&mut it.samples)).unwrap_or_default()
    }

    pub fn silence(&mut self, now: u64) {
        self.listen(now);
        self.speaker_control = 0;
    }

    pub fn size_in_bytes(&self) -> usize {
        (256 << 10) + size_of_val(self.vga.frame().pixels()) + self.upper_ram.len()
    }

    fn store(&mut self, address: u32, byte: u8) {
        if (UPPER_RAM..MEMORY_END).contains(&address) && !is_rom(address) {
            let index = (address - UPPER_RAM) as usize;
            self.upper_ram.resize(self.upper_ram.len().max(index + 1), 0);
            self.upper_ram[index] = byte;
        }
    }

    /// The VGA has caught up with `time` if the port is one of its own.
    fn read_port(&mut self, port: u16, time: u64) -> u8 {
        match port {
            _ if VGA_PORTS.contains(&port) => self.vga.input(port),
            0x20 => self.pic.status(),
            0x21 => self.pic.imr,
            0x40..=0x42 => self.pit.0[usize::from(port & 3)].read(self.clock.pulses(time)),
            0x60 => self.keyboard.read(),
            0x61 => {
                let pulses = self.clock.pulses(time);
                let (refresh, output) = ((pulses / 18 % 2) as u8, self.pit.0[2].output(pulses));
                self.speaker_control | refresh << 4 | u8::from(output) << 5
            }
            0x64 => self.keyboard.status(),
            0x71 => self.cmos_byte(time),
            0x92 => u8::from(self.is_a20_on) << 1,
            _ if cards::PORTS.iter().any(|ports| ports.contains(&port)) => self.cards.read(port),
            _ => 0xff,
        }
    }

    /// Returns whether the CPU must look again at how far it may run.
    fn write_port(&mut self, port: u16, byte: u8, time: u64) -> bool {
        match port {
            _ if VGA_PORTS.contains(&port) => {
                let timing = |vga: &Vga| (vga.character_clock(), vga.clocks_to_next_change());
                let before = timing(&self.vga);
                self.vga.out(port, byte);
                return timing(&self.vga) != before;
            }
            0x20 => self.pic.command(byte),
            0x21 => self.pic.write_data(byte),
            0x40..=0x43 | 0x61 => self.write_timer(port, byte, time),
            0x60 if std::mem::take(&mut self.awaits_output_port) => self.is_a20_on = byte & 2 != 0,
            0x60 => self.keyboard.write(time),
            0x64 => self.awaits_output_port = byte == 0xd1,
            0x70 => self.cmos_index = byte & 0x7f,
            0x92 => self.is_a20_on = byte & 2 != 0,
            _ => {
                self.cards.write(port, byte);
                return false;
            }
        }
        self.plan();
        true
    }

    fn write_timer(&mut self, port: u16, byte: u8, time: u64) {
        self.listen(time);
        let pulses = self.clock.pulses(time);
        match port {
            0x43 => self.pit.command(byte, pulses),
            0x61 => {
                if byte & !self.speaker_control & speaker::GATE != 0 {
                    self.pit.0[2].trigger(pulses);
                }
                self.speaker_control = byte & 0x0f;
            }
            _ => self.pit.0[usize::from(port & 3)].write(byte, pulses),
        }
        // A call of the system can take so long that an interrupt is overdue.
        if self.next_timer_interrupt.is_none_or(|due| due > time) {
            self.plan_timer(time);
        }
    }

    fn plan_timer(&mut self, now: u64) {
        let rise = self.pit.0[0].next_rise(self.clock.pulses(now));
        self.next_timer_interrupt = rise.map(|pulse| self.clock.tick_of_pulse(pulse));
    }

    /// The clock, which starts at midnight, in decimal digits.
    pub fn cmos_time(&self, time: u64) -> [u8; 3] {
        let seconds = time / self.clock.ticks_a_millisecond / 1000;
        [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60]
            .map(|it| (it / 10 * 16 + it % 10) as u8)
    }

    fn cmos_byte(&self, time: u64) -> u8 {
        match self.cmos_index {
            index @ (0 | 2 | 4) => self.cmos_time(time)[usize::from(2 - index / 2)],
            _ => 0,
        }
    }

    fn listen(&mut self, time: u64) {
        if let Some(speaker) = &mut self.speaker {
            speaker.listen(self.clock.pulses(time), &self.pit.0[2], self.speaker_control);
        }
    }

    fn vga_time(&self) -> u64 {
        self.clock.tick_after(0, &self.vga)
    }
}

//! The two CIAs, and what is wired to them.
//!
//! ```text
//!            CIA-A, at $bfe001               CIA-B, at $bfd000
//! port A     buttons, drive status, LED      (serial port)
//! port B     (parallel port)                 drive control
//! serial     keyboard
//! TOD        frames                          lines
//! FLAG                                       the disk's index hole
//! interrupt  PORTS, level 2                  EXTER, level 6
//! ```
//!
//! They run only when the CPU reaches for them, or an interrupt is due.

pub(crate) mod cia;
mod drive;
mod game_ports;
mod keyboard;
mod mfm;
mod timer;
mod tod;

use amiga::{Amiga, InterruptLine, LINE_CLOCKS};
use bus::{Bus, custom};
use guest::{Button, Input};

use cia::{Cia, FLG, PRA, PRB};
use drive::Drive;
pub(crate) use game_ports::FIR0;
use game_ports::GamePorts;
use keyboard::Keyboard;

pub(crate) const CIA_A: u32 = 0xbf_e001;
pub(crate) const CIA_B: u32 = 0xbf_d000;

/// Colour clocks in a tick of the E clock.
pub(crate) const E_CLOCKS: u64 = 5;
const LINE: u64 = LINE_CLOCKS as u64;
/// Colour clocks in a turn of the disk, at two words a line.
const TURN: u64 = mfm::TRACK_WORDS as u64 / 2 * LINE;
/// In CIA-A's port A. While it is low the power light is bright, and the audio filter is on.
const LED: u8 = 0x02;
/// SERDATR with nothing received and nothing left to send.
const SERIAL_PORT_IDLE: u16 = 0x3800;

#[derive(Clone, Default)]
pub struct Peripherals {
    pub(crate) drive: Drive,
    a: Cia,
    b: Cia,
    keyboard: Keyboard,
    game_ports: GamePorts,
    /// The clock and the frame up to which the CIAs have run.
    clock: u64,
    frame: u64,
}

impl Peripherals {
    pub fn read_cia(&mut self, address: u32, chips: &mut Amiga) -> u8 {
        self.run_to_now(chips);
        let byte = if address & 1 == CIA_A & 1 {
            let pulled_low = self.drive.pulled_low() | self.game_ports.pulled_low();
            self.a.read(register(address), [!pulled_low, 0xff])
        } else {
            self.b.read(register(address), [0xff; 2])
        };
        self.pass_on_interrupts(chips);
        byte
    }

    pub fn write_cia(&mut self, address: u32, byte: u8, chips: &mut Amiga) {
        self.run_to_now(chips);
        if address & 1 == CIA_A & 1 {
            let (was_answering, port) = (self.a.drives_serial_pin(), self.a.port(PRA));
            self.a.write(register(address), byte);
            if was_answering && !self.a.drives_serial_pin() {
                self.keyboard.handshake(self.clock);
            }
            if (port ^ self.a.port(PRA)) & LED != 0 {
                chips.set_audio_filter(port & LED != 0);
            }
        } else {
            let track = self.drive.track();
            self.b.write(register(address), byte);
            self.drive.control(self.b.port(PRB));
            if self.drive.track() != track {
                chips.set_disk_track(self.drive.words_under_head());
            }
        }
        self.pass_on_interrupts(chips);
    }

    /// The custom registers that read the game ports and the serial port.
    pub fn read_register(&mut self, offset: u16, _: &Amiga) -> Option<u16> {
        if offset == custom::SERDATR {
            Some(SERIAL_PORT_IDLE)
        } else {
            self.game_ports.read(offset)
        }
    }

    pub fn write_register(&mut self, offset: u16, value: u16) {
        self.game_ports.write(offset, value);
    }

    pub fn input(&mut self, input: Input, now: u64) {
        let is_down = matches!(input, Input::Press(_));
        match input {
            Input::Press(Button::Key(key)) | Input::Release(Button::Key(key)) => {
                if let Some(code) = key.amiga_code() {
                    self.keyboard.set(code, is_down, now);
                }
            }
            Input::Press(button) | Input::Release(button) => self.game_ports.set(button, is_down),
            Input::MouseMove(right, down) => self.game_ports.move_mouse(right, down),
        }
    }

    /// The clock at which [`catch_up`](Self::catch_up) is next due. It is also due as each frame
    /// starts.
    pub fn next_event(&self) -> u64 {
        let after = |count: u64, period: u64| (self.clock / period + count) * period;
        let events = [
            self.a.ticks_until_interrupt().map(|ticks| after(ticks, E_CLOCKS)),
            self.b.ticks_until_interrupt().map(|ticks| after(ticks, E_CLOCKS)),
            self.b.tod_pulses_until_interrupt().map(|lines| after(lines, LINE)),
            (self.drive.is_reading() && self.b.awaits(FLG)).then(|| after(1, TURN)),
            self.keyboard.next_arrival(),
        ];
        events.into_iter().flatten().min().unwrap_or(u64::MAX)
    }

    pub fn catch_up(&mut self, chips: &mut Amiga) {
        self.run_to_now(chips);
        self.pass_on_interrupts(chips);
    }

    fn run_to_now(&mut self, chips: &Amiga) {
        let (before, now, frame) = (self.clock, chips.now(), chips.beam().frame);
        let passed = |period: u64| now / period - before / period;
        self.a.run(passed(E_CLOCKS), frame - self.frame);
        self.b.run(passed(E_CLOCKS), passed(LINE));
        self.b.request_if(self.drive.is_reading() && passed(TURN) > 0, FLG);
        if let Some(byte) = self.keyboard.take_arrived(now) {
            self.a.receive(byte);
        }
        (self.clock, self.frame) = (now, frame);
    }

    fn pass_on_interrupts(&self, chips: &mut Amiga) {
        chips.set_interrupt_line(InterruptLine::Ports, self.a.is_interrupting());
        chips.set_interrupt_line(InterruptLine::External, self.b.is_interrupting());
    }
}

/// A CIA's registers are 256 bytes apart.
fn register(address: u32) -> u8 {
    (address >> 8 & 15) as u8
}

pub(crate) fn cia_address(cia: u32, register: u8) -> u32 {
    cia + (u32::from(register) << 8)
}

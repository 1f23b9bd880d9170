//! The stand-in for the BIOS, DOS and a mouse driver.
//!
//! Each interrupt vector leads to a few bytes in the [`rom`], and an invalid instruction there hands
//! the call over to this module. Where DOSBox and a real PC differ it does as DOSBox, on which
//! today's programs are written. What the BIOS keeps at `0040:0000` is kept there, not here.

mod call;
mod dos;
mod font;
mod keyboard;
mod mouse;
mod names;
mod rom;
mod time;
mod video;

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use guest::Folder;
use x86::Register::{Ax, Cs};
use x86::linear;

pub(crate) use call::Call;
pub(crate) use dos::{MEMORY_TOP, PSP};
pub(crate) use names::refusal;
pub use rom::is_rom;
pub(crate) use rom::{rom_byte, vector_served_at};

const MOST_WARNINGS: usize = 16;
/// A program that paints with text never stops printing.
const MOST_PRINTED_BYTES: usize = 64 << 10;

const EQUIPMENT: u32 = 0x410;
const MEMORY_KIB: u32 = 0x413;

pub(crate) enum Outcome {
    Done,
    /// The call is made again after the next interrupt.
    Wait,
    End(u8),
    Stop {
        cause: String,
        caller: (u16, u16),
    },
}

#[derive(Clone)]
pub(crate) struct System {
    pub mouse: mouse::Mouse,
    dos: dos::Dos,
    waits: time::Waits,
    /// What DOS has yet to put on the screen. The CPU waits for that.
    to_print: VecDeque<u8>,
    printed: String,
    bytes_printed: usize,
    warnings: Vec<String>,
    warned: Arc<BTreeSet<String>>,
}

impl System {
    pub fn new(folder: Folder) -> Self {
        let (mouse, waits, to_print, printed, bytes_printed, warnings, warned) = Default::default();
        let dos = dos::Dos::new(folder);
        System { mouse, dos, waits, to_print, printed, bytes_printed, warnings, warned }
    }

    pub fn is_printing(&self) -> bool {
        !self.to_print.is_empty()
    }

    pub fn take_printed(&mut self) -> String {
        std::mem::take(&mut self.printed)
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    pub fn warn(&mut self, text: String) {
        if self.warned.len() < MOST_WARNINGS && !self.warned.contains(&text) {
            self.warnings.push(host::printable_line(&text));
            Arc::make_mut(&mut self.warned).insert(text);
        }
    }

    fn note_printed(&mut self, code: u8) {
        self.bytes_printed += 1;
        match code {
            _ if self.bytes_printed > MOST_PRINTED_BYTES => {}
            b'\r' | 0x07 | 0x08 => {}
            b'\n' | b'\t' => self.printed.push(code.into()),
            _ => self.printed.push(font::character(code)),
        }
    }
}

impl Call<'_> {
    pub fn power_on(&mut self) {
        for vector in 0..=u8::MAX {
            self.set_vector(vector, rom::entry(vector));
        }
        // A floppy drive, a colour screen, a mouse and an x87.
        self.set_word(EQUIPMENT, 0x0027);
        self.set_word(MEMORY_KIB, 640);
        self.reset_keyboard();
        self.start_video();
    }

    /// The CPU stands at the invalid instruction in this vector's handler.
    pub fn serve(&mut self, vector: u8) -> Outcome {
        let trap = self.cpu.ip;
        self.cpu.ip = trap.wrapping_add(rom::TRAP.len() as u16);
        self.vector = vector;
        let outcome = self.dispatch(vector).unwrap_or_else(|| self.refuse());
        if matches!(outcome, Outcome::Wait) {
            (self.cpu.ip, self.cpu.flags.interrupt) = (trap, true);
        }
        outcome
    }

    /// Whether the program has put in a handler of its own.
    pub fn is_hooked(&mut self, vector: u8) -> bool {
        self.vector(vector) != rom::entry(vector)
    }

    /// None if there is no such call here.
    fn dispatch(&mut self, vector: u8) -> Option<Outcome> {
        match vector {
            0x00 => return Some(self.fault("a division by zero, or with too large a result")),
            0x06 => return Some(self.fault("an invalid instruction")),
            0x08 => self.timer_interrupt(),
            0x09 => self.keyboard_interrupt(),
            0x0a => self.mouse_interrupt(),
            0x10 => return self.video_service(),
            0x11 => self[Ax] = self.word(EQUIPMENT),
            0x12 => self[Ax] = self.word(MEMORY_KIB),
            0x15 => return self.system_service(),
            0x16 => return self.keyboard_service(),
            0x18 | 0x19 | 0x20 | 0x22 | 0x27 => return Some(Outcome::End(0)),
            0x1a => self.clock_service(),
            0x21 => return self.dos_service(),
            0x29 => self.teletype(self.low(Ax), self.low(x86::Register::Bx)),
            0x33 => self.mouse_service()?,
            _ => return None,
        }
        Some(Outcome::Done)
    }

    fn fault(&mut self, what: &str) -> Outcome {
        Outcome::Stop { cause: what.into(), caller: self.return_address() }
    }

    fn refuse(&mut self) -> Outcome {
        let cause = names::refusal(self.vector, self[Ax]);
        let (segment, mut offset) = self.return_address();
        if self.word(linear(segment, offset.wrapping_sub(2)))
            == u16::from_le_bytes([0xcd, self.vector])
        {
            offset = offset.wrapping_sub(2);
        }
        Outcome::Stop { cause, caller: (segment, offset) }
    }

    /// Makes the CPU call a routine of the program before it goes on.
    fn call_far(&mut self, (segment, offset): (u16, u16)) {
        for word in [self[Cs], self.cpu.ip] {
            self.cpu.push(&mut self.bus, 2, word.into());
        }
        (self[Cs], self.cpu.ip, self.has_called) = (segment, offset, true);
    }
}

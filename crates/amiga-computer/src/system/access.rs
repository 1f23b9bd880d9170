//! How the stand-in reads and writes the program's registers and memory.
//!
//! Addresses have 24 bits, so adding a field's offset to one cannot overflow.

use super::System;

pub(super) const ADDRESS_MASK: u32 = 0xff_ffff;
pub(super) const SP: usize = 7;
/// Far faster than a CPU. It keeps a program from asking for endless work in no time.
const BYTES_A_CLOCK: usize = 64;
const LONGEST_STRING: u32 = 4096;

impl System {
    pub(super) fn d(&self, register: usize) -> u32 {
        self.hardware.core.dar[register]
    }

    pub(super) fn a(&self, register: usize) -> u32 {
        self.hardware.core.dar[8 + register] & ADDRESS_MASK
    }

    pub(super) fn set_d(&mut self, register: usize, value: u32) {
        self.hardware.core.dar[register] = value;
    }

    pub(super) fn set_a(&mut self, register: usize, value: u32) {
        self.hardware.core.dar[8 + register] = value;
    }

    pub(super) fn push(&mut self, value: u32) {
        self.set_a(SP, self.a(SP).wrapping_sub(4));
        self.set_long(self.a(SP), value);
    }

    pub(super) fn pop(&mut self) -> u32 {
        let top = self.a(SP);
        self.set_a(SP, top + 4);
        self.long(top)
    }

    pub(super) fn byte(&self, address: u32) -> u8 {
        self.hardware.peek(address).unwrap_or(0)
    }

    pub(super) fn word(&self, address: u32) -> u16 {
        self.hardware.peek_word(address)
    }

    pub(super) fn long(&self, address: u32) -> u32 {
        self.hardware.peek_long(address)
    }

    pub(super) fn pointer(&self, address: u32) -> u32 {
        self.long(address) & ADDRESS_MASK
    }

    pub(super) fn bytes(&mut self, address: u32, count: u32) -> Vec<u8> {
        let start = address & ADDRESS_MASK;
        let bytes: Vec<_> =
            (start..=ADDRESS_MASK).take(count as usize).map(|at| self.byte(at)).collect();
        self.spend_on(bytes.len());
        bytes
    }

    /// The bytes before the next zero.
    pub(super) fn c_string(&self, address: u32) -> Vec<u8> {
        let bytes = (0..LONGEST_STRING).map(|index| self.byte(address.wrapping_add(index)));
        bytes.take_while(|&byte| byte != 0).collect()
    }

    pub(super) fn text(&self, address: u32) -> String {
        crate::formats::text(&self.c_string(address))
    }

    pub(super) fn set_byte(&mut self, address: u32, value: u8) {
        self.hardware.poke(address, &[value]);
    }

    pub(super) fn set_word(&mut self, address: u32, value: u16) {
        self.hardware.poke(address, &value.to_be_bytes());
    }

    pub(super) fn set_long(&mut self, address: u32, value: u32) {
        self.hardware.poke(address, &value.to_be_bytes());
    }

    pub(super) fn set_words(&mut self, address: u32, values: &[u16]) {
        (address..).step_by(2).zip(values).for_each(|(at, &value)| self.set_word(at, value));
    }

    pub(super) fn set_longs(&mut self, address: u32, values: &[u32]) {
        (address..).step_by(4).zip(values).for_each(|(at, &value)| self.set_long(at, value));
    }

    pub(super) fn set_bytes(&mut self, address: u32, bytes: &[u8]) {
        self.hardware.poke(address, bytes);
        self.spend_on(bytes.len());
    }

    pub(super) fn clear(&mut self, address: u32, count: u32) {
        self.set_bytes(address, &vec![0; count.min(ADDRESS_MASK) as usize]);
    }

    /// Lets time pass for work on so many bytes, unless the program has yet to start.
    pub(super) fn spend_on(&mut self, bytes: usize) {
        if self.hardware.chips.now() > 0 {
            self.hardware.spend((bytes / BYTES_A_CLOCK) as u32);
        }
    }
}

/// AmigaDOS counts its addresses in longs.
pub(super) fn from_bptr(bptr: u32) -> u32 {
    bptr << 2 & ADDRESS_MASK
}

/// Text in the Amiga's character set.
pub(super) fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap_or(b'?')).collect()
}

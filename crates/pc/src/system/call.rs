//! What a service works with: the caller's registers, memory and ports.

use std::ops::{Index, IndexMut};

use x86::Register::{self, Sp, Ss};
use x86::{Bus, Cpu, linear};

use super::System;
use crate::board::Wiring;

const CARRY: u16 = 0x01;
const ZERO: u16 = 0x40;

/// Index it for a register.
pub struct Call<'a> {
    pub cpu: &'a mut Cpu,
    /// The tick in which all of it happens.
    pub now: u64,
    /// It has sent the CPU into a routine of the program.
    pub has_called: bool,
    pub(super) bus: Wiring<'a>,
    pub(super) system: &'a mut System,
    pub(super) vector: u8,
    /// Bytes moved so far. They take time, so that no loop of calls can hold up the host.
    pub(super) bytes_moved: u64,
}

impl<'a> Call<'a> {
    pub fn new(cpu: &'a mut Cpu, bus: Wiring<'a>, system: &'a mut System) -> Self {
        Call { now: cpu.time, cpu, has_called: false, bus, system, vector: 0, bytes_moved: 0 }
    }

    /// As long as `rep movsd` would take.
    pub fn ticks_taken(&self) -> u64 {
        self.bytes_moved / 4
    }

    pub fn low(&self, register: Register) -> u8 {
        self.cpu.registers.low(register)
    }

    pub fn high(&self, register: Register) -> u8 {
        self.cpu.registers.high(register)
    }

    pub fn set_low(&mut self, register: Register, byte: u8) {
        self.cpu.registers.set_low(register, byte);
    }

    pub fn set_high(&mut self, register: Register, byte: u8) {
        self.cpu.registers.set_high(register, byte);
    }

    /// The address in a pair of registers.
    pub fn address(&self, segment: Register, offset: Register) -> u32 {
        linear(self[segment], self[offset])
    }

    pub fn byte(&mut self, address: u32) -> u8 {
        self.bytes_moved += 1;
        self.cpu.read(&mut self.bus, address, 1) as u8
    }

    pub fn word(&mut self, address: u32) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address + 1)])
    }

    pub fn bytes(&mut self, address: u32, count: u32) -> Vec<u8> {
        (address..address + count).map(|address| self.byte(address)).collect()
    }

    /// Up to `most` bytes, before the first that is `end`.
    pub fn string(&mut self, address: u32, end: u8, most: u32) -> Vec<u8> {
        (address..address + most).map(|it| self.byte(it)).take_while(|&it| it != end).collect()
    }

    pub fn set_byte(&mut self, address: u32, byte: u8) {
        self.bytes_moved += 1;
        self.cpu.write(&mut self.bus, address, 1, byte.into());
    }

    pub fn set_word(&mut self, address: u32, word: u16) {
        self.set_bytes(address, &word.to_le_bytes());
    }

    pub fn set_bytes(&mut self, address: u32, bytes: &[u8]) {
        if address >= x86::CONVENTIONAL_BYTES && address as usize + bytes.len() <= 0x10_0000 {
            self.bytes_moved += bytes.len() as u64;
            return self.bus.write_block(address, bytes);
        }
        (address..).zip(bytes).for_each(|(address, &byte)| self.set_byte(address, byte));
    }

    /// A handler's segment and offset.
    pub fn vector(&mut self, vector: u8) -> (u16, u16) {
        let address = u32::from(vector) * 4;
        (self.word(address + 2), self.word(address))
    }

    pub fn set_vector(&mut self, vector: u8, (segment, offset): (u16, u16)) {
        self.set_word(u32::from(vector) * 4, offset);
        self.set_word(u32::from(vector) * 4 + 2, segment);
    }

    pub fn input(&mut self, port: u16) -> u8 {
        self.bytes_moved += 4;
        self.bus.read_port(port, self.now)
    }

    pub fn out(&mut self, port: u16, byte: u8) {
        self.bytes_moved += 4;
        self.bus.write_port(port, byte, self.now);
    }

    /// Writes a register that lies behind an index.
    pub fn out_indexed(&mut self, port: u16, index: u8, byte: u8) {
        self.out(port, index);
        self.out(port + 1, byte);
    }

    pub fn end_interrupt(&mut self) {
        self.out(0x20, 0x20);
    }

    pub fn return_address(&mut self) -> (u16, u16) {
        (self.word(self.stacked(2)), self.word(self.stacked(0)))
    }

    pub fn return_carry(&mut self, is_set: bool) {
        self.return_flag(CARRY, is_set);
    }

    pub fn return_zero(&mut self, is_set: bool) {
        self.return_flag(ZERO, is_set);
    }

    fn return_flag(&mut self, flag: u16, is_set: bool) {
        let flags = self.word(self.stacked(4));
        self.set_word(self.stacked(4), if is_set { flags | flag } else { flags & !flag });
    }

    fn stacked(&self, depth: u16) -> u32 {
        linear(self[Ss], self[Sp].wrapping_add(depth))
    }
}

impl Index<Register> for Call<'_> {
    type Output = u16;

    fn index(&self, register: Register) -> &u16 {
        &self.cpu.registers[register]
    }
}

impl IndexMut<Register> for Call<'_> {
    fn index_mut(&mut self, register: Register) -> &mut u16 {
        &mut self.cpu.registers[register]
    }
}

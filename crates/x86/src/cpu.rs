//! The CPU's state, and its ways to memory, the stack and interrupt handlers.

use std::ops::Range;

use crate::bus::Bus;
use crate::flags::Flags;
use crate::fpu::Fpu;
use crate::memory::{CONVENTIONAL_BYTES, Memory, linear};
use crate::registers::Register::{Cs, Sp, Ss};
use crate::registers::Registers;

const MEGABYTE: u32 = 0x10_0000;
/// What segments near `ffff` reach past the megabyte.
const HIGH_MEMORY: Range<u32> = MEGABYTE..MEGABYTE + 0x1_0000;
/// Any access that starts here lies wholly on the bus.
const UPPER_MEMORY: Range<u32> = CONVENTIONAL_BYTES..MEGABYTE - 3;

/// Why a run ended early. But for a halt, IP is left at the instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Halt,
    /// These bytes are no instruction in real mode.
    Invalid,
    /// The instruction belongs to a later CPU, or to an operating system.
    Unsupported,
    ProtectedMode,
    /// An `int` whose vector is 0000:0000. A chip would run the table of vectors as code.
    NoHandler(u8),
}

/// A change of IP that a debugger's call stack follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Call,
    Return,
    Interrupt(u8),
}

/// All that a program can see or change.
#[derive(Clone, Debug, Default)]
pub struct Cpu {
    pub registers: Registers,
    pub ip: u16,
    pub flags: Flags,
    pub fpu: Fpu,
    /// Ticks since power-on.
    pub time: u64,
    /// What reading a port costs on top of its instruction.
    pub input_ticks: u64,
    pub output_ticks: u64,
    /// A device waits for its interrupt, so a run ends when the program allows them.
    pub is_interrupt_requested: bool,
    /// The last one, until someone takes it.
    pub transfer: Option<Transfer>,
    pub(crate) memory: Memory,
    /// After `sti` or a load of SS, one more instruction runs before any interrupt.
    pub(crate) shielded_until: u64,
    /// The run ends at this tick.
    pub(crate) run_end: u64,
    pub(crate) exit: Option<Exit>,
    /// The run ended between two repeats of a string instruction.
    pub(crate) is_repeating: bool,
}

impl Cpu {
    /// The address of the next instruction.
    pub fn pc(&self) -> u32 {
        linear(self.registers[Cs], self.ip)
    }

    /// The address of the top of the stack.
    pub fn stack(&self) -> u32 {
        linear(self.registers[Ss], self.registers[Sp])
    }

    pub fn accepts_interrupt(&self) -> bool {
        self.flags.interrupt && self.time >= self.shielded_until
    }

    /// Whether it stands between two repeats of a string instruction.
    pub fn is_repeating(&self) -> bool {
        self.is_repeating
    }

    /// Enters the handler of an interrupt.
    pub fn interrupt(&mut self, bus: &mut dyn Bus, vector: u8) {
        let handler = self.read(bus, u32::from(vector) * 4, 4);
        for word in [self.flags.word(), self.registers[Cs], self.ip] {
            self.push(bus, 2, word.into());
        }
        (self.flags.interrupt, self.flags.trap, self.is_repeating) = (false, false, false);
        self.registers[Cs] = (handler >> 16) as u16;
        self.ip = handler as u16;
        self.transfer = Some(Transfer::Interrupt(vector));
    }

    /// A byte, with no side effect.
    pub fn peek(&self, bus: &dyn Bus, address: u32) -> u8 {
        match gated(bus, address) {
            address @ ..CONVENTIONAL_BYTES => self.memory.peek(address),
            address => bus.peek(address),
        }
    }

    /// Reads 1, 2 or 4 bytes. Like DOSBox, and unlike a real 386, it lets them cross offset `ffff`.
    #[inline(always)]
    pub fn read(&mut self, bus: &mut dyn Bus, address: u32, size: u32) -> u32 {
        match self.memory.read(address, size) {
            Some(value) => value,
            None if UPPER_MEMORY.contains(&address) => bus.read(address, size),
            None => self.read_bytewise(bus, address, size),
        }
    }

    /// Returns whether that changed an instruction which was decoded.
    #[inline(always)]
    pub fn write(&mut self, bus: &mut dyn Bus, address: u32, size: u32, value: u32) -> bool {
        if UPPER_MEMORY.contains(&address) {
            bus.write(address, size, value);
        } else if let Some(bytes) = self.memory.plain_mut(address, size) {
            bytes.copy_from_slice(&value.to_le_bytes()[..size as usize]);
        } else {
            return self.write_bytewise(bus, address, size, value);
        }
        false
    }

    /// Returns the same as [`write`](Self::write).
    #[inline(always)]
    pub fn push(&mut self, bus: &mut dyn Bus, size: u32, value: u32) -> bool {
        self.registers[Sp] = self.registers[Sp].wrapping_sub(size as u16);
        self.write(bus, self.stack(), size, value)
    }

    #[inline(always)]
    pub fn pop(&mut self, bus: &mut dyn Bus, size: u32) -> u32 {
        let address = self.stack();
        self.registers[Sp] = self.registers[Sp].wrapping_add(size as u16);
        self.read(bus, address, size)
    }

    /// Starts or stops noting which conventional memory is written.
    pub fn keep_journal(&mut self, is_wanted: bool) {
        self.memory.journal = is_wanted.then(Vec::new);
    }

    /// Tells of the writes noted since the last call.
    pub fn drain_journal(&mut self, mut wrote: impl FnMut(u32, &[u8])) {
        for span in self.memory.journal.iter_mut().flat_map(|journal| journal.drain(..)) {
            wrote(span.start, &self.memory.bytes[span.start as usize..span.end as usize]);
        }
    }

    /// The conventional memory that the program has reached so far.
    pub fn memory_in_use(&self) -> &[u8] {
        &self.memory.bytes
    }

    #[cold]
    fn read_bytewise(&mut self, bus: &mut dyn Bus, address: u32, size: u32) -> u32 {
        (0..size).fold(0, |value, index| {
            let byte = match gated(bus, address.wrapping_add(index)) {
                address @ ..CONVENTIONAL_BYTES => {
                    self.memory.reach(address);
                    self.memory.peek(address).into()
                }
                address => bus.read(address, 1),
            };
            value | byte << (8 * index)
        })
    }

    #[cold]
    fn write_bytewise(&mut self, bus: &mut dyn Bus, address: u32, size: u32, value: u32) -> bool {
        for (index, byte) in (0..size).zip(value.to_le_bytes()) {
            match gated(bus, address.wrapping_add(index)) {
                address @ ..CONVENTIONAL_BYTES => self.memory.store(address, byte),
                address => bus.write(address, 1, byte.into()),
            }
        }
        self.memory.is_code_stale
    }
}

fn gated(bus: &dyn Bus, address: u32) -> u32 {
    if HIGH_MEMORY.contains(&address) && !bus.is_a20_on() { address - MEGABYTE } else { address }
}

//! What each instruction does, as methods of a [`Step`].
//!
//! They are written once for all widths and kinds of operand. The decoder makes a copy of the common
//! ones for each [`Form`], in which the compiler folds away every test of that form.

mod arithmetic;
mod bits;
mod control;
mod moves;
mod strings;
mod x87;
mod x87_state;

pub(crate) use arithmetic::Binary;
pub(crate) use bits::Shift;

use crate::bus::Bus;
use crate::cpu::{Cpu, Exit};
use crate::op::{Form, Operands, Place};
use crate::registers::{Register, Slot, truncate};

/// An instruction under way. IP and the time are right only once it has ended its block.
pub(crate) struct Step<'a> {
    pub cpu: &'a mut Cpu,
    bus: &'a mut dyn Bus,
    op: &'a Operands,
    form: Form,
    bits: u32,
    /// Of the operand in memory.
    address: u32,
    /// How many ops of the block come after it.
    ops_left: usize,
    pub has_ended_block: bool,
}

impl<'a> Step<'a> {
    #[inline(always)]
    pub fn new(
        cpu: &'a mut Cpu,
        bus: &'a mut dyn Bus,
        op: &'a Operands,
        form: Form,
        ops_left: usize,
    ) -> Self {
        let base = u32::from(cpu.registers[op.address.segment]) * 16;
        let address = base.wrapping_add(op.address.offset(&cpu.registers));
        Step {
            cpu,
            bus,
            op,
            form,
            bits: form.bits.into(),
            address,
            ops_left,
            has_ended_block: false,
        }
    }

    /// Leaves out the rest of the block, and sets IP and the time to just after this instruction.
    #[inline(always)]
    pub fn end_block(&mut self) {
        if !std::mem::replace(&mut self.has_ended_block, true) {
            (self.cpu.ip, self.cpu.time) = (self.op.next_ip, self.cpu.time - self.ops_left as u64);
        }
    }

    #[inline(always)]
    fn end_run(&mut self) {
        self.end_block();
        self.cpu.run_end = 0;
    }

    #[inline(always)]
    fn go_to(&mut self, ip: u32) {
        self.end_block();
        self.cpu.ip = ip as u16;
    }

    /// Ends the run, with IP back at this instruction.
    pub fn refuse(&mut self, exit: Exit) {
        self.end_run();
        (self.cpu.ip, self.cpu.exit) = (self.op.ip, Some(exit));
    }

    /// An interrupt that returns to this instruction.
    #[inline(always)]
    fn fault(&mut self, vector: u8) {
        self.go_to(self.op.ip.into());
        self.cpu.interrupt(self.bus, vector);
    }

    /// The first operand.
    #[inline(always)]
    fn target(&mut self) -> u32 {
        self.get(self.form.to, self.op.to, self.bits)
    }

    /// The second operand.
    #[inline(always)]
    fn source(&mut self) -> u32 {
        self.source_of(self.bits)
    }

    #[inline(always)]
    fn source_of(&mut self, bits: u32) -> u32 {
        self.get(self.form.from, self.op.from, bits)
    }

    #[inline(always)]
    fn set_target(&mut self, value: u32) {
        match self.form.to {
            Place::Register => self.cpu.registers.set(self.op.to, self.bits, value),
            _ => self.write(0, self.bits, value),
        }
    }

    #[inline(always)]
    fn get(&mut self, place: Place, slot: Slot, bits: u32) -> u32 {
        match place {
            Place::Register => self.cpu.registers.get(slot, bits),
            Place::Memory => self.read(0, bits),
            _ => truncate(self.op.immediate, bits),
        }
    }

    /// Memory, `offset` bytes into the operand.
    #[inline(always)]
    fn read(&mut self, offset: u32, bits: u32) -> u32 {
        self.cpu.read(self.bus, self.address.wrapping_add(offset), bits / 8)
    }

    #[inline(always)]
    fn write(&mut self, offset: u32, bits: u32, value: u32) {
        self.write_at(self.address.wrapping_add(offset), bits, value);
    }

    #[inline(always)]
    fn write_at(&mut self, address: u32, bits: u32, value: u32) {
        if self.cpu.write(self.bus, address, bits / 8, value) {
            self.end_block();
        }
    }

    /// A register at the instruction's width.
    #[inline(always)]
    fn register(&self, register: Register) -> u32 {
        self.cpu.registers.get(register, self.bits)
    }

    #[inline(always)]
    fn set_register(&mut self, register: Register, value: u32) {
        self.cpu.registers.set(register, self.bits, value);
    }

    /// A counter or pointer, at the width of the instruction's addresses.
    #[inline(always)]
    fn pointer(&self, register: Register) -> u32 {
        self.cpu.registers.get(register, if self.op.address.is_wide { 32 } else { 16 })
    }

    /// Adds to a counter or pointer, and returns its new value.
    #[inline(always)]
    fn advance(&mut self, register: Register, by: i32) -> u32 {
        let registers = &mut self.cpu.registers;
        if self.op.address.is_wide {
            std::hint::cold_path();
            registers.set_extended(register, registers.extended(register).wrapping_add_signed(by));
            return registers.extended(register);
        }
        registers[register] = registers[register].wrapping_add(by as u16);
        registers[register].into()
    }

    #[inline(always)]
    fn push(&mut self, value: u32) {
        if self.cpu.push(self.bus, self.bits / 8, value) {
            self.end_block();
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> u32 {
        self.cpu.pop(self.bus, self.bits / 8)
    }
}

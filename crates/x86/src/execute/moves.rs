//! Moving data between registers, memory, the stack and ports.

use super::Step;
use crate::memory::linear;
use crate::op::Place;
use crate::registers::Register::{self, Ax, Bp, Bx, Cx, Di, Dx, Si, Sp, Ss};

const PUSHA_ORDER: [Register; 8] = [Ax, Cx, Dx, Bx, Sp, Bp, Si, Di];

impl Step<'_> {
    #[inline(always)]
    pub fn mov(&mut self) {
        let value = self.source();
        self.set_target(value);
    }

    pub fn cmov(&mut self) {
        if self.cpu.flags.meet(self.op.condition) {
            self.mov();
        }
    }

    #[inline(always)]
    pub fn xchg(&mut self) {
        let (a, b) = (self.target(), self.source());
        self.set_target(b);
        self.cpu.registers.set(self.op.from, self.bits, a);
    }

    #[inline(always)]
    pub fn lea(&mut self) {
        self.set_target(self.op.address.offset(&self.cpu.registers));
    }

    /// `lds`, `les` and their like.
    pub fn load_far_pointer(&mut self, segment: Register) {
        let offset = self.source();
        self.cpu.registers[segment] = self.read(self.bits / 8, 16) as u16;
        self.set_target(offset);
    }

    #[inline(always)]
    pub fn xlat(&mut self) {
        let offset = self.pointer(Bx).wrapping_add(self.cpu.registers.low(Ax).into());
        let offset = if self.op.address.is_wide { offset } else { offset & 0xffff };
        let table = linear(self.cpu.registers[self.op.address.segment], 0);
        let byte = self.cpu.read(self.bus, table.wrapping_add(offset), 1);
        self.cpu.registers.set(self.op.to, 8, byte);
    }

    #[inline(always)]
    pub fn salc(&mut self) {
        self.cpu.registers.set_low(Ax, u8::from(self.cpu.flags.carry) * 0xff);
    }

    #[inline(always)]
    pub fn push_operand(&mut self) {
        let value = self.target();
        self.push(value);
    }

    #[inline(always)]
    pub fn pop_operand(&mut self) {
        let value = self.pop();
        if self.form.to == Place::Memory && self.op.address.base == Sp {
            self.address = self.address.wrapping_add(self.bits / 8);
        }
        self.set_target(value);
    }

    pub fn pop_segment(&mut self) {
        self.cpu.registers[self.op.to.register] = self.pop() as u16;
        if self.op.to.register == Ss {
            self.shield_next_instruction();
        }
    }

    #[inline(always)]
    pub fn pusha(&mut self) {
        for value in PUSHA_ORDER.map(|register| self.register(register)) {
            self.push(value);
        }
    }

    #[inline(always)]
    pub fn popa(&mut self) {
        for register in PUSHA_ORDER.into_iter().rev() {
            let value = self.pop();
            if register != Sp {
                self.set_register(register, value);
            }
        }
    }

    pub fn enter(&mut self) {
        let (local_bytes, depth) =
            (self.op.immediate as u16, (self.op.immediate >> 16) as u16 % 32);
        let size = self.bits / 8;
        self.push(self.register(Bp));
        let frame = self.register(Sp);
        for level in 1..depth {
            let outer = self.cpu.registers[Bp].wrapping_sub(level * size as u16);
            let outer_frame = self.cpu.read(self.bus, linear(self.cpu.registers[Ss], outer), size);
            self.push(outer_frame);
        }
        if depth > 0 {
            self.push(frame);
        }
        self.set_register(Bp, frame);
        self.cpu.registers[Sp] = self.cpu.registers[Sp].wrapping_sub(local_bytes);
    }

    pub fn leave(&mut self) {
        self.cpu.registers[Sp] = self.cpu.registers[Bp];
        let frame = self.pop();
        self.set_register(Bp, frame);
    }

    pub fn input(&mut self) {
        let port = self.source_of(16) as u16;
        let value = self.read_port(port);
        self.set_target(value);
    }

    pub fn output(&mut self) {
        let port = self.get(self.form.to, self.op.to, 16) as u16;
        self.write_port(port, self.register(Ax));
    }

    pub(super) fn read_port(&mut self, port: u16) -> u32 {
        self.end_block();
        let value = self.bus.input(port, self.bits / 8, self.cpu.time - 1);
        self.cpu.time += self.cpu.input_ticks;
        value
    }

    pub(super) fn write_port(&mut self, port: u16, value: u32) {
        self.end_block();
        if self.bus.output(port, self.bits / 8, value, self.cpu.time - 1) {
            self.end_run();
        }
        self.cpu.time += self.cpu.output_ticks;
    }
}

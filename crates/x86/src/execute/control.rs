//! Jumps, calls, interrupts, and the state of the CPU itself.

use iced_x86::ConditionCode;

use super::Step;
use crate::cpu::{Exit, Transfer};
use crate::op::Place;
use crate::registers::Register::{Ax, Cs, Cx, Dx, Sp};
use crate::registers::signed;

const OVERFLOW: u8 = 4;
const OUT_OF_BOUNDS: u8 = 5;
/// CR0 in real mode: there is a 387.
const MACHINE_STATUS: u32 = 0x10;

impl Step<'_> {
    #[inline(always)]
    pub fn jump_if(&mut self, condition: ConditionCode) {
        if self.cpu.flags.meet(condition) {
            self.go_to(self.op.immediate);
        }
    }

    /// `loop`, `loope` and `loopne`.
    #[inline(always)]
    pub fn loop_if(&mut self, condition: ConditionCode) {
        if self.advance(Cx, -1) != 0 {
            self.jump_if(condition);
        }
    }

    pub fn jcxz(&mut self) {
        if self.pointer(Cx) == 0 {
            self.go_to(self.op.immediate);
        }
    }

    #[inline(always)]
    pub fn jump(&mut self) {
        let target = self.target();
        self.go_to(target);
    }

    #[inline(always)]
    pub fn call(&mut self) {
        let target = self.target();
        self.push(self.op.next_ip.into());
        self.go_to(target);
        self.cpu.transfer = Some(Transfer::Call);
    }

    pub fn jump_far(&mut self) {
        let (segment, offset) = self.far_target();
        self.go_far(segment, offset);
    }

    pub fn call_far(&mut self) {
        let (segment, offset) = self.far_target();
        self.push(self.cpu.registers[Cs].into());
        self.push(self.op.next_ip.into());
        self.go_far(segment, offset);
        self.cpu.transfer = Some(Transfer::Call);
    }

    #[inline(always)]
    pub fn ret(&mut self) {
        let offset = self.pop();
        self.go_to(offset);
        self.drop_arguments();
    }

    #[inline(always)]
    pub fn retf(&mut self) {
        let (offset, segment) = (self.pop(), self.pop());
        self.go_far(segment, offset);
        self.drop_arguments();
    }

    #[inline(always)]
    pub fn iret(&mut self) {
        self.retf();
        self.popf();
    }

    pub fn int(&mut self, vector: Option<u8>) {
        let vector = vector.unwrap_or(self.op.immediate as u8);
        if self.cpu.read(self.bus, u32::from(vector) * 4, 4) == 0 {
            return self.refuse(Exit::NoHandler(vector));
        }
        self.end_block();
        self.cpu.interrupt(self.bus, vector);
    }

    pub fn interrupt_on_overflow(&mut self) {
        if self.cpu.flags.overflow {
            self.int(Some(OVERFLOW));
        }
    }

    pub fn bound(&mut self) {
        let [index, least, most] =
            [self.target(), self.read(0, self.bits), self.read(self.bits / 8, self.bits)]
                .map(|value| signed(value, self.bits));
        if index < least || index > most {
            self.fault(OUT_OF_BOUNDS);
        }
    }

    pub fn pushf(&mut self) {
        self.push(self.cpu.flags.word().into());
    }

    #[inline(always)]
    pub fn popf(&mut self) {
        let word = self.pop() as u16;
        self.cpu.flags.set_word(word);
        if self.cpu.flags.trap || self.cpu.flags.interrupt && self.cpu.is_interrupt_requested {
            self.end_run();
        }
    }

    pub fn lahf(&mut self) {
        self.cpu.registers.set_high(Ax, self.cpu.flags.word() as u8);
    }

    pub fn sahf(&mut self) {
        let word = self.cpu.flags.word() & 0xff00 | self.cpu.registers[Ax] >> 8;
        self.cpu.flags.set_word(word);
    }

    pub fn sti(&mut self) {
        if !std::mem::replace(&mut self.cpu.flags.interrupt, true) {
            self.shield_next_instruction();
        }
    }

    pub fn shield_next_instruction(&mut self) {
        self.end_block();
        self.cpu.shielded_until = self.cpu.time + 1;
        if self.cpu.is_interrupt_requested {
            self.end_run();
        }
    }

    pub fn hlt(&mut self) {
        self.cpu.exit = Some(Exit::Halt);
        self.end_run();
    }

    pub fn rdtsc(&mut self) {
        self.end_block();
        self.cpu.registers.set_extended(Ax, self.cpu.time as u32);
        self.cpu.registers.set_extended(Dx, (self.cpu.time >> 32) as u32);
    }

    /// `smsw` and `mov eax, cr0`.
    pub fn read_machine_status(&mut self) {
        self.set_target(MACHINE_STATUS);
    }

    /// `lmsw` and `mov cr0, eax`.
    pub fn write_machine_status(&mut self) {
        let status = if self.form.from == Place::Nowhere { self.target() } else { self.source() };
        if status & 1 != 0 {
            self.refuse(Exit::ProtectedMode);
        }
    }

    fn far_target(&mut self) -> (u32, u32) {
        match self.form.to {
            Place::Memory => (self.read(self.bits / 8, 16), self.read(0, 16)),
            _ => (self.op.immediate >> 16, self.op.immediate),
        }
    }

    #[inline(always)]
    fn go_far(&mut self, segment: u32, offset: u32) {
        self.cpu.registers[Cs] = segment as u16;
        self.go_to(offset);
    }

    #[inline(always)]
    fn drop_arguments(&mut self) {
        self.cpu.registers[Sp] = self.cpu.registers[Sp].wrapping_add(self.op.immediate as u16);
        self.cpu.transfer = Some(Transfer::Return);
    }
}

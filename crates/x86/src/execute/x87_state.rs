//! The x87's control and status words, and saving all of it.

use super::Step;
use crate::op::Place;
use crate::registers::Register::Ax;

impl Step<'_> {
    pub fn fldcw(&mut self) {
        self.cpu.fpu.control = self.read(0, 16) as u16;
    }

    pub fn fstcw(&mut self) {
        self.write(0, 16, self.cpu.fpu.control.into());
    }

    pub fn fstsw(&mut self) {
        match self.form.from {
            Place::Register => self.cpu.registers[Ax] = self.cpu.fpu.status(),
            _ => self.write(0, 16, self.cpu.fpu.status().into()),
        }
    }

    /// Seven fields. The last four tell of the last instruction, and are left 0.
    pub fn fstenv(&mut self) {
        let fpu = &self.cpu.fpu;
        for field in [fpu.control, fpu.status(), fpu.tags(), 0, 0, 0, 0] {
            self.write(0, self.bits, field.into());
            self.skip(self.bits / 8);
        }
    }

    pub fn fldenv(&mut self) {
        let size = self.bits / 8;
        let [control, status, tags] = [0, 1, 2].map(|field| self.read(field * size, 16) as u16);
        self.cpu.fpu.control = control;
        self.cpu.fpu.set_status(status);
        self.cpu.fpu.set_tags(tags);
        self.skip(7 * size);
    }

    pub fn fsave(&mut self) {
        self.fstenv();
        for depth in 0..8 {
            self.write_extended(self.cpu.fpu.get(depth));
            self.skip(10);
        }
        self.cpu.fpu.reset();
    }

    pub fn frstor(&mut self) {
        self.fldenv();
        for depth in 0..8 {
            let number = self.read_extended();
            self.cpu.fpu.set(depth, number);
            self.skip(10);
        }
    }

    fn skip(&mut self, bytes: u32) {
        self.address = self.address.wrapping_add(bytes);
    }
}

//! Line mode: Bresenham's algorithm, with the error term in BLTAPTL.
//!
//! The dot's place is the C pointer and the A shift. The B shift walks through the texture.

use super::{A, B, Blitter, C, D};
use crate::memory::ChipRam;

// In BLTCON1.
const ONE_DOT: u16 = 0x0002;
/// The step that is always taken goes up or left.
const AUL: u16 = 0x0004;
/// The step that is sometimes taken goes up or left.
const SUL: u16 = 0x0008;
/// The step that is sometimes taken is the vertical one.
const SUD: u16 = 0x0010;
const SIGN: u16 = 0x0040;

/// One, in the shift field of BLTCON0 or BLTCON1.
const SHIFT_STEP: u16 = 0x1000;

impl Blitter {
    /// Makes the word with the current dot in it, and goes to the next dot.
    #[inline(always)]
    pub(super) fn plot(&mut self) {
        let registers = self.registers;
        let dot = (registers.data[A] & registers.first_mask) >> (registers.con0 >> 12);
        let texture = (registers.data[B] >> (registers.con1 >> 12) & 1).wrapping_neg();
        let result =
            self.minterms.apply(dot.into(), texture.into(), registers.data[C].into()) as u16;
        let wanted = registers.con1 & ONE_DOT == 0 || !self.row_has_dot;
        if wanted {
            self.ones |= u64::from(result);
        }
        // It is channel C's switch that allows the write. That of D is ignored.
        self.output = (wanted && self.uses(C)).then_some((registers.pointers[D], result));
        self.row_has_dot = true;
        self.registers.con1 = registers.con1.wrapping_sub(SHIFT_STEP);
        self.move_on();
        self.registers.pointers[D] = self.registers.pointers[C];
    }

    #[inline(always)]
    fn move_on(&mut self) {
        let con1 = self.registers.con1;
        let negative = con1 & SIGN != 0;
        if !negative {
            self.take_step(con1 & SUD != 0, con1 & SUL != 0);
        }
        self.take_step(con1 & SUD == 0, con1 & AUL != 0);
        if self.uses(A) {
            let change = self.registers.modulos[if negative { B } else { A }];
            let error = &mut self.registers.pointers[A];
            *error = error.wrapping_add_signed(change.into());
        }
        let sign = if self.registers.pointers[A] & 0x8000 != 0 { SIGN } else { 0 };
        self.registers.con1 = con1 & !SIGN | sign;
    }

    #[inline(always)]
    fn take_step(&mut self, vertical: bool, backwards: bool) {
        let registers = &mut self.registers;
        let bytes = if vertical {
            self.row_has_dot = false;
            i32::from(registers.modulos[C])
        } else {
            let left_the_word;
            (registers.con0, left_the_word) = match backwards {
                true => registers.con0.overflowing_sub(SHIFT_STEP),
                false => registers.con0.overflowing_add(SHIFT_STEP),
            };
            2 * i32::from(left_the_word)
        };
        let bytes = if backwards { -bytes } else { bytes };
        registers.pointers[C] = registers.pointers[C].wrapping_add_signed(bytes);
    }

    #[inline(never)]
    pub(super) fn run_dots(&mut self, count: u32, ram: &mut ChipRam) {
        for _ in 0..count {
            if self.uses(C) {
                self.registers.data[C] = ram.word(self.registers.pointers[C]);
            }
            self.plot();
            if let Some((pointer, word)) = self.output.take() {
                ram.set_word(pointer, word);
            }
        }
        self.rows_left -= count as u16;
    }

    pub(super) fn line_writes(&self, count: u32) -> (u32, u32) {
        let [.., c, d] = self.registers.pointers;
        if c != d {
            return (0, u32::MAX);
        }
        let reach = count * (u32::from(self.registers.modulos[C].unsigned_abs()) + 2);
        (c.wrapping_sub(reach), 2 * reach + 2)
    }
}

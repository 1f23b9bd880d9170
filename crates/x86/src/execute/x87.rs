//! The x87's loads, stores and arithmetic.

use super::Step;
use crate::fpu::{self, C0, C1, C2, C3};
use crate::op::Place;
use crate::registers::signed;

/// The sine and its like leave a larger angle alone, and say so in C2.
const LARGEST_ANGLE: f64 = (1u64 << 63) as f64;

impl Step<'_> {
    #[inline(always)]
    pub fn fld(&mut self) {
        if (self.form.from, self.bits) == (Place::Integer, 64) {
            let integer = self.read_long() as i64;
            return self.cpu.fpu.push_long(integer);
        }
        let number = self.number();
        self.cpu.fpu.push(number);
    }

    #[inline(always)]
    pub fn fst(&mut self, pops: bool) {
        let (fpu, number) = (&mut self.cpu.fpu, self.op.from.register as usize);
        let top = fpu.get(0);
        match (self.form.from, self.bits) {
            (Place::Register, _) => {
                fpu.set(number, top);
                fpu.set_used(number, true);
            }
            (Place::Integer, _) => self.write_integer(self.cpu.fpu.round(top)),
            (_, 32) => self.write(0, 32, fpu::to_single(top)),
            (_, 64) => self.write_long(fpu::to_double(top)),
            _ => self.write_extended(top),
        }
        if pops {
            self.cpu.fpu.pop();
        }
    }

    pub fn fisttp(&mut self) {
        self.write_integer(libm::trunc(self.cpu.fpu.get(0)));
        self.cpu.fpu.pop();
    }

    /// Loads 18 decimal digits and a sign.
    pub fn fbld(&mut self) {
        let digits = self.read_long() as u128 | u128::from(self.read(8, 16)) << 64;
        let size = (0..18).rev().fold(0, |size, place| size * 10 + (digits >> (4 * place) & 15));
        self.cpu.fpu.push_long(if digits >> 79 != 0 { -(size as i64) } else { size as i64 });
    }

    pub fn fbstp(&mut self) {
        let top = self.cpu.fpu.get(0);
        let size = self.cpu.fpu.integer(self.cpu.fpu.round(top), 64).unsigned_abs();
        let digit = |place: u32| u128::from(size / 10u64.pow(place) % 10) << (4 * place);
        let digits = match size < 10u64.pow(18) {
            true => (0..18).map(digit).sum::<u128>() | u128::from(top.is_sign_negative()) << 79,
            false => 0xffffc << 60,
        };
        self.write_long(digits as u64);
        self.write(8, 16, (digits >> 64) as u32);
        self.cpu.fpu.pop();
    }

    #[inline(always)]
    pub fn fxch(&mut self) {
        let (fpu, other) = (&mut self.cpu.fpu, self.op.from.register as usize);
        let (a, b) = (fpu.get(0), fpu.get(other));
        fpu.set(0, b);
        fpu.set(other, a);
    }

    pub fn ffree(&mut self, pops: bool) {
        self.cpu.fpu.set_used(self.op.from.register as usize, false);
        if pops {
            self.cpu.fpu.pop();
        }
    }

    pub fn fcmov(&mut self, condition: iced_x86::ConditionCode) {
        if self.cpu.flags.meet(condition) {
            self.combine(false, |_, other| other);
        }
    }

    /// `fadd` and its like.
    #[inline(always)]
    pub fn combine(&mut self, pops: bool, operation: impl Fn(f64, f64) -> f64) {
        let (number, target) = (self.number(), self.op.to.register as usize);
        self.cpu.fpu.set(target, operation(self.cpu.fpu.get(target), number));
        if pops {
            self.cpu.fpu.pop();
        }
    }

    /// Replaces ST0.
    #[inline(always)]
    pub fn map(&mut self, function: impl Fn(f64) -> f64) {
        self.cpu.fpu.set(0, function(self.cpu.fpu.get(0)));
    }

    /// Replaces ST0 and ST1 with one number.
    #[inline(always)]
    pub fn fold(&mut self, function: impl Fn(f64, f64) -> f64) {
        let top = self.cpu.fpu.pop();
        self.map(|second| function(top, second));
    }

    /// Replaces the angle in ST0 with one or two numbers.
    #[inline(always)]
    pub fn trigonometry(&mut self, function: impl Fn(f64) -> (f64, Option<f64>)) {
        let fpu = &mut self.cpu.fpu;
        let angle = fpu.get(0);
        if angle.is_finite() && angle.abs() >= LARGEST_ANGLE {
            fpu.condition |= C2;
            return;
        }
        fpu.condition &= !C2;
        let (first, second) = function(angle);
        fpu.set(0, first);
        if let Some(second) = second {
            fpu.push(second);
        }
    }

    pub fn frndint(&mut self) {
        self.cpu.fpu.set(0, self.cpu.fpu.round(self.cpu.fpu.get(0)));
    }

    pub fn fscale(&mut self) {
        let exponent = self.cpu.fpu.get(1);
        self.map(
            |top| if exponent.is_nan() { exponent } else { libm::scalbn(top, exponent as i32) },
        );
    }

    pub fn fxtract(&mut self) {
        let top = self.cpu.fpu.get(0);
        let (fraction, exponent) = libm::frexp(top);
        let is_plain = top.is_finite() && top != 0.0;
        self.map(|_| if is_plain { f64::from(exponent - 1) } else { libm::log2(top.abs()) });
        self.cpu.fpu.push(fraction * 2.0);
    }

    /// `fprem` and `fprem1`. They always finish in one go, with three bits of the quotient.
    pub fn fprem(&mut self, remainder: fn(f64, f64) -> f64) {
        let fpu = &mut self.cpu.fpu;
        let (dividend, divisor) = (fpu.get(0), fpu.get(1));
        let reduced = libm::fmod(dividend, divisor * 8.0);
        let rest = remainder(reduced, divisor);
        let quotient = libm::round(((reduced - rest) / divisor).abs()) as u16;
        fpu.set(0, rest);
        fpu.condition = (quotient & 1) * C1 + (quotient >> 1 & 1) * C3 + (quotient >> 2 & 1) * C0;
    }

    #[inline(always)]
    pub fn fcom(&mut self, pops: u8) {
        let number = self.number();
        self.cpu.fpu.condition = fpu::comparison(self.cpu.fpu.get(0), number);
        for _ in 0..pops {
            self.cpu.fpu.pop();
        }
    }

    pub fn fcomi(&mut self, pops: bool) {
        let number = self.number();
        // C3, C2 and C0 lie where `sahf` would put them into the zero, parity and carry flags.
        let result = fpu::comparison(self.cpu.fpu.get(0), number) >> 8;
        self.cpu.flags.set_word(self.cpu.flags.word() & 0xf700 | result);
        if pops {
            self.cpu.fpu.pop();
        }
    }

    pub fn ftst(&mut self) {
        self.cpu.fpu.condition = fpu::comparison(self.cpu.fpu.get(0), 0.0);
    }

    pub fn fxam(&mut self) {
        let fpu = &mut self.cpu.fpu;
        let class = match fpu.number(0) {
            None => C3 | C0,
            Some(0.0) => C3,
            Some(number) if number.is_nan() => C0,
            Some(number) if number.is_infinite() => C2 | C0,
            Some(_) => C2,
        };
        fpu.condition = class | ((fpu::to_double(fpu.get(0)) >> 63) as u16 * C1);
    }

    /// The last operand.
    #[inline(always)]
    fn number(&mut self) -> f64 {
        match (self.form.from, self.bits) {
            (Place::Register, _) => self.cpu.fpu.get(self.op.from.register as usize),
            (Place::Integer, bits) => signed(self.read(0, bits), bits).into(),
            (_, 32) => f32::from_bits(self.read(0, 32)).into(),
            (_, 64) => f64::from_bits(self.read_long()),
            _ => self.read_extended(),
        }
    }

    #[inline(always)]
    fn write_integer(&mut self, whole: f64) {
        match (self.cpu.fpu.integer(whole, self.bits), self.bits) {
            (integer, 64) => self.write_long(integer as u64),
            (integer, bits) => self.write(0, bits, integer as u32),
        }
    }

    pub(super) fn read_extended(&mut self) -> f64 {
        fpu::from_extended(self.read_long(), self.read(8, 16) as u16)
    }

    pub(super) fn write_extended(&mut self, number: f64) {
        let (significand, exponent) = fpu::to_extended(number);
        self.write_long(significand);
        self.write(8, 16, exponent.into());
    }

    fn read_long(&mut self) -> u64 {
        u64::from(self.read(0, 32)) | u64::from(self.read(4, 32)) << 32
    }

    fn write_long(&mut self, value: u64) {
        self.write(0, 32, value as u32);
        self.write(4, 32, (value >> 32) as u32);
    }
}

//! Adding, multiplying, dividing, logic, and decimal digits.
//!
//! Where Intel leaves a flag undefined it is set as in DOSBox, which tiny programs are tested on.

use super::Step;
use crate::registers::Register::{Ax, Dx};
use crate::registers::{Slot, sign, signed, truncate};

const DIVIDE_ERROR: u8 = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Binary {
    Add,
    Adc,
    Sub,
    Sbb,
    Cmp,
    And,
    Or,
    Xor,
    Test,
}

impl Step<'_> {
    #[inline(always)]
    pub fn binary(&mut self, operation: Binary) {
        let (a, b, bits) = (self.target(), self.source(), self.bits);
        let flags = &mut self.cpu.flags;
        let result = match operation {
            Binary::Add => flags.add(a, b, false, bits),
            Binary::Adc => flags.add(a, b, flags.carry, bits),
            Binary::Sub | Binary::Cmp => flags.subtract(a, b, false, bits),
            Binary::Sbb => flags.subtract(a, b, flags.carry, bits),
            Binary::And | Binary::Test => flags.logic(a & b, bits),
            Binary::Or => flags.logic(a | b, bits),
            Binary::Xor => flags.logic(a ^ b, bits),
        };
        if !matches!(operation, Binary::Cmp | Binary::Test) {
            self.set_target(result);
        }
    }

    #[inline(always)]
    pub fn inc(&mut self) {
        let (value, carry) = (self.target(), self.cpu.flags.carry);
        let result = self.cpu.flags.add(value, 1, false, self.bits);
        self.cpu.flags.carry = carry;
        self.set_target(result);
    }

    #[inline(always)]
    pub fn dec(&mut self) {
        let (value, carry) = (self.target(), self.cpu.flags.carry);
        let result = self.cpu.flags.subtract(value, 1, false, self.bits);
        self.cpu.flags.carry = carry;
        self.set_target(result);
    }

    #[inline(always)]
    pub fn neg(&mut self) {
        let value = self.target();
        let result = self.cpu.flags.subtract(0, value, false, self.bits);
        self.set_target(result);
    }

    #[inline(always)]
    pub fn not(&mut self) {
        let value = self.target();
        self.set_target(!value);
    }

    #[inline(always)]
    pub fn mul(&mut self) {
        let product = u64::from(self.target()) * u64::from(self.register(Ax));
        self.set_double(product as u32, (product >> self.bits) as u32);
        self.set_overflowed(product >> self.bits != 0);
        self.cpu.flags.set_zero(truncate(product as u32, self.bits) == 0);
    }

    /// With one operand.
    #[inline(always)]
    pub fn imul(&mut self) {
        let factor = self.target();
        let product = self.signed_product(factor, self.register(Ax));
        self.set_double(product as u32, (product >> self.bits) as u32);
    }

    #[inline(always)]
    pub fn imul_by_target(&mut self) {
        let (a, b) = (self.target(), self.source());
        let product = self.signed_product(a, b);
        self.set_target(product as u32);
    }

    #[inline(always)]
    pub fn imul_by_immediate(&mut self) {
        let factor = self.source();
        let product = self.signed_product(factor, self.op.immediate);
        self.set_target(product as u32);
    }

    #[inline(always)]
    pub fn div(&mut self) {
        let (divisor, dividend) = (u64::from(self.target()), self.double());
        if dividend >> self.bits >= divisor {
            return self.fault(DIVIDE_ERROR);
        }
        self.set_double((dividend / divisor) as u32, (dividend % divisor) as u32);
    }

    #[inline(always)]
    pub fn idiv(&mut self) {
        let divisor = i64::from(signed(self.target(), self.bits));
        let unused = 64 - 2 * self.bits;
        let dividend = (self.double() << unused) as i64 >> unused;
        match dividend.checked_div(divisor) {
            Some(quotient) if quotient == signed(quotient as u32, self.bits).into() => {
                self.set_double(quotient as u32, (dividend - quotient * divisor) as u32);
            }
            _ => self.fault(DIVIDE_ERROR),
        }
    }

    /// `cbw` and `cwde`.
    #[inline(always)]
    pub fn widen(&mut self, bits: u32) {
        let value = signed(self.cpu.registers[Ax].into(), bits / 2);
        self.cpu.registers.set(Ax, bits, value as u32);
    }

    /// `cwd` and `cdq`.
    #[inline(always)]
    pub fn spread_sign(&mut self, bits: u32) {
        let is_negative = sign(self.cpu.registers.get(Ax, bits), bits);
        self.cpu.registers.set(Dx, bits, u32::from(is_negative).wrapping_neg());
    }

    pub fn xadd(&mut self) {
        let (a, b) = (self.target(), self.source());
        let sum = self.cpu.flags.add(a, b, false, self.bits);
        self.cpu.registers.set(self.op.from, self.bits, a);
        self.set_target(sum);
    }

    pub fn cmpxchg(&mut self) {
        let (expected, found, new) = (self.register(Ax), self.target(), self.source());
        self.cpu.flags.subtract(expected, found, false, self.bits);
        if expected == found {
            self.set_target(new);
        } else {
            self.set_register(Ax, found);
        }
    }

    /// `daa` with a `direction` of 1, `das` with -1.
    pub fn adjust_packed(&mut self, direction: i32) {
        let (al, flags) = (i32::from(self.cpu.registers.low(Ax)), &mut self.cpu.flags);
        let (low, high) = (al & 0x0f > 9 || flags.adjust(), al > 0x99 || flags.carry);
        let half_way = al + direction * 6 * i32::from(low);
        let result = half_way + direction * 0x60 * i32::from(high);
        flags.carry = high || half_way < 0;
        flags.set_adjust(low);
        flags.set_result(result as u32, 8);
        self.cpu.registers.set_low(Ax, result as u8);
    }

    /// `aaa` with a `direction` of 1, `aas` with -1.
    pub fn adjust_unpacked(&mut self, direction: i16) {
        let (ax, flags) = (self.cpu.registers[Ax], &mut self.cpu.flags);
        let carries = ax & 0x0f > 9 || flags.adjust();
        let result = ax.wrapping_add_signed(direction * 0x106 * i16::from(carries));
        flags.logic(u32::from(result & 0xff), 8);
        flags.carry = carries;
        flags.set_adjust(carries);
        self.cpu.registers[Ax] = result & 0xff0f;
    }

    pub fn aam(&mut self) {
        let (al, base) = (self.cpu.registers.low(Ax), self.op.immediate as u8);
        if base == 0 {
            return self.fault(DIVIDE_ERROR);
        }
        self.cpu.registers[Ax] = u16::from_le_bytes([al % base, al / base]);
        self.cpu.flags.logic((al % base).into(), 8);
    }

    pub fn aad(&mut self) {
        let [al, ah] = self.cpu.registers[Ax].to_le_bytes();
        let result = ah.wrapping_mul(self.op.immediate as u8).wrapping_add(al);
        self.cpu.registers[Ax] = result.into();
        self.cpu.flags.logic(result.into(), 8);
    }

    /// `movzx` and `movsx`, from so many bits.
    #[inline(always)]
    pub fn extend(&mut self, bits: u32, is_signed: bool) {
        let value = self.source_of(bits);
        self.set_target(if is_signed { signed(value, bits) as u32 } else { value });
    }

    #[inline(always)]
    fn signed_product(&mut self, a: u32, b: u32) -> i64 {
        let product = i64::from(signed(a, self.bits)) * i64::from(signed(b, self.bits));
        self.set_overflowed(product != signed(product as u32, self.bits).into());
        product
    }

    #[inline(always)]
    fn set_overflowed(&mut self, has_overflowed: bool) {
        (self.cpu.flags.carry, self.cpu.flags.overflow) = (has_overflowed, has_overflowed);
    }

    /// AH:AL, DX:AX or EDX:EAX.
    #[inline(always)]
    fn double(&self) -> u64 {
        let upper = self.cpu.registers.get(self.upper_half(), self.bits);
        u64::from(upper) << self.bits | u64::from(self.register(Ax))
    }

    #[inline(always)]
    fn set_double(&mut self, lower: u32, upper: u32) {
        self.set_register(Ax, lower);
        self.cpu.registers.set(self.upper_half(), self.bits, upper);
    }

    #[inline(always)]
    fn upper_half(&self) -> Slot {
        if self.bits == 8 { Slot { register: Ax, shift: 8 } } else { Dx.into() }
    }
}

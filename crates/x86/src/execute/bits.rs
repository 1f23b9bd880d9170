//! Shifts, rotations, and single bits.

use super::Step;
use crate::op::Place;
use crate::registers::Register::Cx;
use crate::registers::{sign, signed, truncate};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shift {
    Rol,
    Ror,
    Rcl,
    Rcr,
    Shl,
    Shr,
    Sar,
}

impl Step<'_> {
    #[inline(always)]
    pub fn shift(&mut self, shift: Shift) {
        let count = self.source_of(8) & 31;
        if count == 0 {
            return;
        }
        let (value, bits) = (u64::from(self.target()), self.bits);
        let with_carry = u64::from(self.cpu.flags.carry) << bits | value;
        let rotated = |ring: u64, size: u32, left: u32| ring << left | ring >> (size - left);
        // The result, and in bit 0 the last bit to leave it.
        let (result, carry) = match shift {
            Shift::Rol => {
                (rotated(value, bits, count % bits), value >> (count.wrapping_neg() % bits))
            }
            Shift::Ror => {
                (rotated(value, bits, bits - count % bits), value >> ((count - 1) % bits))
            }
            Shift::Rcl | Shift::Rcr => {
                let (size, count) = (bits + 1, count % (bits + 1));
                let left = if shift == Shift::Rcl { count } else { size - count };
                let ring = rotated(with_carry, size, left);
                (ring, ring >> bits)
            }
            Shift::Shl => (value << count, value << count >> bits),
            Shift::Shr => (value >> count, value >> (count - 1)),
            Shift::Sar => {
                let value = signed(value as u32, bits);
                ((value >> count) as u64, (value >> (count - 1)) as u64)
            }
        };
        let (result, flags) = (result as u32, &mut self.cpu.flags);
        flags.carry = carry & 1 != 0;
        flags.overflow = match shift {
            Shift::Rol | Shift::Rcl | Shift::Shl => sign(result, bits) != flags.carry,
            _ => sign(result ^ result << 1, bits),
        };
        if matches!(shift, Shift::Shl | Shift::Shr | Shift::Sar) {
            flags.set_result(result, bits);
            flags.set_adjust(true);
        }
        self.set_target(result);
    }

    /// `shld` and `shrd`. A word shifted by more than 16 takes in its own bits again.
    #[inline(always)]
    pub fn shift_double(&mut self, is_left: bool, is_by_cl: bool) {
        let count = if is_by_cl { self.cpu.registers[Cx].into() } else { self.op.immediate } & 31;
        if count == 0 {
            return;
        }
        let (value, filling, bits) = (self.target(), self.source(), self.bits);
        let pair = u64::from(filling) << bits | u64::from(value);
        let ring = if bits == 16 { pair << 32 | pair } else { pair };
        let (result, carry) = if is_left {
            (ring.rotate_left(count), ring.rotate_left(count) >> bits)
        } else {
            (ring >> count, ring >> (count - 1))
        };
        let (result, flags) = (result as u32, &mut self.cpu.flags);
        (flags.carry, flags.overflow) = (carry & 1 != 0, sign(result ^ value, bits));
        flags.set_result(result, bits);
        self.set_target(result);
    }

    /// `bt`, and with a `change` of the value by the bit's mask, `bts`, `btr` and `btc`.
    pub fn test_bit(&mut self, change: Option<fn(u32, u32) -> u32>) {
        let number = self.source();
        if (self.form.to, self.form.from) == (Place::Memory, Place::Register) {
            // The number reaches beyond the operand, either way.
            let bytes =
                signed(number, self.bits).div_euclid(self.bits as i32) * (self.bits as i32 / 8);
            let offset = self.op.address.offset(&self.cpu.registers);
            let address_bits = if self.op.address.is_wide { 32 } else { 16 };
            let moved = truncate(offset.wrapping_add_signed(bytes), address_bits);
            self.address = self.address.wrapping_sub(offset).wrapping_add(moved);
        }
        let (value, mask) = (self.target(), 1 << (number % self.bits));
        self.cpu.flags.carry = value & mask != 0;
        if let Some(change) = change {
            self.set_target(change(value, mask));
        }
    }

    /// `bsf` and `bsr`.
    pub fn scan_bits(&mut self, find: fn(u32) -> u32) {
        let value = self.source();
        self.cpu.flags.set_zero(value == 0);
        if value != 0 {
            self.set_target(find(value));
        }
    }

    pub fn bswap(&mut self) {
        let value = self.target();
        self.set_target(value.swap_bytes());
    }

    pub fn setcc(&mut self) {
        self.set_target(self.cpu.flags.meet(self.op.condition).into());
    }
}

//! The x87's registers, and its number formats. It computes in 64 bits where the chip has 80.

use std::cmp::Ordering;

pub(crate) const C0: u16 = 0x0100;
pub(crate) const C1: u16 = 0x0200;
pub(crate) const C2: u16 = 0x0400;
pub(crate) const C3: u16 = 0x4000;
const CONDITION: u16 = C0 | C1 | C2 | C3;

/// The NaN of the x87. Hosts differ in theirs, so every NaN leaves as this one.
const INDEFINITE: u64 = 0xfff8 << 48;
const EXTENDED_BIAS: i32 = 16383;

/// A ring of eight numbers. As in DOSBox, overfilling or emptying it is no fault.
#[derive(Clone, Debug)]
pub struct Fpu {
    numbers: [f64; 8],
    /// What `fild` last loaded into each. Programs copy memory that way, and need all 64 bits.
    integers: [i64; 8],
    is_used: [bool; 8],
    top: usize,
    pub(crate) control: u16,
    /// The status word's bits C0 to C3.
    pub(crate) condition: u16,
}

impl Default for Fpu {
    fn default() -> Self {
        let (numbers, integers, is_used) = Default::default();
        Fpu { numbers, integers, is_used, top: 0, control: 0x037f, condition: 0 }
    }
}

impl Fpu {
    /// ST(`depth`), unless that is empty.
    pub fn number(&self, depth: usize) -> Option<f64> {
        self.is_used[self.slot(depth)].then(|| self.get(depth))
    }

    pub fn status(&self) -> u16 {
        self.condition | (self.slot(0) as u16) << 11
    }

    pub(crate) fn set_status(&mut self, status: u16) {
        (self.condition, self.top) = (status & CONDITION, usize::from(status >> 11));
    }

    /// Two bits a register: valid, zero, special or empty.
    pub(crate) fn tags(&self) -> u16 {
        let tag = |slot: usize| match self.numbers[slot] {
            _ if !self.is_used[slot] => 3,
            0.0 => 1,
            number => u16::from(!number.is_finite()) * 2,
        };
        (0..8).map(|slot| tag(slot) << (2 * slot)).sum()
    }

    pub(crate) fn set_tags(&mut self, tags: u16) {
        self.is_used = std::array::from_fn(|slot| tags >> (2 * slot) & 3 != 3);
    }

    /// `fninit`, which leaves the numbers where they are.
    pub(crate) fn reset(&mut self) {
        *self = Fpu { numbers: self.numbers, ..Fpu::default() };
    }

    #[inline(always)]
    pub(crate) fn get(&self, depth: usize) -> f64 {
        self.numbers[self.slot(depth)]
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, depth: usize, number: f64) {
        self.numbers[self.slot(depth)] = number;
    }

    #[inline(always)]
    pub(crate) fn set_used(&mut self, depth: usize, is_used: bool) {
        self.is_used[self.slot(depth)] = is_used;
    }

    #[inline(always)]
    pub(crate) fn turn(&mut self, steps: isize) {
        self.top = self.top.wrapping_add_signed(steps);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, number: f64) {
        self.turn(-1);
        self.set(0, number);
        self.set_used(0, true);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> f64 {
        let number = self.get(0);
        self.set_used(0, false);
        self.turn(1);
        number
    }

    pub(crate) fn push_long(&mut self, integer: i64) {
        self.push(integer as f64);
        self.integers[self.slot(0)] = integer;
    }

    /// A whole number as an integer of `bits`. What does not fit gives the most negative one.
    #[inline(always)]
    pub(crate) fn integer(&self, whole: f64, bits: u32) -> i64 {
        let (loaded, least) = (self.integers[self.slot(0)], -1 << (bits - 1));
        match whole {
            _ if bits == 64 && loaded as f64 == whole => loaded,
            _ if whole.abs() < -(least as f64) => whole as i64,
            _ => least,
        }
    }

    /// To a whole number, in the direction that the control word asks for.
    #[inline(always)]
    pub(crate) fn round(&self, number: f64) -> f64 {
        // From here up a float has no fraction, so adding this rounds to the nearest.
        const WHOLE: f64 = (1u64 << 52) as f64;
        match self.control >> 10 & 3 {
            0 if number.abs() < WHOLE => (number.abs() + WHOLE - WHOLE).copysign(number),
            0 => number,
            1 => libm::floor(number),
            2 => libm::ceil(number),
            _ => libm::trunc(number),
        }
    }

    #[inline(always)]
    fn slot(&self, depth: usize) -> usize {
        self.top.wrapping_add(depth) % 8
    }
}

/// C3, C2 and C0 after a comparison.
#[inline(always)]
pub(crate) fn comparison(a: f64, b: f64) -> u16 {
    match a.partial_cmp(&b) {
        Some(Ordering::Greater) => 0,
        Some(Ordering::Less) => C0,
        Some(Ordering::Equal) => C3,
        None => C3 | C2 | C0,
    }
}

pub(crate) fn to_double(number: f64) -> u64 {
    if number.is_nan() { INDEFINITE } else { number.to_bits() }
}

pub(crate) fn to_single(number: f64) -> u32 {
    if number.is_nan() { 0xffc0_0000 } else { (number as f32).to_bits() }
}

/// The 80-bit format: a significand with its leading 1, and the sign with the exponent.
pub(crate) fn to_extended(number: f64) -> (u64, u16) {
    let double = to_double(number);
    let sign = (double >> 48) as u16 & 0x8000;
    if !number.is_finite() {
        return (1 << 63 | double << 11, sign | 0x7fff);
    }
    let (fraction, exponent) = libm::frexp(number.abs());
    let exponent = if number == 0.0 { 0 } else { exponent - 1 + EXTENDED_BIAS };
    (libm::scalbn(fraction, 64) as u64, sign | exponent as u16)
}

pub(crate) fn from_extended(significand: u64, sign_and_exponent: u16) -> f64 {
    let size = match sign_and_exponent & 0x7fff {
        0x7fff if significand << 1 == 0 => f64::INFINITY,
        0x7fff => f64::NAN,
        exponent => libm::scalbn(significand as f64, i32::from(exponent) - EXTENDED_BIAS - 63),
    };
    if sign_and_exponent & 0x8000 != 0 { -size } else { size }
}

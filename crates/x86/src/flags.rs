//! The flags, and the arithmetic that sets them.

use iced_x86::ConditionCode;

use crate::registers::{sign, signed, truncate};

/// Few results are ever tested, so the sign, zero and parity flags are worked out only when read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flags {
    pub carry: bool,
    pub overflow: bool,
    pub direction: bool,
    pub interrupt: bool,
    pub trap: bool,
    /// Its bit 4 is the adjust flag: the carry out of the low digit.
    digit_carries: u8,
    /// The last result, sign-extended. `popf` can ask for flags that no result gives, so the zero
    /// flag looks only at the lower half, and bit 32 can turn the parity round.
    result: i64,
    /// IOPL and NT, which do nothing in real mode. That they can be set tells a 386 from a 286.
    privilege: u16,
}

impl Flags {
    /// The FLAGS register.
    pub fn word(&self) -> u16 {
        let flags = [
            (0, self.carry),
            (1, true),
            (2, self.parity()),
            (4, self.adjust()),
            (6, self.zero()),
            (7, self.sign()),
            (8, self.trap),
            (9, self.interrupt),
            (10, self.direction),
            (11, self.overflow),
        ];
        flags.iter().fold(self.privilege, |word, &(bit, is_set)| word | u16::from(is_set) << bit)
    }

    pub fn set_word(&mut self, word: u16) {
        let bit = |number: u16| word >> number & 1 != 0;
        *self = Flags {
            carry: bit(0),
            digit_carries: word as u8 & 0x10,
            result: i64::from(!bit(2)) << 32 | i64::from(!bit(6)) << 8 | i64::from(bit(7)) << 63,
            trap: bit(8),
            interrupt: bit(9),
            direction: bit(10),
            overflow: bit(11),
            privilege: word & 0x7000,
        };
    }

    pub(crate) fn zero(&self) -> bool {
        self.result as u32 == 0
    }

    pub(crate) fn sign(&self) -> bool {
        self.result < 0
    }

    pub(crate) fn parity(&self) -> bool {
        ((self.result ^ self.result >> 32) as u8).count_ones().is_multiple_of(2)
    }

    pub(crate) fn adjust(&self) -> bool {
        self.digit_carries & 0x10 != 0
    }

    pub(crate) fn set_adjust(&mut self, is_set: bool) {
        self.digit_carries = u8::from(is_set) << 4;
    }

    /// Leaves the sign and parity flags as they are.
    #[inline(always)]
    pub(crate) fn set_zero(&mut self, is_set: bool) {
        let parity_turn = (self.result ^ self.result >> 32) & 0xff;
        self.result = self.result & i64::MIN | parity_turn << 32 | i64::from(!is_set) << 8;
    }

    /// Sets the sign, zero and parity flags.
    #[inline(always)]
    pub(crate) fn set_result(&mut self, result: u32, bits: u32) {
        self.result = signed(result, bits).into();
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, a: u32, b: u32, carry: bool, bits: u32) -> u32 {
        let whole = u64::from(a) + u64::from(b) + u64::from(carry);
        let sum = truncate(whole as u32, bits);
        self.carry = whole >> bits != 0;
        self.overflow = sign((a ^ sum) & (b ^ sum), bits);
        self.digit_carries = (a ^ b ^ sum) as u8;
        self.set_result(sum, bits);
        sum
    }

    #[inline(always)]
    pub(crate) fn subtract(&mut self, a: u32, b: u32, borrow: bool, bits: u32) -> u32 {
        let whole = i64::from(a) - i64::from(b) - i64::from(borrow);
        let difference = truncate(whole as u32, bits);
        self.carry = whole < 0;
        self.overflow = sign((a ^ b) & (a ^ difference), bits);
        self.digit_carries = (a ^ b ^ difference) as u8;
        self.set_result(difference, bits);
        difference
    }

    /// The flags after `and`, `or` and `xor`.
    #[inline(always)]
    pub(crate) fn logic(&mut self, result: u32, bits: u32) -> u32 {
        (self.carry, self.overflow, self.digit_carries) = (false, false, 0);
        self.set_result(result, bits);
        result
    }

    #[inline(always)]
    pub(crate) fn meet(&self, condition: ConditionCode) -> bool {
        match condition {
            ConditionCode::o => self.overflow,
            ConditionCode::no => !self.overflow,
            ConditionCode::b => self.carry,
            ConditionCode::ae => !self.carry,
            ConditionCode::e => self.zero(),
            ConditionCode::ne => !self.zero(),
            ConditionCode::be => self.carry | self.zero(),
            ConditionCode::a => !(self.carry | self.zero()),
            ConditionCode::s => self.sign(),
            ConditionCode::ns => !self.sign(),
            ConditionCode::p => self.parity(),
            ConditionCode::np => !self.parity(),
            ConditionCode::l => self.sign() != self.overflow,
            ConditionCode::ge => self.sign() == self.overflow,
            ConditionCode::le => self.zero() | (self.sign() != self.overflow),
            ConditionCode::g => !self.zero() & (self.sign() == self.overflow),
            ConditionCode::None => true,
        }
    }
}

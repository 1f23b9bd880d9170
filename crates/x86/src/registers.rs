//! The general and segment registers.

/// A register of 16 or 32 bits. They are in the order of their numbers in an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Register {
    Ax, Cx, Dx, Bx, Sp, Bp, Si, Di,
    Es, Cs, Ss, Ds, Fs, Gs,
    /// Always 0. It stands for the base or index that an address does not have.
    Zero,
}

/// Index it for 16 bits. The upper halves are kept apart, because a host CPU stalls when a load is
/// wider than the store before it, and nearly all accesses are to the lower.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Registers {
    lower: [u16; 15],
    upper: [u16; 15],
}

/// A register as an operand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub register: Register,
    /// 8 for AH, CH, DH and BH, else 0.
    pub shift: u8,
}

impl From<Register> for Slot {
    fn from(register: Register) -> Self {
        Slot { register, shift: 0 }
    }
}

impl Registers {
    /// AL for AX, and so on.
    pub fn low(&self, register: Register) -> u8 {
        self[register] as u8
    }

    /// AH for AX, and so on.
    pub fn high(&self, register: Register) -> u8 {
        (self[register] >> 8) as u8
    }

    /// EAX for AX, and so on.
    pub fn extended(&self, register: Register) -> u32 {
        self.get(register, 32)
    }

    pub fn set_low(&mut self, register: Register, byte: u8) {
        self.set(register, 8, byte.into());
    }

    pub fn set_high(&mut self, register: Register, byte: u8) {
        self.set(Slot { register, shift: 8 }, 8, byte.into());
    }

    pub fn set_extended(&mut self, register: Register, value: u32) {
        self.set(register, 32, value);
    }

    #[inline(always)]
    pub(crate) fn get(&self, slot: impl Into<Slot>, bits: u32) -> u32 {
        let Slot { register, shift } = slot.into();
        let lower = u32::from(self[register]);
        match bits {
            8 => lower >> shift & 0xff,
            16 => lower,
            _ => u32::from(self.upper[register as usize]) << 16 | lower,
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, slot: impl Into<Slot>, bits: u32, value: u32) {
        let Slot { register, shift } = slot.into();
        self[register] = match bits {
            8 => (u32::from(self[register]) & !(0xff << shift) | (value & 0xff) << shift) as u16,
            _ => value as u16,
        };
        if bits == 32 {
            self.upper[register as usize] = (value >> 16) as u16;
        }
    }
}

impl std::ops::Index<Register> for Registers {
    type Output = u16;

    #[inline(always)]
    fn index(&self, register: Register) -> &u16 {
        &self.lower[register as usize]
    }
}

impl std::ops::IndexMut<Register> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut u16 {
        &mut self.lower[register as usize]
    }
}

/// The low `bits` of a value.
#[inline(always)]
pub(crate) fn truncate(value: u32, bits: u32) -> u32 {
    value & u32::MAX >> (32 - bits)
}

/// The low `bits` of a value, as a signed number.
#[inline(always)]
pub(crate) fn signed(value: u32, bits: u32) -> i32 {
    (value << (32 - bits)) as i32 >> (32 - bits)
}

/// The top one of `bits`.
#[inline(always)]
pub(crate) fn sign(value: u32, bits: u32) -> bool {
    value >> (bits - 1) & 1 != 0
}

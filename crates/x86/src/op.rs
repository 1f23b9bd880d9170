//! A decoded instruction.

use iced_x86::ConditionCode;

use crate::registers::{Register, Registers, Slot};

/// Where an operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Nowhere,
    Register,
    Memory,
    Immediate,
    /// Memory that the x87 reads as an integer, not as a float.
    Integer,
}

/// The kinds of an instruction's operands, as in `add to, from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub bits: u8,
    pub to: Place,
    pub from: Place,
}

/// `[segment:base + index * scale + displacement]`
#[derive(Clone, Copy, Debug)]
pub(crate) struct Address {
    pub segment: Register,
    pub base: Register,
    pub index: Register,
    pub scale: u8,
    pub displacement: u32,
    /// It has 32 bits, and so do the counters and pointers that the instruction implies.
    pub is_wide: bool,
}

impl Address {
    #[inline(always)]
    pub fn offset(&self, registers: &Registers) -> u32 {
        if self.is_wide {
            std::hint::cold_path();
            let index = registers.extended(self.index).wrapping_mul(self.scale.into());
            return registers
                .extended(self.base)
                .wrapping_add(index)
                .wrapping_add(self.displacement);
        }
        let sum = registers[self.base].wrapping_add(registers[self.index]);
        sum.wrapping_add(self.displacement as u16).into()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operands {
    /// The instruction's own offset in the code segment.
    pub ip: u16,
    pub next_ip: u16,
    pub form: Form,
    /// The registers of the two operands. On the x87, AX stands for ST0, CX for ST1, and so on.
    pub to: Slot,
    pub from: Slot,
    pub address: Address,
    /// Also a jump's target. Two immediates of one instruction are its lower and upper half.
    pub immediate: u32,
    /// For a repeated comparison, the condition on which it goes on.
    pub condition: ConditionCode,
}

impl Operands {
    pub fn length(&self) -> u32 {
        self.next_ip.wrapping_sub(self.ip).into()
    }
}

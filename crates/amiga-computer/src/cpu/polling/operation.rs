//! The few instructions that waiting loops are made of.
//!
//! None changes an address register, and none takes a time that depends on its data. So each goes
//! through the same bus cycles in every turn of a loop.

use m68k::{CpuCore, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    Data(usize),
    Immediate(u32),
    Memory,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Move,
    And,
    Cmp,
    Btst,
    Lsr,
    Asr,
    Branch { condition: u8 },
}

#[derive(Clone, Copy)]
pub(super) struct Operation {
    kind: Kind,
    size: Size,
    source: Operand,
    target: Operand,
}

impl Operation {
    /// `word` gives the words after the opcode, by their number.
    pub fn decode(opcode: u16, word: &dyn Fn(u32) -> Option<u16>) -> Option<Self> {
        const NOP: u16 = 0x4e71;
        let field = |shift: u16| usize::from(opcode >> shift & 7);
        let immediate = |size| {
            let first = u32::from(word(0)?);
            let value = if size == Size::Long { first << 16 | u32::from(word(1)?) } else { first };
            Some(Operand::Immediate(value))
        };
        let operand = |mode, register, size| match (mode, register) {
            (0, _) => Some(Operand::Data(register)),
            (2 | 5, _) | (7, 0..=2) => Some(Operand::Memory),
            (7, 4) => immediate(size),
            _ => None,
        };
        let low = |size| operand(field(3), field(0), size);
        let (high, zero) = (Operand::Data(field(9)), Operand::Immediate(0));
        let size = [Size::Byte, Size::Word, Size::Long].get(field(6) & 3).copied();
        let (kind, size, source, target) = match opcode {
            0x0200..=0x02ff if field(3) == 0 => (Kind::And, size?, immediate(size?)?, low(size?)?),
            0x0800..=0x083b => {
                let size = if field(3) == 0 { Size::Long } else { Size::Byte };
                (Kind::Btst, size, immediate(Size::Byte)?, low(size)?)
            }
            0x0c00..=0x0cff => (Kind::Cmp, size?, immediate(size?)?, low(size?)?),
            0x1000..=0x3fff => {
                let size = [Size::Byte, Size::Long, Size::Word][field(12) - 1];
                (Kind::Move, size, low(size)?, operand(field(6), field(9), size)?)
            }
            // TST.
            0x4a00..=0x4aff => (Kind::Cmp, size?, zero, low(size?)?),
            NOP => (Kind::Branch { condition: 0 }, Size::Word, zero, zero),
            0x6000..=0x60ff | 0x6200..=0x6fff => {
                (Kind::Branch { condition: (opcode >> 8 & 15) as u8 }, Size::Word, zero, zero)
            }
            _ if opcode & 0xf100 == 0xb000 => (Kind::Cmp, size?, low(size?)?, high),
            _ if opcode & 0xf100 == 0xc000 => (Kind::And, size?, low(size?)?, high),
            _ if opcode & 0xf130 == 0xe000 => {
                let kind = if opcode & 8 == 0 { Kind::Asr } else { Kind::Lsr };
                let count = Operand::Immediate((field(9) as u32 + 7) % 8 + 1);
                (kind, size?, count, Operand::Data(field(0)))
            }
            _ => return None,
        };
        Some(Operation { kind, size, source, target })
    }

    pub fn writes_memory(&self) -> bool {
        self.kind == Kind::Move && self.target == Operand::Memory
    }

    /// The bytes of its operand in memory, or 0.
    pub fn bytes_read(&self) -> u32 {
        u32::from([self.source, self.target].contains(&Operand::Memory)) * self.size.bytes()
    }

    /// Whether it is a branch that would be taken.
    #[inline(always)]
    pub fn branches(&self, core: &CpuCore) -> bool {
        matches!(self.kind, Kind::Branch { condition } if core.test_condition(condition))
    }

    /// Sets the flags and the data register. `read` is the operand from memory.
    #[inline(always)]
    pub fn compute(&self, core: &mut CpuCore, read: u32) {
        if let Kind::Branch { .. } = self.kind {
            return;
        }
        let size = self.size;
        let [source, target] = [self.source, self.target].map(|operand| match operand {
            Operand::Data(register) => core.dar[register % 8],
            Operand::Immediate(value) => value,
            Operand::Memory => read,
        });
        let result = match self.kind {
            Kind::Cmp => {
                core.exec_cmp(size, source, target);
                return;
            }
            Kind::Btst => {
                core.not_z_flag = target >> (source & u32::from(size.bits() - 1)) & 1;
                return;
            }
            Kind::Lsr => core.exec_lsr(size, source, target).0,
            Kind::Asr => core.exec_asr(size, source, target).0,
            _ => {
                let result = if self.kind == Kind::And { source & target } else { source };
                core.set_logic_flags(result, size);
                result
            }
        };
        if let Operand::Data(register) = self.target {
            core.dar[register % 8] = target & !size.mask() | result & size.mask();
        }
    }
}

//! Encodes effective addresses: six bits of mode and register, and the extension words.
//!
//! ```text
//! brief  r r r r L s s 0 d d d d d d d d    index, long, scale; displacement
//! full   r r r r L s s 1 B I b b 0 P o o    no base, no index; size of the displacement;
//!                                           postindexed; size of the outer displacement
//! ```

use super::form::Cpu;
use super::operand::{Base, Computed, Index, Number, Operand};
use super::output::Output;
use crate::value::Value;

pub const DISPLACED: u16 = 0o50;
pub const INDEXED: u16 = 0o60;
pub const ABSOLUTE_WORD: u16 = 0o70;
pub const ABSOLUTE_LONG: u16 = 0o71;
pub const PC_DISPLACED: u16 = 0o72;
pub const PC_INDEXED: u16 = 0o73;
pub const IMMEDIATE: u16 = 0o74;

pub const LONG_INDEX: u16 = 0x800;
pub const FULL: u16 = 0x100;
pub const NO_BASE: u16 = 0x80;
pub const NO_INDEX: u16 = 0x40;
pub const POSTINDEXED: u16 = 4;

/// The operand's mode and register, if it is an effective address. Its values may yet make an
/// indexed mode of a displaced one, which every instruction takes alike.
pub fn mode_of(operand: &Operand) -> Option<u16> {
    Some(match *operand {
        Operand::Register(register) => register,
        Operand::Indirect(register) => 0o20 | register & 7,
        Operand::Postincrement(register) => 0o30 | register & 7,
        Operand::Predecrement(register) => 0o40 | register & 7,
        Operand::Computed(Computed { base, .. }) => match base.map(|base| base.register) {
            Some(None) => PC_DISPLACED,
            register => DISPLACED | register.flatten().unwrap_or(0) & 7,
        },
        Operand::Absolute(Number { size: Some('w'), .. }) => ABSOLUTE_WORD,
        Operand::Absolute(_) => ABSOLUTE_LONG,
        Operand::Immediate(_) => IMMEDIATE,
        _ => return None,
    })
}

impl Output {
    /// Adds the operand's extension words, and returns its mode and register.
    pub fn effective_address(&mut self, operand: &Operand, size: char) -> u16 {
        let mode = mode_of(operand).unwrap_or_default();
        match *operand {
            Operand::Computed(address) => match self.computed(address) {
                true if mode == PC_DISPLACED => return PC_INDEXED,
                true => return INDEXED | mode & 7,
                false => {}
            },
            Operand::Absolute(Number { value, .. }) if mode == ABSOLUTE_WORD => {
                let word = self.within(value, -0x8000..=0x7fff, "the short address");
                self.word(word);
            }
            Operand::Absolute(Number { value, .. }) => self.long(value),
            Operand::Immediate(value) => self.immediate(value, size),
            _ => {}
        }
        mode
    }

    /// `#~$80` is a byte to AsmOne, so the bits that are dropped may be all ones.
    pub fn immediate(&mut self, value: Value, size: char) {
        let bits = match size {
            'l' => return self.long(value),
            'b' => 8,
            _ => 16,
        };
        let word = self.narrow(value, bits, -1 << bits, "the value");
        self.word(word);
    }

    pub fn displacement_word(&mut self, value: Value) {
        let word = self.within(value, -0x8000..=0x7fff, "the displacement");
        self.word(word);
    }

    /// Whether it took an indexed mode.
    fn computed(&mut self, address: Computed) -> bool {
        let size = address.displacement.and_then(|number| number.size);
        let displacement = self.displacement(&address);
        let has_base = address.base.is_some_and(|base| !base.suppressed);
        let is_plain = has_base && !address.through_memory;
        let fits = |limit| !self.may_widen || is_below(displacement, limit);
        match address.index {
            None if is_plain && size != Some('l') && (size.is_some() || fits(0x8000)) => {
                self.displacement_word(displacement);
                return false;
            }
            Some(index) if is_plain && !index.suppressed && size.is_none() && fits(0x80) => {
                self.needs(if index.shift > 0 { Cpu::M68020 } else { Cpu::M68000 });
                let byte =
                    self.within(displacement, -0x80..=0x7f, "beside an index, the displacement");
                self.word(index_bits(index) | byte & 0xff);
            }
            index => {
                if !is_plain || size.is_some() || index.is_some_and(|index| index.suppressed) {
                    self.needs(Cpu::M68020);
                }
                self.is_widened = true;
                self.full(address, displacement);
            }
        }
        true
    }

    /// From the program counter, the distance to the label. A plain number where no address is
    /// known is the distance itself.
    fn displacement(&mut self, address: &Computed) -> Value {
        match (address.displacement, address.base) {
            (None, _) => Value::from(0),
            (Some(Number { value, .. }), Some(Base { register: None, suppressed: false }))
                if value.is_address() || self.here().is_known() =>
            {
                self.distance(value)
            }
            (Some(Number { value, .. }), _) => value,
        }
    }

    fn full(&mut self, address: Computed, displacement: Value) {
        let inner = address.displacement.map(|number| Number { value: displacement, ..number });
        let mut word = FULL | address.index.map_or(0, index_bits) | size_code(inner) << 4;
        if address.base.is_none_or(|base| base.suppressed) {
            word |= NO_BASE;
        }
        if address.index.is_none_or(|index| index.suppressed) {
            word |= NO_INDEX;
        } else if address.postindexed {
            word |= POSTINDEXED;
        }
        self.word(word | if address.through_memory { size_code(address.outer) } else { 0 });
        for number in [inner, address.outer].into_iter().flatten() {
            match size_code(Some(number)) {
                2 => self.displacement_word(number.value),
                _ => self.long(number.value),
            }
        }
    }
}

fn index_bits(index: Index) -> u16 {
    index.register << 12 | if index.long { LONG_INDEX } else { 0 } | index.shift << 9
}

/// 1 for none, 2 for a word and 3 for a long.
fn size_code(number: Option<Number>) -> u16 {
    match number {
        None => 1,
        Some(Number { size: Some('w'), .. }) => 2,
        Some(Number { size: None, value }) if is_below(value, 0x8000) => 2,
        Some(_) => 3,
    }
}

fn is_below(value: Value, limit: i32) -> bool {
    value.is_known() && (-limit..limit).contains(&value.number)
}

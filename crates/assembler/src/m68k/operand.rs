//! An instruction's operand, as its author wrote it. Registers are numbered `d0` to `a7`, 0 to 15.

use crate::value::Value;

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Register(u16),
    /// `(An)`
    Indirect(u16),
    /// `(An)+`
    Postincrement(u16),
    /// `-(An)`
    Predecrement(u16),
    /// Any mode with a displacement or an index.
    Computed(Computed),
    Absolute(Number),
    Immediate(Value),
    /// A bit for each register.
    List(u16),
    /// `sr`, `vbr` and the like.
    Named(&'static str),
    /// `Dh:Dl`
    Pair(u16, u16),
    /// `(Rn):(Rn)`
    IndirectPair(u16, u16),
    /// `{offset:width}`
    BitField(FieldPart, FieldPart),
}

#[derive(Clone, Copy, Debug)]
pub enum FieldPart {
    Register(u16),
    Number(Value),
}

/// A value, and the `.w` or `.l` that followed it.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: Value,
    pub size: Option<char>,
}

/// `(displacement,base,index)`, or the 68020's `([displacement,base,index],outer)` and
/// `([displacement,base],index,outer)`. Each part may be missing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Computed {
    pub displacement: Option<Number>,
    pub base: Option<Base>,
    pub index: Option<Index>,
    pub through_memory: bool,
    /// The index is added after memory is read.
    pub postindexed: bool,
    pub outer: Option<Number>,
}

#[derive(Clone, Copy, Debug)]
pub struct Base {
    /// An address register, or else the program counter.
    pub register: Option<u16>,
    /// Written as `za0` or `zpc`: it is encoded, but counts as 0.
    pub suppressed: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Index {
    pub register: u16,
    pub long: bool,
    /// The scale, as a power of two.
    pub shift: u16,
    pub suppressed: bool,
}

pub fn register_named(name: &str) -> Option<u16> {
    match *name.as_bytes() {
        [b'd' | b'D', digit @ b'0'..=b'7'] => Some((digit - b'0').into()),
        [b'a' | b'A', digit @ b'0'..=b'7'] => Some((digit - b'0' + 8).into()),
        [b's' | b'S', b'p' | b'P'] => Some(15),
        _ => None,
    }
}

pub fn register_name(register: u16) -> String {
    format!("{}{}", if register < 8 { 'd' } else { 'a' }, register & 7)
}

//! What a row of the instruction table says.

/// The first processor that has something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cpu {
    #[default]
    M68000,
    M68010,
    M68020,
    M68040,
}

impl Cpu {
    pub fn number(self) -> u32 {
        [68000, 68010, 68020, 68040][self as usize]
    }
}

/// A set of addressing modes. Bits 0 to 6 are modes 0 to 6, and the rest those of mode 7.
pub type Modes = u16;

pub const DN: Modes = 1 << 0;
pub const AN: Modes = 1 << 1;
pub const POSTINCREMENT: Modes = 1 << 3;
pub const PREDECREMENT: Modes = 1 << 4;
pub const PC_RELATIVE: Modes = 0b11 << 9;
pub const IMMEDIATE: Modes = 1 << 11;

// The classes of Motorola's manual.
pub const ALL: Modes = 0xfff;
pub const DATA: Modes = ALL & !AN;
pub const CONTROL: Modes = DATA & !(DN | POSTINCREMENT | PREDECREMENT | IMMEDIATE);
pub const ALTERABLE: Modes = ALL & !(PC_RELATIVE | IMMEDIATE);
pub const DATA_ALTERABLE: Modes = DATA & ALTERABLE;
pub const MEMORY_ALTERABLE: Modes = DATA_ALTERABLE & !DN;
pub const CONTROL_ALTERABLE: Modes = CONTROL & ALTERABLE;

/// Whether the six bits of mode and register name one of `modes`. No byte comes from an `An`.
pub fn allows(modes: Modes, mode_and_register: u16, size: char) -> bool {
    let (mode, register) = (mode_and_register >> 3, mode_and_register & 7);
    let modes = if size == 'b' { modes & !AN } else { modes };
    modes & 1 << if mode == 7 { mode + register } else { mode } != 0
}

/// `move` has its destination's register before the mode. This turns either order into the other.
pub fn swap_mode_and_register(bits: u16) -> u16 {
    (bits & 7) << 3 | bits >> 3
}

/// What an operand may be, and where it goes. A `char` is the letter of its bits in the pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// An effective address, in the bits `e`.
    Ea(Modes),
    /// The second effective address of `move`, in the bits `m`.
    Destination(Modes),
    D(char),
    A(char),
    /// Either kind of register.
    R(char),
    /// `(An)+`
    Post(char),
    /// `-(An)`
    Pre(char),
    /// `d(An)`, with the displacement in a word of its own.
    Displaced(char),
    /// `#n` in words of its own.
    Immediate,
    /// `#n` within the pattern.
    Unsigned(char),
    Signed(char),
    /// `#1` to `#8`, and 8 is written as 0.
    Quick(char),
    /// Where to branch. A short distance is in the bits `d`, and others follow the pattern.
    Target,
    /// Registers for `movem`, in the bits `l`.
    List,
    /// The same with the bits in reverse order.
    ReversedList,
    /// `sr`, `ccr` or `usp`.
    Named(&'static str),
    /// One of a set of names, each with its number.
    OneOf(char, &'static [(&'static str, u16)]),
    /// `Dh:Dl`
    Pair(char, char),
    /// A data register that stands for both halves of a pair.
    Twice(char, char),
    /// `(Rn):(Rn)`
    IndirectPair(char, char),
    /// `{offset:width}`, in the bits `o` and `w`.
    BitField,
}

/// One way to write an instruction.
#[derive(Clone, Debug)]
pub struct Form {
    /// Its own name first, then those that an author may write for it.
    pub names: Vec<String>,
    /// Its sizes, by their value in the bits `s`; `-` is a gap. After a `*` comes the size of an
    /// instruction that has no choice, on which any suffix is ignored.
    pub sizes: &'static str,
    /// A character for each bit, from the first word's highest: `0`, `1`, or an operand's letter.
    pattern: Vec<u8>,
    pub slots: &'static [Slot],
    pub cpu: Cpu,
    /// Which bits are the same in every use, and their values.
    fixed: u64,
    pub opcode: u64,
}

impl Form {
    pub fn new(
        names: Vec<String>,
        sizes: &'static str,
        pattern: &str,
        slots: &'static [Slot],
        cpu: Cpu,
    ) -> Self {
        let pattern = pattern.replace(' ', "").into_bytes();
        let mut form = Form { names, sizes, pattern, slots, cpu, fixed: 0, opcode: 0 };
        (form.fixed, form.opcode) = (form.mask('0') | form.mask('1'), form.mask('1'));
        form
    }

    /// The words in the pattern.
    pub fn words(&self) -> usize {
        self.pattern.len() / 16
    }

    pub fn matches(&self, bits: u64) -> bool {
        bits & self.fixed == self.opcode
    }

    pub fn mask(&self, letter: char) -> u64 {
        self.pattern.iter().fold(0, |mask, &bit| mask << 1 | u64::from(bit == letter as u8))
    }

    /// `value` in the bits of `letter`.
    pub fn put(&self, letter: char, value: u16) -> u64 {
        let mask = self.mask(letter);
        u64::from(value).unbounded_shl(mask.trailing_zeros()) & mask
    }

    pub fn get(&self, letter: char, bits: u64) -> u16 {
        let mask = self.mask(letter);
        (bits & mask).unbounded_shr(mask.trailing_zeros()) as u16
    }

    /// The size that a suffix means here, and its value in the bits `s`. The default is a word.
    pub fn size(&self, suffix: Option<char>) -> Option<(char, u16)> {
        if let Some(only) = self.sizes.strip_prefix('*') {
            return Some((only.chars().next()?, 0));
        }
        let size = match suffix {
            Some('b') if self.sizes == "s" => 's',
            Some('-') => return None,
            Some(size) => size,
            None if self.sizes.contains('w') => 'w',
            None => self.sizes.chars().next()?,
        };
        Some((size, self.sizes.find(size)? as u16))
    }
}

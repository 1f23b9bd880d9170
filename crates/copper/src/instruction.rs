//! The copper's three instructions. Each is two words:
//!
//! ```text
//!        first word                      second word
//! MOVE   - - - - - - - r r r r r r r r 0   value
//! WAIT   v v v v v v v v h h h h h h h 1   B V V V V V V V H H H H H H H 0
//! SKIP   v v v v v v v v h h h h h h h 1   B V V V V V V V H H H H H H H 1
//! ```
//!
//! `v` and `h` are a beam position, `V` and `H` choose which of its bits are compared, and a
//! clear `B` also asks for an idle blitter.

use std::fmt;

use bus::custom;

const REGISTER_BITS: u16 = 0x01fe;
const IGNORE_BLITTER: u16 = 0x8000;

/// What a WAIT or SKIP tests: has the beam reached or passed a position?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Condition {
    /// The low 8 bits of the line.
    pub line: u8,
    /// The colour clock within the line. Bit 0 is not encoded.
    pub clock: u8,
    /// The bits of the line that are compared. Bit 7 always is.
    pub line_mask: u8,
    /// The bits of the clock that are compared. Bit 0 never is.
    pub clock_mask: u8,
    /// The blitter must be idle too.
    pub blitter: bool,
}

impl Condition {
    /// The blitter is idle, wherever the beam is.
    pub const BLITTER_IDLE: Condition =
        Condition { line: 0, clock: 0, line_mask: 0x80, clock_mask: 0, blitter: true };

    /// The beam has reached this position, with every bit compared.
    pub const fn at(line: u8, clock: u8) -> Self {
        Condition { line, clock: clock & 0xfe, line_mask: 0xff, clock_mask: 0xfe, blitter: false }
    }

    /// Whether some bits of the position are left out of the comparison.
    pub const fn is_masked(self) -> bool {
        self.line_mask | 0x80 != 0xff || self.clock_mask | 1 != 0xff
    }

    /// Whether a beam at this position passes the comparison, the blitter aside.
    pub const fn is_reached(self, line: u16, clock: u8) -> bool {
        let mask = u16::from_be_bytes([self.line_mask | 0x80, self.clock_mask & 0xfe]);
        let beam = u16::from_be_bytes([line as u8, clock]);
        beam & mask >= u16::from_be_bytes([self.line, self.clock]) & mask
    }

    const fn decode([position, mask]: [u16; 2]) -> Self {
        let ([line, clock], [line_mask, clock_mask]) = (position.to_be_bytes(), mask.to_be_bytes());
        Condition {
            line,
            clock: clock & 0xfe,
            line_mask: line_mask | 0x80,
            clock_mask: clock_mask & 0xfe,
            blitter: mask & IGNORE_BLITTER == 0,
        }
    }

    const fn encode(self) -> [u16; 2] {
        let mask = u16::from_be_bytes([self.line_mask & 0x7f, self.clock_mask & 0xfe]);
        let blitter = if self.blitter { 0 } else { IGNORE_BLITTER };
        [u16::from_be_bytes([self.line, self.clock | 1]), mask | blitter]
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let anywhere = self.is_reached(0, 0);
        if self.blitter && anywhere {
            return f.write_str("blitter");
        }
        write!(f, "line ${:02x}, clock ${:02x}", self.line, self.clock)?;
        if self.is_masked() {
            write!(f, ", mask ${:02x}{:02x}", self.line_mask | 0x80, self.clock_mask & 0xfe)?;
        }
        if self.blitter { f.write_str(", blitter") } else { Ok(()) }
    }
}

/// One copper instruction. It displays as `MOVE COLOR00, $0f00` or `WAIT line $2c, clock $06`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Instruction {
    /// Writes a custom register.
    Move {
        /// Its offset from `$dff000`.
        register: u16,
        /// The word to write.
        value: u16,
    },
    /// Sleeps until the condition holds.
    Wait(Condition),
    /// Passes over the next MOVE if the condition holds.
    Skip(Condition),
}

impl Instruction {
    /// `$ffff,$fffe`: a WAIT for a position that never comes, which ends a list.
    pub const END: Instruction = Instruction::Wait(Condition::at(0xff, 0xfe));

    /// `$ffdf,$fffe`: a WAIT for the end of line 255, after which line numbers start again at 0.
    pub const WRAP: Instruction = Instruction::Wait(Condition::at(0xff, 0xde));

    /// Any two words are an instruction. The top 7 bits of a MOVE's first word mean nothing.
    pub const fn decode(words: [u16; 2]) -> Self {
        match (words[0] & 1, words[1] & 1) {
            (0, _) => Instruction::Move { register: words[0] & REGISTER_BITS, value: words[1] },
            (_, 0) => Instruction::Wait(Condition::decode(words)),
            _ => Instruction::Skip(Condition::decode(words)),
        }
    }

    /// The instruction at a byte address in `memory`, if all of it lies there.
    pub fn read(memory: &[u8], address: u32) -> Option<Self> {
        Some(Self::decode(split(*memory.get(address as usize..)?.first_chunk()?)))
    }

    /// The two words.
    pub const fn encode(self) -> [u16; 2] {
        match self {
            Instruction::Move { register, value } => [register & REGISTER_BITS, value],
            Instruction::Wait(condition) => condition.encode(),
            Instruction::Skip(condition) => {
                let [position, mask] = condition.encode();
                [position, mask | 1]
            }
        }
    }

    /// Whether this is a WAIT that no beam position ends, such as [`END`](Self::END).
    pub fn is_end(self) -> bool {
        /// The last that the copper compares: a WAIT for a later one ends on the next line.
        const LAST_CLOCK: u8 = 0xe0;
        let Instruction::Wait(until) = self else { return false };
        // With a mask, an earlier clock can compare higher than the last one.
        !(0..=LAST_CLOCK).rev().step_by(2).any(|clock| until.is_reached(0xff, clock))
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Instruction::END => f.write_str("END"),
            Instruction::Move { register, value } => match custom::name(register) {
                Some(name) => write!(f, "MOVE {name}, ${value:04x}"),
                None => write!(f, "MOVE ${register:03x}, ${value:04x}"),
            },
            Instruction::Wait(condition) => write!(f, "WAIT {condition}"),
            Instruction::Skip(condition) => write!(f, "SKIP if {condition}"),
        }
    }
}

/// An instruction's bytes as its two words.
pub(crate) fn split([a, b, c, d]: [u8; 4]) -> [u16; 2] {
    [u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])]
}

/// Whether somebody would write these words as an instruction.
pub(crate) fn is_likely(words: [u16; 2]) -> bool {
    match Instruction::decode(words) {
        Instruction::Move { register, .. } => register == words[0] && register >= custom::BLTCON0,
        Instruction::Wait(until) | Instruction::Skip(until) => {
            matches!(until.line_mask, 0x80 | 0xff) || until.clock_mask == 0xfe
        }
    }
}

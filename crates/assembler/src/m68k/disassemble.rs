//! Turns the words of one instruction back into source.

use super::form::{Form, Slot, allows, swap_mode_and_register};
use super::modes::*;
use super::operand::register_name;
use super::table::FORMS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Disassembled {
    /// As in `move.w #$7fff,$9a(a6)`.
    pub text: String,
    pub bytes: u32,
}

/// The instruction that starts `words` and lies at `address`. The longest has 11 words. `name` may
/// give a label for an address. A word that starts no instruction becomes a `dc.w`.
///
/// ```
/// let name = |address| (address == 0x1000).then(|| "again".to_owned());
/// let branch = rasterbox_assembler::disassemble(&[0x51c8, 0xfffa], 0x1004, &name);
/// assert_eq!((branch.text.as_str(), branch.bytes), ("dbf d0,again", 4));
/// ```
pub fn disassemble(
    words: &[u16],
    address: u32,
    name: &dyn Fn(u32) -> Option<String>,
) -> Disassembled {
    let decoded = FORMS.iter().find_map(|form| {
        let pattern = words.get(..form.words())?;
        let bits = pattern.iter().fold(0, |bits, &word| bits << 16 | u64::from(word));
        let decoder = Decoder { form, bits, words, used: pattern.len(), address, name };
        form.matches(bits).then(|| decoder.instruction())?
    });
    decoded.unwrap_or_else(|| Disassembled {
        text: format!("dc.w ${:04x}", words.first().unwrap_or(&0)),
        bytes: 2,
    })
}

/// Reads the words as one form. `None` from any method means that they are not of that form.
struct Decoder<'a> {
    form: &'a Form,
    bits: u64,
    words: &'a [u16],
    used: usize,
    address: u32,
    name: &'a dyn Fn(u32) -> Option<String>,
}

impl Decoder<'_> {
    fn instruction(mut self) -> Option<Disassembled> {
        let mut text = self.form.names[0].clone();
        let size = match self.form.sizes.strip_prefix('*') {
            Some(only) => only.chars().next()?,
            None => {
                let size = self.form.sizes.chars().nth(self.field('s').into());
                text.extend(['.', size.filter(|&size| size != '-')?]);
                size?
            }
        };
        for (index, &slot) in self.form.slots.iter().enumerate() {
            text += match slot {
                Slot::BitField => "",
                _ if index == 0 => " ",
                _ => ",",
            };
            text += &self.operand(slot, size)?;
        }
        Some(Disassembled { text, bytes: 2 * self.used as u32 })
    }

    fn operand(&mut self, slot: Slot, size: char) -> Option<String> {
        Some(match slot {
            Slot::Ea(modes) | Slot::Destination(modes) => {
                let mode = match slot {
                    Slot::Ea(_) => self.field('e'),
                    _ => swap_mode_and_register(self.field('m')),
                };
                allows(modes, mode, size).then(|| self.effective_address(mode, size))??
            }
            Slot::D(at) | Slot::R(at) => register_name(self.field(at)),
            Slot::A(at) => format!("a{}", self.field(at)),
            Slot::Post(at) => format!("(a{})+", self.field(at)),
            Slot::Pre(at) => format!("-(a{})", self.field(at)),
            Slot::Displaced(at) => self.effective_address(DISPLACED | self.field(at), size)?,
            Slot::Immediate => self.effective_address(IMMEDIATE, size)?,
            Slot::Unsigned(at) => format!("#{}", self.field(at)),
            Slot::Signed(at) => format!("#{}", self.field(at) as i8),
            Slot::Quick(at) => format!("#{}", (self.field(at) + 7) % 8 + 1),
            Slot::Target => {
                let from = self.here();
                let distance = match size {
                    's' => Some(self.field('d') as i8).filter(|it| !matches!(it, 0 | -1))?.into(),
                    size => self.signed(size)?,
                };
                self.place(from.wrapping_add_signed(distance))
            }
            Slot::List => register_list(self.field('l')),
            Slot::ReversedList => register_list(self.field('l').reverse_bits()),
            Slot::Named(name) => name.to_owned(),
            Slot::OneOf(at, names) => names.iter().find(|it| it.1 == self.field(at))?.0.to_owned(),
            Slot::Pair(a, b) => format!("d{}:d{}", self.field(a), self.field(b)),
            Slot::Twice(a, b) => {
                (self.field(a) == self.field(b)).then(|| register_name(self.field(a)))?
            }
            Slot::IndirectPair(a, b) => {
                format!("({}):({})", register_name(self.field(a)), register_name(self.field(b)))
            }
            Slot::BitField => {
                let part = |bits: u16, zero: u16| match bits {
                    0 => zero.to_string(),
                    1..0x20 => bits.to_string(),
                    _ => register_name(bits & 7),
                };
                format!("{{{}:{}}}", part(self.field('o'), 0), part(self.field('w'), 32))
            }
        })
    }

    fn effective_address(&mut self, mode: u16, size: char) -> Option<String> {
        let (number, from) = (mode & 7, self.here());
        Some(match mode {
            0o00..0o20 => register_name(mode),
            0o20..0o30 => format!("(a{number})"),
            0o30..0o40 => format!("(a{number})+"),
            0o40..DISPLACED => format!("-(a{number})"),
            DISPLACED..INDEXED => format!("{}(a{number})", signed_hex(self.signed('w')?)),
            INDEXED..ABSOLUTE_WORD => self.indexed(&format!("a{number}"), None)?,
            ABSOLUTE_WORD => format!("{}.w", signed_hex(self.signed('w')?)),
            ABSOLUTE_LONG => self.signed('l').map(|address| self.place(address as u32))?,
            PC_DISPLACED => {
                let target = from.wrapping_add_signed(self.signed('w')?);
                format!("{}(pc)", self.place(target))
            }
            PC_INDEXED => self.indexed("pc", Some(from))?,
            _ => match (size, self.signed(size)? & if size == 'b' { 0xff } else { -1 }) {
                (_, number @ 0..10) => format!("#{number}"),
                ('b', number) => format!("#${number:x}"),
                ('w', number) => format!("#${:x}", number as u16),
                (_, number) => format!("#{}", self.place(number as u32)),
            },
        })
    }

    /// `from` is the program counter, if that is the base.
    fn indexed(&mut self, base: &str, from: Option<u32>) -> Option<String> {
        let word = self.word()?;
        let size = if word & LONG_INDEX == 0 { 'w' } else { 'l' };
        let scale = ["", "*2", "*4", "*8"][usize::from(word >> 9 & 3)];
        let index = format!("{}.{size}{scale}", register_name(word >> 12));
        // The full form with only a base and an index says no more than the brief one.
        if word & FULL == 0 || word & 0xff == 0x10 {
            let byte = if word & FULL == 0 { word as i8 } else { 0 };
            let displacement = self.displacement(byte.into(), from);
            return Some(format!("{displacement}({base},{index})"));
        }
        let (has_base, has_index) = (word & NO_BASE == 0, word & NO_INDEX == 0);
        let (postindexed, through_memory) = (word & POSTINDEXED != 0, word & 3 != 0);
        if word & 0x30 == 0 || word & 8 != 0 || postindexed && !(has_index && through_memory) {
            return None;
        }
        let mut inner = Vec::from_iter(self.sized(word >> 4 & 3, from.filter(|_| has_base))?);
        inner.push(format!("{}{base}", if has_base { "" } else { "z" }));
        let mut outer = Vec::from_iter(self.sized(word & 3, None)?);
        match (has_index, postindexed) {
            (true, true) => outer.insert(0, index),
            (true, false) => inner.push(index),
            (false, _) if word >> 9 == 0 && (through_memory || word & 0x30 == 0x30) => {}
            (false, _) => inner.push(format!("z{index}")),
        }
        outer.insert(
            0,
            if through_memory { format!("[{}]", inner.join(",")) } else { inner.join(",") },
        );
        Some(format!("({})", outer.join(",")))
    }

    /// A displacement of the 68020's, which is there if `code` is 2 or 3.
    fn sized(&mut self, code: u16, from: Option<u32>) -> Option<Option<String>> {
        let size = match code {
            2 => 'w',
            3 => 'l',
            _ => return Some(None),
        };
        let number = self.signed(size)?;
        Some(Some(format!("{}.{size}", self.displacement(number, from))))
    }

    fn displacement(&self, number: i32, from: Option<u32>) -> String {
        from.map_or_else(|| signed_hex(number), |from| self.place(from.wrapping_add_signed(number)))
    }

    fn place(&self, address: u32) -> String {
        (self.name)(address).unwrap_or_else(|| format!("${address:x}"))
    }

    fn field(&self, letter: char) -> u16 {
        self.form.get(letter, self.bits)
    }

    /// The address of the next word.
    fn here(&self) -> u32 {
        self.address.wrapping_add(2 * self.used as u32)
    }

    fn word(&mut self) -> Option<u16> {
        self.used += 1;
        self.words.get(self.used - 1).copied()
    }

    fn signed(&mut self, size: char) -> Option<i32> {
        let first = i32::from(self.word()? as i16);
        Some(if size == 'l' { first << 16 | i32::from(self.word()?) } else { first })
    }
}

fn signed_hex(number: i32) -> String {
    match number {
        -9..10 => number.to_string(),
        ..-9 => format!("-${:x}", number.unsigned_abs()),
        _ => format!("${number:x}"),
    }
}

fn register_list(list: u16) -> String {
    let registers: Vec<u16> = (0..16).filter(|register| list >> register & 1 == 1).collect();
    let runs = registers.chunk_by(|&a, &b| a + 1 == b && b != 8).map(|run| match *run {
        [first, .., last] => format!("{}-{}", register_name(first), register_name(last)),
        _ => register_name(run[0]),
    });
    if list == 0 { "#0".to_owned() } else { runs.collect::<Vec<_>>().join("/") }
}

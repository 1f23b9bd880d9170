//! The ROM: the routines of `rom.s`, and after them nothing but A-line opcodes.
//!
//! The CPU hands each of those to the stand-in, which tells by its address what is wanted.

use std::sync::{Arc, LazyLock};

use assembler::Linked;

const START: u32 = 0xf8_0000;
const BYTES: usize = 0x8_0000;
/// A word for each exception vector.
const EXCEPTIONS: u32 = 0xf8_8000;
/// For each library, a word for each function.
const FUNCTIONS: u32 = 0xf9_0000;
const MOST_FUNCTIONS: u32 = 256;

static CODE: LazyLock<Linked> = LazyLock::new(|| {
    let source = format!("EXCEPTIONS equ {EXCEPTIONS}\n{}", include_str!("rom.s"));
    assembler::assemble_text("rom.s", &source).expect("the ROM assembles").link(START)
});

static IMAGE: LazyLock<Arc<[u8]>> = LazyLock::new(|| {
    // Small programs read the ROM for random numbers, so the opcodes' other bits are noise.
    let noise = std::iter::successors(Some(1_u32), |seed| {
        Some(seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223))
    });
    let opcodes = noise.flat_map(|noise| (0xa000 | (noise >> 20) as u16).to_be_bytes());
    CODE.bytes.iter().copied().chain(opcodes).take(BYTES).collect()
});

/// What an A-line opcode in ROM stands for.
pub(super) enum Entry {
    /// One that has a label in `rom.s`.
    Service(&'static str),
    Exception(u8),
    /// A library's number, and the function's offset from its base.
    Function(usize, i32),
    Nothing,
}

/// Whether code at this address is the system's, and not the program's.
pub fn is_rom(address: u32) -> bool {
    address & super::access::ADDRESS_MASK >= START
}

pub(super) fn image() -> Arc<[u8]> {
    Arc::clone(&IMAGE)
}

pub(super) fn entry(address: u32) -> Entry {
    if let Some(word) = address.checked_sub(FUNCTIONS).map(|bytes| bytes / 2) {
        Entry::Function((word / MOST_FUNCTIONS) as usize, -6 * (word % MOST_FUNCTIONS) as i32)
    } else if let Some(bytes) = address.checked_sub(EXCEPTIONS) {
        u8::try_from(bytes / 2).map_or(Entry::Nothing, Entry::Exception)
    } else {
        let label = labels().find(|label| label.1 == address);
        label.map_or(Entry::Nothing, |label| Entry::Service(label.0))
    }
}

pub(super) fn exception(vector: u32) -> u32 {
    EXCEPTIONS + 2 * vector
}

/// Where the jump table of a library leads for a function that `rom.s` does not have.
pub(super) fn function(library: usize, offset: i32) -> u32 {
    FUNCTIONS + 2 * (library as u32 * MOST_FUNCTIONS + offset.unsigned_abs() / 6)
}

pub(super) fn find(label: &str) -> Option<u32> {
    CODE.label(label)
}

pub(super) fn address(label: &str) -> u32 {
    find(label).expect("rom.s has this label")
}

/// All but the local ones.
pub(super) fn labels() -> impl Iterator<Item = (&'static str, u32)> {
    let labels = CODE.labels.iter().map(|(name, address)| (name.as_str(), *address));
    labels.filter(|(name, _)| !name.contains('.'))
}

pub(super) fn code() -> std::ops::Range<u32> {
    START..START + CODE.bytes.len() as u32
}

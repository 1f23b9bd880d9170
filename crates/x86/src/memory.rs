//! Conventional memory, and which of its bytes have been decoded as code.

use std::ops::Range;

pub const CONVENTIONAL_BYTES: u32 = 0xa_0000;

/// Memory grows by this much as a program reaches further, which keeps most snapshots small.
const GROWTH: usize = 0x4000;

/// The address that a segment and an offset stand for.
#[inline(always)]
pub fn linear(segment: u16, offset: u16) -> u32 {
    u32::from(segment) * 16 + u32::from(offset)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Data,
    /// Part of an instruction in the cache.
    Code,
    /// It was code, and was changed. It is likely to change again.
    Patched,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// What lies past the end is zero.
    pub bytes: Vec<u8>,
    /// What lies past the end is data.
    uses: Vec<Use>,
    /// The cache holds an instruction that is no longer in memory.
    pub is_code_stale: bool,
    /// The addresses written, while someone wants to know.
    pub journal: Option<Vec<Range<u32>>>,
}

/// A copy starts with an empty cache, and so with no code.
impl Clone for Memory {
    fn clone(&self) -> Self {
        Memory { bytes: self.bytes.clone(), ..Memory::default() }
    }
}

impl Memory {
    pub fn peek(&self, address: u32) -> u8 {
        self.bytes.get(address as usize).copied().unwrap_or(0)
    }

    /// The quick way to read, which fails past the memory in use.
    #[inline(always)]
    pub fn read(&self, address: u32, size: u32) -> Option<u32> {
        let bytes = self.bytes.get(span(address, size))?;
        let mut value = [0; 4];
        value[..bytes.len()].copy_from_slice(bytes);
        Some(u32::from_le_bytes(value))
    }

    /// The quick way to write, which fails wherever a write needs more than storing.
    #[inline(always)]
    pub fn plain_mut(&mut self, address: u32, size: u32) -> Option<&mut [u8]> {
        let span = span(address, size);
        let has_code = span.start < self.uses.len()
            && self.uses.get(span.clone()).is_none_or(|uses| uses.contains(&Use::Code));
        if has_code || self.journal.is_some() { None } else { self.bytes.get_mut(span) }
    }

    /// Writes any byte of conventional memory.
    pub fn store(&mut self, address: u32, byte: u8) {
        self.reach(address);
        let index = address as usize;
        if self.bytes[index] != byte && self.uses.get(index) == Some(&Use::Code) {
            (self.uses[index], self.is_code_stale) = (Use::Patched, true);
        }
        self.bytes[index] = byte;
        if let Some(journal) = &mut self.journal {
            match journal.last_mut() {
                Some(last) if last.end == address => last.end += 1,
                _ => journal.push(address..address + 1),
            }
        }
    }

    /// Brings an address of conventional memory into use.
    pub fn reach(&mut self, address: u32) {
        if address as usize >= self.bytes.len() {
            self.bytes.resize((address as usize + 1).next_multiple_of(GROWTH), 0);
        }
    }

    /// Marks an instruction's bytes, unless one of them cannot be trusted to stay.
    pub fn claim_as_code(&mut self, address: u32, size: u32) -> bool {
        let span = span(address, size);
        if span.end > CONVENTIONAL_BYTES as usize {
            return false;
        }
        self.uses.resize(self.uses.len().max(span.end), Use::Data);
        let is_steady = !self.uses[span.clone()].contains(&Use::Patched);
        if is_steady {
            self.uses[span].fill(Use::Code);
        }
        is_steady
    }

    /// Undoes [`claim_as_code`](Self::claim_as_code).
    pub fn release_code(&mut self, address: u32, size: u32) {
        for byte in &mut self.uses[span(address, size)] {
            if *byte == Use::Code {
                *byte = Use::Data;
            }
        }
    }
}

#[inline(always)]
fn span(address: u32, size: u32) -> Range<usize> {
    address as usize..(address as usize).saturating_add(size as usize)
}

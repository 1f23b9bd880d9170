//! Chip RAM as DMA sees it: big-endian words, at addresses that wrap round.

use std::ops::Range;

#[derive(Clone)]
pub(crate) struct ChipRam {
    /// A power of two in length.
    words: Box<[[u8; 2]]>,
}

impl ChipRam {
    pub fn new(bytes: u32) -> Self {
        ChipRam { words: vec![[0; 2]; bytes as usize / 2].into() }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.words.as_flattened()
    }

    /// As many of the `count` bytes from `address` as exist.
    #[inline]
    pub fn bytes_mut(&mut self, address: u32, count: usize) -> &mut [u8] {
        let rest = self.words.as_flattened_mut().get_mut(address as usize..).unwrap_or_default();
        let count = count.min(rest.len());
        &mut rest[..count]
    }

    /// The address of the word that a pointer selects.
    pub fn wrap(&self, pointer: u32) -> u32 {
        2 * self.index(pointer) as u32
    }

    pub fn word(&self, pointer: u32) -> u16 {
        u16::from_be_bytes(self.words[self.index(pointer)])
    }

    pub fn set_word(&mut self, pointer: u32, value: u16) {
        self.words[self.index(pointer)] = value.to_be_bytes();
    }

    /// The four words from an address, which must not wrap round.
    #[inline(always)]
    pub fn group(&self, address: u32) -> u64 {
        let bytes = &self.bytes()[address as usize..address as usize + 8];
        u64::from_be_bytes(bytes.as_chunks().0[0])
    }

    #[inline(always)]
    pub fn set_group(&mut self, address: u32, group: u64) {
        let bytes = &mut self.words.as_flattened_mut()[address as usize..address as usize + 8];
        bytes.copy_from_slice(&group.to_be_bytes());
    }

    /// A bitplane's or sprite's fetch of 2, 4 or 8 bytes, in the top of the result.
    #[inline]
    pub fn fetch(&self, pointer: u32, bytes: u32) -> u64 {
        if let Some(&all) = self.bytes()[self.wrap(pointer) as usize..].first_chunk() {
            return u64::from_be_bytes(all) & u64::MAX << (64 - 8 * bytes);
        }
        (0..bytes / 2).fold(0, |data, word| {
            data | u64::from(self.word(pointer.wrapping_add(2 * word))) << (48 - 16 * word)
        })
    }

    /// Whether any of the `count` bytes from `pointer` is among `addresses`, which do not wrap.
    pub fn overlaps(&self, pointer: u32, count: u32, addresses: &Range<u32>) -> bool {
        let last = pointer.wrapping_add(count - 2);
        self.wrap(last.wrapping_sub(addresses.start)) < addresses.end - addresses.start + count - 2
    }

    fn index(&self, pointer: u32) -> usize {
        (pointer as usize / 2) & (self.words.len() - 1)
    }
}

/// Writes one half of a pointer. The high word's register has the lower offset.
pub(crate) fn set_half(pointer: &mut u32, offset: u16, value: u16) {
    *pointer = match offset & 2 {
        0 => *pointer & 0xffff | u32::from(value) << 16,
        _ => *pointer & !0xffff | u32::from(value & !1),
    };
}

/// A modulo register's value in bytes. Bit 0 does not exist.
pub(crate) fn modulo(value: u16) -> i16 {
    (value & !1) as i16
}

/// Four times the same word.
pub(crate) fn repeated(word: u16) -> u64 {
    u64::from(word) * 0x0001_0001_0001_0001
}

//! Sets of a line's DMA slots.

use std::ops::{BitOr, Range, Sub};

/// A bit for each slot of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slots([u64; 4]);

impl Slots {
    pub const NONE: Slots = Slots([0; 4]);
    pub const ALL: Slots = Slots([u64::MAX; 4]);

    /// The slots below `end`.
    pub fn before(end: u16) -> Slots {
        static BEFORE: [Slots; 257] = {
            let mut sets = [Slots::NONE; 257];
            let mut slot = 0;
            while slot < 256 {
                sets[slot + 1] = sets[slot].with(slot as u16);
                slot += 1;
            }
            sets
        };
        BEFORE[usize::from(end).min(256)]
    }

    /// The slots below 64 whose bits are set.
    pub fn early(bits: u64) -> Slots {
        Slots([bits, 0, 0, 0])
    }

    /// Every second slot from 0 to `last`.
    pub const fn even_up_to(last: u16) -> Slots {
        if last == 0 { Slots::NONE.with(0) } else { Slots::even_up_to(last - 2).with(last) }
    }

    pub const fn with(mut self, slot: u16) -> Slots {
        self.0[slot as usize / 64 % 4] |= 1 << (slot % 64);
        self
    }

    pub fn contains(&self, slot: u16) -> bool {
        self.0[usize::from(slot) / 64 % 4] >> (slot % 64) & 1 != 0
    }

    pub fn within(self, range: Range<u16>) -> Slots {
        self - Slots::before(range.start) - (Slots::ALL - Slots::before(range.end))
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    /// The first slot at or after `from`.
    #[inline]
    pub fn next(&self, from: u16) -> Option<u16> {
        let mut from = from;
        loop {
            let bits = self.0.get(usize::from(from) / 64)? >> (from % 64);
            if bits != 0 {
                return Some(from + bits.trailing_zeros() as u16);
            }
            from = (from | 63) + 1;
        }
    }

    /// Whether there is a slot at or after `from`.
    #[inline]
    pub fn has_from(&self, from: u16) -> bool {
        (*self - Slots::before(from)).0.iter().fold(0, |any, bits| any | bits) != 0
    }

    /// For a set with no slot from 64 on: whether it has one at or after `from`.
    #[inline]
    pub fn has_early_from(&self, from: u16) -> bool {
        self.0[0].unbounded_shr(from.into()) != 0
    }

    /// The 64 slots from `first`, the earliest in bit 0.
    #[inline]
    pub fn bits_from(&self, first: u16) -> u64 {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        let index = usize::from(first) / 64;
        ((word(index + 1) << 64 | word(index)) >> (first % 64)) as u64
    }

    /// The first of the last `count` slots.
    pub fn nth_from_end(&self, mut count: u32) -> Option<u16> {
        for (index, mut bits) in self.0.into_iter().enumerate().rev() {
            while bits != 0 && count > 0 {
                let top = bits.ilog2();
                bits ^= 1 << top;
                count -= 1;
                if count == 0 {
                    return Some((64 * index as u32 + top) as u16);
                }
            }
        }
        None
    }

    /// The slots in `range`, in order.
    pub fn iter(self, mut range: Range<u16>) -> impl Iterator<Item = u16> {
        std::iter::from_fn(move || {
            let slot = self.next(range.start).filter(|&slot| slot < range.end)?;
            range.start = slot + 1;
            Some(slot)
        })
    }
}

impl BitOr for Slots {
    type Output = Slots;

    fn bitor(self, other: Slots) -> Slots {
        Slots(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Sub for Slots {
    type Output = Slots;

    fn sub(self, other: Slots) -> Slots {
        Slots(std::array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}

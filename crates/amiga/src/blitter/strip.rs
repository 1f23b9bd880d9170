//! A stretch of one row of an area blit, done four words at a time in a `u64`.
//!
//! The words lie in it as in memory. So an ascending blit takes them from the top and shifts them
//! right, and a descending one takes them from the bottom and shifts them left.

use super::{A, B, Blitter, C, D};
use crate::memory::{ChipRam, repeated};

/// Words in a `u64`.
const GROUP: u32 = 4;

/// The order of the words in a group.
struct Order<const DESCENDING: bool>;

impl<const DESCENDING: bool> Order<DESCENDING> {
    /// Bytes from one word to the next.
    const STEP: i32 = if DESCENDING { -2 } else { 2 };
    /// Bytes from the start of a group in memory to its first word.
    const FIRST: u32 = if DESCENDING { 2 * (GROUP - 1) } else { 0 };

    /// The lowest bit of a word.
    fn place(index: u32) -> u32 {
        16 * if DESCENDING { index } else { GROUP - 1 - index }
    }

    fn word(group: u64, index: u32) -> u16 {
        (group >> Self::place(index)) as u16
    }

    /// Ones everywhere but in one word, which is `mask`.
    fn mask(mask: u16, index: u32) -> u64 {
        !(u64::from(!mask) << Self::place(index))
    }

    /// Ones in the first words.
    fn first(count: u32) -> u64 {
        !if DESCENDING {
            u64::MAX.unbounded_shl(16 * count)
        } else {
            u64::MAX.unbounded_shr(16 * count)
        }
    }

    /// Shifts a group, with the bits left from the word before it.
    fn shift(previous: u16, group: u64, by: u16) -> u64 {
        let previous = u64::from(previous);
        match DESCENDING {
            true => group << by | previous << by >> 16,
            false => group >> by | previous << 48 << (16 - by),
        }
    }
}

impl Blitter {
    /// Does the next `count` words, which are in one row, if that can be done in groups.
    #[inline(always)]
    pub(super) fn run_strip(&mut self, count: u32, ram: &mut ChipRam) -> bool {
        match self.direction() {
            1 => !self.fills() && self.run_groups::<false>(count, ram),
            _ => self.run_groups::<true>(count, ram),
        }
    }

    #[inline(always)]
    fn run_groups<const DOWN: bool>(&mut self, count: u32, ram: &mut ChipRam) -> bool {
        let starts = self.registers.pointers.map(|pointer| ram.wrap(pointer));
        if !self.groups_are_safe(starts, count, ram) {
            return false;
        }
        if let Some((pointer, word)) = self.output.take() {
            ram.set_word(pointer, word);
        }
        let ends_row = u32::from(self.column) + count >= self.registers.width.into();
        // With no source and no minterm, only the last group leaves anything in the registers.
        let clears = self.registers.con0 & 0x0eff == 0 && !self.fills();
        let mut mask = u64::MAX;
        if self.column == 0 {
            mask = Order::<DOWN>::mask(self.registers.first_mask, 0);
        }
        let (mut left, mut offset) = (count, Order::<DOWN>::FIRST.wrapping_neg());
        while left > GROUP {
            let at = starts.map(|start| start.wrapping_add(offset));
            let result = if clears { 0 } else { self.combine_group::<DOWN>(at, GROUP, mask, ram) };
            if self.uses(D) {
                ram.set_group(at[D], result);
            }
            (left, mask) = (left - GROUP, u64::MAX);
            offset = offset.wrapping_add_signed(GROUP as i32 * Order::<DOWN>::STEP);
        }
        if ends_row {
            mask &= Order::<DOWN>::mask(self.registers.last_mask, left - 1);
        }
        let at = starts.map(|start| start.wrapping_add(offset));
        let result = self.combine_group::<DOWN>(at, left, mask, ram);

        // The last word waits for the next D cycle, as a single word does.
        let to_last = (count as i32 - 1) * Order::<DOWN>::STEP;
        if self.uses(D) {
            let written = Order::<DOWN>::first(left - 1);
            ram.set_group(at[D], ram.group(at[D]) & !written | result & written);
            let last = self.registers.pointers[D].wrapping_add_signed(to_last);
            self.output = Some((last, Order::<DOWN>::word(result, left - 1)));
        }
        self.column += count as u16 - 1;
        for channel in [A, B, C, D] {
            if self.uses(channel) {
                let pointer = &mut self.registers.pointers[channel];
                *pointer = pointer.wrapping_add_signed(to_last);
                self.advance(channel);
            }
        }
        self.next_column();
        true
    }

    /// No channel wraps round the end of RAM, and no source would see a write out of turn.
    #[inline(always)]
    fn groups_are_safe(&self, starts: [u32; 4], count: u32, ram: &ChipRam) -> bool {
        let reach = 2 * (count + GROUP);
        let pending = self.pending_write().map(|pointer| ram.wrap(pointer));
        let is_safe = |channel: usize| {
            let start = starts[channel];
            let lead = starts[D].wrapping_sub(start) as i32 * self.direction();
            let reads_own_results = self.uses(D) && (2..2 * GROUP as i32).contains(&lead);
            let wraps = start < reach || start + reach > ram.bytes().len() as u32;
            !(wraps || reads_own_results || pending == Some(start))
        };
        [A, B, C, D].into_iter().all(|channel| !self.uses(channel) || is_safe(channel))
    }

    /// The results for the first `count` words of the groups `at` these addresses. `mask` is for A.
    #[inline(always)]
    fn combine_group<const DOWN: bool>(
        &mut self,
        at: [u32; 4],
        count: u32,
        mask: u64,
        ram: &ChipRam,
    ) -> u64 {
        let last = |group| Order::<DOWN>::word(group, count - 1);
        let [mut a, _, mut c] = self.registers.data.map(repeated);
        let mut b = repeated(self.shifted_b);
        if self.uses(A) {
            a = ram.group(at[A]);
            self.registers.data[A] = last(a);
        }
        if self.uses(B) {
            let group = ram.group(at[B]);
            b = Order::<DOWN>::shift(self.previous[B], group, self.registers.con1 >> 12);
            (self.registers.data[B], self.previous[B]) = (last(group), last(group));
            self.shifted_b = last(b);
        }
        if self.uses(C) {
            c = ram.group(at[C]);
            self.registers.data[C] = last(c);
        }
        let previous = std::mem::replace(&mut self.previous[A], last(a & mask));
        let a = Order::<DOWN>::shift(previous, a & mask, self.registers.con0 >> 12);
        let mut result = self.minterms.apply(a, b, c);
        if DOWN && self.fills() {
            result = self.fill(result, count);
        }
        self.ones |= result & Order::<DOWN>::first(count);
        result
    }
}

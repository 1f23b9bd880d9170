//! Area mode: rectangles of words, masked, shifted, combined and perhaps filled.
//!
//! A result is written in the D cycle of the word after it, when that word's sources have been
//! read already.

use super::{A, B, Blitter, C, D, Sequence};
use crate::memory::ChipRam;
use crate::observer::Channel;

// In BLTCON1.
const DESCENDING: u16 = 0x0002;
const FILL_CARRY_IN: u16 = 0x0004;
const INCLUSIVE_FILL: u16 = 0x0008;
const EXCLUSIVE_FILL: u16 = 0x0010;

impl Blitter {
    /// A always has a cycle. C and D share one if only one of them is on, unless a fill needs
    /// the time.
    pub(super) fn area_sequence(&self) -> Sequence {
        let mut sequence = Sequence::default();
        sequence.push(Some(Channel::A));
        if self.uses(B) {
            sequence.push(Some(Channel::B));
        }
        if self.uses(C) {
            sequence.push(Some(Channel::C));
        }
        if self.uses(D) {
            sequence.push(Some(Channel::D));
        }
        if !self.uses(C) && (!self.uses(D) || self.fills()) {
            sequence.push(None);
        }
        sequence
    }

    pub(super) fn has_fill_cycle(&self) -> bool {
        self.fills() && self.uses(D) && !self.uses(C) && !self.draws_line()
    }

    /// Whether the next cycle ends a blit that has nothing to write. Such a blit does not sit
    /// through the idle cycle of its last word.
    #[inline(always)]
    pub(super) fn is_last_read(&self) -> bool {
        let skipped = u8::from(!self.uses(C));
        self.rows_left == 1
            && self.at_row_end()
            && self.phase + 1 + skipped == self.sequence.length
            && !(self.uses(D) || self.draws_line())
    }

    pub(super) fn start_row(&mut self) {
        self.column = 0;
        self.fill_carry = self.registers.con1 & FILL_CARRY_IN != 0;
    }

    #[inline(always)]
    pub(super) fn load_b(&mut self, word: u16) {
        self.registers.data[B] = word;
        self.shifted_b = self.shift(B, word, self.registers.con1 >> 12);
    }

    /// A word written to BLTBDAT is shifted there and then, with zeros coming in.
    pub(super) fn write_b(&mut self, word: u16) {
        self.previous[B] = 0;
        self.load_b(word);
    }

    /// Moves a channel's pointer past the current word.
    #[inline(always)]
    pub(super) fn advance(&mut self, channel: usize) {
        let modulo = if self.at_row_end() { self.registers.modulos[channel] } else { 0 };
        let bytes = self.direction() * (2 + i32::from(modulo));
        let pointer = &mut self.registers.pointers[channel];
        *pointer = pointer.wrapping_add_signed(bytes);
    }

    /// Makes the current word's result from the sources, and goes to the next word.
    #[inline(always)]
    pub(super) fn combine(&mut self) {
        let mut a = self.registers.data[A];
        if self.column == 0 {
            a &= self.registers.first_mask;
        }
        if self.at_row_end() {
            a &= self.registers.last_mask;
        }
        let a = self.shift(A, a, self.registers.con0 >> 12);
        let [b, c] = [self.shifted_b, self.registers.data[C]].map(u64::from);
        let mut result = self.minterms.apply(a.into(), b, c);
        if self.fills() {
            result = self.fill(result, 1);
        }
        let result = result as u16;
        self.ones |= u64::from(result);
        if self.uses(D) {
            self.output = Some((self.registers.pointers[D], result));
            self.advance(D);
        }
        self.next_column();
    }

    #[inline(always)]
    pub(super) fn next_column(&mut self) {
        if self.at_row_end() {
            self.rows_left -= 1;
            self.start_row();
        } else {
            self.column += 1;
        }
    }

    /// Shifts a word in the direction of the blit, with the bits left from the word before.
    #[inline(always)]
    fn shift(&mut self, source: usize, word: u16, by: u16) -> u16 {
        let previous = std::mem::replace(&mut self.previous[source], word);
        match self.direction() {
            1 => ((u32::from(previous) << 16 | u32::from(word)) >> by) as u16,
            _ => ((u32::from(word) << 16 | u32::from(previous)) << by >> 16) as u16,
        }
    }

    /// Each 1, from the right, turns the filling on or off. The lowest `words` of `edges` count.
    #[inline(always)]
    pub(super) fn fill(&mut self, edges: u64, words: u32) -> u64 {
        // Bit n becomes the parity of bits 0 to n.
        let parity =
            [1, 2, 4, 8, 16, 32].iter().fold(edges, |bits, distance| bits ^ bits << distance);
        let inside = if self.fill_carry { !parity } else { parity };
        self.fill_carry = inside >> (16 * words - 1) & 1 != 0;
        if self.registers.con1 & EXCLUSIVE_FILL != 0 { inside } else { inside | edges }
    }

    pub(super) fn run_words(&mut self, mut count: u32, ram: &mut ChipRam) {
        while count > 0 {
            let in_row = count.min(self.registers.width.saturating_sub(self.column).max(1).into());
            if !self.run_strip(in_row, ram) {
                self.run_words_singly(in_row, ram);
            }
            count -= in_row;
        }
    }

    #[inline(never)]
    fn run_words_singly(&mut self, count: u32, ram: &mut ChipRam) {
        for _ in 0..count {
            for source in [A, B, C] {
                if self.uses(source) {
                    self.load(source, ram.word(self.registers.pointers[source]));
                }
            }
            if let Some((pointer, word)) = self.output.take() {
                ram.set_word(pointer, word);
            }
            self.combine();
        }
    }

    pub(super) fn area_writes(&self, count: u32) -> (u32, u32) {
        if !self.uses(D) {
            return (0, 0);
        }
        let rows = (u32::from(self.column) + count) / u32::from(self.registers.width);
        let words = 2 * count as i32 * self.direction();
        let modulos = rows as i32 * i32::from(self.registers.modulos[D]) * self.direction();
        let (low, high) = (words.min(0) + modulos.min(0), words.max(0) + modulos.max(0));
        (self.registers.pointers[D].wrapping_add_signed(low), (high - low) as u32 + 2)
    }

    fn at_row_end(&self) -> bool {
        self.column + 1 >= self.registers.width
    }

    pub(super) fn direction(&self) -> i32 {
        if self.registers.con1 & DESCENDING == 0 { 1 } else { -1 }
    }

    pub(super) fn fills(&self) -> bool {
        self.registers.con1 & (INCLUSIVE_FILL | EXCLUSIVE_FILL) != 0
    }
}

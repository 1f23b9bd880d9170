//! A stretch of one row of an area blit, done stage by stage instead of word by word. Each stage
//! is then a plain loop, which the compiler turns into vector instructions.

use super::logic::{Minterms, shift_left, shift_right};
use super::{A, B, Blitter, C, D};
use crate::memory::ChipRam;

/// Fewer words are done sooner one by one.
const SHORTEST: usize = 6;
/// A line has no slots for more.
const LONGEST: usize = 120;
/// The stages work on whole groups of this many words, past the end of the strip if need be.
const GROUP: usize = 8;

/// The word before the strip, and then the strip's own in the order of the blit.
type Words = [u16; 1 + LONGEST];

/// Room to work in, shared by the strips of a batch.
pub(super) struct Buffers {
    sources: [Words; 3],
    results: [u16; LONGEST],
}

impl Buffers {
    pub fn new() -> Self {
        Buffers { sources: [[0; _]; 3], results: [0; _] }
    }
}

impl Blitter {
    /// Does the next `count` words, which are in one row, if that can be done in stages.
    #[inline]
    pub(super) fn run_strip(
        &mut self,
        count: usize,
        ram: &mut ChipRam,
        buffers: &mut Buffers,
    ) -> bool {
        if !(SHORTEST..=LONGEST).contains(&count) || !self.stages_are_safe(count, ram) {
            return false;
        }
        if let Some((pointer, word)) = self.output.take() {
            ram.set_word(pointer, word);
        }
        for (source, words) in buffers.sources.iter_mut().enumerate() {
            self.read_strip(source, &mut words[1..=count], ram);
        }
        self.combine_strip(count, buffers);
        let results = &mut buffers.results[..count];
        if self.fills() {
            results.iter_mut().for_each(|word| *word = self.fill(*word));
        }
        self.ones |= results.iter().fold(0, |ones, word| ones | word);
        if self.uses(D) {
            self.write_strip(&results[..count - 1], ram);
        }

        // From the last word, go on as a single word does.
        self.column += count as u16 - 1;
        let bytes = 2 * (count as i32 - 1) * self.direction();
        for channel in [A, B, C, D] {
            if self.uses(channel) {
                let last = self.registers.pointers[channel].wrapping_add_signed(bytes);
                self.registers.pointers[channel] = last;
                self.output = (channel == D).then_some((last, results[count - 1]));
                self.advance(channel);
            }
        }
        self.next_column();
        true
    }

    /// The pointer to the lowest of a channel's next `count` words.
    fn lowest(&self, channel: usize, count: usize) -> u32 {
        self.registers.pointers[channel]
            .wrapping_add_signed(self.direction().min(0) * 2 * (count as i32 - 1))
    }

    /// No channel wraps round the end of RAM, and no source would see a write out of turn.
    fn stages_are_safe(&self, count: usize, ram: &ChipRam) -> bool {
        let pointers = self.registers.pointers;
        (A..=D).filter(|&channel| self.uses(channel)).all(|channel| {
            let lead = pointers[D].wrapping_sub(pointers[channel]) as i32;
            let lead = ram.wrap(lead.wrapping_mul(self.direction()) as u32) as usize;
            let reads_own_results = self.uses(D) && (4..2 * count).contains(&lead);
            let reads_pending =
                self.pending_write().is_some_and(|at| ram.wrap(at ^ pointers[channel]) == 0);
            let end = ram.wrap(self.lowest(channel, count)) as usize + 2 * count;
            end <= ram.bytes().len() && !reads_own_results && !reads_pending
        })
    }

    #[inline(always)]
    fn read_strip(&mut self, source: usize, words: &mut [u16], ram: &mut ChipRam) {
        if !self.uses(source) {
            return words.fill(if source == B {
                self.shifted_b
            } else {
                self.registers.data[source]
            });
        }
        let memory = ram.words_mut(self.lowest(source, words.len()), words.len());
        let copy = |(word, bytes): (&mut u16, &[u8; 2])| *word = u16::from_be_bytes(*bytes);
        match self.direction() {
            1 => words.iter_mut().zip(memory.iter()).for_each(copy),
            _ => words.iter_mut().zip(memory.iter().rev()).for_each(copy),
        }
        self.registers.data[source] = words[words.len() - 1];
    }

    #[inline(always)]
    fn write_strip(&self, words: &[u16], ram: &mut ChipRam) {
        let memory = ram.words_mut(self.lowest(D, words.len()), words.len());
        let copy = |(word, bytes): (&u16, &mut [u8; 2])| *bytes = word.to_be_bytes();
        match self.direction() {
            1 => words.iter().zip(memory.iter_mut()).for_each(copy),
            _ => words.iter().zip(memory.iter_mut().rev()).for_each(copy),
        }
    }

    #[inline(always)]
    fn combine_strip(&mut self, count: usize, buffers: &mut Buffers) {
        let [a, b, _] = &mut buffers.sources;
        [a[0], b[0]] = self.previous;
        if self.column == 0 {
            a[1] &= self.registers.first_mask;
        }
        if usize::from(self.column) + count == self.registers.width.into() {
            a[count] &= self.registers.last_mask;
        }
        // A constant B has been shifted already.
        let shifts =
            [self.registers.con0 >> 12, if self.uses(B) { self.registers.con1 >> 12 } else { 0 }];
        self.previous[A] = a[count];
        if self.uses(B) {
            self.previous[B] = b[count - 1];
            self.load_b(b[count]);
        }
        let minterms = Minterms::new(self.registers.con0);
        match self.direction() {
            1 => buffers.combine(count, shifts, minterms, shift_right),
            _ => buffers.combine(count, shifts, minterms, shift_left),
        }
    }
}

impl Buffers {
    #[inline(always)]
    fn combine(
        &mut self,
        count: usize,
        shifts: [u16; 2],
        minterms: Minterms,
        shift: impl Fn(u16, u16, u16) -> u16,
    ) {
        let [a, b, c] = &self.sources;
        for i in 0..count.next_multiple_of(GROUP).min(LONGEST) {
            let (a, b) = (shift(a[i], a[i + 1], shifts[A]), shift(b[i], b[i + 1], shifts[B]));
            self.results[i] = minterms.apply(a, b, c[i + 1]);
        }
    }
}

//! What the blitter does to the words of its sources: shifts, then a logic function.

#[inline(always)]
pub(super) fn shift_right(previous: u16, word: u16, by: u16) -> u16 {
    word >> (by & 15) | previous << 1 << (!by & 15)
}

#[inline(always)]
pub(super) fn shift_left(previous: u16, word: u16, by: u16) -> u16 {
    word << (by & 15) | previous >> 1 >> (!by & 15)
}

/// The logic function in the low byte of BLTCON0, with each minterm spread over a word.
#[derive(Clone, Copy)]
pub(super) struct Minterms([u16; 8]);

impl Minterms {
    pub fn new(con0: u16) -> Self {
        Minterms(std::array::from_fn(|term| (con0 >> term & 1).wrapping_neg()))
    }

    #[inline(always)]
    pub fn apply(&self, a: u16, b: u16, c: u16) -> u16 {
        let choose = |by: u16, if_0: u16, if_1: u16| if_0 ^ (by & (if_0 ^ if_1));
        let by_c = |term: usize| choose(c, self.0[term], self.0[term + 1]);
        choose(a, choose(b, by_c(0), by_c(2)), choose(b, by_c(4), by_c(6)))
    }
}

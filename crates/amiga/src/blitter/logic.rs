//! The blitter's logic function.

/// The low byte of BLTCON0, with each minterm spread over all bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Minterms([u64; 8]);

impl Minterms {
    pub fn new(con0: u16) -> Self {
        Minterms(std::array::from_fn(|term| u64::from(con0 >> term & 1).wrapping_neg()))
    }

    /// The result for one word of each source, or for up to four.
    #[inline(always)]
    pub fn apply(&self, a: u64, b: u64, c: u64) -> u64 {
        let choose = |by: u64, if_0: u64, if_1: u64| if_0 ^ (by & (if_0 ^ if_1));
        let by_c = |term: usize| choose(c, self.0[term], self.0[term + 1]);
        choose(a, choose(b, by_c(0), by_c(2)), choose(b, by_c(4), by_c(6)))
    }
}

//! What a channel of the sound hardware is told, once a tick.

/// A stretch of sample memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) address: u32,
    pub(crate) words: u16,
}

impl Span {
    pub(crate) fn new(address: u32, bytes: usize) -> Span {
        Span { address, words: (bytes / 2) as u16 }
    }

    pub(crate) fn bytes(self) -> u32 {
        2 * u32::from(self.words)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Voice {
    /// Drop whatever is playing, and play this.
    pub(crate) start: Option<Span>,
    /// What follows, for ever, when that has ended. A channel cannot end by itself, so a sample
    /// that plays once is followed by a word of silence.
    pub(crate) repeat: Span,
    pub(crate) period: u16,
    pub(crate) volume: u8,
}

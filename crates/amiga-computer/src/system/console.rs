//! What a program prints.

/// More than anyone reads. What comes faster than it is collected is dropped.
const MOST_BYTES: usize = 1 << 16;

const ESCAPE: u8 = 0x1b;
/// Starts a control sequence, as does an escape and `[`.
const CSI: u8 = 0x9b;

#[derive(Clone, Copy, Default)]
enum State {
    #[default]
    Text,
    AfterEscape,
    InSequence,
}

/// It keeps the text, and drops what would colour it or move the cursor.
#[derive(Clone, Default)]
pub(crate) struct Console {
    pub printed: String,
    /// The program has said something of the A1200, likely that it needs one.
    pub(super) mentions_aga: bool,
    state: State,
}

impl Console {
    pub(super) fn print(&mut self, bytes: &[u8]) {
        let start = self.printed.len();
        for &byte in bytes {
            self.state = match (self.state, byte) {
                (_, ESCAPE) => State::AfterEscape,
                (_, CSI) | (State::AfterEscape, b'[') => State::InSequence,
                (State::InSequence, b' '..=b'?') => State::InSequence,
                (State::Text, b'\t' | b'\n' | b' '..=b'~' | 0xa0..) => {
                    self.printed
                        .extend((self.printed.len() < MOST_BYTES).then_some(char::from(byte)));
                    State::Text
                }
                _ => State::Text,
            };
        }
        let mut words = self.printed[start..].split(|it: char| !it.is_alphanumeric());
        self.mentions_aga |= words.any(|word| {
            ["AGA", "A1200", "68020", "020"].iter().any(|it| it.eq_ignore_ascii_case(word))
        });
    }
}

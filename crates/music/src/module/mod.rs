//! A module: samples, patterns of notes, and the order in which the patterns play.

mod effect;
mod file;
mod powerpacker;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::Note;
pub use effect::Effect;

pub const CHANNELS: usize = 4;
/// In a pattern.
pub const ROWS: usize = 64;
pub const FULL_VOLUME: u8 = 64;

pub type Pattern = [[Cell; CHANNELS]; ROWS];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Module {
    pub title: String,
    /// Up to 31. Patterns count them from 1.
    pub samples: Vec<Sample>,
    pub patterns: Vec<Pattern>,
    /// The pattern for each position of the song. Never empty.
    pub order: Vec<u8>,
    /// The position that follows the last.
    pub restart: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub name: String,
    /// Signed bytes, an even number of them.
    pub bytes: Vec<u8>,
    pub finetune: u8,
    pub volume: u8,
    /// The bytes that go round for ever. Without them the sample plays once.
    pub repeat: Option<Range<usize>>,
}

/// What one channel does in one row. A field of 0 asks for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub period: u16,
    pub sample: u8,
    /// Three hex digits, as a tracker shows them.
    pub command: u16,
}

impl Module {
    pub fn pattern_at(&self, position: usize) -> &Pattern {
        &self.patterns[usize::from(self.order[position])]
    }

    /// The sample that a cell's number stands for.
    pub fn sample(&self, number: u8) -> Option<&Sample> {
        self.samples.get(usize::from(number).checked_sub(1)?)
    }

    /// Whether it has notes above B-3, for which the Amiga's DMA cannot fetch bytes fast enough.
    pub fn is_too_high_for_paula(&self) -> bool {
        let mut cells = self.patterns.as_flattened().as_flattened().iter();
        cells.any(|cell| cell.note() > Some(Note::B_3))
    }

    /// Whether it keeps to ProTracker's three octaves.
    pub(crate) fn has_three_octaves(&self) -> bool {
        let periods = Note::B_3.period(0)..=Note::C_1.period(0);
        let mut cells = self.patterns.as_flattened().as_flattened().iter();
        cells.all(|cell| cell.period == 0 || periods.contains(&cell.period))
    }
}

impl Sample {
    /// How many bytes play before the repeat takes over. A repeat from byte 0 waits for the whole
    /// sample, even if it is shorter.
    pub(crate) fn first_pass(&self) -> usize {
        match &self.repeat {
            Some(repeat) if repeat.start > 0 => repeat.end,
            _ => self.bytes.len(),
        }
    }

    /// The level once `count` bytes have played.
    pub fn level_after(&self, count: usize) -> i8 {
        match (count.checked_sub(self.first_pass()), &self.repeat) {
            (None, _) => self.bytes[count] as i8,
            (Some(over), Some(repeat)) => self.bytes[repeat.start + over % repeat.len()] as i8,
            (Some(_), None) => 0,
        }
    }
}

impl Cell {
    pub fn note(self) -> Option<Note> {
        (self.period != 0).then(|| Note::nearest(self.period))
    }

    pub fn effect(self) -> Effect {
        Effect::decode(self.command)
    }
}

/// As a tracker shows it: `C-2 01 A04`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = self.note().map_or("---".to_owned(), |note| note.to_string());
        write!(f, "{note} {:02X} {:03X}", self.sample, self.command)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Cell, String> {
        let wrong = |_| format!("`{text}` is not a cell such as `C-2 01 A04`");
        let mut words = text.split_whitespace();
        let note = words.next().filter(|&word| word != "---").map(Note::from_str).transpose()?;
        Ok(Cell {
            period: note.map_or(0, |note| note.period(0)),
            sample: u8::from_str_radix(words.next().unwrap_or("0"), 16).map_err(wrong)?,
            command: u16::from_str_radix(words.next().unwrap_or("0"), 16).map_err(wrong)?,
        })
    }
}

//! Turns chords, rhythms and melodies into patterns. A pattern is four bars of 16 rows.

use rasterbox_music::{Cell, Module, Note, Pattern};

use crate::instruments::{self, Instrument};

const BAR: usize = 16;
const SILENCE: Cell = Cell { period: 0, sample: 0, command: 0xc00 };

pub struct Song {
    pub title: &'static str,
    pub tempo: u8,
    pub sections: &'static [Section],
}

/// One pattern. A rhythm has a letter for each row of a bar, and `.` where nothing new happens.
#[derive(Clone, Copy)]
pub struct Section {
    /// One a bar, such as `Am` or `F#`.
    pub chords: &'static str,
    /// The rhythm of the first three bars, and of the last: `k`ick, `s`nare, `h`at, `c`ymbal.
    pub drums: [&'static str; 2],
    /// The chord's `r`oot, `f`ifth or `o`ctave, or `-` for a rest.
    pub bass: &'static str,
    /// The chord as an `a`rpeggio or a `p`ad.
    pub backing: &'static str,
    pub lead: Instrument,
    /// Notes with their lengths in rows, such as `A2:4`. `-` is a rest, and `|` ends a bar.
    pub melody: &'static str,
}

impl Song {
    pub fn module(&self) -> Module {
        let mut patterns: Vec<Pattern> = self.sections.iter().map(Section::pattern).collect();
        patterns[0][0][0].command = 0xf00 | u16::from(self.tempo);
        Module {
            title: self.title.into(),
            samples: instruments::samples(),
            order: (0..patterns.len() as u8).collect(),
            patterns,
            restart: 0,
        }
    }
}

impl Section {
    /// The drums and the melody are on the left, the bass and the chords on the right.
    fn pattern(&self) -> Pattern {
        let chords: Vec<Chord> = self.chords.split(' ').map(Chord::new).collect();
        let melody = melody(self.melody, self.lead);
        std::array::from_fn(|row| {
            let (chord, step) = (chords[row / BAR], row % BAR);
            let drums = self.drums[usize::from(row >= 3 * BAR)];
            let bass = chord.bass(self.bass.as_bytes()[step]);
            [drum(drums.as_bytes()[step]), bass, chord.backing(&self.backing[..=step]), melody[row]]
        })
    }
}

#[derive(Clone, Copy)]
struct Chord {
    /// Semitones above C.
    root: u8,
    third: u8,
}

impl Chord {
    fn new(name: &str) -> Chord {
        let root = number(&format!("{}0", name.trim_end_matches('m')));
        Chord { root, third: if name.ends_with('m') { 3 } else { 4 } }
    }

    fn bass(self, letter: u8) -> Cell {
        let root = from("G1", self.root);
        match letter {
            b'r' => strike(Instrument::Bass, root),
            b'f' => strike(Instrument::Bass, root + 7),
            b'o' => strike(Instrument::Bass, root + 12),
            b'-' => SILENCE,
            _ => Cell::default(),
        }
    }

    /// The cell for the last step of a rhythm so far.
    fn backing(self, rhythm: &str) -> Cell {
        let cell = if rhythm.trim_end_matches('.').ends_with('p') {
            let pad = if self.third == 3 { Instrument::MinorPad } else { Instrument::MajorPad };
            strike(pad, from("E2", self.root))
        } else {
            // All chords are folded into one octave, so that they move little.
            let mut notes = [0, self.third, 7].map(|step| from("C2", self.root + step));
            notes.sort_unstable();
            let command = u16::from((notes[1] - notes[0]) << 4 | (notes[2] - notes[0]));
            Cell { command, ..strike(Instrument::Pluck, notes[0]) }
        };
        if rhythm.ends_with('.') { Cell { period: 0, sample: 0, ..cell } } else { cell }
    }
}

fn drum(letter: u8) -> Cell {
    let instrument = match letter {
        b'k' => Instrument::Kick,
        b's' => Instrument::Snare,
        b'h' => Instrument::Hat,
        b'c' => Instrument::Cymbal,
        _ => return Cell::default(),
    };
    strike(instrument, number("C3"))
}

/// A long note gets a vibrato, and a rest lets the note before it die away.
fn melody(text: &str, lead: Instrument) -> Vec<Cell> {
    let command = |command| Cell { command, ..Cell::default() };
    let mut cells = Vec::new();
    for bar in text.split('|') {
        for (name, rows) in bar.split_whitespace().filter_map(|word| word.split_once(':')) {
            cells.extend((0..rows.parse().expect("a length")).map(|row| match (name, row) {
                ("-", 0..8) => command(0xa02),
                ("-", _) | (_, 1) => command(0),
                (_, 0) => strike(lead, number(name)),
                _ => command(0x481),
            }));
        }
        assert_eq!(cells.len() % BAR, 0, "the bar `{bar}` is not whole");
    }
    cells
}

fn strike(instrument: Instrument, note: u8) -> Cell {
    let period = Note::new(note).expect("a note").period(0);
    Cell { period, sample: instrument as u8, command: 0 }
}

fn number(name: &str) -> u8 {
    name.parse::<Note>().expect("a note's name").number()
}

/// The first note from `lowest` up that is so many semitones above some C.
fn from(lowest: &str, semitones: u8) -> u8 {
    number(lowest) + (semitones + 60 - number(lowest)) % 12
}

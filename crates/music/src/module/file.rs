//! A module as a file. Numbers are big-endian, and lengths count words.
//!
//! ```text
//!    20  title
//!    30  31 times: name (22), length (2), finetune, volume, repeat's start (2) and length (2)
//!     2  positions in the song, and the position to restart at
//!   128  the pattern for each position
//!     4  "M.K."
//!  1024  each pattern: 64 rows of 4 cells, with the hex digits  sppp sccc
//!     .  each sample's bytes                                    (sample, period, command)
//! ```
//!
//! Soundtracker's older files have 15 samples and no "M.K.".

use encoding_rs::WINDOWS_1252;

use super::{CHANNELS, Cell, FULL_VOLUME, Module, Pattern, ROWS, Sample, powerpacker};
use crate::Note;

const TITLE_BYTES: usize = 20;
const NAME_BYTES: usize = 22;
const SAMPLE_HEADER_BYTES: usize = 30;
const POSITIONS: usize = 128;
const PATTERN_BYTES: usize = 4 * CHANNELS * ROWS;
const TAG_AT: usize = 1080;
const FOUR_CHANNEL_TAGS: [&[u8]; 6] = [b"M.K.", b"M!K!", b"M&K!", b"N.T.", b"FLT4", b"4CHN"];

/// Files that are often taken for modules: where their mark is, the mark, and what they are.
const OTHER_FORMATS: [(usize, &[u8], &str); 8] = [
    (0, b"XPKF", "packed with XPK: unpack it first"),
    (0, b"PK\x03\x04", "a ZIP archive: unpack it first"),
    (0, b"P61A", "packed for The Player 6.1, and only the module that it was made from plays"),
    (0, b"SNT!", "packed with ProRunner, and only the module that it was made from plays"),
    (0, b"Extended Module", "a FastTracker 2 module, and only ProTracker's play"),
    (0, b"IMPM", "an Impulse Tracker module, and only ProTracker's play"),
    (0, b"MMD", "an OctaMED module, and only ProTracker's play"),
    (44, b"SCRM", "a Scream Tracker 3 module, and only ProTracker's play"),
];

impl Module {
    /// Reads a file. As in a tracker, samples that are cut short play as far as they go.
    pub fn parse(file: &[u8]) -> Result<Module, String> {
        if !file.starts_with(powerpacker::MARK) || file.get(TAG_AT..TAG_AT + 4) == Some(b"M.K.") {
            return Module::parse_unpacked(file);
        }
        let unpacked = powerpacker::unpack(file);
        Module::parse_unpacked(&unpacked.ok_or("it is packed with PowerPacker, and damaged")?)
    }

    fn parse_unpacked(file: &[u8]) -> Result<Module, String> {
        let tag = file.get(TAG_AT..TAG_AT + 4).unwrap_or_default();
        if FOUR_CHANNEL_TAGS.contains(&tag) {
            return read(file, 31, tag.len());
        }
        let has = |at: usize, mark| file.get(at..).is_some_and(|rest| rest.starts_with(mark));
        if let Some((.., what)) = OTHER_FORMATS.iter().find(|(at, mark, _)| has(*at, mark)) {
            return Err(format!("this is {what}"));
        }
        if tag.ends_with(b"CHN") || tag.ends_with(b"CH") || tag == b"FLT8" || tag == b"OKTA" {
            let tag = tag.escape_ascii();
            return Err(format!("this module is of the kind {tag}, and only four channels play"));
        }
        read(file, 15, 0).ok().filter(is_plausible).ok_or_else(|| match file.len() {
            size if size < TAG_AT + 4 => format!("{size} bytes are too few for a module"),
            _ => format!("this is not a ProTracker module: it has no `M.K.` at byte {TAG_AT}"),
        })
    }

    /// The file that ProTracker would save.
    pub fn to_bytes(&self) -> Vec<u8> {
        let padded = |bytes: &[u8], length: usize| -> Vec<u8> {
            bytes.iter().copied().chain(std::iter::repeat(0)).take(length).collect()
        };
        let words = |bytes: usize| ((bytes / 2) as u16).to_be_bytes();
        let mut file = padded(self.title.as_bytes(), TITLE_BYTES);
        let empty = Sample::default();
        for sample in (1..=31).map(|number| self.sample(number).unwrap_or(&empty)) {
            let repeat = sample.repeat.clone().unwrap_or(0..2);
            file.extend(padded(sample.name.as_bytes(), NAME_BYTES));
            file.extend(words(sample.bytes.len()));
            file.extend([sample.finetune, sample.volume]);
            file.extend([words(repeat.start), words(repeat.len())].as_flattened());
        }
        file.extend([self.order.len() as u8, if self.restart == 0 { 127 } else { self.restart }]);
        file.extend(padded(&self.order, POSITIONS));
        file.extend(FOUR_CHANNEL_TAGS[usize::from(self.patterns.len() > 64)]);
        for cell in self.patterns.as_flattened().as_flattened() {
            let sample = u16::from(cell.sample);
            file.extend((sample >> 4 << 12 | cell.period).to_be_bytes());
            file.extend((sample << 12 | cell.command).to_be_bytes());
        }
        file.extend(self.samples.iter().flat_map(|sample| &sample.bytes));
        file
    }
}

fn read(file: &[u8], sample_count: usize, tag_bytes: usize) -> Result<Module, String> {
    let song_at = TITLE_BYTES + sample_count * SAMPLE_HEADER_BYTES;
    let (header, body) =
        file.split_at_checked(song_at + 2 + POSITIONS + tag_bytes).ok_or("it is cut short")?;
    let (sample_headers, _) = header[TITLE_BYTES..song_at].as_chunks::<SAMPLE_HEADER_BYTES>();
    let (length, restart) = (usize::from(header[song_at]), header[song_at + 1]);
    let table = &header[song_at + 2..][..POSITIONS];
    if length == 0 {
        return Err("the song has no positions".into());
    }
    let order = &table[..length.min(POSITIONS)];

    // The file holds the patterns up to the highest in the whole table, played or not. But some
    // programs leave rubbish after the song's end, which only the file's size gives away.
    let count = |numbers: &[u8]| numbers.iter().max().map_or(0, |&last| usize::from(last) + 1);
    let sample_bytes: usize = sample_headers.iter().map(|header| bytes_at(header, 22)).sum();
    let (played, listed) = (count(order), count(table));
    let is_rubbish = listed > POSITIONS || body.len() == played * PATTERN_BYTES + sample_bytes;
    let stored = if is_rubbish { played } else { listed };
    let (patterns, _) = body.as_chunks::<PATTERN_BYTES>();
    if patterns.len() < played {
        let whole = patterns.len();
        return Err(format!("it is cut short: the song needs {played} patterns, and has {whole}"));
    }

    let mut rest = body.get(stored * PATTERN_BYTES..).unwrap_or_default();
    let samples = sample_headers.iter().map(|header| {
        let bytes;
        (bytes, rest) = rest.split_at(bytes_at(header, 22).min(rest.len() & !1));
        read_sample(header, bytes, tag_bytes == 0)
    });
    Ok(Module {
        title: text(&header[..TITLE_BYTES]),
        samples: samples.collect(),
        patterns: patterns[..played].iter().map(read_pattern).collect(),
        order: order.to_vec(),
        // Soundtracker keeps a tempo in this byte, nearly always 120, and ProTracker writes 127.
        restart: if restart < 120 && usize::from(restart) < order.len() { restart } else { 0 },
    })
}

fn read_sample(header: &[u8; SAMPLE_HEADER_BYTES], bytes: &[u8], is_soundtracker: bool) -> Sample {
    let (mut start, length) = (bytes_at(header, 26), bytes_at(header, 28));
    // Soundtracker counts the start in bytes, and some converters have left it so.
    let whole = bytes_at(header, 22);
    if is_soundtracker || (start + length > whole && start / 2 + length <= whole) {
        start = (start / 2) & !1;
    }
    let repeat = start..(start + length).min(bytes.len());
    Sample {
        name: text(&header[..NAME_BYTES]),
        bytes: bytes.to_vec(),
        finetune: header[24] & 15,
        volume: header[25].min(FULL_VOLUME),
        // A repeat of one word means none.
        repeat: (repeat.len() > 2).then_some(repeat),
    }
}

fn read_pattern(bytes: &[u8; PATTERN_BYTES]) -> Pattern {
    let cell = |[a, b, c, d]: [u8; 4]| Cell {
        period: u16::from_be_bytes([a & 15, b]),
        sample: a & 0xf0 | c >> 4,
        command: u16::from_be_bytes([c & 15, d]),
    };
    let (cells, _) = bytes.as_chunks();
    std::array::from_fn(|row| std::array::from_fn(|channel| cell(cells[row * CHANNELS + channel])))
}

/// A Soundtracker file has no mark, so it is known by having notes that make sense.
fn is_plausible(module: &Module) -> bool {
    let cells = module.patterns.as_flattened().as_flattened();
    let is_note = |cell: &Cell| cell.period.abs_diff(Note::nearest(cell.period).period(0)) <= 2;
    cells.iter().any(is_note)
        && cells.iter().all(|cell| cell.sample <= 15 && (cell.period == 0 || is_note(cell)))
}

/// A number of words in a sample's header, as bytes.
fn bytes_at(header: &[u8; SAMPLE_HEADER_BYTES], at: usize) -> usize {
    2 * usize::from(u16::from_be_bytes([header[at], header[at + 1]]))
}

fn text(bytes: &[u8]) -> String {
    let text = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    text.replace(char::is_control, " ").trim_end().to_owned()
}

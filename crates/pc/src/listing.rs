//! Labels and source lines, from the listing that `nasm -l` writes.
//!
//! ```text
//!     12 00000005 B81300              <1> start: mov ax, 0x13
//!   line offset   bytes               depth in macros and included files
//! ```
//!
//! Offsets start again in each section, and the listing names no file but those that it includes.

use std::path::Path;
use std::sync::Arc;

use bus::Origin;
use guest::{Folder, Symbols};

use crate::load::Program;

/// That of a whole segment of code has about 2 MiB.
const MOST_BYTES: usize = 8 << 20;
const SOURCE_COLUMN: usize = 40;
const DATA_WORDS: [&str; 12] =
    ["db", "dw", "dd", "dq", "dt", "resb", "resw", "resd", "resq", "rest", "times", "incbin"];

/// Adds what `NAME.lst` says of the program `NAME.com`, if there is such a file. An error is a
/// warning, since the program runs without.
pub(crate) fn read_beside(
    name: &str,
    folder: &Folder,
    program: &Program,
    symbols: &mut Symbols,
) -> Result<(), String> {
    let beside = |extension| {
        let file = Path::new(Path::new(name).file_name()?).with_extension(extension);
        let file = file.to_str()?.to_owned();
        Some((spelt(name, &file, folder)?, file))
    };
    let Some((path, file)) = beside("lst") else { return Ok(()) };
    let bytes = folder.read(&[&file]).map_err(|error| format!("cannot read {path}: {error}"))?;
    if bytes.len() > MOST_BYTES {
        return Err(format!("{path} is left out: a listing may have {} MiB", MOST_BYTES >> 20));
    }
    let source = ["asm", "nasm", "s"].into_iter().find_map(beside);
    let mut reader = Reader::new(Arc::clone(&path), source.clone().map(|(path, _)| path), folder);
    let listing = String::from_utf8_lossy(&bytes);
    for (number, line) in (1..).zip(listing.lines()) {
        reader.read(number, line);
    }
    reader.place(program, symbols).ok_or_else(|| {
        format!("{path} is not NASM's listing of this program, so it gives no labels or lines")
    })?;
    let Some((path, file)) = source else { return Ok(()) };
    let text = folder.read(&[&file]).unwrap_or_default();
    first_changed_line(&listing, &String::from_utf8_lossy(&text)).map_or(Ok(()), |line| {
        Err(format!("{path}:{line}: this has changed since NASM made the program; run it again"))
    })
}

/// The path of `file`, which lies beside `neighbour` in any letter case.
fn spelt(neighbour: &str, file: &str, folder: &Folder) -> Option<Arc<str>> {
    let file = folder.spelt(&file.split(['/', '\\']).collect::<Vec<_>>())?;
    Some(Path::new(neighbour).with_file_name(file).to_string_lossy().into())
}

/// The first line of the source that no longer starts as the listing quotes it. Comments aside.
fn first_changed_line(listing: &str, source: &str) -> Option<usize> {
    let lines: Vec<&str> = source.trim_start_matches('\u{feff}').lines().collect();
    let code = |line: &str| line.split(';').next().unwrap_or_default().trim().to_owned();
    listing.lines().find_map(|line| {
        let (head, quoted) = line.split_at_checked(SOURCE_COLUMN)?;
        let number: usize = head.get(..6)?.trim().parse().ok()?;
        // Only the source's own lines that gave bytes, and none that a backslash joins.
        let is_own = !head.contains(['<', '*']) && !head.get(7..15)?.contains(' ');
        let mut near = lines.iter().skip(number.saturating_sub(2)).take(2);
        let is_plain = is_own && !near.any(|line| line.ends_with('\\')) && !code(quoted).is_empty();
        let now = code(lines.get(number.checked_sub(1)?).unwrap_or(&""));
        (is_plain && !now.starts_with(&code(quoted))).then_some(number)
    })
}

#[derive(Default)]
struct Section {
    name: String,
    alignment: u32,
    size: u32,
    /// By offset: the bytes, as far as the listing spells them out, and their line.
    lines: Vec<(u32, Vec<u8>, Origin)>,
    labels: Vec<(u32, String)>,
    /// They belong to the next line that has an offset.
    waiting_labels: Vec<String>,
    /// It has more than reserved space, and so is in the file.
    has_bytes: bool,
}

struct Reader<'a> {
    folder: &'a Folder,
    listing: Arc<str>,
    /// Without the source, lines are those of the listing.
    has_source: bool,
    /// For each depth: its file, unless it is a macro, and the last line there.
    levels: Vec<(Option<Arc<str>>, Origin)>,
    /// The file of the lines that follow one level deeper.
    entered: Option<Arc<str>>,
    sections: Vec<Section>,
    /// None in `struc` and `absolute`.
    section: Option<usize>,
    section_before_struc: Option<usize>,
    open_definitions: u32,
    last_label: String,
}

impl<'a> Reader<'a> {
    fn new(listing: Arc<str>, source: Option<Arc<str>>, folder: &'a Folder) -> Self {
        let text = Section { name: ".text".into(), alignment: 1, ..Section::default() };
        Reader {
            folder,
            has_source: source.is_some(),
            levels: vec![(source, Origin::new(Arc::clone(&listing), 1))],
            listing,
            entered: None,
            sections: vec![text],
            section: Some(0),
            section_before_struc: None,
            open_definitions: 0,
            last_label: String::new(),
        }
    }

    fn read(&mut self, listing_line: u32, line: &str) -> Option<()> {
        let (head, source) = line.split_at_checked(SOURCE_COLUMN).unwrap_or((line, ""));
        let number = head.get(..6)?.trim().parse().ok()?;
        let offset = head.get(7..15).and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let (code, depth) = match head.get(16..)?.trim_end().rsplit_once('<') {
            Some((code, depth)) if depth.starts_with(|it: char| it.is_ascii_digit()) => {
                (code.trim_end(), depth.trim_end_matches('>').parse().ok()?)
            }
            _ => (head.get(16..)?.trim_end(), 0),
        };
        if code.starts_with('*') {
            return None; // A warning.
        }
        let origin = self.origin(depth, number, listing_line);
        let source = source.split(';').next().unwrap_or_default();
        let words: Vec<&str> =
            source.split([' ', '\t', '[', ']']).filter(|it| !it.is_empty()).collect();
        self.follow_directive(&words, &origin);
        let label = self.label(&words, offset.is_some());

        let section = &mut self.sections[self.section?];
        section.waiting_labels.extend(label);
        let (offset, (bytes, size)) = (offset?, bytes_and_size(code)?);
        section.labels.extend(section.waiting_labels.drain(..).map(|name| (offset, name)));
        section.size = section.size.max(offset.checked_add(size)?);
        section.has_bytes |= !code.starts_with("<res") && !code.starts_with('?');
        section.lines.push((offset, bytes, origin));
        Some(())
    }

    /// A macro's lines are put down to the line that uses it.
    fn origin(&mut self, depth: u16, number: u32, listing_line: u32) -> Origin {
        let depth = usize::from(depth);
        self.levels.truncate(depth + 1);
        let (entered, outer) = (self.entered.take(), self.levels[self.levels.len() - 1].1.clone());
        if depth >= self.levels.len() {
            self.levels.push((entered, outer));
        }
        let last = self.levels.len() - 1;
        let (file, origin) = &mut self.levels[last];
        match file {
            _ if !self.has_source => *origin = Origin::new(Arc::clone(&self.listing), listing_line),
            Some(file) => *origin = Origin::new(Arc::clone(file), number),
            None => {}
        }
        origin.clone()
    }

    fn follow_directive(&mut self, words: &[&str], origin: &Origin) {
        let Some((directive, operands)) = words.split_first() else { return };
        match (&*directive.to_lowercase(), operands) {
            ("%macro" | "%imacro" | "%rep", _) => self.open_definitions += 1,
            (end @ ("%endmacro" | "%endm" | "%endrep"), _) => {
                self.open_definitions = self.open_definitions.saturating_sub(1);
                self.entered = (end == "%endrep").then(|| origin.file().into());
            }
            _ if self.open_definitions > 0 => {}
            ("%include", [name, ..]) => {
                let name = name.trim_matches(['"', '\'']);
                let missing =
                    || Path::new(&*self.listing).with_file_name(name).to_string_lossy().into();
                self.entered =
                    Some(spelt(&self.listing, name, self.folder).unwrap_or_else(missing));
            }
            ("section" | "segment", [name, attributes @ ..]) => {
                self.enter_section(name, attributes)
            }
            ("struc" | "absolute", _) => self.section_before_struc = self.section.take(),
            ("endstruc", _) => self.section = self.section_before_struc,
            _ => {}
        }
    }

    fn enter_section(&mut self, name: &str, attributes: &[&str]) {
        const MOST_SECTIONS: usize = 256;
        self.section = self.sections.iter().position(|section| section.name == name);
        if self.section.is_none() && self.sections.len() < MOST_SECTIONS {
            let alignment =
                attributes.iter().find_map(|it| it.strip_prefix("align=")?.parse().ok());
            let alignment = alignment.unwrap_or(4).max(1);
            self.section = Some(self.sections.len());
            self.sections.push(Section { name: name.into(), alignment, ..Section::default() });
        }
    }

    /// The label that a line defines. It needs its colon, unless data follows.
    fn label(&mut self, words: &[&str], has_offset: bool) -> Option<String> {
        let (first, rest) = words.split_first().filter(|_| self.open_definitions == 0)?;
        let is_next = |word: &str| rest.first().is_some_and(|it| it.eq_ignore_ascii_case(word));
        let is_data = |word: &str| DATA_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
        let name = match first.split_once(':') {
            Some((name, _)) if !is_next("equ") => name,
            None if has_offset && !is_data(first) && DATA_WORDS.into_iter().any(is_next) => first,
            _ => return None,
        };
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "_.$#@~?".contains(it);
        if name.is_empty() || name.len() > 255 || !name.chars().all(is_plain) {
            return None;
        }
        if name.starts_with('.') {
            return Some(format!("{}{name}", self.last_label));
        }
        name.clone_into(&mut self.last_label);
        Some(name.into())
    }

    /// Lays the sections out as NASM does in a flat file, unless the file has other bytes.
    fn place(mut self, program: &Program, symbols: &mut Symbols) -> Option<()> {
        self.sections.sort_by_key(|section| !section.has_bytes);
        let (mut placed, mut end) = (symbols.clone(), 0u32);
        let loaded = program.addresses().start;
        let address =
            |offset: u32| offset.checked_sub(program.image.start as u32)?.checked_add(loaded);
        for Section { alignment, size, lines, mut labels, waiting_labels, .. } in self.sections {
            let start = end.checked_next_multiple_of(alignment)?;
            end = start.checked_add(size)?;
            for (offset, bytes, origin) in lines {
                let offset = start + offset;
                if !bytes.is_empty() && !program.file.get(offset as usize..)?.starts_with(&bytes) {
                    return None;
                }
                address(offset).inspect(|&address| placed.add_line(address, origin));
            }
            labels.extend(waiting_labels.into_iter().map(|name| (size, name)));
            for (offset, name) in labels {
                address(start + offset).inspect(|&address| placed.add_label(address, name));
            }
        }
        placed.add_segment(loaded..address(end).filter(|&end| end > loaded)?);
        *symbols = placed;
        Some(())
    }
}

/// The bytes that a line's code is sure to start with, and its whole size. An address in it, which
/// is in brackets, is not yet the final one.
fn bytes_and_size(code: &str) -> Option<(Vec<u8>, u32)> {
    let (digits, note) = code.split_once('<').unwrap_or((code, ""));
    let sure = digits.split(|it: char| !it.is_ascii_hexdigit()).next().unwrap_or_default();
    let size = digits.chars().filter(|&it| it.is_ascii_hexdigit() || it == '?').count() as u32 / 2;
    let size = match note.trim_end_matches(['>', 'h', '-']).split_once(' ') {
        Some(("rep", times)) => size.checked_mul(u32::from_str_radix(times, 16).ok()?)?,
        Some((_, bytes)) => size.checked_add(u32::from_str_radix(bytes, 16).ok()?)?,
        None => size,
    };
    Some((hex::decode(sure).ok()?, size))
}

//! Writes the file that AmigaDOS loads: a header with each hunk's size, and then the hunks.

use std::collections::BTreeMap;
use std::path::Path;

use crate::assemble::assemble_text;
use crate::program::Program;
use crate::sections::{Content, NOP, Section};

const HUNK_CODE: u32 = 0x3e9;
const HUNK_DATA: u32 = 0x3ea;
const HUNK_BSS: u32 = 0x3eb;
const HUNK_RELOC32: u32 = 0x3ec;
const HUNK_SYMBOL: u32 = 0x3f0;
const HUNK_DEBUG: u32 = 0x3f1;
const HUNK_END: u32 = 0x3f2;
const HUNK_HEADER: u32 = 0x3f3;

/// AmigaDOS counts a block's relocations in 16 bits.
const MOST_RELOCATIONS: usize = 0xffff;

impl Program {
    /// An executable, with symbols, and with line numbers in the files as they were named.
    pub fn executable(&self) -> Vec<u8> {
        self.executable_from(Path::new(""))
    }

    /// The same, with `folder` before each file's name.
    pub fn executable_from(&self, folder: &Path) -> Vec<u8> {
        self.hunks(Some(folder))
    }

    /// An executable with no symbols and no line numbers.
    pub fn stripped_executable(&self) -> Vec<u8> {
        self.hunks(None)
    }

    fn hunks(&self, source_folder: Option<&Path>) -> Vec<u8> {
        let launcher = self.launcher();
        // A hunk's number is its place in this list. The launcher has no index of its own.
        let mut hunks = Vec::from_iter(launcher.iter().map(|section| (usize::MAX, section)));
        hunks.extend(self.sections.iter().enumerate().filter(|(_, section)| section.is_used()));
        if hunks.is_empty() {
            hunks.push((0, &self.sections[0]));
        }
        let numbers: BTreeMap<_, _> = hunks.iter().map(|hunk| hunk.0).zip(0..).collect();
        let mut file = File(Vec::new());
        file.longs([HUNK_HEADER, 0, hunks.len() as u32, 0, hunks.len() as u32 - 1]);
        file.longs(
            hunks.iter().map(|(_, it)| (it.header.memory as u32) << 30 | longs_in(&it.bytes)),
        );
        for (index, section) in hunks {
            file.contents(section);
            file.relocations(section, &numbers);
            if let (None, Some(folder)) = (section.header.fixed, source_folder) {
                let labels = self.labels.iter().filter(|label| label.section == index);
                file.symbols(labels.map(|label| (label.name.as_str(), label.address)));
                file.lines(section, folder);
            }
            file.longs([HUNK_END]);
        }
        file.0
    }

    /// The first hunk of a program with an `org`.
    fn launcher(&self) -> Option<Section> {
        let filled = self.sections.iter().enumerate().filter(|(_, it)| !it.bytes.is_empty());
        let (first_index, first) = filled.clone().next()?;
        filled.clone().find_map(|(_, section)| section.header.fixed)?;
        let source = assemble_text("launcher.s", include_str!("launcher.s"));
        let mut launcher = source.expect("the tests assemble it").sections.swap_remove(0);
        launcher.spans.clear();
        let mut add = |long: u32, section: Option<usize>| {
            launcher.relocations.extend(section.map(|index| (launcher.bytes.len() as u32, index)));
            launcher.bytes.extend(long.to_be_bytes());
        };
        for (index, section) in filled {
            if let Some(address) = section.header.fixed {
                add(section.bytes.len() as u32, None);
                add(0, Some(index));
                add(address, None);
            }
        }
        add(0, None);
        add(0, None);
        match self.entry.or(first.header.fixed) {
            Some(address) => add(address, None),
            None => add(0, Some(first_index)),
        }
        launcher.filled = launcher.bytes.len();
        Some(launcher)
    }
}

struct File(Vec<u8>);

impl File {
    fn contents(&mut self, section: &Section) {
        let kind = match section.header.content {
            _ if section.header.fixed.is_some() => HUNK_DATA,
            Content::Code => HUNK_CODE,
            Content::Data => HUNK_DATA,
            Content::Bss => return self.longs([HUNK_BSS, longs_in(&section.bytes)]),
        };
        self.longs([kind, longs_in(&section.bytes)]);
        let end = self.0.len() + section.bytes.len().next_multiple_of(4);
        self.0.extend(&section.bytes[..section.filled]);
        if kind == HUNK_CODE && section.filled % 4 == 2 {
            self.0.extend(NOP);
        }
        self.0.resize(end, 0);
    }

    fn relocations(&mut self, section: &Section, numbers: &BTreeMap<usize, u32>) {
        let mut by_target = BTreeMap::<_, Vec<_>>::new();
        for &(offset, target) in &section.relocations {
            by_target.entry(numbers[&target]).or_default().push(offset);
        }
        if by_target.is_empty() {
            return;
        }
        self.longs([HUNK_RELOC32]);
        for (target, offsets) in by_target {
            for offsets in offsets.chunks(MOST_RELOCATIONS) {
                self.longs([offsets.len() as u32, target]);
                self.longs(offsets.iter().copied());
            }
        }
        self.longs([0]);
    }

    fn symbols<'a>(&mut self, labels: impl Iterator<Item = (&'a str, u32)>) {
        let mut labels = labels.peekable();
        if labels.peek().is_none() {
            return;
        }
        self.longs([HUNK_SYMBOL]);
        for (name, offset) in labels {
            self.name(name);
            self.longs([offset]);
        }
        self.longs([0]);
    }

    /// A block for each file. All that a macro gave belongs to the line that called it.
    fn lines(&mut self, section: &Section, folder: &Path) {
        let (mut by_file, mut last_line) = (BTreeMap::<_, Vec<_>>::new(), None);
        for span in &section.spans {
            let place = span.location.call_site();
            let line = (place.file(), place.line());
            if last_line.replace(line) != Some(line) {
                let pairs = by_file.entry(place.file()).or_default();
                pairs.extend([place.line(), span.addresses.start]);
            }
        }
        for (file, pairs) in by_file {
            let name = folder.join(file).display().to_string();
            let size = 3 + longs_in(name.as_bytes()) + pairs.len() as u32;
            self.longs([HUNK_DEBUG, size, 0, u32::from_be_bytes(*b"LINE")]);
            self.name(&name);
            self.longs(pairs);
        }
    }

    fn name(&mut self, name: &str) {
        self.longs([longs_in(name.as_bytes())]);
        self.0.extend(name.bytes());
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }

    fn longs(&mut self, longs: impl IntoIterator<Item = u32>) {
        self.0.extend(longs.into_iter().flat_map(u32::to_be_bytes));
    }
}

fn longs_in(bytes: &[u8]) -> u32 {
    bytes.len().div_ceil(4) as u32
}

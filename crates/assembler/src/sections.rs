//! Collects the bytes, section by section.
//!
//! A program's sections are loaded anywhere, so its labels count from their section's start. Data
//! for the copper alone has no loader: its sections lie one after another from address 0, in the
//! order in which the source first names them. Either way `org` can give one an address.

use std::ops::Range;

use crate::diagnostic::{Diagnostic, Fault};
use crate::limit;
use crate::text::source::Location;
use crate::value::{Anchor, Value};

pub const NOP: [u8; 2] = [0x4e, 0x71];

/// The bytes that one line gave.
#[derive(Clone, Debug)]
pub struct Span {
    pub addresses: Range<u32>,
    pub location: Location,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Content {
    #[default]
    Code,
    Data,
    /// Zeros, which take no room in the file.
    Bss,
}

/// By its two bits in an executable's header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Memory {
    #[default]
    Any,
    Chip,
    Fast,
}

/// What a source says of a section.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub name: String,
    pub content: Content,
    pub memory: Memory,
    /// From `org`.
    pub fixed: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Section {
    pub header: Header,
    /// What its labels count from.
    pub base: u32,
    pub alignment: u32,
    pub bytes: Vec<u8>,
    /// How many of the bytes come before the room that a final `dx` reserves.
    pub filled: usize,
    pub spans: Vec<Span>,
    /// Each long that holds an address, and the section that it points into.
    pub relocations: Vec<(u32, usize)>,
    has_label: bool,
}

impl Section {
    pub fn is_used(&self) -> bool {
        !self.bytes.is_empty() || self.has_label && self.header.fixed.is_none()
    }
}

pub struct Sections {
    sections: Vec<Section>,
    current: usize,
    /// From `pushsection`.
    stack: Vec<usize>,
    /// Where the last pass put each section, unless a loader is to place them.
    previous_bases: Option<Vec<u32>>,
    total_bytes: usize,
    /// After `offset`, data only moves this counter.
    offset: Option<u32>,
}

impl Sections {
    pub fn for_a_loader() -> Self {
        Sections::new(None, "CODE")
    }

    pub fn in_a_row() -> Self {
        Sections::new(Some(Vec::new()), "")
    }

    pub fn next_pass(&self) -> Self {
        let bases = self.previous_bases.as_ref().map(|_| self.bases());
        Sections::new(bases, &self.sections[0].header.name)
    }

    fn new(previous_bases: Option<Vec<u32>>, first_name: &str) -> Self {
        let (sections, stack, current, total_bytes, offset) = Default::default();
        let mut all = Sections { sections, current, stack, previous_bases, total_bytes, offset };
        all.add(Header { name: first_name.into(), ..Header::default() });
        all
    }

    pub fn current(&self) -> &Section {
        &self.sections[self.current]
    }

    pub fn address(&self) -> u32 {
        let section = self.current();
        self.offset.unwrap_or(section.base.wrapping_add(section.bytes.len() as u32))
    }

    /// `*`
    pub fn here(&self) -> Value {
        let anchor = match self.current().header.fixed {
            _ if self.offset.is_some() => Anchor::None,
            None if self.previous_bases.is_none() => {
                Anchor::Section { index: self.current as u16, times: 1 }
            }
            _ => Anchor::Fixed,
        };
        Value { number: self.address() as i32, anchor }
    }

    /// Notes that something points here, which keeps even an empty section. Returns its index.
    pub fn mark(&mut self) -> usize {
        self.sections[self.current].has_label |= self.offset.is_none();
        self.current
    }

    pub fn holds_data(&self) -> bool {
        self.offset.is_none()
    }

    /// Goes on with the section of this name and content, or starts one. One with an address is
    /// always new.
    pub fn switch(&mut self, header: Header) -> Result<(), Fault> {
        self.offset = None;
        let known = self.sections.iter().position(|Section { header: old, .. }| {
            (&old.name, old.content, old.fixed) == (&header.name, header.content, None)
        });
        match known.filter(|_| header.fixed.is_none()) {
            Some(index) => {
                self.current = index;
                if header.memory != Memory::Any {
                    self.sections[index].header.memory = header.memory;
                }
            }
            None if self.sections.len() <= limit::SECTIONS => self.add(header),
            None => {
                let limit = limit::SECTIONS;
                return Fault::fatal(format!("too many sections: the limit is {limit}"));
            }
        }
        Ok(())
    }

    pub fn push(&mut self) {
        self.stack.push(self.current);
    }

    pub fn pop(&mut self) -> Result<(), Fault> {
        let Some(index) = self.stack.pop() else {
            return Fault::mistake("this `popsection` has no `pushsection`");
        };
        (self.current, self.offset) = (index, None);
        Ok(())
    }

    pub fn count_offsets_from(&mut self, start: u32) {
        self.offset = Some(start);
    }

    fn add(&mut self, header: Header) {
        self.current = self.sections.len();
        let previous = self.previous_bases.as_ref().and_then(|bases| bases.get(self.current));
        let base = header.fixed.or(previous.copied()).unwrap_or(0);
        self.sections.push(Section { header, base, alignment: 2, ..Section::default() });
    }

    /// Adds `count` copies of `pattern`, which has addresses where `relocations` says.
    pub fn emit(
        &mut self,
        pattern: &[u8],
        relocations: &[(u32, usize)],
        count: u32,
        location: &Location,
    ) -> Result<(), Fault> {
        let (start, size) = (self.current().bytes.len(), pattern.len() as u64 * u64::from(count));
        self.reserve(size, location)?;
        let section = &mut self.sections[self.current];
        if size == 0 || self.offset.is_some() || section.header.content == Content::Bss {
            return Ok(());
        }
        section.filled = section.bytes.len();
        if pattern.iter().all(|&byte| byte == 0) && relocations.is_empty() {
            return Ok(());
        }
        let copies = section.bytes[start..].chunks_mut(pattern.len());
        for (copy, at) in copies.zip((start as u32..).step_by(pattern.len())) {
            copy.copy_from_slice(pattern);
            section.relocations.extend(relocations.iter().map(|&(offset, to)| (at + offset, to)));
        }
        Ok(())
    }

    pub fn zeros(&mut self, count: u32, location: &Location) -> Result<(), Fault> {
        self.emit(&[0], &[], count, location)
    }

    /// Adds room that nothing fills.
    pub fn reserve(&mut self, size: u64, location: &Location) -> Result<(), Fault> {
        if let Some(offset) = &mut self.offset {
            *offset = offset.wrapping_add(size as u32);
            return Ok(());
        }
        let start = self.address();
        let end = start.checked_add(size as u32);
        let Some(end) = end.filter(|_| size <= (limit::OUTPUT_BYTES - self.total_bytes) as u64)
        else {
            return Fault::mistake(too_large());
        };
        self.total_bytes += size as usize;
        let section = &mut self.sections[self.current];
        section.bytes.resize(section.bytes.len() + size as usize, 0);
        match section.spans.last_mut() {
            _ if size == 0 => {}
            Some(span) if span.location.visit() == location.visit() => span.addresses.end = end,
            _ => section.spans.push(Span { addresses: start..end, location: location.clone() }),
        }
        Ok(())
    }

    /// How many bytes it is to a multiple of `alignment`, which is not 0.
    pub fn gap_to(&mut self, alignment: u32) -> u32 {
        let section = &mut self.sections[self.current];
        // A section that is free to move is aligned as a whole, so its size does not depend on
        // where it lies.
        section.alignment = section.alignment.max(alignment);
        let within = section.header.fixed.unwrap_or(0).wrapping_add(section.bytes.len() as u32);
        (alignment - self.offset.unwrap_or(within) % alignment) % alignment
    }

    pub fn align(&mut self, alignment: u32, location: &Location) -> Result<(), Fault> {
        let gap = self.gap_to(alignment);
        self.zeros(gap, location)
    }

    /// Where each section belongs in a row, now that their sizes are known.
    fn bases(&self) -> Vec<u32> {
        let mut end = 0_u32;
        let place = |section: &Section| {
            let free = end.checked_next_multiple_of(section.alignment).unwrap_or(u32::MAX);
            let base = section.header.fixed.unwrap_or(free);
            end = base.saturating_add(section.bytes.len() as u32);
            base
        };
        self.sections.iter().map(place).collect()
    }

    pub fn has_settled(&self) -> bool {
        self.previous_bases.is_none() || self.sections.iter().map(|it| it.base).eq(self.bases())
    }

    pub fn into_all(self) -> Vec<Section> {
        self.sections
    }
}

/// Sections that all have addresses, as one stretch of memory.
#[derive(Clone, Debug)]
pub struct Image {
    pub origin: u32,
    pub bytes: Vec<u8>,
    /// By rising address.
    pub spans: Vec<Span>,
}

pub fn join(mut sections: Vec<Section>) -> Result<Image, Diagnostic> {
    sections.retain(|section| !section.bytes.is_empty());
    sections.sort_by_key(|section| section.base);
    let origin = sections.first().map_or(0, |section| section.base);
    let mut image = Image { origin, bytes: Vec::new(), spans: Vec::new() };
    for section in sections {
        let start = (section.base - origin) as usize;
        let fail = |message| Err(Diagnostic::at(&section.spans[0].location, message));
        if start < image.bytes.len() {
            return fail(format!("the data at ${:x} lies over other data", section.base));
        }
        if start + section.bytes.len() > limit::OUTPUT_BYTES {
            return fail(too_large());
        }
        image.bytes.resize(start, 0);
        image.bytes.extend(section.bytes);
        image.spans.extend(section.spans);
    }
    Ok(image)
}

fn too_large() -> String {
    format!("the output is too large: the limit is {} MiB", limit::OUTPUT_BYTES >> 20)
}

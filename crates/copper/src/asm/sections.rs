//! Collects the bytes. Sections lie one after another from address 0, in the order in which the
//! source first names them, unless `org` gives one an address.

use std::ops::Range;

use super::diagnostic::{Diagnostic, Fault};
use super::{Location, limit};

/// The bytes that one line gave.
#[derive(Clone, Debug)]
pub struct Span {
    pub addresses: Range<u32>,
    pub location: Location,
}

struct Section {
    name: String,
    /// From `org`.
    fixed: Option<u32>,
    /// Where the last pass put it.
    base: u32,
    alignment: u32,
    bytes: Vec<u8>,
    spans: Vec<Span>,
}

pub struct Sections {
    sections: Vec<Section>,
    current: usize,
    previous_bases: Vec<u32>,
    total_bytes: usize,
    /// After `offset`, data only moves this counter.
    offset: Option<u32>,
}

/// Everything joined.
pub struct Image {
    pub origin: u32,
    pub bytes: Vec<u8>,
    pub spans: Vec<Span>,
}

impl Sections {
    pub fn new(previous_bases: Vec<u32>) -> Self {
        let mut sections = Sections {
            sections: Vec::new(),
            current: 0,
            previous_bases,
            total_bytes: 0,
            offset: None,
        };
        sections.add(String::new(), None);
        sections
    }

    pub fn address(&self) -> u32 {
        let section = &self.sections[self.current];
        self.offset.unwrap_or(section.base.wrapping_add(section.bytes.len() as u32))
    }

    /// How far the current section has come.
    pub fn length(&self) -> u32 {
        self.sections[self.current].bytes.len() as u32
    }

    pub fn holds_data(&self) -> bool {
        self.offset.is_none()
    }

    /// Goes on with the section of this name, or starts one. One with an address is always new.
    pub fn switch(&mut self, name: String, fixed: Option<u32>) -> Result<(), Fault> {
        self.offset = None;
        let known = self.sections.iter().position(|section| section.name == name);
        match known.filter(|_| fixed.is_none()) {
            Some(index) => self.current = index,
            None if self.sections.len() <= limit::SECTIONS => self.add(name, fixed),
            None => {
                return Fault::fatal(format!(
                    "too many sections: the limit is {}",
                    limit::SECTIONS
                ));
            }
        }
        Ok(())
    }

    pub fn count_offsets_from(&mut self, start: u32) {
        self.offset = Some(start);
    }

    fn add(&mut self, name: String, fixed: Option<u32>) {
        self.current = self.sections.len();
        let base = fixed.or(self.previous_bases.get(self.current).copied()).unwrap_or(0);
        let (bytes, spans) = Default::default();
        self.sections.push(Section { name, fixed, base, alignment: 2, bytes, spans });
    }

    /// Adds `count` copies of `pattern`.
    pub fn emit(&mut self, pattern: &[u8], count: u32, location: &Location) -> Result<(), Fault> {
        let (start, size) = (self.address(), pattern.len().saturating_mul(count as usize));
        if let Some(offset) = &mut self.offset {
            *offset = offset.wrapping_add(size as u32);
            return Ok(());
        }
        self.total_bytes = self.total_bytes.saturating_add(size);
        if self.total_bytes > limit::OUTPUT_BYTES {
            return Fault::mistake(too_large());
        }
        let section = &mut self.sections[self.current];
        section.bytes.extend(pattern.iter().cycle().take(size));
        let end = start.wrapping_add(size as u32);
        match section.spans.last_mut() {
            _ if size == 0 => {}
            Some(span) if span.location.visit == location.visit => span.addresses.end = end,
            _ => section.spans.push(Span { addresses: start..end, location: location.clone() }),
        }
        Ok(())
    }

    /// Pads with zeros up to a multiple of `alignment`, which is not 0.
    pub fn align(&mut self, alignment: u32, location: &Location) -> Result<(), Fault> {
        let section = &mut self.sections[self.current];
        // A section that is free to move is aligned as a whole, so its size does not depend on
        // where it lies.
        section.alignment = section.alignment.max(alignment);
        let within = section.fixed.unwrap_or(0).wrapping_add(section.bytes.len() as u32);
        let excess = self.offset.unwrap_or(within) % alignment;
        self.emit(&[0], (alignment - excess) % alignment, location)
    }

    /// Where each section belongs, now that their sizes are known.
    pub fn bases(&self) -> Vec<u32> {
        let mut end = 0_u32;
        let place = |section: &Section| {
            let free = end.checked_next_multiple_of(section.alignment).unwrap_or(u32::MAX);
            let base = section.fixed.unwrap_or(free);
            end = base.saturating_add(section.bytes.len() as u32);
            base
        };
        self.sections.iter().map(place).collect()
    }

    pub fn has_settled(&self) -> bool {
        self.sections.iter().map(|section| section.base).eq(self.bases())
    }

    pub fn join(mut self) -> Result<Image, Diagnostic> {
        self.sections.retain(|section| !section.bytes.is_empty());
        self.sections.sort_by_key(|section| section.base);
        let origin = self.sections.first().map_or(0, |section| section.base);
        let mut image = Image { origin, bytes: Vec::new(), spans: Vec::new() };
        for section in self.sections {
            let (start, size) = ((section.base - origin) as usize, section.bytes.len());
            let fail = |message| Err(Diagnostic::at(&section.spans[0].location, message));
            if start < image.bytes.len() {
                return fail(format!("the data at ${:x} lies over other data", section.base));
            }
            if start + size > limit::OUTPUT_BYTES || section.base.checked_add(size as u32).is_none()
            {
                return fail(too_large());
            }
            image.bytes.resize(start, 0);
            image.bytes.extend(section.bytes);
            image.spans.extend(section.spans);
        }
        Ok(image)
    }
}

fn too_large() -> String {
    format!("the output is too large: the limit is {} MiB", limit::OUTPUT_BYTES >> 20)
}

//! An assembled program, whose sections have yet to be given addresses.

use std::path::PathBuf;

use crate::diagnostic::Diagnostic;
use crate::sections::{Memory, Section};
use crate::text::source::Location;

#[derive(Clone, Debug)]
pub struct Program {
    /// In the order of their first mention, with those that turned out empty.
    pub(crate) sections: Vec<Section>,
    /// In the source's order.
    pub(crate) labels: Vec<Label>,
    pub(crate) constants: Vec<(String, i32)>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) has_code: bool,
    pub(crate) first_68020_line: Option<Location>,
    /// From AsmOne's `jumpptr`, in a program with an `org`.
    pub(crate) entry: Option<u32>,
    pub(crate) files: Vec<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub name: String,
    pub section: usize,
    /// Within its section, unless that has an address.
    pub address: u32,
}

/// A program at one address, as a ROM or a boot block holds it.
#[derive(Clone, Debug)]
pub struct Linked {
    /// The address of the first byte.
    pub origin: u32,
    pub bytes: Vec<u8>,
    /// In the source's order. A local one is named `global.local`.
    pub labels: Vec<(String, u32)>,
}

impl Linked {
    pub fn label(&self, name: &str) -> Option<u32> {
        self.labels.iter().find(|label| label.0 == name).map(|label| label.1)
    }
}

impl Program {
    /// What assembled, but perhaps not as its author meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every file that was read, the source itself included.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Whether it has an instruction.
    pub fn has_code(&self) -> bool {
        self.has_code
    }

    /// The first instruction or addressing mode that came with the 68020.
    pub fn first_68020_line(&self) -> Option<&Location> {
        self.first_68020_line.as_ref()
    }

    /// Each section's size, and whether it must lie in chip RAM.
    pub fn sizes(&self) -> impl Iterator<Item = (usize, bool)> + Clone {
        self.sections.iter().map(|it| (it.bytes.len(), it.header.memory == Memory::Chip))
    }

    /// The value of a name that is no label.
    pub fn constant(&self, name: &str) -> Option<i32> {
        self.constants.iter().find(|constant| constant.0 == name).map(|constant| constant.1)
    }

    /// Lays the sections one after another from `address`, but for those that `org` has placed.
    pub fn link(&self, address: u32) -> Linked {
        let mut free = address;
        let place = |section: &Section| {
            let start = section.header.fixed.unwrap_or(free.next_multiple_of(section.alignment));
            free = start + section.bytes.len() as u32;
            start
        };
        let starts: Vec<u32> = self.sections.iter().map(place).collect();
        let filled = self.sections.iter().zip(&starts).filter(|(it, _)| !it.bytes.is_empty());
        let origin = filled.clone().map(|(_, &start)| start).min().unwrap_or(address);
        let mut bytes = Vec::new();
        for (section, start) in filled {
            let at = (start - origin) as usize;
            bytes.resize(bytes.len().max(at + section.bytes.len()), 0);
            let placed = &mut bytes[at..][..section.bytes.len()];
            placed.copy_from_slice(&section.bytes);
            for &(offset, target) in &section.relocations {
                if let Some(long) = placed[offset as usize..].first_chunk_mut() {
                    *long = u32::from_be_bytes(*long).wrapping_add(starts[target]).to_be_bytes();
                }
            }
        }
        let labels = self.labels.iter().map(|Label { name, section, address }| {
            (name.clone(), starts[*section] + (address - self.sections[*section].base))
        });
        Linked { origin, bytes, labels: labels.collect() }
    }
}

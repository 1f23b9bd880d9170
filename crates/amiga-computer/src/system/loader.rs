//! Loads an executable's hunks into memory.
//!
//! Each becomes a segment: its size, a BPTR to the next, and its bytes. Decrunchers follow that
//! chain, and change it.

use std::ops::Range;
use std::sync::Arc;

use bus::Origin;
use guest::Symbols;

use super::access::from_bptr;
use super::files::{DosError, Handle};
use super::layout::*;
use super::lists::MOST_NODES;
use super::{System, rom};
use crate::formats::{Executable, Hunk, Memory};

/// The second long of a program that reads on in its own file. Its handle belongs in the third.
const OVERLAY_MAGIC: u32 = 0xabcd;
/// The symbols of older programs are forgotten.
const MOST_LOADED: usize = 16;

/// What a debugger wants to know of a program in memory.
#[derive(Default)]
pub(super) struct Loaded {
    segment_list: u32,
    segments: Vec<Range<u32>>,
    labels: Vec<(u32, String)>,
    lines: Vec<(u32, Origin)>,
}

impl System {
    pub(super) fn load_segments_of(&mut self, name: &str) -> Result<u32, DosError> {
        let bytes = self.read_file(name)?;
        self.load_segments(&bytes).map_err(|cause| {
            self.warn(&format!("the program cannot load `{name}`: {cause}"));
            DosError::NotExecutable
        })
    }

    /// Returns a BPTR to the first segment.
    pub(super) fn load_segments(&mut self, bytes: &[u8]) -> Result<u32, String> {
        let Executable { hunks, overlay } = Executable::parse(bytes)?;
        let starts = self.allocate_segments(&hunks)?;
        let mut loaded = Loaded { segment_list: (starts[0] - 4) >> 2, ..Loaded::default() };
        for (index, (hunk, &start)) in hunks.into_iter().zip(&starts).enumerate() {
            self.set_long(start - 4, starts.get(index + 1).map_or(0, |next| (next - 4) >> 2));
            self.set_bytes(start, hunk.data);
            for (offset, target) in hunk.relocations {
                self.set_long(
                    start + offset,
                    self.long(start + offset).wrapping_add(starts[target]),
                );
            }
            let address = |offset| (offset <= hunk.size).then(|| start + offset);
            loaded.segments.push(start..start + hunk.size);
            let labels = hunk.labels.into_iter();
            loaded
                .labels
                .extend(labels.filter_map(|(offset, name)| Some((address(offset)?, name))));
            loaded.lines.extend(hunk.lines.into_iter().filter_map(|(offset, file, line)| {
                Some((address(offset)?, Origin::new(file, line)))
            }));
        }
        if let Some(position) = overlay.filter(|_| self.long(starts[0] + 4) == OVERLAY_MAGIC) {
            let handle = self.add_handle(Handle::File { bytes: bytes.into(), position });
            self.set_long(starts[0] + 8, handle.unwrap_or(0));
        }
        self.hardware.clear_cache();
        let segment_list = loaded.segment_list;
        self.loaded.drain(..self.loaded.len().saturating_sub(MOST_LOADED));
        self.loaded.push(Arc::new(loaded));
        self.collect_symbols();
        Ok(segment_list)
    }

    pub(super) fn unload_segments(&mut self, segment_list: u32) {
        let next = |&link: &u32| Some(from_bptr(self.long(link)));
        let chain = std::iter::successors(Some(from_bptr(segment_list)), next);
        let mut links: Vec<u32> = chain.take_while(|&link| link != 0).take(MOST_NODES).collect();
        links.sort_unstable();
        links.dedup();
        links.into_iter().for_each(|link| self.free_vec(link));
        self.loaded.retain(|loaded| loaded.segment_list != segment_list);
        self.collect_symbols();
    }

    /// Returns where each hunk's bytes go.
    fn allocate_segments(&mut self, hunks: &[Hunk]) -> Result<Vec<u32>, String> {
        let mut starts: Vec<u32> = Vec::new();
        for (index, hunk) in hunks.iter().enumerate() {
            let kind = match hunk.memory {
                Memory::Any => MEMF_ANY,
                Memory::Chip => MEMF_CHIP,
                Memory::Fast => MEMF_FAST,
            };
            let Some(segment) = self.alloc(hunk.size + 8, kind | MEMF_CLEAR) else {
                let lack = self.lack_of_memory(hunk.size, kind);
                starts.into_iter().for_each(|start| self.free_vec(start - 4));
                return Err(format!("hunk {index} needs {lack}"));
            };
            self.set_long(segment, hunk.size + 8);
            starts.push(segment + 8);
        }
        Ok(starts)
    }

    pub(super) fn collect_symbols(&mut self) {
        let mut symbols = Symbols::default();
        symbols.add_segment(rom::code());
        rom::labels().for_each(|(name, address)| symbols.add_label(address, format!("rom_{name}")));
        let mut count = 0;
        for Loaded { segments, labels, lines, .. } in self.loaded.iter().map(Arc::as_ref) {
            segments.iter().for_each(|segment| symbols.add_segment(segment.clone()));
            labels.iter().for_each(|(address, name)| symbols.add_label(*address, name.clone()));
            lines.iter().for_each(|(address, origin)| symbols.add_line(*address, origin.clone()));
            count += segments.len() + labels.len() + lines.len();
        }
        self.spend_on((count + 1000) * 64);
        self.symbols = Arc::new(symbols);
    }
}

//! Finds chip RAM that a scene leaves alone. Zeros are not enough: a blank bitplane is in use.

use std::ops::Range;

use amiga::{FRAME_LINES, Observer, Owner};
use bus::Beam;

const PAGE_BYTES: u32 = 256;
/// The widest fetch takes so many bytes, from a multiple of that.
const FETCH_BYTES: usize = 8;

#[derive(Clone)]
pub struct MemoryUse {
    pages: Vec<bool>,
    /// For each fetch's worth, the line after its last use by DMA, counted from power-on.
    free_from: Vec<u32>,
}

impl MemoryUse {
    /// At first, all that is not zero is in use.
    pub fn of(ram: &[u8]) -> Self {
        let pages = ram.chunks(PAGE_BYTES as usize);
        let pages = pages.map(|page| page.iter().any(|&byte| byte != 0)).collect();
        MemoryUse { pages, ..MemoryUse::none(ram.len()) }
    }

    pub fn none(bytes: usize) -> Self {
        let free_from = vec![0; bytes / FETCH_BYTES];
        MemoryUse { pages: vec![false; bytes / PAGE_BYTES as usize], free_from }
    }

    pub fn holds(&self, address: u32) -> bool {
        self.pages[(address / PAGE_BYTES) as usize]
    }

    pub fn mark(&mut self, address: u32) {
        // Chip RAM's size is a power of two.
        let page = (address / PAGE_BYTES) as usize & (self.pages.len() - 1);
        self.pages[page] = true;
    }

    /// The line of `frame` from which DMA has left an address alone.
    pub fn free_from(&self, address: u32, frame: u64) -> u16 {
        let first_line = frame as u32 * u32::from(FRAME_LINES);
        self.free_from[address as usize / FETCH_BYTES].saturating_sub(first_line) as u16
    }

    /// The stretches that are in use, or those that are not, by rising address.
    pub fn stretches(&self, in_use: bool) -> Vec<Range<u32>> {
        let (mut stretches, mut start) = (Vec::new(), 0);
        for run in self.pages.chunk_by(|a, b| a == b) {
            let end = start + run.len() as u32 * PAGE_BYTES;
            if run[0] == in_use {
                stretches.push(start..end);
            }
            start = end;
        }
        stretches
    }
}

impl machine::Watcher for MemoryUse {}

impl Observer for MemoryUse {
    fn slot(&mut self, beam: Beam, owner: Owner, address: u32) {
        if owner != Owner::Refresh {
            self.mark(address);
            let fetch = (address as usize / FETCH_BYTES) & (self.free_from.len() - 1);
            let line = beam.frame as u32 * u32::from(FRAME_LINES) + u32::from(beam.line);
            self.free_from[fetch] = line + 1;
        }
    }
}

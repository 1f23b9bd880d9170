//! Finds chip RAM that a scene leaves alone. Zeros are not enough: a blank bitplane is in use.

use std::ops::Range;

use amiga::{Observer, Owner};
use bus::Beam;

const PAGE_BYTES: u32 = 256;

#[derive(Clone)]
pub struct MemoryUse {
    pages: Vec<bool>,
}

impl MemoryUse {
    /// At first, all that is not zero is in use.
    pub fn of(ram: &[u8]) -> Self {
        let pages = ram.chunks(PAGE_BYTES as usize);
        MemoryUse { pages: pages.map(|page| page.iter().any(|&byte| byte != 0)).collect() }
    }

    pub fn none(bytes: usize) -> Self {
        MemoryUse { pages: vec![false; bytes / PAGE_BYTES as usize] }
    }

    pub fn holds(&self, address: u32) -> bool {
        self.pages[(address / PAGE_BYTES) as usize]
    }

    pub fn mark(&mut self, address: u32) {
        // Chip RAM's size is a power of two. A wide fetch takes 8 bytes from a multiple of 8.
        let page = (address / PAGE_BYTES) as usize & (self.pages.len() - 1);
        self.pages[page] = true;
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
    fn slot(&mut self, _: Beam, owner: Owner, address: u32) {
        if owner != Owner::Refresh {
            self.mark(address);
        }
    }
}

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

    pub fn mark(&mut self, address: u32) {
        let page = (address / PAGE_BYTES) as usize % self.pages.len();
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

    /// The longest free stretch that lies within `bounds`.
    pub fn largest_gap(&self, bounds: Range<u32>) -> Range<u32> {
        let gaps = self.stretches(false).into_iter();
        let gaps = gaps.map(|gap| gap.start.max(bounds.start)..gap.end.min(bounds.end));
        gaps.max_by_key(|gap| gap.len()).unwrap_or_default()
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

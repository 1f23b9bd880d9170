//! The 68020's instruction cache: 64 long words, each with one place that it can go.
//!
//! Writes do not reach it, so code that changes itself must clear it.

use m68k::{CACR_CEI, CACR_CI, CACR_EI, CACR_FI, CpuCore};

const ENTRIES: usize = 64;

#[derive(Clone, Copy)]
struct Entry {
    address: u32,
    long: u32,
}

const EMPTY: Entry = Entry { address: u32::MAX, long: 0 };

#[derive(Clone)]
pub(super) struct Cache {
    entries: [Entry; ENTRIES],
    /// The long word that was read last, which serves its second word even with the cache off.
    holding: Entry,
    cacr: u32,
}

impl Cache {
    pub fn new() -> Self {
        Cache { entries: [EMPTY; _], holding: EMPTY, cacr: 0 }
    }

    pub fn clear(&mut self) {
        *self = Cache { cacr: self.cacr, ..Cache::new() };
    }

    /// Does what was written to CACR.
    #[inline(always)]
    pub fn obey(&mut self, core: &mut CpuCore) {
        self.cacr = core.cacr;
        if core.cacr_pending_ops == 0 {
            return;
        }
        let strobes = std::mem::take(&mut core.cacr_pending_ops);
        if strobes & CACR_CI != 0 {
            self.clear();
        } else if strobes & CACR_CEI != 0 {
            self.entries[index(core.caar)] = EMPTY;
        }
    }

    /// The aligned long word that has the word at `address`, if it need not be read.
    #[inline(always)]
    pub fn get(&self, address: u32) -> Option<u32> {
        let (is_second, address) = (address & 2 != 0, address & !3);
        let entry = self.entries[index(address)];
        if entry.address == address && self.cacr & CACR_EI != 0 {
            return Some(entry.long);
        }
        (is_second && self.holding.address == address).then_some(self.holding.long)
    }

    pub fn fill(&mut self, address: u32, long: u32) {
        self.holding = Entry { address, long };
        if self.cacr & (CACR_EI | CACR_FI) == CACR_EI {
            self.entries[index(address)] = self.holding;
        }
    }
}

fn index(address: u32) -> usize {
    address as usize / 4 % ENTRIES
}

//! The CPU's way into video memory: from an address to planes and an offset.

use std::ops::Range;

use bus::port::VIDEO_MEMORY;

use crate::Vga;
use crate::graphics::spread;
use crate::memory::{doubleword_offset, merge};
use crate::ports::{MISC_RAM_ENABLE, OPEN_BUS};

/// The two usual ways of writing, in which bytes from `a0000` up reach the planes unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Mode 13h.
    Chained,
    /// Mode X, with the map mask spread over a cell.
    Unchained {
        planes: u32,
    },
    Other,
}

impl Vga {
    pub(crate) fn update_layout(&mut self) {
        let (sequencer, graphics) = (&self.sequencer, &self.graphics);
        let is_plain = graphics.is_transparent()
            && graphics.window().start == VIDEO_MEMORY
            && self.misc_output & MISC_RAM_ENABLE != 0;
        self.layout = match (is_plain, sequencer.is_chain_4()) {
            (true, true) if sequencer.map_mask() == 0x0f => Layout::Chained,
            (true, false) if !sequencer.is_odd_even() && !graphics.is_chain_odd_even() => {
                Layout::Unchained { planes: spread(sequencer.map_mask()) }
            }
            _ => Layout::Other,
        };
    }

    #[inline]
    pub(crate) fn store_memory<const SIZE: usize>(&mut self, address: u32, bytes: [u8; SIZE]) {
        let place = address.wrapping_sub(VIDEO_MEMORY) as usize;
        match self.memory.chained_mut().get_mut(place..).and_then(<[u8]>::first_chunk_mut) {
            Some(memory) if self.layout == Layout::Chained => *memory = bytes,
            _ => self.store_elsewhere(address, bytes),
        }
    }

    #[inline(never)]
    fn store_elsewhere<const SIZE: usize>(&mut self, address: u32, bytes: [u8; SIZE]) {
        match (self.layout, address.wrapping_sub(VIDEO_MEMORY)) {
            (Layout::Unchained { .. }, place @ ..0xfffc) => {
                self.store_each(place..place + SIZE as u32, bytes.into_iter());
            }
            _ => self.write_memory(address, &bytes),
        }
    }

    pub(crate) fn write_memory(&mut self, address: u32, bytes: &[u8]) {
        let (places, skipped) = self.clip(address, bytes.len());
        let bytes = &bytes[skipped..][..places.len()];
        if let Some(memory) = self.linear_memory(&places) {
            memory.copy_from_slice(bytes);
        } else if let Layout::Unchained { planes } = self.layout {
            self.memory.store_run(places.start as u16, bytes, planes);
        } else {
            self.store_each(places, bytes.iter().copied());
        }
    }

    pub(crate) fn fill_memory(&mut self, address: u32, count: u32, byte: u8) {
        let (places, _) = self.clip(address, count as usize);
        match self.linear_memory(&places) {
            Some(memory) => memory.fill(byte),
            None => self.store_each(places, std::iter::repeat(byte)),
        }
    }

    #[inline]
    pub(crate) fn read_memory(&mut self, address: u32) -> u8 {
        let place = address.wrapping_sub(VIDEO_MEMORY) as usize;
        match self.memory.chained().as_chunks().0.get(place / 4) {
            Some(&cell) if self.layout == Layout::Chained => self.graphics.load(cell, place % 4),
            _ => self.read_any_memory(address),
        }
    }

    fn read_any_memory(&mut self, address: u32) -> u8 {
        let Some((offset, plane)) = self.locate(address) else { return OPEN_BUS };
        self.graphics.load(self.memory.cell(offset), plane)
    }

    /// The offset and plane that a read reaches.
    pub(crate) fn locate(&self, address: u32) -> Option<(u16, usize)> {
        let place = self.clip(address, 1).0.next()?;
        let plane = match self.sequencer.is_chain_4() {
            true => place as usize & 3,
            false => self.graphics.read_plane(place),
        };
        Some((self.plane_offset(place), plane))
    }

    /// The part of an access that the card answers, counted from the start of its window, and how
    /// many bytes come before that part.
    fn clip(&self, address: u32, count: usize) -> (Range<u32>, usize) {
        let window = self.graphics.window();
        let start = address.max(window.start);
        let end = address.saturating_add(count.try_into().unwrap_or(u32::MAX)).min(window.end);
        if start >= end || self.misc_output & MISC_RAM_ENABLE == 0 {
            return (0..0, 0);
        }
        (start - window.start..end - window.start, (start - address) as usize)
    }

    /// The memory behind `places`, if writing it is a plain copy, as it is in mode 13h.
    fn linear_memory(&mut self, places: &Range<u32>) -> Option<&mut [u8]> {
        let memory = self.memory.chained_mut().get_mut(places.start as usize..places.end as usize);
        memory.filter(|_| self.layout == Layout::Chained)
    }

    fn store_each(&mut self, places: Range<u32>, bytes: impl Iterator<Item = u8>) {
        if let Layout::Unchained { planes } = self.layout {
            for (place, byte) in places.zip(bytes) {
                merge(self.memory.cell_mut(place as u16), [byte; 4], planes);
            }
            return;
        }
        for (place, byte) in places.zip(bytes) {
            let planes = spread(self.addressed_planes(place) & self.sequencer.map_mask());
            let offset = self.plane_offset(place);
            merge(self.memory.cell_mut(offset), self.graphics.combine(byte), planes);
        }
    }

    fn addressed_planes(&self, place: u32) -> u8 {
        if self.sequencer.is_chain_4() {
            1 << (place & 3)
        } else if self.sequencer.is_odd_even() {
            0b0101 << (place & 1)
        } else {
            0b1111
        }
    }

    fn plane_offset(&self, place: u32) -> u16 {
        if self.sequencer.is_chain_4() {
            doubleword_offset(place as u16 >> 2)
        } else if self.graphics.is_chain_odd_even() {
            // Bit 0 chose the plane, so the address bit above the planes' sixteen stands in for it.
            (place & !1 | place >> 16) as u16
        } else {
            place as u16
        }
    }
}

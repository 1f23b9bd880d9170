//! Video memory: four planes of 64 KiB, which are always addressed together.

use crate::graphics::select;

/// The byte of each plane at one offset: four pixels side by side.
pub(crate) type Cell = [u8; 4];

/// Bytes that the CPU and the CRTC reach in chain-4: a quarter of the memory.
pub(crate) const CHAINED_BYTES: usize = 0x1_0000;

/// The plane offset of the `count`th group of four pixels, in chain-4 and in the CRTC's doubleword
/// mode. Only every fourth offset is used, with the two top bits repeated at the bottom.
pub(crate) fn doubleword_offset(count: u16) -> u16 {
    count << 2 | (count >> 12 & 3)
}

/// Cells are stored in an order that puts those of chain-4 first and side by side, so that mode 13h
/// is written and shown as one slice.
#[derive(Clone)]
pub(crate) struct Memory {
    cells: Box<[Cell; 0x1_0000]>,
}

impl Memory {
    pub fn new() -> Self {
        let cells = vec![[0; 4]; 0x1_0000].try_into().expect("the lengths are the same");
        Memory { cells }
    }

    pub fn cell(&self, offset: u16) -> Cell {
        self.cells[slot(offset)]
    }

    pub fn cell_mut(&mut self, offset: u16) -> &mut Cell {
        &mut self.cells[slot(offset)]
    }

    /// Writes a byte to each cell from `offset` up, in the planes that `planes` has `ff` for.
    pub fn store_run(&mut self, mut offset: u16, mut bytes: &[u8], planes: u32) {
        while let Some(&first) = bytes.first() {
            // Up to a multiple of 16 KiB, every fourth offset has the next slot.
            let groups = (bytes.len() / 4).min(usize::from(0x4000 - offset % 0x4000) / 4);
            let count = (4 * groups).max(1);
            if groups == 0 {
                merge(self.cell_mut(offset), [first; 4], planes);
            } else {
                for lane in 0..4 {
                    let cells = &mut self.cells[slot(offset + lane)..][..groups];
                    for (cell, &group) in cells.iter_mut().zip(bytes.as_chunks().0) {
                        let byte = u32::from_le_bytes(group) >> (8 * lane) & 0xff;
                        merge(cell, (byte * 0x0101_0101).to_le_bytes(), planes);
                    }
                }
            }
            (offset, bytes) = (offset.wrapping_add(count as u16), &bytes[count..]);
        }
    }

    /// Memory as it looks in chain-4: a byte a pixel.
    #[inline]
    pub fn chained(&self) -> &[u8] {
        &self.cells.as_flattened()[..CHAINED_BYTES]
    }

    #[inline]
    pub fn chained_mut(&mut self) -> &mut [u8] {
        &mut self.cells.as_flattened_mut()[..CHAINED_BYTES]
    }
}

/// Puts `data` into the planes that `planes` has `ff` for.
#[inline]
pub(crate) fn merge(cell: &mut Cell, data: Cell, planes: u32) {
    *cell = select(planes, u32::from_le_bytes(data), u32::from_le_bytes(*cell)).to_le_bytes();
}

/// Undoes [`doubleword_offset`], and puts the offsets that it never gives in the other quarters.
fn slot(offset: u16) -> usize {
    let quarter = (offset ^ offset >> 14) & 3;
    usize::from(quarter << 14 | offset >> 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_is_stored_like_its_single_bytes() {
        let bytes: Vec<u8> = (1..=203).collect();
        for start in [0, 0x3f9a, 0x7fff, 0xbf35, 0xff81] {
            let mut memory = Memory::new();
            memory.store_run(start, &bytes, 0x00ff_00ff);
            let byte_at = |offset: u16| bytes.get(usize::from(offset.wrapping_sub(start)));
            let wanted = |offset| byte_at(offset).map_or([0; 4], |&byte| [byte, 0, byte, 0]);
            assert!((0..=u16::MAX).all(|offset| memory.cell(offset) == wanted(offset)));
        }
    }

    #[test]
    fn every_offset_has_a_slot_of_its_own() {
        let mut slots: Vec<usize> = (0..=u16::MAX).map(slot).collect();
        slots.sort_unstable();
        assert!(slots.into_iter().eq(0..0x1_0000));
    }
}

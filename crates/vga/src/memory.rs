//! Video memory: four planes of 64 KiB, which are always addressed together.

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

    /// Memory as it looks in chain-4: a byte a pixel.
    pub fn chained(&self) -> &[u8] {
        &self.cells.as_flattened()[..CHAINED_BYTES]
    }

    pub fn chained_mut(&mut self) -> &mut [u8] {
        &mut self.cells.as_flattened_mut()[..CHAINED_BYTES]
    }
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
    fn every_offset_has_a_slot_of_its_own() {
        let mut slots: Vec<usize> = (0..=u16::MAX).map(slot).collect();
        slots.sort_unstable();
        assert!(slots.into_iter().eq(0..0x1_0000));
    }
}

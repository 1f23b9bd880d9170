//! The shape of bitplane and sprite data, on which Agnus and Denise must agree.

/// In BPLCON0.
pub(crate) const LACE: u16 = 0x0004;
/// In FMODE.
pub(crate) const SSCAN2: u16 = 0x8000;

/// The parts of BPLCON0 and FMODE that shape bitplane data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Format {
    /// Planes shown.
    pub depth: u8,
    /// Planes fetched, which only differs in modes that the manual forbids.
    pub fetched: u8,
    pub hires: bool,
    /// Bytes in a fetch.
    pub bytes: u32,
}

impl Format {
    pub fn new(bplcon0: u16, fmode: u16, aga: bool) -> Self {
        let hires = bplcon0 & 0x8000 != 0;
        let bytes = fetch_bytes(fmode);
        let asked = (bplcon0 >> 12 & 7 | if aga { bplcon0 >> 1 & 8 } else { 0 }) as u8;
        let (depth, fetched) = match asked {
            5.. if hires && bytes == 2 => (0, 0),
            7 if !aga => (6, 4),
            9.. => (0, 0),
            _ => (asked, asked),
        };
        Format { depth, fetched, hires, bytes }
    }

    /// Slots from one block to the next.
    pub fn block_slots(self) -> u16 {
        (4 * self.bytes as u16) >> u16::from(self.hires)
    }

    /// Hires pixels that the data of a block covers.
    pub fn block_pixels(self) -> usize {
        4 * usize::from(self.block_slots())
    }
}

/// Bytes in a fetch, for the two bits of FMODE that belong to bitplanes or to sprites.
pub(crate) fn fetch_bytes(bits: u16) -> u32 {
    2 << (bits & 3).count_ones()
}

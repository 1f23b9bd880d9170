//! Memory as a picture.

use bus::Frame;
use bus::port::sequencer::MEMORY_MODE;
use vga::Unit;

use crate::{Chips, Register};

/// A rectangle of memory, to be seen as a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub address: u32,
    pub row_bytes: u32,
    /// Bytes left out after each row, as with the planes of an interleaved bitmap.
    pub modulo: u32,
    pub rows: u32,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A bit a pixel, white where it is set.
    Bits,
    /// A byte a pixel, through the palette. On the VGA the four planes take turns, as in Mode X.
    Bytes,
    /// A byte a pixel, in the VGA's 64 KiB as mode 13h sees them.
    Chained,
}

impl Layout {
    /// The bytes in the order in which a program draws them.
    pub fn as_the_cpu_sees(chips: Chips) -> Self {
        const CHAIN_4: u32 = 0x08;
        let memory_mode = Register::Indexed(Unit::Sequencer, MEMORY_MODE).value(chips);
        if memory_mode & CHAIN_4 != 0 { Layout::Chained } else { Layout::Bytes }
    }

    /// How many bytes lie behind one of the CPU's addresses: on an unchained VGA, one in each plane.
    pub fn bytes_an_address(self, chips: Chips) -> u32 {
        if self == Layout::Bytes && chips.vga().is_some() { 4 } else { 1 }
    }

    /// The [`Bitmap`] address of what the CPU reaches at `address`, if that is memory.
    pub fn locate(self, address: u32, chips: Chips) -> Option<u32> {
        address.checked_sub(chips.model().memory().start)?.checked_mul(self.bytes_an_address(chips))
    }
}

impl Bitmap {
    pub fn draw(self, chips: Chips) -> Frame {
        const OUTSIDE: u32 = 0x301018;
        let (palette, width) = (chips.palette(), if self.layout == Layout::Bits { 8 } else { 1 });
        let mut picture = Frame::new(self.row_bytes as usize * width, self.rows as usize);
        for y in 0..self.rows {
            for (x, pixels) in (0..).zip(picture.row_mut(y as usize).chunks_mut(width)) {
                let byte = self.byte(x, y, chips);
                for (bit, pixel) in pixels.iter_mut().enumerate() {
                    *pixel = byte.map_or(OUTSIDE, |byte| match self.layout {
                        Layout::Bits => 0xffffff * u32::from(byte >> (7 - bit) & 1),
                        _ => palette[usize::from(byte) % palette.len()],
                    });
                }
            }
        }
        picture
    }

    /// The address of byte `x` of row `y`.
    pub fn address_of(self, x: u32, y: u32) -> u32 {
        self.address.saturating_add(y * (self.row_bytes + self.modulo) + x)
    }

    pub fn byte(self, x: u32, y: u32, chips: Chips) -> Option<u8> {
        let address = self.address_of(x, y);
        if self.layout != Layout::Chained {
            return chips.byte(address);
        }
        // Chain-4 takes the plane from the lowest two bits, and puts the highest two there.
        let address = u16::try_from(address).ok()?;
        Some(chips.vga()?.planes(address & !3 | address >> 14)[usize::from(address & 3)])
    }
}

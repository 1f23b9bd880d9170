//! Text and the 16-colour modes, in which each dot is a pixel of four bits.
//!
//! For each character clock the CRTC fetches a byte from every plane, and they make 8 or 9 dots:
//!
//! ```text
//!              plane 0      plane 1      plane 2      plane 3
//! planar       bit 0 of     bit 1 of     bit 2 of     bit 3 of       each of the 8 dots
//! interleaved  dots 0 to 3  dots 4 to 7  their upper two bits        as on a CGA
//! text         character    attribute    the font     unused
//! ```

use crate::Vga;
use crate::memory::Cell;
use crate::scanout::{Fetch, Format};

/// The cursor is on for so many frames and then off for as many. Characters take twice as long.
const BLINK_FRAMES: u64 = 8;

impl Vga {
    /// The dots of one character clock of a line. The ninth counts only if the sequencer has one.
    #[inline]
    pub(crate) fn dots(&self, fetch: Fetch, character: u16) -> [u8; 9] {
        let cell = self.memory.cell(fetch.addressing.plane_offset(fetch.start, character));
        match fetch.format {
            Format::Text { row_scan } => {
                self.text_dots(cell, row_scan, fetch.start.wrapping_add(character))
            }
            Format::Interleaved => with_ninth(interleaved_dots(cell), 0),
            _ => with_ninth(planar_dots(cell), 0),
        }
    }

    fn text_dots(&self, [code, colours, ..]: Cell, row_scan: u16, address: u16) -> [u8; 9] {
        let font = self.sequencer.font_offset(colours & 0x08 != 0);
        let shape = self.memory.cell(font + u16::from(code) * 32 + row_scan)[2];
        // Lines and blocks reach through the gap between two characters.
        let joins = self.attribute.joins_line_characters() && (0xc0..0xe0).contains(&code);
        let (mut shape, mut ninth) = (shape, joins && shape & 1 != 0);
        if colours & 0x77 == 0x01 && row_scan == self.crtc.underline_row_scan() {
            (shape, ninth) = (0xff, true);
        }

        let (foreground, mut background) = (colours & 0x0f, colours >> 4);
        let phase = self.counters.beam.frame / BLINK_FRAMES;
        if self.attribute.has_blinking() && background >= 8 {
            background -= 8;
            if phase % 4 >= 2 {
                (shape, ninth) = (0, false);
            }
        }
        if phase.is_multiple_of(2) && self.crtc.has_cursor_at(address, row_scan) {
            (shape, ninth) = (0xff, true);
        }
        let set = a_byte_a_bit(shape);
        let dots = set * u64::from(foreground) + (set ^ a_byte_a_bit(0xff)) * u64::from(background);
        with_ninth(dots.to_le_bytes(), if ninth { foreground } else { background })
    }
}

fn planar_dots(cell: Cell) -> [u8; 8] {
    let dots: u64 = (0..4).map(|plane| a_byte_a_bit(cell[plane]) << plane).sum();
    dots.to_le_bytes()
}

fn interleaved_dots(cell: Cell) -> [u8; 8] {
    std::array::from_fn(|dot| {
        let pair = |plane: usize| cell[plane + dot / 4] >> (6 - 2 * (dot % 4)) & 3;
        pair(2) << 2 | pair(0)
    })
}

/// Each bit as a byte of 0 or 1, the highest bit in the lowest byte.
fn a_byte_a_bit(bits: u8) -> u64 {
    u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101
}

fn with_ninth(eight: [u8; 8], ninth: u8) -> [u8; 9] {
    let mut dots = [ninth; 9];
    dots[..8].copy_from_slice(&eight);
    dots
}

//! Pixels, and the rectangles of memory that characters take, in each format.

use bus::port::GRAPHICS;
use bus::port::graphics::{BIT_MASK, DATA_ROTATE, MODE, READ_MAP};

use super::{COLUMNS, Format, PAGE_BYTES};
use crate::system::Call;

/// In a colour, outside mode 13h: the pixel is to be XORed with it.
const XOR: u8 = 0x80;

/// Where a page's characters lie.
#[derive(Clone, Copy)]
pub struct Page {
    pub format: Format,
    pub columns: u8,
    /// Lines of memory in a row of characters, and bytes that a character takes of each.
    pub lines_a_row: u32,
    pub bytes_a_column: u32,
    base: u32,
    start: u32,
}

impl Page {
    /// The address of a byte on a line.
    pub fn address(&self, line: u32, byte: u32) -> u32 {
        let pitch = u32::from(self.columns) * self.bytes_a_column;
        let offset = match self.format {
            Format::Cga { .. } => line % 2 * 0x2000 + line / 2 * pitch,
            _ => self.start + line * pitch,
        };
        self.base + (offset + byte) % 0x1_0000
    }
}

impl Call<'_> {
    pub(super) fn page(&mut self, number: u8) -> Page {
        let mode = self.mode();
        let (lines_a_row, bytes_a_column) = match mode.format {
            Format::Text => (1, 2),
            Format::Cga { bits } => (self.character_height(), bits),
            Format::Planar => (self.character_height(), 1),
            Format::Bytes => (self.character_height(), 8),
        };
        let has_pages = matches!(mode.format, Format::Text | Format::Planar);
        let page_bytes = if has_pages { self.word(PAGE_BYTES) } else { 0 };
        Page {
            format: mode.format,
            columns: self.byte(COLUMNS).max(1),
            lines_a_row: lines_a_row.into(),
            bytes_a_column: bytes_a_column.into(),
            base: mode.base(),
            start: u32::from(number % 8) * u32::from(page_bytes),
        }
    }

    pub(super) fn put_pixel(&mut self, page: u8, x: u16, y: u16, colour: u8) {
        let page = self.page(page);
        self.paint(page, x.into(), y.into(), colour);
    }

    pub(super) fn pixel(&mut self, page: u8, x: u16, y: u16) -> u8 {
        let (page, x) = (self.page(page), u32::from(x));
        let address = page.address(y.into(), x * page.bytes_a_column / 8);
        match page.format {
            Format::Text => 0,
            Format::Bytes => self.byte(address),
            Format::Cga { bits } => self.byte(address) << (x * u32::from(bits) % 8) >> (8 - bits),
            Format::Planar => (0..4).rev().fold(0, |colour, plane| {
                self.out_indexed(GRAPHICS, READ_MAP, plane);
                colour << 1 | self.byte(address) << (x % 8) >> 7
            }),
        }
    }

    /// Draws a character in a graphics mode, on colour 0 unless it is XORed.
    pub(super) fn draw_character(
        &mut self,
        page: Page,
        [column, row]: [u8; 2],
        code: u8,
        colour: u8,
    ) {
        let colour = if page.format == (Format::Cga { bits: 1 }) { colour | 1 } else { colour };
        let background = if page.format == Format::Bytes { 0 } else { colour & XOR };
        let (left, top) = (u32::from(column) * 8, u32::from(row) * page.lines_a_row);
        for (y, dots) in (top..).zip(self.glyph(code)) {
            let colours = [7, 6, 5, 4, 3, 2, 1, 0]
                .map(|bit| if dots >> bit & 1 != 0 { colour } else { background });
            match page.format {
                Format::Bytes => self.set_bytes(page.address(y, left), &colours),
                Format::Planar => {
                    let address = page.address(y, left / 8);
                    self.paint_planes(address, dots, colour);
                    self.paint_planes(address, !dots, background);
                }
                _ => (left..).zip(colours).for_each(|(x, colour)| self.paint(page, x, y, colour)),
            }
        }
    }

    /// Copies part of one line to another.
    pub(super) fn copy_line(&mut self, page: Page, from: u32, to: u32, count: u32) {
        if page.format != Format::Planar {
            let bytes = self.bytes(from, count);
            return self.set_bytes(to, &bytes);
        }
        self.out_indexed(GRAPHICS, MODE, 1);
        for index in 0..count {
            self.byte(from + index);
            self.set_byte(to + index, 0);
        }
        self.out_indexed(GRAPHICS, MODE, 0);
    }

    /// Fills part of a line with a colour, or with spaces of that attribute.
    pub(super) fn clear_line(&mut self, page: Page, address: u32, count: u32, colour: u8) {
        let pair = if page.format == Format::Text { [b' ', colour] } else { [colour; 2] };
        let bytes: Vec<u8> = pair.into_iter().cycle().take(count as usize).collect();
        if page.format != Format::Planar {
            return self.set_bytes(address, &bytes);
        }
        self.out_indexed(GRAPHICS, MODE, 2);
        self.set_bytes(address, &bytes);
        self.out_indexed(GRAPHICS, MODE, 0);
    }

    fn paint(&mut self, page: Page, x: u32, y: u32, colour: u8) {
        let address = page.address(y, x * page.bytes_a_column / 8);
        match page.format {
            Format::Text => {}
            Format::Bytes => self.set_byte(address, colour),
            Format::Planar => self.paint_planes(address, 0x80 >> (x % 8), colour),
            Format::Cga { bits } => {
                let placed = |value: u8| value << (8 - bits) >> (x * u32::from(bits) % 8);
                let cleared = if colour & XOR != 0 { 0 } else { placed(0xff) };
                let byte = self.byte(address);
                self.set_byte(address, byte & !cleared ^ placed(colour));
            }
        }
    }

    fn paint_planes(&mut self, address: u32, dots: u8, colour: u8) {
        let function = if colour & XOR != 0 { 0x18 } else { 0 };
        for (index, value) in [(MODE, 2), (DATA_ROTATE, function), (BIT_MASK, dots)] {
            self.out_indexed(GRAPHICS, index, value);
        }
        self.byte(address);
        self.set_byte(address, colour);
        for (index, value) in [(MODE, 0), (DATA_ROTATE, 0), (BIT_MASK, 0xff)] {
            self.out_indexed(GRAPHICS, index, value);
        }
    }
}

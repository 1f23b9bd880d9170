//! Choosing a font. Text modes keep theirs in plane 2; in the others, vector `43` points to it.

use bus::port::{CRTC, SEQUENCER, VIDEO_MEMORY, crtc, sequencer};
use x86::Register::{Ax, Bp, Bx, Cx, Dx, Es};
use x86::linear;

use super::{CHARACTER_HEIGHT, COLUMNS, Format, LAST_ROW, PAGE_BYTES};
use crate::system::Call;
use crate::system::rom::{Font, MEDIUM_FONT, SMALL_FONT, TALL_FONT, VIDEO_SEGMENT};

const FONT_VECTOR: u8 = 0x43;
/// With the 8 x 8 font, characters from `80` up are found through this one.
const UPPER_HALF_VECTOR: u8 = 0x1f;

impl Call<'_> {
    pub(super) fn font_service(&mut self) {
        let (function, bl, bh) = (self.low(Ax), self.low(Bx), self.high(Bx));
        let own_font = (self[Es], self[Bp]);
        let rom_font = |number| match number {
            1 => MEDIUM_FONT,
            2 => SMALL_FONT,
            _ => TALL_FONT,
        };
        match function {
            0x00 | 0x10 => self.load_font(self.address(Es, Bp), bh, self[Dx], self[Cx], bl),
            0x01 | 0x02 | 0x04 | 0x11 | 0x12 | 0x14 => {
                self.load_rom_font(rom_font(function & 0x0f), bl)
            }
            0x03 => self.out_indexed(SEQUENCER, sequencer::CHARACTER_MAP, bl),
            0x20 => self.set_vector(UPPER_HALF_VECTOR, own_font),
            0x21 => {
                self.set_vector(FONT_VECTOR, own_font);
                self.set_word(CHARACTER_HEIGHT, self[Cx]);
            }
            0x22..=0x24 => self.use_graphics_font(rom_font(function - 0x21)),
            0x30 => {
                (self[Es], self[Bp]) = match bh {
                    0 => self.vector(UPPER_HALF_VECTOR),
                    1 => self.vector(FONT_VECTOR),
                    2 | 3 => (VIDEO_SEGMENT, rom_font(bh - 1).1),
                    4 => (VIDEO_SEGMENT, SMALL_FONT.1 + 128 * 8),
                    _ => (VIDEO_SEGMENT, TALL_FONT.1),
                };
                self[Cx] = self.word(CHARACTER_HEIGHT);
                let last_row = self.byte(LAST_ROW);
                self.set_low(Dx, last_row);
            }
            _ => {}
        }
        match function {
            0x10 => self.fit_rows_to(bh),
            0x11 | 0x12 | 0x14 => self.fit_rows_to(rom_font(function & 0x0f).0),
            0x21..=0x24 => {
                let rows = [self.low(Dx), 14, 25, 43].get(usize::from(bl)).copied().unwrap_or(25);
                self.set_byte(LAST_ROW, rows.wrapping_sub(1));
            }
            _ => {}
        }
    }

    pub(super) fn use_graphics_font(&mut self, (height, offset): Font) {
        self.set_vector(FONT_VECTOR, (VIDEO_SEGMENT, offset));
        self.set_word(CHARACTER_HEIGHT, height.into());
    }

    pub(super) fn load_rom_font(&mut self, (height, offset): Font, block: u8) {
        self.load_font(linear(VIDEO_SEGMENT, offset), height, 0, 256, block);
    }

    pub(super) fn character_height(&mut self) -> u8 {
        self.byte(CHARACTER_HEIGHT).clamp(1, 32)
    }

    /// A character's rows in a graphics mode.
    pub(super) fn glyph(&mut self, code: u8) -> Vec<u8> {
        let height = u32::from(self.character_height());
        let is_cga = matches!(self.mode().format, Format::Cga { .. });
        let ((segment, offset), number) = match code {
            0x80.. if is_cga => (self.vector(UPPER_HALF_VECTOR), code - 0x80),
            _ => (self.vector(FONT_VECTOR), code),
        };
        self.bytes(linear(segment, offset) + u32::from(number) * height, height)
    }

    fn load_font(&mut self, address: u32, height: u8, first: u16, count: u16, block: u8) {
        let (height, mode) = (height.clamp(1, 32), self.mode());
        let glyphs = self.bytes(address, u32::from(count.min(256)) * u32::from(height));
        let start = VIDEO_MEMORY + u32::from(block & 3) * 0x4000 + u32::from(block & 4) * 0x800;
        self.open_planes(0b0100);
        for (code, rows) in (u32::from(first)..256).zip(glyphs.chunks(height.into())) {
            self.set_bytes(start + code * 32, rows);
        }
        self.close_planes(mode);
    }

    /// As for 80 x 50 text.
    fn fit_rows_to(&mut self, height: u8) {
        let height = height.clamp(2, 32);
        let rows = 400 / u16::from(height);
        self.out(CRTC, crtc::MAXIMUM_SCAN_LINE);
        let others = self.input(CRTC + 1) & 0xe0;
        self.out(CRTC + 1, others | (height - 1));
        self.set_bytes(LAST_ROW, &[(rows - 1) as u8, height, 0]);
        let columns = u16::from(self.byte(COLUMNS));
        self.set_word(PAGE_BYTES, (rows * columns).wrapping_mul(2).wrapping_add(0x100));
        self.set_cursor_shape(0x0607);
    }
}

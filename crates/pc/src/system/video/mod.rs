//! The video BIOS, `int 10h`.

mod colours;
mod fonts;
mod modes;
mod pixels;
mod text;

use x86::Register::{Ax, Bx, Cx, Dx};

use super::{Call, Outcome};
pub use modes::Format;

/// The BIOS's variables.
const MODE: u32 = 0x449;
const COLUMNS: u32 = 0x44a;
const PAGE_BYTES: u32 = 0x44c;
const PAGE_START: u32 = 0x44e;
/// A column and a row for each of eight pages.
const CURSORS: u32 = 0x450;
const CURSOR_SHAPE: u32 = 0x460;
const PAGE: u32 = 0x462;
const CRTC_PORT: u32 = 0x463;
const LAST_ROW: u32 = 0x484;
const CHARACTER_HEIGHT: u32 = 0x485;
const EGA_INFO: u32 = 0x487;

impl Call<'_> {
    pub(super) fn start_video(&mut self) {
        self.set_mode(0x03);
    }

    pub(super) fn video_service(&mut self) -> Option<Outcome> {
        let (al, bl, bh) = (self.low(Ax), self.low(Bx), self.high(Bx));
        match self.high(Ax) {
            0x00 => self.set_mode(al)?,
            0x01 => self.set_cursor_shape(self[Cx]),
            0x02 => self.move_cursor(bh, self[Dx].to_le_bytes()),
            0x03 => {
                (self[Dx], self[Cx]) =
                    (u16::from_le_bytes(self.cursor(bh)), self.word(CURSOR_SHAPE))
            }
            0x04 => self.set_high(Ax, 0),
            0x05 => self.show_page(al),
            function @ (0x06 | 0x07) => {
                self.scroll([self[Cx], self[Dx]].map(u16::to_le_bytes), al, function == 0x06, bh);
            }
            0x08 => self[Ax] = self.character_at_cursor(bh),
            function @ (0x09 | 0x0a) => self.repeat_character(al, bl, function == 0x09),
            0x0b => self.cga_colour_service(),
            0x0c => self.put_pixel(bh, self[Cx], self[Dx], al),
            0x0d => {
                let colour = self.pixel(bh, self[Cx], self[Dx]);
                self.set_low(Ax, colour);
            }
            0x0e => self.teletype(al, bl),
            0x0f => {
                let (mode, page) = (self.byte(MODE) | self.byte(EGA_INFO) & 0x80, self.byte(PAGE));
                self[Ax] = u16::from_le_bytes([mode, self.byte(COLUMNS)]);
                self.set_high(Bx, page);
            }
            0x10 => self.colour_service(),
            0x11 => self.font_service(),
            0x12 if bl == 0x10 => (self[Bx], self[Cx]) = (0x0003, 0x0009),
            0x12 if bl == 0x36 => self.switch_screen(al == 0),
            0x13 => self.write_string(),
            0x1a if al == 0 => (self[Ax], self[Bx]) = (0x001a, 0x0008),
            // Asking whether there is VESA gets no answer, so a program can do without.
            0x4f if matches!(al, 0x02 | 0x05..=0x09) => return None,
            // A BIOS passes over what it does not know, and leaves AL to say so.
            _ => {}
        }
        Some(Outcome::Done)
    }
}

//! The cursor, characters and scrolling, in any mode. A place is a column and a row.

use bus::port::{CRTC, crtc};
use x86::Register::{Ax, Bp, Bx, Cx, Dx, Es};

use super::pixels::Page;
use super::{CURSOR_SHAPE, CURSORS, Format, LAST_ROW, PAGE, PAGE_BYTES, PAGE_START};
use crate::system::{Call, Outcome};

/// What DOS prints in, in a graphics mode.
const DOS_COLOUR: u8 = 15;
/// More than any screen holds.
const MOST_CHARACTERS: u16 = 8192;

impl Call<'_> {
    /// Puts the next character that DOS was given on the screen.
    pub fn print_next(&mut self) -> Outcome {
        if let Some(code) = self.system.to_print.pop_front() {
            self.teletype(code, DOS_COLOUR);
        }
        Outcome::Done
    }

    /// Prints at the cursor and moves it on. In text, the colours there stay.
    pub(in crate::system) fn teletype(&mut self, code: u8, colour: u8) {
        let page = self.byte(PAGE);
        self.type_on(page, code, colour, false);
    }

    pub(super) fn write_string(&mut self) {
        let (options, page, colour) = (self.low(Ax), self.high(Bx), self.low(Bx));
        let (cursor, size) = (self.cursor(page), 1 + u32::from(options >> 1 & 1));
        self.move_cursor(page, self[Dx].to_le_bytes());
        let text =
            self.bytes(self.address(Es, Bp), u32::from(self[Cx].min(MOST_CHARACTERS)) * size);
        for item in text.chunks(size as usize) {
            self.type_on(page, item[0], item.get(1).copied().unwrap_or(colour), true);
        }
        if options & 1 == 0 {
            self.move_cursor(page, cursor);
        }
    }

    /// Writes a character CX times, and leaves the cursor.
    pub(super) fn repeat_character(&mut self, code: u8, colour: u8, sets_attribute: bool) {
        let is_paged = matches!(self.mode().format, Format::Text | Format::Planar);
        let number = if is_paged { self.high(Bx) } else { 0 };
        let (page, [mut column, mut row]) = (self.page(number), self.cursor(number));
        for _ in 0..self[Cx].min(MOST_CHARACTERS) {
            self.put_character(page, [column, row], code, colour, sets_attribute);
            column = column.wrapping_add(1);
            if column >= page.columns {
                (column, row) = (0, row.wrapping_add(1));
            }
        }
    }

    /// With its attribute. Graphics are not read back as characters.
    pub(super) fn character_at_cursor(&mut self, number: u8) -> u16 {
        let (page, [column, row]) = (self.page(number), self.cursor(number));
        match page.format {
            Format::Text => self.word(page.address(row.into(), u32::from(column) * 2)),
            _ => 0,
        }
    }

    /// Moves the window between two corners by so many `rows`, or clears it if that is 0.
    pub(super) fn scroll(&mut self, corners: [[u8; 2]; 2], rows: u8, is_up: bool, colour: u8) {
        let number = self.byte(PAGE);
        let (page, [[left, top], [right, bottom]]) = (self.page(number), corners);
        let (right, bottom) = (right.min(page.columns - 1), bottom.min(self.byte(LAST_ROW)));
        let Some((width, height)) = right.checked_sub(left).zip(bottom.checked_sub(top)) else {
            return;
        };
        let lines = (u32::from(height) + 1) * page.lines_a_row;
        let distance = if rows == 0 { lines } else { u32::from(rows) * page.lines_a_row };
        let count = (u32::from(width) + 1) * page.bytes_a_column;
        let address = |step: u32| {
            let line =
                u32::from(top) * page.lines_a_row + if is_up { step } else { lines - 1 - step };
            page.address(line, u32::from(left) * page.bytes_a_column)
        };
        for step in 0..lines {
            match step + distance < lines {
                true => self.copy_line(page, address(step + distance), address(step), count),
                false => self.clear_line(page, address(step), count, colour),
            }
        }
    }

    pub(super) fn cursor(&mut self, page: u8) -> [u8; 2] {
        self.word(CURSORS + u32::from(page % 8) * 2).to_le_bytes()
    }

    pub(super) fn move_cursor(&mut self, number: u8, [column, row]: [u8; 2]) {
        self.set_bytes(CURSORS + u32::from(number % 8) * 2, &[column, row]);
        let page = self.page(number);
        if number == self.byte(PAGE) && page.format == Format::Text {
            let offset = page.address(row.into(), u32::from(column) * 2) % 0x8000;
            self.set_crtc_pair(crtc::CURSOR_HIGH, offset as u16 / 2);
        }
    }

    /// Programs count the cursor's scan lines as if a character had 8.
    pub(super) fn set_cursor_shape(&mut self, shape: u16) {
        self.set_word(CURSOR_SHAPE, shape);
        let ([start, end], height) = (shape.to_be_bytes(), self.character_height());
        let lines = match (start, end) {
            (5..=7, 6 | 7) if start <= end && height > 8 => {
                [height - 2 - (end - start), height - 2]
            }
            (..=4, 4..=7) => [start * height / 8, height - 1],
            _ => [start, end],
        };
        self.set_crtc_pair(crtc::CURSOR_START, u16::from_be_bytes(lines));
    }

    pub(super) fn show_page(&mut self, number: u8) {
        let start = self.word(PAGE_BYTES).wrapping_mul(u16::from(number % 8));
        self.set_byte(PAGE, number % 8);
        self.set_word(PAGE_START, start);
        let is_text = self.mode().format == Format::Text;
        self.set_crtc_pair(crtc::START_ADDRESS_HIGH, start >> u8::from(is_text));
        let cursor = self.cursor(number);
        self.move_cursor(number % 8, cursor);
    }

    fn type_on(&mut self, number: u8, code: u8, colour: u8, sets_attribute: bool) {
        let (page, [mut column, mut row]) = (self.page(number), self.cursor(number));
        let is_text = page.format == Format::Text;
        if is_text {
            self.system.note_printed(code);
        }
        match code {
            0x07 => {}
            0x08 => column = column.saturating_sub(1),
            b'\t' => column = (column | 7).saturating_add(1),
            b'\n' => row = row.saturating_add(1),
            b'\r' => column = 0,
            _ => {
                self.put_character(page, [column, row], code, colour, sets_attribute);
                column = column.saturating_add(1);
            }
        }
        if column >= page.columns {
            (column, row) = (0, row.saturating_add(1));
        }
        let last_row = self.byte(LAST_ROW);
        if row > last_row {
            row = last_row;
            self.scroll([[0; 2], [u8::MAX; 2]], 1, true, if is_text { 0x07 } else { 0 });
        }
        self.move_cursor(number, [column, row]);
    }

    fn put_character(
        &mut self,
        page: Page,
        place: [u8; 2],
        code: u8,
        colour: u8,
        sets_attribute: bool,
    ) {
        if page.format != Format::Text {
            return self.draw_character(page, place, code, colour);
        }
        let address = page.address(place[1].into(), u32::from(place[0]) * 2);
        self.set_bytes(address, &[code, colour][..1 + usize::from(sets_attribute)]);
    }

    fn set_crtc_pair(&mut self, first: u8, value: u16) {
        for (index, byte) in (first..).zip(value.to_be_bytes()) {
            self.out_indexed(CRTC, index, byte);
        }
    }
}

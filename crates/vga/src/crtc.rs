//! The CRT controller's registers: the shape of a frame, and the addresses that it shows.

use std::ops::Range;

use bus::port::crtc::*;

use crate::memory::doubleword_offset;

#[derive(Clone, Debug)]
pub(crate) struct Crtc {
    pub index: u8,
    pub registers: [u8; 25],
}

impl Crtc {
    pub const MODE_13H: Self = Crtc {
        index: 0,
        registers: [
            0x5f, 0x4f, 0x50, 0x82, 0x54, 0x80, 0xbf, 0x1f, 0x00, 0x41, 0x00, 0x00, 0x00, 0x00,
            0x00, 0x00, 0x9c, 0x8e, 0x8f, 0x28, 0x40, 0x96, 0xb9, 0xa3, 0xff,
        ],
    };

    pub fn read(&self) -> Option<u8> {
        self.registers.get(usize::from(self.index)).copied()
    }

    pub fn write(&mut self, value: u8) {
        let is_protected = self.get(VERTICAL_RETRACE_END) & 0x80 != 0;
        let writable = match self.index {
            OVERFLOW if is_protected => 0x10, // Bit 8 of line compare is not timing.
            ..OVERFLOW if is_protected => 0x00,
            _ => 0xff,
        };
        if let Some(register) = self.registers.get_mut(usize::from(self.index)) {
            *register = value & writable | *register & !writable;
        }
    }

    pub fn characters_a_line(&self) -> u16 {
        self.get(HORIZONTAL_TOTAL) + 5
    }

    pub fn characters_shown(&self) -> u16 {
        self.get(HORIZONTAL_DISPLAY_END) + 1
    }

    /// Characters between the display of one line and that of the next.
    pub fn characters_hidden(&self) -> u16 {
        self.characters_a_line().saturating_sub(self.characters_shown())
    }

    /// The characters that are forced to black. As a rule they lie outside the display.
    pub fn horizontal_blank(&self) -> Range<u16> {
        let end = self.get(END_HORIZONTAL_BLANK) & 0x1f | self.bit(END_HORIZONTAL_RETRACE, 7) << 5;
        blank(self.get(START_HORIZONTAL_BLANK), end, 0x3f)
    }

    pub fn lines_a_frame(&self) -> u16 {
        self.ten_bits(VERTICAL_TOTAL, 0, (OVERFLOW, 5)) + 2
    }

    pub fn lines_shown(&self) -> u16 {
        self.ten_bits(VERTICAL_DISPLAY_END, 1, (OVERFLOW, 6)) + 1
    }

    /// The lines that are forced to black.
    pub fn vertical_blank(&self) -> Range<u16> {
        let start = self.ten_bits(START_VERTICAL_BLANK, 3, (MAXIMUM_SCAN_LINE, 5));
        blank(start, self.get(END_VERTICAL_BLANK), 0xff)
    }

    pub fn retrace_start(&self) -> u16 {
        self.ten_bits(VERTICAL_RETRACE_START, 2, (OVERFLOW, 7))
    }

    /// Only four bits are compared.
    pub fn ends_retrace(&self, line: u16) -> bool {
        (line ^ self.get(VERTICAL_RETRACE_END)) & 0x0f == 0
    }

    /// While this is false, the vertical interrupt flag is held clear.
    pub fn is_interrupt_armed(&self) -> bool {
        self.bit(VERTICAL_RETRACE_END, 4) != 0
    }

    /// The last line of the upper part of a split screen.
    pub fn line_compare(&self) -> u16 {
        self.ten_bits(LINE_COMPARE, 4, (MAXIMUM_SCAN_LINE, 6))
    }

    pub fn start_address(&self) -> u16 {
        self.get(START_ADDRESS_HIGH) << 8 | self.get(START_ADDRESS_LOW)
    }

    /// What the address counter gains from one row to the next.
    pub fn row_pitch(&self) -> u16 {
        self.get(OFFSET) * 2
    }

    pub fn byte_panning(&self) -> u16 {
        self.get(PRESET_ROW_SCAN) >> 5 & 3
    }

    pub fn preset_row_scan(&self) -> u16 {
        self.get(PRESET_ROW_SCAN) & 0x1f
    }

    pub fn last_row_scan(&self) -> u16 {
        self.get(MAXIMUM_SCAN_LINE) & 0x1f
    }

    pub fn is_scan_doubled(&self) -> bool {
        self.bit(MAXIMUM_SCAN_LINE, 7) != 0
    }

    pub fn underline_row_scan(&self) -> u16 {
        self.get(UNDERLINE_LOCATION) & 0x1f
    }

    /// Whether the cursor covers this scan line of the character at this count of the address.
    pub fn has_cursor_at(&self, address: u16, row_scan: u16) -> bool {
        // The bit that hides the cursor puts its start past any row.
        let rows = self.get(CURSOR_START) & 0x3f..=self.get(CURSOR_END) & 0x1f;
        let skew = self.get(CURSOR_END) >> 5 & 3;
        address.wrapping_sub(skew) == self.get(CURSOR_HIGH) << 8 | self.get(CURSOR_LOW)
            && rows.contains(&row_scan)
    }

    /// How the address counter reaches memory on a line with this row scan.
    pub fn addressing(&self, row_scan: u16) -> Addressing {
        let unit = if self.bit(UNDERLINE_LOCATION, 6) != 0 {
            AddressUnit::Doubleword
        } else if self.bit(MODE_CONTROL, 6) != 0 {
            AddressUnit::Byte
        } else {
            AddressUnit::Word { wrap_bit: if self.bit(MODE_CONTROL, 5) != 0 { 15 } else { 13 } }
        };
        let count_shift = match (self.bit(MODE_CONTROL, 3), self.bit(UNDERLINE_LOCATION, 5)) {
            (0, 0) => 0,
            (0, _) => 2,
            _ => 1,
        };
        let bank_mask = (!self.get(MODE_CONTROL) & 3) << 13;
        Addressing { unit, count_shift, bank_mask, bank: row_scan << 13 & bank_mask }
    }

    /// A vertical value: bit 8 is in the overflow register, and bit 9 wherever there was room.
    fn ten_bits(&self, low: u8, bit_8: u8, bit_9: (u8, u8)) -> u16 {
        self.get(low) | self.bit(OVERFLOW, bit_8) << 8 | self.bit(bit_9.0, bit_9.1) << 9
    }

    fn bit(&self, index: u8, bit: u8) -> u16 {
        self.get(index) >> bit & 1
    }

    fn get(&self, index: u8) -> u16 {
        self.registers[usize::from(index)].into()
    }
}

/// Blanking starts after count `start`, and lasts through the count whose low bits equal `end`.
fn blank(start: u16, end: u16, compared_bits: u16) -> Range<u16> {
    start + 1..start + 1 + (end.wrapping_sub(start) & compared_bits)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum AddressUnit {
    Byte,
    Word { wrap_bit: u8 },
    Doubleword,
}

/// The wiring between the CRTC's address counter and the planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Addressing {
    unit: AddressUnit,
    /// The counter moves on every character, or every second or fourth.
    count_shift: u8,
    /// Address bits that the row scan replaces, for the interleaved banks of CGA and Hercules.
    bank_mask: u16,
    bank: u16,
}

impl Addressing {
    /// Mode 13h's, which follows the order of chain-4.
    pub const CHAINED: Self =
        Addressing { unit: AddressUnit::Doubleword, count_shift: 0, bank_mask: 0, bank: 0 };

    /// The plane offset that is shown as `character` of a line whose counter starts at `start`.
    pub fn plane_offset(self, start: u16, character: u16) -> u16 {
        let count = start.wrapping_add(character >> self.count_shift);
        let offset = match self.unit {
            AddressUnit::Byte => count,
            AddressUnit::Word { wrap_bit } => count << 1 | count >> wrap_bit & 1,
            AddressUnit::Doubleword => doubleword_offset(count),
        };
        offset & !self.bank_mask | self.bank
    }
}

//! The attribute controller: pel panning, and the palette that pixels cross before the DAC.

use bus::port::attribute::{
    COLOR_PLANE_ENABLE, COLOR_SELECT, MODE_CONTROL, OVERSCAN_COLOR, PEL_PANNING,
};

/// In the index: the display has the palette. While it is clear, the CPU has it.
const PALETTE_ADDRESS_SOURCE: u8 = 0x20;
const IDENTITY_PALETTE: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    pub index: u8,
    pub registers: [u8; 21],
    /// The flip-flop that lets index and value share one port.
    pub expects_value: bool,
}

impl Attribute {
    pub const MODE_13H: Self = Attribute {
        index: PALETTE_ADDRESS_SOURCE,
        registers: [
            0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0x41, 0x00, 0x0f, 0x00, 0x00,
        ],
        expects_value: false,
    };

    pub fn read(&self) -> Option<u8> {
        self.registers.get(self.selected()).copied()
    }

    pub fn write(&mut self, value: u8) {
        let selected = self.selected();
        let is_locked = selected < IDENTITY_PALETTE.len() && self.is_showing_memory();
        if !self.expects_value {
            self.index = value & 0x3f;
        } else if !is_locked && let Some(register) = self.registers.get_mut(selected) {
            *register = value;
        }
        self.expects_value = !self.expects_value;
    }

    /// If not, the whole screen has the [overscan colour](Self::overscan_colour).
    pub fn is_showing_memory(&self) -> bool {
        self.index & PALETTE_ADDRESS_SOURCE != 0
    }

    pub fn overscan_colour(&self) -> u8 {
        self.get(OVERSCAN_COLOR)
    }

    pub fn is_text(&self) -> bool {
        self.get(MODE_CONTROL) & 0x01 == 0
    }

    /// Two 4-bit dots are joined into each pixel.
    pub fn is_256_colour(&self) -> bool {
        self.get(MODE_CONTROL) & 0x40 != 0
    }

    /// In the characters `c0` to `df`, the ninth dot repeats the eighth.
    pub fn joins_line_characters(&self) -> bool {
        self.get(MODE_CONTROL) & 0x04 != 0
    }

    /// The top bit of a character's attribute makes it blink, and not its background bright.
    pub fn has_blinking(&self) -> bool {
        self.get(MODE_CONTROL) & 0x08 != 0
    }

    /// Whether the part below a split is left unpanned.
    pub fn split_resets_panning(&self) -> bool {
        self.get(MODE_CONTROL) & 0x20 != 0
    }

    /// Pixels by which the picture moves left, if a character has so many.
    pub fn panning(&self, pixels_a_character: u8) -> u8 {
        let dots = self.get(PEL_PANNING) & 0x0f;
        match pixels_a_character {
            4 => dots % 8 / 2,
            8 => dots % 8,
            _ if dots < 8 => dots + 1,
            _ => 0,
        }
    }

    /// Whether [`translate`](Self::translate) changes nothing, as the BIOS arranges.
    pub fn is_transparent(&self) -> bool {
        self.registers.starts_with(&IDENTITY_PALETTE) && self.get(COLOR_PLANE_ENABLE) & 0x0f == 0x0f
    }

    /// A pixel comes through as two 4-bit dots, and each is looked up as in a 16-colour mode.
    pub fn translate(&self, pixel: u8) -> u8 {
        let dot = |dot: u8| self.get(dot & self.get(COLOR_PLANE_ENABLE) & 0x0f) & 0x0f;
        dot(pixel >> 4) << 4 | dot(pixel)
    }

    /// The colour of a dot that is a pixel by itself: six bits from the palette, or only four,
    /// under those of colour select.
    pub fn translate_dot(&self, dot: u8) -> u8 {
        let from_palette = if self.get(MODE_CONTROL) & 0x80 != 0 { 0x0f } else { 0x3f };
        let entry = self.get(dot & self.get(COLOR_PLANE_ENABLE) & 0x0f);
        entry & from_palette | self.get(COLOR_SELECT) << 4 & !from_palette
    }

    fn selected(&self) -> usize {
        usize::from(self.index & 0x1f)
    }

    fn get(&self, index: u8) -> u8 {
        self.registers[usize::from(index)]
    }
}

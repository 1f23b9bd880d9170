//! The attribute palette and the DAC.

use bus::port::attribute::{COLOR_SELECT, MODE_CONTROL, OVERSCAN_COLOR};
use bus::port::{DAC_DATA, DAC_READ_INDEX, DAC_WRITE_INDEX, PEL_MASK};
use x86::Register::{Ax, Bx, Cx, Dx, Es};

use super::Format;
use crate::system::Call;

/// The colours that a mode starts with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colours {
    Two,
    CgaFour,
    /// The DAC stands in for a CGA's monitor, which has one wire for brightness.
    Cga,
    /// It stands in for an EGA's, which has a faint wire for each of red, green and blue.
    Ega,
    Vga,
}

impl Colours {
    fn palette_entry(self, number: u8) -> u8 {
        match self {
            Colours::Two => 0x3f * u8::from(number != 0),
            Colours::CgaFour if (1..4).contains(&number) => 0x11 + 2 * number,
            Colours::CgaFour | Colours::Cga => number & 7 | (number & 8) << 1,
            Colours::Ega if number == 6 => 0x14,
            Colours::Ega => number % 8 + number / 8 * 0x38,
            Colours::Vga => number,
        }
    }

    fn dac_entry(self, number: u8) -> [u8; 3] {
        match self {
            Colours::Vga => vga::bios_colour(number),
            Colours::CgaFour | Colours::Cga => vga::bios_colour(number & 7 | number >> 1 & 8),
            _ => [2, 1, 0].map(|bit| (number >> bit & 1) * 42 + (number >> (bit + 3) & 1) * 21),
        }
    }
}

impl Call<'_> {
    pub(super) fn load_colours(&mut self, colours: Colours) {
        for number in 0..16 {
            self.set_attribute(number, colours.palette_entry(number));
        }
        // All 256 bring the index round to 0, where small intros expect it.
        let last = if colours == Colours::Vga { 255 } else { 63 };
        self.write_dac(0, (0..=last).flat_map(|number| colours.dac_entry(number)));
    }

    pub(super) fn colour_service(&mut self) {
        let (bl, bh, table) = (self.low(Bx), self.high(Bx), self.address(Es, Dx));
        let palette_and_border = (table..).zip((0..16).chain([OVERSCAN_COLOR]));
        let levels = u32::from(self[Cx]) * 3;
        match self.low(Ax) {
            0x00 => self.set_attribute(bl, bh),
            0x01 => self.set_attribute(OVERSCAN_COLOR, bh),
            0x02 => {
                for (address, index) in palette_and_border {
                    let value = self.byte(address);
                    self.set_attribute(index, value);
                }
            }
            0x03 => self.set_mode_control_bit(3, bl),
            function @ (0x07 | 0x08) => {
                let value = self.attribute(if function == 0x07 { bl } else { OVERSCAN_COLOR });
                self.set_high(Bx, value);
            }
            0x09 => {
                for (address, index) in palette_and_border {
                    let value = self.attribute(index);
                    self.set_byte(address, value);
                }
            }
            0x10 => self.write_dac(bl, [self.high(Dx), self.high(Cx), self.low(Cx)]),
            0x12 => {
                let levels = self.bytes(table, levels);
                self.write_dac(bl, levels);
            }
            0x13 if bl == 0 => self.set_mode_control_bit(7, bh),
            0x13 => {
                let has_16_pages = self.attribute(MODE_CONTROL) & 0x80 != 0;
                self.set_attribute(COLOR_SELECT, if has_16_pages { bh } else { bh << 2 } & 0x0f);
            }
            0x15 => {
                let colour = self.read_dac(bl, 3);
                self.set_high(Dx, colour[0]);
                self[Cx] = u16::from_be_bytes([colour[1], colour[2]]);
            }
            0x17 => {
                let levels = self.read_dac(bl, levels);
                self.set_bytes(table, &levels);
            }
            0x18 => self.out(PEL_MASK, bl),
            0x19 => self[Bx] = self.input(PEL_MASK).into(),
            0x1b => {
                let grey = |colour: &[u8; 3]| {
                    let [red, green, blue] = colour.map(u32::from);
                    [((77 * red + 151 * green + 28 * blue + 128) >> 8) as u8; 3]
                };
                let colours = self.read_dac(bl, levels.min(768));
                self.write_dac(bl, colours.as_chunks().0.iter().flat_map(grey));
            }
            _ => {}
        }
    }

    /// Sets the background, or chooses between the CGA's two sets of three colours.
    pub(super) fn cga_colour_service(&mut self) {
        let (bl, format) = (self.low(Bx), self.mode().format);
        let is_background = self.high(Bx) == 0;
        if is_background {
            let index = if format == Format::Text { OVERSCAN_COLOR } else { 0 };
            self.set_attribute(index, Colours::Cga.palette_entry(bl & 0x0f));
        }
        if format == (Format::Cga { bits: 2 }) {
            let changed = if is_background { 0x10 } else { 0x01 };
            for index in 1..4 {
                let value = self.attribute(index);
                self.set_attribute(index, value & !changed | bl & changed);
            }
        }
    }

    fn set_mode_control_bit(&mut self, bit: u8, value: u8) {
        let others = self.attribute(MODE_CONTROL) & !(1 << bit);
        self.set_attribute(MODE_CONTROL, others | (value & 1) << bit);
    }

    fn write_dac(&mut self, first: u8, levels: impl IntoIterator<Item = u8>) {
        self.out(DAC_WRITE_INDEX, first);
        levels.into_iter().for_each(|level| self.out(DAC_DATA, level));
    }

    fn read_dac(&mut self, first: u8, levels: u32) -> Vec<u8> {
        self.out(DAC_READ_INDEX, first);
        (0..levels).map(|_| self.input(DAC_DATA)).collect()
    }
}

//! Looking inside without side effects, for debuggers and tests.

use std::ops::Range;

use crate::Vga;
use crate::crtc::Addressing;
use crate::memory::CHAINED_BYTES;
use crate::scanout::{Format, PIXELS_A_CHARACTER};

/// A part of the VGA with registers behind an index. [`bus::port`] names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// The sequencer, at `3c4`.
    Sequencer,
    /// The graphics controller, at `3ce`.
    Graphics,
    /// The CRT controller, at `3d4`.
    Crtc,
    /// The attribute controller, at `3c0`.
    Attribute,
}

/// The byte of video memory behind a pixel of the picture. In text that is the character. With 16
/// colours it is the byte of the lowest plane that has the pixel's bit set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PixelSource {
    /// Its plane, 0 to 3.
    pub plane: u8,
    /// Its offset in that plane.
    pub offset: u16,
    /// Where the CPU finds it: in chain-4 if the line was shown as in mode 13h, else unchained.
    pub address: u32,
    /// What it holds now, which a program racing the beam may have changed since it was shown.
    pub value: u8,
    /// The DAC entry that the pixel selects now, after the attribute palette and the PEL mask.
    pub colour_number: u8,
}

impl Vga {
    /// A unit's registers, by index.
    pub fn registers(&self, unit: Unit) -> &[u8] {
        match unit {
            Unit::Sequencer => &self.sequencer.registers,
            Unit::Graphics => &self.graphics.registers,
            Unit::Crtc => &self.crtc.registers,
            Unit::Attribute => &self.attribute.registers,
        }
    }

    /// A unit's index register. The attribute controller's includes its bit 5.
    pub fn index(&self, unit: Unit) -> u8 {
        match unit {
            Unit::Sequencer => self.sequencer.index,
            Unit::Graphics => self.graphics.index,
            Unit::Crtc => self.crtc.index,
            Unit::Attribute => self.attribute.index,
        }
    }

    /// Whether the next write to `3c0` is a value rather than an index.
    pub fn attribute_expects_value(&self) -> bool {
        self.attribute.expects_value
    }

    /// The miscellaneous output register.
    pub fn misc_output(&self) -> u8 {
        self.misc_output
    }

    /// The PEL mask.
    pub fn pel_mask(&self) -> u8 {
        self.dac.mask
    }

    /// The DAC entry that the next whole colour written to `3c9` goes to.
    pub fn dac_address(&self) -> u8 {
        self.dac.address
    }

    /// Red, green and blue of a DAC entry, each 0 to 63.
    pub fn dac_colour(&self, number: u8) -> [u8; 3] {
        self.dac.colour(number)
    }

    /// The byte of each plane at `offset`.
    pub fn planes(&self, offset: u16) -> [u8; 4] {
        self.memory.cell(offset)
    }

    /// The addresses at which the CPU finds video memory.
    #[inline]
    pub fn window(&self) -> Range<u32> {
        self.graphics.window()
    }

    /// The byte that the CPU would read at `address` in read mode 0, if the card answers there.
    pub fn byte_at(&self, address: u32) -> Option<u8> {
        let (offset, plane) = self.locate(address)?;
        Some(self.memory.cell(offset)[plane])
    }

    /// The latch of each plane.
    pub fn latches(&self) -> [u8; 4] {
        self.graphics.latches
    }

    /// Character clocks in a scan line.
    pub fn clocks_a_line(&self) -> u16 {
        self.crtc.characters_a_line()
    }

    /// The value of [`Beam::clock`](bus::Beam::clock) at which a line's display starts.
    pub fn first_shown_clock(&self) -> u16 {
        self.crtc.characters_hidden()
    }

    /// Scan lines in a frame, shown or not.
    pub fn lines_a_frame(&self) -> u16 {
        self.crtc.lines_a_frame()
    }

    /// Where the pixel in column `x` of row `y` of the picture was fetched from. `None` outside the
    /// picture, and on a line that showed no memory.
    pub fn pixel_source(&self, x: usize, y: usize) -> Option<PixelSource> {
        let fetch = (*self.screen.fetches.get(y)?).filter(|_| x < self.screen.frame.width())?;
        let column = self.screen.place_in_line(fetch, x);
        let width = usize::from(fetch.pixels_a_character);
        let (character, pixel) = ((column / width) as u16, column % width);
        let offset = fetch.addressing.plane_offset(fetch.start, character);
        let value = self.pixel_values(fetch, character)[pixel];
        let plane = match fetch.format {
            Format::Bytes => pixel,
            Format::Planar if value != 0 => value.trailing_zeros() as usize,
            Format::Interleaved => pixel / 4,
            _ => 0,
        };
        let place = match (fetch.format, fetch.addressing) {
            (Format::Bytes, Addressing::CHAINED) => {
                (usize::from(fetch.start) * PIXELS_A_CHARACTER + column) % CHAINED_BYTES
            }
            (Format::Interleaved, _) => usize::from(offset) + plane,
            _ => offset.into(),
        };
        Some(PixelSource {
            plane: plane as u8,
            offset,
            address: self.graphics.window().start + place as u32,
            value: self.memory.cell(offset)[plane],
            colour_number: self.colour_number(fetch.format, value),
        })
    }
}

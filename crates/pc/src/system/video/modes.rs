//! The standard modes, and setting one.

use bus::port::{self, ATTRIBUTE, CRTC, GRAPHICS, MISC_OUTPUT, PEL_MASK, SEQUENCER};
use x86::Register::Ax;

use super::colours::Colours;
use super::*;
use crate::system::rom::{Font, MEDIUM_FONT, SMALL_FONT, TALL_FONT};

/// How a mode keeps its picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    /// So many bits a pixel, with the even lines before the odd.
    Cga {
        bits: u8,
    },
    Planar,
    Bytes,
}

#[derive(Clone, Copy)]
pub struct Mode {
    pub format: Format,
    pub columns: u8,
    rows: u8,
    font: Font,
    page_bytes: u16,
    colours: Colours,
    misc_output: u8,
    /// Registers in hexadecimal, by index. The attribute controller's start after its palette.
    sequencer: &'static str,
    graphics: &'static str,
    crtc: &'static str,
    attribute: &'static str,
}

const TEXT: Mode = Mode {
    format: Format::Text,
    columns: 80,
    rows: 25,
    font: TALL_FONT,
    page_bytes: 0x1000,
    colours: Colours::Ega,
    misc_output: 0x67,
    sequencer: "0300030002",
    graphics: "0000000000100e0fff",
    crtc: "5f4f50825581bf1f004f0d0e000000009c8e8f281f96b9a3ff",
    attribute: "0c000f0800",
};

const PLANAR: Mode = Mode {
    format: Format::Planar,
    columns: 80,
    rows: 25,
    font: SMALL_FONT,
    page_bytes: 0x4000,
    colours: Colours::Cga,
    misc_output: 0x63,
    sequencer: "03010f0006",
    graphics: "000000000000050fff",
    crtc: "5f4f50825480bf1f00c00000000000009c8e8f280096b9e3ff",
    attribute: "01000f0000",
};

const TALL_PLANAR: Mode = Mode {
    rows: 30,
    font: TALL_FONT,
    page_bytes: 0xa000,
    colours: Colours::Ega,
    misc_output: 0xe3,
    crtc: "5f4f508254800b3e0040000000000000ea8cdf2800e704e3ff",
    ..PLANAR
};

fn numbered(number: u8) -> Option<Mode> {
    Some(match number {
        0x00 | 0x01 => Mode {
            columns: 40,
            page_bytes: 0x800,
            sequencer: "0308030002",
            crtc: "2d2728902ba0bf1f004f0d0e000000009c8e8f141f96b9a3ff",
            ..TEXT
        },
        0x02 | 0x03 => TEXT,
        0x04 | 0x05 => Mode {
            format: Format::Cga { bits: 2 },
            columns: 40,
            colours: Colours::CgaFour,
            sequencer: "0309030002",
            graphics: "0000000000300f0fff",
            crtc: "2d2728902b80bf1f00c10000000000009c8e8f140096b9a2ff",
            attribute: "0100030000",
            ..PLANAR
        },
        0x06 => Mode {
            format: Format::Cga { bits: 1 },
            colours: Colours::Two,
            sequencer: "0301010006",
            graphics: "0000000000000d0fff",
            crtc: "5f4f50825480bf1f00c10000000000009c8e8f280096b9c2ff",
            attribute: "0100010000",
            ..PLANAR
        },
        0x0d => Mode {
            columns: 40,
            page_bytes: 0x2000,
            sequencer: "03090f0006",
            crtc: "2d2728902b80bf1f00c00000000000009c8e8f140096b9e3ff",
            ..PLANAR
        },
        0x0e => PLANAR,
        0x10 => Mode {
            font: MEDIUM_FONT,
            page_bytes: 0x8000,
            colours: Colours::Ega,
            misc_output: 0xa3,
            crtc: "5f4f50825480bf1f004000000000000083855d280f63bae3ff",
            ..PLANAR
        },
        0x11 => Mode { colours: Colours::Two, ..TALL_PLANAR },
        0x12 => TALL_PLANAR,
        0x13 => Mode {
            format: Format::Bytes,
            columns: 40,
            page_bytes: 0x2000,
            colours: Colours::Vga,
            sequencer: "03010f000e",
            graphics: "000000000040050fff",
            crtc: "5f4f50825480bf1f00410000000000009c8e8f284096b9a3ff",
            attribute: "41000f0000",
            ..PLANAR
        },
        _ => return None,
    })
}

impl Mode {
    /// Where the CPU finds its memory.
    pub fn base(&self) -> u32 {
        match self.format {
            Format::Text | Format::Cga { .. } => 0xb_8000,
            Format::Planar | Format::Bytes => port::VIDEO_MEMORY,
        }
    }

    pub fn mouse_lines(&self) -> i16 {
        if self.format == Format::Text {
            200
        } else {
            i16::from(self.rows) * i16::from(self.font.0)
        }
    }
}

impl Call<'_> {
    /// The one that the BIOS believes the card is in.
    pub(in crate::system) fn mode(&mut self) -> Mode {
        numbered(self.byte(MODE)).unwrap_or(TEXT)
    }

    /// The top bit of `number` keeps the memory.
    pub(super) fn set_mode(&mut self, number: u8) -> Option<()> {
        let mode = numbered(number & 0x7f)?;
        self.out(MISC_OUTPUT, mode.misc_output);
        if number < 0x80 {
            self.open_planes(0x0f);
            self.set_bytes(port::VIDEO_MEMORY, &vec![0; 0x1_0000]);
        }
        self.out_indexed(CRTC, port::crtc::VERTICAL_RETRACE_END, 0);
        self.load_registers(CRTC, mode.crtc);
        self.close_planes(mode);
        self.load_colours(mode.colours);
        for (index, value) in (0x10..).zip(hex::decode(mode.attribute).unwrap_or_default()) {
            self.set_attribute(index, value);
        }
        self.out(PEL_MASK, 0xff);

        self.set_bytes(MODE, &[number & 0x7f, mode.columns, 0]);
        self.set_word(PAGE_BYTES, mode.page_bytes);
        self.set_bytes(PAGE_START, &[0; (CURSOR_SHAPE - PAGE_START) as usize]);
        self.set_bytes(CURSOR_SHAPE, &[7, 6, 0]);
        self.set_word(CRTC_PORT, CRTC);
        self.set_bytes(LAST_ROW, &[mode.rows - 1, mode.font.0, 0]);
        self.set_bytes(EGA_INFO, &[0x60 | number & 0x80, 0x09, 0x51]);
        self.use_graphics_font(mode.font);
        if mode.format == Format::Text {
            self.load_rom_font(mode.font, 0);
            if number < 0x80 {
                self.set_bytes(mode.base(), &[b' ', 0x07].repeat(0x4000));
            }
        }
        self.system.mouse.enter_mode(mode.mouse_lines());
        Some(())
    }

    pub(super) fn switch_screen(&mut self, is_on: bool) {
        self.out(SEQUENCER, port::sequencer::CLOCKING_MODE);
        let others = self.input(SEQUENCER + 1) & !0x20;
        self.out(SEQUENCER + 1, others | u8::from(!is_on) << 5);
        self.set_low(Ax, 0x12);
    }

    /// Makes these planes plain memory at `a0000`, until [`close_planes`](Self::close_planes).
    pub(super) fn open_planes(&mut self, planes: u8) {
        self.out_indexed(SEQUENCER, port::sequencer::MAP_MASK, planes);
        self.out_indexed(SEQUENCER, port::sequencer::MEMORY_MODE, 0x06);
        self.load_registers(GRAPHICS, PLANAR.graphics);
    }

    pub(super) fn close_planes(&mut self, mode: Mode) {
        self.load_registers(SEQUENCER, mode.sequencer);
        self.load_registers(GRAPHICS, mode.graphics);
    }

    pub(super) fn set_attribute(&mut self, index: u8, value: u8) {
        self.input(port::INPUT_STATUS);
        for byte in [index & 0x1f, value, 0x20] {
            self.out(ATTRIBUTE, byte);
        }
        self.input(port::INPUT_STATUS);
    }

    pub(super) fn attribute(&mut self, index: u8) -> u8 {
        self.input(port::INPUT_STATUS);
        self.out(ATTRIBUTE, index & 0x1f | 0x20);
        self.input(port::INPUT_STATUS);
        self.input(port::ATTRIBUTE_READ)
    }

    fn load_registers(&mut self, port: u16, values: &str) {
        for (index, value) in (0..).zip(hex::decode(values).unwrap_or_default()) {
            self.out_indexed(port, index, value);
        }
    }
}

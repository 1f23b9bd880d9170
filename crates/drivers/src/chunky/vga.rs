//! The chunky screen on the VGA, where it is simply mode 13h.

use bus::VgaCpu;
use bus::port::{self, crtc};

use super::{Canvas, Palette};

// What the video BIOS puts in each unit's registers, from index 0 up.
const MISC_OUTPUT: u8 = 0x63;
const SEQUENCER: [u8; 5] = [0x03, 0x01, 0x0f, 0x00, 0x0e];
const GRAPHICS: [u8; 9] = [0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x05, 0x0f, 0xff];
const CRTC: [u8; 25] = [
    0x5f, 0x4f, 0x50, 0x82, 0x54, 0x80, 0xbf, 0x1f, 0x00, 0x41, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x9c, 0x8e, 0x8f, 0x28, 0x40, 0x96, 0xb9, 0xa3, 0xff,
];
const ATTRIBUTE: [u8; 21] =
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0x41, 0x00, 0x0f, 0x00, 0x00];

/// In an attribute index: the display is on.
pub const ATTRIBUTE_SHOW: u8 = 0x20;

/// Sets every register as the BIOS does for mode 13h. Memory and colours stay.
pub async fn set_mode_13h(cpu: &VgaCpu) {
    cpu.out(port::MISC_OUTPUT, MISC_OUTPUT);
    // The top bit of this register locks the first eight.
    cpu.out_indexed(port::CRTC, crtc::VERTICAL_RETRACE_END, 0x0e);
    for (port, values) in
        [(port::SEQUENCER, &SEQUENCER[..]), (port::GRAPHICS, &GRAPHICS), (port::CRTC, &CRTC)]
    {
        for (index, &value) in (0..).zip(values) {
            cpu.out_indexed(port, index, value);
        }
    }
    cpu.input(port::INPUT_STATUS).await;
    for (index, value) in (0..).zip(ATTRIBUTE) {
        cpu.out(port::ATTRIBUTE, index);
        cpu.out(port::ATTRIBUTE, value);
    }
    cpu.out(port::ATTRIBUTE, ATTRIBUTE_SHOW);
    cpu.out(port::PEL_MASK, 0xff);
}

/// Loads the DAC from colour `first` up. It keeps the top six bits of each component.
#[track_caller]
pub fn set_colours(cpu: &VgaCpu, first: u8, colours: &[u32]) {
    cpu.out(port::DAC_WRITE_INDEX, first);
    for &colour in colours {
        for component in super::palette::split(colour) {
            cpu.out(port::DAC_DATA, component >> 2);
        }
    }
}

pub(super) struct Driver {
    cpu: VgaCpu,
}

impl Driver {
    pub(super) async fn open(cpu: VgaCpu) -> Self {
        set_mode_13h(&cpu).await;
        Driver { cpu }
    }

    /// Mode 13h has room for one picture only, so the copy must start in the vertical retrace.
    #[track_caller]
    pub(super) fn present(&self, canvas: Option<&Canvas>, palette: Option<&Palette>) {
        if let Some(palette) = palette {
            set_colours(&self.cpu, 0, palette);
        }
        if let Some(canvas) = canvas {
            self.cpu.write(port::VIDEO_MEMORY, canvas.pixels());
        }
    }
}

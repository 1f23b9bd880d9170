//! The chunky screen in Mode X, after Michael Abrash: 320 x 240 square pixels, and two pages.
//!
//! With chain-4 off, a byte's address stands for four neighbouring pixels, one in each plane, and
//! the map mask picks the plane. A page then takes a quarter of the addresses, so several fit.

use bus::VgaCpu;
use bus::port::{self, crtc, sequencer};

use super::{Canvas, Mode, Palette, WIDTH, vga};

const PLANES: usize = 4;
const PAGE_BYTES: u16 = (WIDTH / PLANES * Mode::X.height) as u16;

/// The sync polarities that tell a monitor to expect 480 lines.
const MISC_OUTPUT: u8 = 0xe3;
const UNCHAINED: u8 = 0x06;
/// 480 scan lines at 60 Hz, and addresses that count bytes. The first entry unlocks the others.
const CRTC: [(u8, u8); 9] = [
    (crtc::VERTICAL_RETRACE_END, 0x2c),
    (crtc::VERTICAL_TOTAL, 0x0d),
    (crtc::OVERFLOW, 0x3e),
    (crtc::VERTICAL_RETRACE_START, 0xea),
    (crtc::VERTICAL_DISPLAY_END, 0xdf),
    (crtc::START_VERTICAL_BLANK, 0xe7),
    (crtc::END_VERTICAL_BLANK, 0x06),
    (crtc::UNDERLINE_LOCATION, 0x00),
    (crtc::MODE_CONTROL, 0xe3),
];

pub(super) struct Driver {
    cpu: VgaCpu,
    /// The page that was written last, and in which frame.
    page: u16,
    frame: Option<u64>,
}

impl Driver {
    pub(super) async fn open(cpu: VgaCpu) -> Self {
        vga::set_mode_13h(&cpu).await;
        cpu.out_indexed(port::SEQUENCER, sequencer::MEMORY_MODE, UNCHAINED);
        cpu.out(port::MISC_OUTPUT, MISC_OUTPUT);
        for (index, value) in CRTC {
            cpu.out_indexed(port::CRTC, index, value);
        }
        cpu.fill(port::VIDEO_MEMORY, PAGE_BYTES.into(), 0);
        Driver { cpu, page: 0, frame: None }
    }

    /// Fills the hidden page. The card takes the new start address at the next retrace.
    #[track_caller]
    pub(super) fn present(&mut self, canvas: Option<&Canvas>, palette: Option<&Palette>) {
        if let Some(palette) = palette {
            vga::set_colours(&self.cpu, 0, palette);
        }
        let Some(canvas) = canvas else { return };
        if self.frame.replace(self.cpu.frame_count()) != Some(self.cpu.frame_count()) {
            self.page = 1 - self.page;
        }
        let start = self.page * PAGE_BYTES;
        for plane in 0..PLANES {
            let pixels: Vec<u8> =
                canvas.pixels()[plane..].iter().copied().step_by(PLANES).collect();
            self.cpu.out_indexed(port::SEQUENCER, sequencer::MAP_MASK, 1 << plane);
            self.cpu.write(port::VIDEO_MEMORY + u32::from(start), &pixels);
        }
        let [high, low] = start.to_be_bytes();
        self.cpu.out_indexed(port::CRTC, crtc::START_ADDRESS_HIGH, high);
        self.cpu.out_indexed(port::CRTC, crtc::START_ADDRESS_LOW, low);
    }
}

//! Takes the machine over, and opens a low-resolution display.

use bus::custom::{self, dmacon, *};
use bus::{AmigaCpu, Model};
use copper::{Instruction, List};
use music::Music;

use super::{Bitmap, ChipRam};

/// The clock to WAIT for before changing a line's registers. The line before has just left the
/// screen, and 12 MOVEs fit before this one enters it.
pub const BETWEEN_LINES: u8 = 0x06;

/// The middle of a PAL screen, in the coordinates of DIWSTRT.
const MIDDLE_LINE: u32 = 0xac;
const MIDDLE_COLUMN: u32 = 0x121;

const BPLCON0_COLOR: u16 = 0x0200;
/// AGA's fourth bit of the plane count.
const BPLCON0_BPU3: u16 = 0x0010;
const BPLCON2_SPRITES_IN_FRONT: u16 = 0x0024;
/// Six planes mean 64 colours, not half-brite.
const BPLCON2_KILLEHB: u16 = 0x0200;
const BPLCON3_AT_POWER_ON: u16 = 0x0c00;
const BPLCON4_AT_POWER_ON: u16 = 0x0011;
const FMODE_64_BIT_PLANES: u16 = 0x0003;

/// Stops whatever ran before, and leaves a black screen with the copper, the blitter and
/// bitplane DMA ready for use. The music plays on. All chip RAM but that of the music and the
/// first few bytes is then free.
pub async fn take_over(cpu: &AmigaCpu, music: &Music) -> ChipRam {
    const IDLE_LIST: u32 = 0;
    let blitter = dmacon::DMAEN | dmacon::BLTEN;
    let audio = if music.is_sounding() { dmacon::AUDEN } else { 0 };
    // A blit in progress must be allowed to end, or it would go on in the middle of ours.
    cpu.set(DMACON, !(dmacon::SET | blitter | audio));
    cpu.set(DMACON, dmacon::SET | blitter);
    cpu.blitter_idle().await;

    cpu.set(COPCON, 0);
    cpu.set(BPLCON0, BPLCON0_COLOR);
    if cpu.model() == Model::Aga {
        cpu.set(BPLCON3, BPLCON3_AT_POWER_ON);
        cpu.set(BPLCON4, BPLCON4_AT_POWER_ON);
        cpu.set(FMODE, 0);
    }
    cpu.set(COLOR00, 0);
    // A window that starts at line 0, as at power-on, would open before the first list moves it.
    let [start, stop] = Display::new(cpu.model(), Display::WIDTH, Display::HEIGHT).window(0);
    cpu.set(DIWSTRT, start);
    cpu.set(DIWSTOP, stop);
    // Without its DMA, an armed sprite would be a stripe down the whole screen.
    for sprite in 0..8 {
        cpu.set(SPR0CTL + 8 * sprite, 0);
    }

    cpu.write_words(IDLE_LIST, &Instruction::END.encode());
    cpu.set_long(COP1LCH, IDLE_LIST);
    cpu.set(COPJMP1, 0);
    cpu.set(DMACON, dmacon::SET | dmacon::COPEN | dmacon::BPLEN);
    ChipRam::above(cpu.model(), IDLE_LIST + 16).sparing(music)
}

/// A low-resolution window in the middle of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    model: Model,
    width: u32,
    height: u32,
    wide_fetch: bool,
}

impl Display {
    /// The usual PAL screen.
    pub const WIDTH: u32 = 320;
    pub const HEIGHT: u32 = 256;

    /// A window of up to 320 x 256. Its width is rounded up to a multiple of 32.
    pub fn new(model: Model, width: u32, height: u32) -> Self {
        let width = width.clamp(64, Display::WIDTH).next_multiple_of(32);
        Display { model, width, height: height.clamp(1, Display::HEIGHT), wide_fetch: false }
    }

    /// On AGA, a window of full width fetches 64 bits at a time, which leaves the blitter three
    /// of every four slots that it would take. Addresses and modulos must be multiples of 8.
    pub fn with_wide_fetch(self) -> Self {
        Display { wide_fetch: self.model == Model::Aga && self.width == Display::WIDTH, ..self }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// The scan line that shows row `y` of the window, which may lie in the border.
    pub fn line(&self, y: i32) -> u16 {
        ((MIDDLE_LINE - self.height / 2) as i32 + y) as u16
    }

    /// DIWSTRT and DIWSTOP, with `inset` pixels more border on each side.
    pub fn window(&self, inset: u32) -> [u16; 2] {
        let half = (self.width / 2).saturating_sub(inset);
        // Each register holds only the low 8 bits of its line and column.
        let position = |line: u16, column: u32| line << 8 | column as u16 & 0xff;
        [
            position(self.line(0), (MIDDLE_COLUMN - half).min(0xff)),
            position(self.line(self.height as i32), MIDDLE_COLUMN + half),
        ]
    }

    /// The modulo that makes the next line show the row `rows` further down `bitmap`.
    pub fn modulo(&self, bitmap: &Bitmap, rows: i32) -> u16 {
        (rows * bitmap.row_bytes as i32 - self.width as i32 / 8) as u16
    }

    /// Adds the MOVEs that set that modulo, from the line in which they run.
    pub fn step_rows(&self, list: &mut List, bitmap: &Bitmap, rows: i32) {
        list.set(BPL1MOD, self.modulo(bitmap, rows));
        list.set(BPL2MOD, self.modulo(bitmap, rows));
    }

    /// BPLCON0 for a number of planes.
    pub fn bplcon0(planes: u32) -> u16 {
        BPLCON0_COLOR | if planes == 8 { BPLCON0_BPU3 } else { (planes as u16) << 12 }
    }

    /// Adds the MOVEs that show the planes of `layers`, the first as the lowest bits of the
    /// colour number. All must have rows of one length, and OCS has 6 planes at most, AGA 8.
    pub fn show(&self, list: &mut List, layers: &[Bitmap]) {
        let [start, stop] = self.window(0);
        list.set(DIWSTRT, start);
        list.set(DIWSTOP, stop);

        // A colour clock is two pixels, and the first word is fetched 17 pixels ahead.
        let first_fetch = (MIDDLE_COLUMN - self.width / 2 - 17) / 2;
        let fetch_pixels = if self.wide_fetch { 64 } else { 16 };
        list.set(DDFSTRT, first_fetch as u16);
        list.set(DDFSTOP, (first_fetch + (self.width - fetch_pixels) / 2) as u16);

        if let Some(bitmap) = layers.first() {
            self.step_rows(list, bitmap, 1);
        }
        let mut planes = 0;
        for plane in layers.iter().flat_map(|layer| layer.each_plane()).take(8) {
            list.set_long(custom::bplpt(planes), plane.address);
            planes += 1;
        }

        list.set(BPLCON0, Display::bplcon0(planes as u32));
        list.set(BPLCON1, 0);
        if self.model == Model::Aga {
            list.set(BPLCON2, BPLCON2_SPRITES_IN_FRONT | BPLCON2_KILLEHB);
            list.set(FMODE, if self.wide_fetch { FMODE_64_BIT_PLANES } else { 0 });
        } else {
            list.set(BPLCON2, BPLCON2_SPRITES_IN_FRONT);
        }
    }
}

/// The nearest 12-bit colour to `0xRRGGBB`.
pub fn rgb12(rgb: u32) -> u16 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|level| (u16::from(level) + 8) / 17);
    red << 8 | green << 4 | blue
}

/// Adds the MOVEs that set colours from `first` up: in 24 bits on AGA, in 12 on OCS.
pub fn set_colours(list: &mut List, model: Model, first: u8, rgbs: &[u32]) {
    if model == Model::Aga {
        list.colors24(first, rgbs);
    } else {
        for (index, &rgb) in (usize::from(first)..32).zip(rgbs) {
            list.set(custom::color(index), rgb12(rgb));
        }
    }
}

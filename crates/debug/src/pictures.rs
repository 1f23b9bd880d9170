//! The pictures that the debugger shows, each of which can be saved.

use amiga::{FRAME_LINES, LINE_CLOCKS};
use bus::custom::{BPLCON0, BPLCON2, BPLCON3, BPLCON4};
use bus::port::sequencer::MEMORY_MODE;
use bus::{Frame, Model};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use vga::Unit;

use crate::{Chips, Log, Register, SlotUser};

/// Hires pixels in a colour clock.
pub const SLOT_WIDTH: usize = 4;

/// `picture` with all but its first `drawn` pixels dimmed.
pub fn dimmed(picture: &Frame, drawn: usize) -> Frame {
    /// Not black, so that the beam's edge shows on a black picture too.
    const VEIL: u32 = 0x181a24;
    let mut dimmed = picture.clone();
    for pixel in dimmed.pixels_mut().iter_mut().skip(drawn) {
        *pixel = mix(*pixel, VEIL, 150);
    }
    dimmed
}

/// Moves `from` towards `to` by `amount` in 256.
fn mix(from: u32, to: u32, amount: u32) -> u32 {
    let part = |mask: u32| ((from & mask) * (256 - amount) + (to & mask) * amount) >> 8 & mask;
    part(0xff00ff) | part(0x00ff00)
}

pub fn slot_colour(user: SlotUser) -> u32 {
    match user {
        SlotUser::Refresh => 0x9aa0b0,
        SlotUser::Bitplanes => 0x3f7df0,
        SlotUser::Sprites => 0xe660d8,
        SlotUser::Audio => 0xff5555,
        SlotUser::Copper => 0xffb040,
        SlotUser::Blitter => 0x3fd68a,
        SlotUser::Free => 0x10121a,
    }
}

/// Where an Amiga's raw picture lies in a [`slot_map`].
pub fn slot_map_origin() -> (usize, usize) {
    let (line, clock) = amiga::pixel_to_beam(0, 0);
    let first_of_next = (0..).find(|&x| amiga::pixel_to_beam(x, 0).1 != clock).unwrap_or(0);
    ((usize::from(clock) + 1) * SLOT_WIDTH - first_of_next, line.into())
}

/// All of an Amiga's frame, blanking included, with each used slot in its owner's colour over
/// the pixels at which a colour written in that slot would show.
pub fn slot_map(log: &Log, picture: &Frame) -> Frame {
    let (left, top) = slot_map_origin();
    let width = (left + picture.width()).max(usize::from(LINE_CLOCKS) * SLOT_WIDTH);
    let mut map = Frame::new(width, FRAME_LINES.into());
    map.pixels_mut().fill(slot_colour(SlotUser::Free));
    for (line, slots) in log.slots.chunks(LINE_CLOCKS.into()).enumerate() {
        let row = map.row_mut(line);
        if let Some(y) = line.checked_sub(top).filter(|&y| y < picture.height()) {
            row[left..][..picture.width()].copy_from_slice(picture.row(y));
        }
        for (pixels, &slot) in row.chunks_mut(SLOT_WIDTH).zip(slots) {
            let amount = if slot.is_some() { 200 } else { 110 };
            for pixel in pixels {
                *pixel = mix(*pixel, slot_colour(SlotUser::of(slot)), amount);
            }
        }
    }
    map
}

/// A rectangle of memory, to be seen as a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub address: u32,
    pub row_bytes: u32,
    /// Bytes left out after each row, as with the planes of an interleaved bitmap.
    pub modulo: u32,
    pub rows: u32,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A bit a pixel, white where it is set.
    Bits,
    /// A byte a pixel, through the palette. On the VGA the four planes take turns, as in Mode X.
    Bytes,
    /// A byte a pixel, in the VGA's 64 KiB as mode 13h sees them.
    Chained,
}

impl Layout {
    /// The bytes in the order in which a program draws them.
    pub fn as_the_cpu_sees(chips: &Chips) -> Self {
        const CHAIN_4: u32 = 0x08;
        let memory_mode = Register::Indexed(Unit::Sequencer, MEMORY_MODE).value(chips);
        if memory_mode & CHAIN_4 != 0 { Layout::Chained } else { Layout::Bytes }
    }
}

impl Bitmap {
    pub fn draw(self, chips: &Chips) -> Frame {
        const OUTSIDE: u32 = 0x301018;
        let (palette, width) = (chips.palette(), if self.layout == Layout::Bits { 8 } else { 1 });
        let mut picture = Frame::new(self.row_bytes as usize * width, self.rows as usize);
        for y in 0..self.rows {
            for (x, pixels) in (0..).zip(picture.row_mut(y as usize).chunks_mut(width)) {
                let byte = self.byte(x, y, chips);
                for (bit, pixel) in pixels.iter_mut().enumerate() {
                    *pixel = byte.map_or(OUTSIDE, |byte| match self.layout {
                        Layout::Bits => 0xffffff * u32::from(byte >> (7 - bit) & 1),
                        _ => palette[usize::from(byte) % palette.len()],
                    });
                }
            }
        }
        picture
    }

    /// The address of byte `x` of row `y`.
    pub fn address_of(self, x: u32, y: u32) -> u32 {
        self.address.saturating_add(y * (self.row_bytes + self.modulo) + x)
    }

    pub fn byte(self, x: u32, y: u32, chips: &Chips) -> Option<u8> {
        let address = self.address_of(x, y);
        if self.layout != Layout::Chained {
            return chips.byte(address);
        }
        // Chain-4 takes the plane from the lowest two bits, and puts the highest two there.
        let address = u16::try_from(address).ok()?;
        Some(chips.vga()?.planes(address & !3 | address >> 14)[usize::from(address & 3)])
    }
}

/// What one combination of plane bits shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    Colour {
        number: u8,
        rgb: u32,
    },
    HalfBrite {
        number: u8,
        rgb: u32,
    },
    /// Hold-and-modify changes this component of the pixel before: `0xff0000` for red.
    Modify {
        component: u32,
    },
}

impl Combination {
    pub fn rgb(self) -> u32 {
        match self {
            Combination::Colour { rgb, .. } | Combination::HalfBrite { rgb, .. } => rgb,
            Combination::Modify { component } => component & 0x606060,
        }
    }
}

/// The table of plane combinations with the registers as they stand: an entry for each value of
/// the planes that are on, plane 1 being its lowest bit.
pub fn combinations(chips: &Chips) -> Vec<Combination> {
    const HAM: u16 = 0x0800;
    const DUAL_PLAYFIELD: u16 = 0x0400;
    const PF2_IN_FRONT: u16 = 0x0040;
    const KILL_HALF_BRITE: u16 = 0x0200;
    let Some(amiga) = chips.amiga() else { return Vec::new() };
    let is_aga = chips.model() == Model::Aga;
    let [con0, con2, con3, con4] =
        [BPLCON0, BPLCON2, BPLCON3, BPLCON4].map(|it| amiga.register(it));
    let planes = match is_aga {
        true if con0 & 0x10 != 0 => 8,
        true => con0 >> 12 & 7,
        false => (con0 >> 12 & 7).min(6),
    };
    let flip = if is_aga { (con4 >> 8) as u8 } else { 0 };
    let second_base =
        if is_aga { [0, 2, 4, 8, 16, 32, 64, 128][usize::from(con3 >> 10 & 7)] } else { 8 };
    let has_half_brite = planes == 6 && !(is_aga && con2 & KILL_HALF_BRITE != 0);
    let colour =
        |number: u8| Combination::Colour { number, rgb: amiga.palette()[usize::from(number)] };
    let modify = |control: u8| Combination::Modify {
        component: [0xff, 0xff0000, 0xff00][usize::from(control) - 1],
    };
    let combination = |value: u8| {
        let flipped = value ^ flip;
        if con0 & HAM != 0 {
            let (control, data) = if planes > 6 {
                (flipped & 3, flipped >> 2)
            } else {
                (flipped >> 4 & 3, flipped & 15)
            };
            return if control == 0 { colour(data) } else { modify(control) };
        }
        if con0 & DUAL_PLAYFIELD != 0 {
            let gather = |bits: u8| (0..4).map(|at| (bits >> (2 * at) & 1) << at).sum::<u8>();
            let (first, second) = (gather(value), gather(value >> 1));
            let shows_second = second != 0 && (first == 0 || con2 & PF2_IN_FRONT != 0);
            return colour(if shows_second { second_base + second } else { first } ^ flip);
        }
        if has_half_brite && flipped & 32 != 0 {
            let number = flipped & !32;
            let half = colour(number).rgb() >> 1;
            let rgb = if is_aga { half & 0x7f7f7f } else { (half >> 4 & 0x070707) * 17 };
            return Combination::HalfBrite { number, rgb };
        }
        colour(flipped)
    };
    (0..1u16 << planes).map(|value| combination(value as u8)).collect()
}

/// Colours as squares, `columns` to a row.
pub fn swatches(colours: &[u32], columns: usize) -> Frame {
    const SIDE: usize = 16;
    let mut picture = Frame::new(columns * SIDE, colours.len().div_ceil(columns) * SIDE);
    for (index, pixel) in picture.pixels_mut().iter_mut().enumerate() {
        let (x, y) = (index / SIDE % columns, index / (columns * SIDE) / SIDE);
        *pixel = colours.get(y * columns + x).copied().unwrap_or_default();
    }
    picture
}

pub fn png(picture: &Frame) -> Result<Vec<u8>, String> {
    let mut png = Vec::new();
    let (width, height) = (picture.width() as u32, picture.height() as u32);
    PngEncoder::new(&mut png)
        .write_image(&picture.to_rgb(), width, height, ExtendedColorType::Rgb8)
        .map_err(|error| error.to_string())?;
    Ok(png)
}

//! Chip RAM, and the planar bitmaps in it.

use bus::{AmigaCpu, Model, ProgramError};
use music::Music;

/// AGA's widest fetch reads 8 bytes, from an address that is a multiple of 8.
const ALIGNMENT: u32 = 8;

/// Hands out chip RAM from the bottom up. Nothing is given back.
#[derive(Clone)]
pub struct ChipRam {
    model: Model,
    next: u32,
    music: Music,
}

impl ChipRam {
    /// All of the machine's chip RAM from `first` up.
    pub fn above(model: Model, first: u32) -> Self {
        ChipRam { model, next: first, music: Music::default() }
    }

    /// Keeps clear of the samples of whatever tune is playing.
    pub fn sparing(self, music: &Music) -> Self {
        ChipRam { music: music.clone(), ..self }
    }

    /// All that has been handed out lies below this.
    pub fn first_free(&self) -> u32 {
        self.next
    }

    /// The address of `bytes` unused bytes. They hold whatever was there before.
    pub fn allocate(&mut self, bytes: u32) -> Result<u32, ProgramError> {
        let address = self.next.next_multiple_of(ALIGNMENT);
        let end = self.music.first_address().unwrap_or(self.model.memory().end);
        let free = end.saturating_sub(address);
        if bytes > free {
            return Err(ProgramError::new(format!(
                "out of chip RAM: {bytes} bytes are wanted, and {} has {free} left",
                self.model
            )));
        }
        self.next = address + bytes;
        Ok(address)
    }

    /// A bitmap that is not cleared yet. Its width is rounded up to whole words.
    pub fn bitmap(&mut self, width: u32, height: u32, planes: u32) -> Result<Bitmap, ProgramError> {
        let (widest, tallest) = (Bitmap::MAX_WIDTH, Bitmap::MAX_HEIGHT);
        if width > widest || height > tallest || planes > 8 {
            return Err(ProgramError::new(format!(
                "a bitmap of {width} x {height} with {planes} planes is too large: the limit is \
                 {widest} x {tallest} with 8"
            )));
        }
        self.bitmap_to_show(width, height, planes)
    }

    /// The same for one that the blitter never works on, which may have any size.
    pub fn bitmap_to_show(
        &mut self,
        width: u32,
        height: u32,
        planes: u32,
    ) -> Result<Bitmap, ProgramError> {
        let width = width.next_multiple_of(16);
        let row_bytes = width / 8;
        let plane_bytes = row_bytes * height;
        let address = self.allocate(plane_bytes * planes)?;
        Ok(Bitmap { address, width, height, planes, row_bytes, plane_bytes })
    }
}

/// Bitplanes in chip RAM, one after another, or a part of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bitmap {
    /// The top left word of the first plane.
    pub address: u32,
    /// In pixels, a multiple of 16.
    pub width: u32,
    pub height: u32,
    pub planes: u32,
    /// From one row to the next.
    pub row_bytes: u32,
    /// From one plane to the next.
    pub plane_bytes: u32,
}

impl Bitmap {
    /// BLTSIZE counts to 64 words, and a shifted copy needs one more than its source has.
    pub const MAX_WIDTH: u32 = 63 * 16;
    pub const MAX_HEIGHT: u32 = 1024;

    pub fn words(&self) -> u32 {
        self.width / 16
    }

    pub fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0 || self.planes == 0
    }

    /// One plane alone. Past the last it starts again, so a mask of one plane serves any number.
    pub fn plane(&self, plane: u32) -> Bitmap {
        let address = self.address + plane % self.planes.max(1) * self.plane_bytes;
        Bitmap { address, planes: 1, ..*self }
    }

    pub fn each_plane(self) -> impl Iterator<Item = Bitmap> {
        (0..self.planes).map(move |plane| self.plane(plane))
    }

    /// The whole words that hold a rectangle, as far as it lies inside.
    pub fn area(&self, x: u32, y: u32, width: u32, height: u32) -> Bitmap {
        let right = x.saturating_add(width).min(self.width).next_multiple_of(16);
        let bottom = y.saturating_add(height).min(self.height);
        let (left, top) = ((x / 16 * 16).min(right), y.min(bottom));
        let address = self.word_at(left, top);
        Bitmap { address, width: right - left, height: bottom - top, ..*self }
    }

    /// The address of the word that holds a pixel of the first plane.
    pub fn word_at(&self, x: u32, y: u32) -> u32 {
        self.address + y * self.row_bytes + x / 16 * 2
    }

    /// Has the CPU write every pixel. `colour` gives the colour number at `x`, `y`.
    #[track_caller]
    pub fn paint(&self, cpu: &AmigaCpu, mut colour: impl FnMut(u32, u32) -> u8) {
        let mut pixels = Vec::new();
        for y in 0..self.height {
            pixels.clear();
            pixels.extend((0..self.width).map(|x| colour(x, y)));
            for plane in 0..self.planes {
                let gather = |byte: u8, pixel: &u8| byte << 1 | pixel >> plane & 1;
                let row: Vec<u8> =
                    pixels.chunks(8).map(|eight| eight.iter().fold(0, gather)).collect();
                cpu.write(self.plane(plane).word_at(0, y), &row);
            }
        }
    }

    /// The colour number at `x`, `y`, which must lie inside.
    pub fn pixel(&self, chip_ram: &[u8], x: u32, y: u32) -> u8 {
        let bit = |plane| {
            let byte = self.plane(plane).word_at(0, y) + x / 8;
            chip_ram[byte as usize] >> (7 - x % 8) & 1
        };
        (0..self.planes).map(|plane| bit(plane) << plane).sum()
    }
}

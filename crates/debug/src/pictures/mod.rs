//! The pictures that the debugger shows, each of which can be saved.

mod beam;
mod combinations;
mod memory;
mod sprites;

use bus::Frame;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

pub use beam::{beam_place, dimmed, slot_at, slot_colour, slot_map, slot_map_origin};
pub use combinations::{Combination, combinations};
pub use memory::{Bitmap, Layout};
pub use sprites::{Sprite, sprites};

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

/// From a picture of plane bits, the number that the planes in `mask` make, from black to white.
pub fn greys(bits: &Frame, mask: u8) -> Frame {
    let highest = (1 << mask.count_ones()) - 1;
    let grey = |bits: usize| {
        let planes = (0..8).rev().filter(|plane| mask >> plane & 1 != 0);
        let number = planes.fold(0, |number, plane| number << 1 | (bits >> plane & 1) as u32);
        (number * 255).checked_div(highest).unwrap_or(0) * 0x010101
    };
    let (greys, mut picture) = (std::array::from_fn::<_, 256, _>(grey), bits.clone());
    picture.pixels_mut().iter_mut().for_each(|pixel| *pixel = greys[*pixel as usize & 0xff]);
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

//! One decoder for each file format, picked by the file's first bytes.

mod bmp;
mod gif;
mod iff;
mod pcx;
mod png;

use std::io::Cursor;

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageFormat, ImageReader};

use crate::{Error, MAX_PIXELS, MAX_SIDE, Picture, Rgb};

/// What a decoder gives: its library's errors, or a message of its own.
type Decoded<T = Picture> = Result<T, Box<dyn std::error::Error>>;

pub(crate) fn decode(bytes: &[u8]) -> Result<Picture, Error> {
    let (format, decoded) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => ("PNG", png::decode(bytes)),
        [b'G', b'I', b'F', b'8', ..] => ("GIF", gif::decode(bytes)),
        [0xff, 0xd8, 0xff, ..] => ("JPEG", true_color(bytes, ImageFormat::Jpeg)),
        [b'B', b'M', ..] => ("BMP", bmp::decode(bytes)),
        [0x0a, 0..=5, 0 | 1, ..] => ("PCX", pcx::decode(bytes)),
        [b'F', b'O', b'R', b'M', ..] | [b'C', b'A', b'T', b' ', ..] => ("IFF", iff::decode(bytes)),
        _ => return Err(Error::UnknownFormat),
    };
    decoded.map_err(|error| match error.downcast::<Error>() {
        Ok(error) => *error,
        Err(error) => Error::Unreadable { format, cause: error.to_string() },
    })
}

/// Checks a size against the limits, before memory is taken for it.
pub fn checked_size(width: u32, height: u32) -> Result<(usize, usize), Error> {
    let (width, height) = (width as usize, height as usize);
    let sides = 1..=MAX_SIDE;
    if sides.contains(&width) && sides.contains(&height) && width * height <= MAX_PIXELS {
        Ok((width, height))
    } else {
        Err(Error::Size { width, height })
    }
}

/// Decodes a picture without a palette: the right way up, and over black where it is transparent.
fn true_color(bytes: &[u8], format: ImageFormat) -> Decoded {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    checked_size(width, height)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width() as usize, image.height() as usize);

    // A photograph or a depth pass is large, so its pixels are taken over, not copied.
    Ok(match image {
        DynamicImage::ImageLuma16(grey) => Picture::from_grey(width, height, grey.into_raw()),
        DynamicImage::ImageRgb8(rgb) => {
            let parts = rgb.into_raw().into_boxed_slice();
            Picture::from_rgb(width, height, bytemuck::cast_slice_box(parts).into_vec())
        }
        _ => match deep_greys(&image) {
            Some(greys) => Picture::from_grey(width, height, greys),
            None => {
                let pixels = image.pixels().map(|(_, _, pixel)| over_black(pixel.0));
                Picture::from_rgb(width, height, pixels.collect())
            }
        },
    })
}

/// Renderers often save a depth pass as 16-bit RGB with three equal parts, or with alpha.
fn deep_greys(image: &DynamicImage) -> Option<Vec<u16>> {
    let seen = |grey: u16, alpha: u16| (u32::from(grey) * u32::from(alpha) / 65535) as u16;
    let is_grey = |parts: &[u16]| parts[0] == parts[1] && parts[1] == parts[2];
    match image {
        DynamicImage::ImageLumaA16(deep) => Some(deep.pixels().map(|p| seen(p[0], p[1])).collect()),
        DynamicImage::ImageRgb16(deep) => {
            deep.pixels().map(|p| is_grey(&p.0).then_some(p[0])).collect()
        }
        DynamicImage::ImageRgba16(deep) => {
            deep.pixels().map(|p| is_grey(&p.0).then(|| seen(p[0], p[3]))).collect()
        }
        _ => None,
    }
}

fn over_black([red, green, blue, alpha]: [u8; 4]) -> Rgb {
    [red, green, blue].map(|part| ((u16::from(part) * u16::from(alpha) + 127) / 255) as u8)
}

fn cut_short(rows: usize, height: usize) -> String {
    format!("it ends after {rows} of {height} rows")
}

/// Pixel `x` of a row of `bits`-bit pixels, packed with the leftmost in the highest bits.
fn packed_pixel(row: &[u8], x: usize, bits: usize) -> u8 {
    row[x * bits / 8] << (x * bits % 8) >> (8 - bits)
}

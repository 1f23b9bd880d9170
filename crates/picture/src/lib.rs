//! Reads pictures, fits them to a size and reduces their colours. Internal to Rasterbox.
//!
//! ```
//! use rasterbox_picture::{Fit, Picture, Reduction};
//!
//! let picture = Picture::from_rgb(2, 1, vec![[255, 0, 0], [0, 0, 255]]);
//! let texture = picture.fit(64, 64, Fit::Stretch).reduce(Reduction::to(16).twelve_bit());
//! assert_eq!(texture.palette[usize::from(texture.indices[0])], [255, 0, 0]);
//! ```
#![warn(missing_docs)]

mod amiga_modes;
mod fit;
mod formats;
mod indexed;
mod reduce;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub use amiga_modes::Sliced;
pub use fit::Fit;
pub use formats::checked_size;
pub use indexed::{Cell, Cycle, Indexed};
pub use reduce::{Reduction, twelve_bit};

/// Red, green and blue, 8 bits each.
pub type Rgb = [u8; 3];

/// The most pixels in a row or a column of a file.
pub const MAX_SIDE: usize = 16_384;
/// The most pixels in a file.
pub const MAX_PIXELS: usize = 64_000_000;
/// The file name extensions of pictures. Decoding goes by content, not by these.
pub const EXTENSIONS: &[&str] = &[
    "png", "gif", "jpg", "jpeg", "bmp", "pcx", "iff", "ilbm", "lbm", "bbm", "ham", "ham8", "sham",
    "acbm",
];

/// Why bytes are not a picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// No decoder knows these bytes.
    #[error("not a PNG, GIF, JPEG, BMP, PCX or IFF picture")]
    UnknownFormat,
    /// The picture has no pixels, or more than the limits allow.
    #[error(
        "the picture is {width} x {height}: a side must be 1 to {MAX_SIDE} pixels, \
         and the whole at most {MAX_PIXELS}"
    )]
    Size {
        /// Pixels in a row.
        width: usize,
        /// Number of rows.
        height: usize,
    },
    /// The file is damaged, or of a variety that is not read.
    #[error("cannot read this {format} picture: {cause}")]
    Unreadable {
        /// The name of the format.
        format: &'static str,
        /// What is wrong.
        cause: String,
    },
}

/// A picture of at least one pixel. Clones share their pixels.
#[derive(Clone, PartialEq)]
pub struct Picture {
    width: usize,
    height: usize,
    pixel_aspect: f64,
    pixels: Arc<Pixels>,
}

#[derive(PartialEq, Eq)]
enum Pixels {
    Indexed(Indexed),
    /// Hold-and-modify codes, with the number of planes: 6 or 8.
    Ham(Indexed, usize),
    Sliced(Sliced),
    Rgb(Vec<Rgb>),
    Grey(Vec<u16>),
}

impl Picture {
    /// Reads a PNG, GIF, JPEG, BMP, PCX or IFF file, whichever `bytes` turn out to be.
    pub fn decode(bytes: &[u8]) -> Result<Picture, Error> {
        formats::decode(bytes)
    }

    /// A true-colour picture. Panics unless there are `width * height` pixels, and at least one.
    pub fn from_rgb(width: usize, height: usize, pixels: Vec<Rgb>) -> Picture {
        Picture::new(width, height, pixels.len(), Pixels::Rgb(pixels))
    }

    /// A 16-bit grey picture. Panics as [`from_rgb`](Self::from_rgb) does.
    pub fn from_grey(width: usize, height: usize, values: Vec<u16>) -> Picture {
        Picture::new(width, height, values.len(), Pixels::Grey(values))
    }

    /// A picture with a palette. Panics as [`from_rgb`](Self::from_rgb) does.
    pub fn from_indices(width: usize, height: usize, indices: Vec<u8>, palette: Vec<Rgb>) -> Self {
        Indexed::new(width, height, indices, palette).into()
    }

    fn new(width: usize, height: usize, count: usize, pixels: Pixels) -> Picture {
        assert!(count > 0 && count == width * height, "{count} pixels for {width} x {height}");
        Picture { width, height, pixel_aspect: 1.0, pixels: Arc::new(pixels) }
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// A pixel's height over its width: 1, but 2 in a file for the Amiga's high resolution, and
    /// half as much in one for interlace.
    pub fn pixel_aspect(&self) -> f64 {
        self.pixel_aspect
    }

    /// The palette, indices and colour cycles, if the picture has a palette.
    pub fn indexed(&self) -> Option<&Indexed> {
        match &*self.pixels {
            Pixels::Indexed(indexed) => Some(indexed),
            _ => None,
        }
    }

    /// The codes, base palette and number of planes (6 or 8) of a hold-and-modify picture.
    /// The codes are as the chips take them, and only some are indices into the palette.
    pub fn ham(&self) -> Option<(&Indexed, usize)> {
        match &*self.pixels {
            Pixels::Ham(codes, planes) => Some((codes, *planes)),
            _ => None,
        }
    }

    /// The codes and palettes of a picture that has a palette for each row.
    pub fn sliced(&self) -> Option<&Sliced> {
        match &*self.pixels {
            Pixels::Sliced(sliced) => Some(sliced),
            _ => None,
        }
    }

    /// Every pixel's colour, row by row.
    pub fn to_rgb(&self) -> Vec<Rgb> {
        match &*self.pixels {
            Pixels::Indexed(indexed) => indexed.to_rgb(),
            Pixels::Ham(codes, planes) => {
                let rows = codes.indices.chunks(codes.width);
                rows.flat_map(|row| amiga_modes::hold_and_modify(row, &codes.palette, *planes))
                    .collect()
            }
            Pixels::Sliced(sliced) => sliced.to_rgb(),
            Pixels::Rgb(pixels) => pixels.clone(),
            Pixels::Grey(values) => {
                values.iter().map(|&value| [((u32::from(value) + 128) / 257) as u8; 3]).collect()
            }
        }
    }

    /// As [`to_rgb`](Self::to_rgb), but a true-colour picture is not copied.
    fn rgb(&self) -> Cow<'_, [Rgb]> {
        match &*self.pixels {
            Pixels::Rgb(pixels) => Cow::Borrowed(pixels),
            _ => Cow::Owned(self.to_rgb()),
        }
    }

    /// Every pixel's brightness from 0 to 65535, row by row. A 16-bit file keeps all its bits.
    pub fn to_grey(&self) -> Vec<u16> {
        if let Pixels::Grey(values) = &*self.pixels {
            return values.clone();
        }
        self.rgb().iter().map(|rgb| luma(rgb.map(|part| u16::from(part) * 257))).collect()
    }
}

/// Brightness by the weights of Rec. 601. A grey keeps its value.
fn luma(rgb: [u16; 3]) -> u16 {
    let [red, green, blue] = rgb.map(u32::from);
    ((299 * red + 587 * green + 114 * blue + 500) / 1000) as u16
}

impl From<Indexed> for Picture {
    fn from(indexed: Indexed) -> Picture {
        Picture::new(indexed.width, indexed.height, indexed.indices.len(), Pixels::Indexed(indexed))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Picture({} x {})", self.width, self.height)
    }
}

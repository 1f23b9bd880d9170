//! The Amiga's two ways to more colours than its palette has: hold-and-modify, and a palette that
//! the copper changes between rows.

use crate::{Indexed, Rgb};

/// A picture with a palette for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sliced {
    /// What the bitplanes hold.
    pub codes: Indexed,
    /// How many bitplanes there are.
    pub planes: usize,
    /// The codes are for hold-and-modify.
    pub is_ham: bool,
    /// The last 32 of each palette's 64 colours are the first at half brightness.
    pub is_half_brite: bool,
    /// One for each row, all of one length.
    pub palettes: Vec<Vec<Rgb>>,
}

impl Sliced {
    /// The colour register that a code reads, if any.
    pub fn register(&self, code: u8) -> Option<usize> {
        let index = match self.planes {
            8 if self.is_ham => code.rotate_right(2),
            _ if self.is_half_brite => code % 32,
            _ => code,
        };
        Some(index.into()).filter(|&index| index < self.palettes[0].len())
    }

    /// Whether the original chip set has the planes and the colour registers for it.
    pub fn suits_ocs(&self) -> bool {
        self.planes <= 5 || self.planes == 6 && (self.is_ham || self.is_half_brite)
    }

    /// Every second row: one field of an interlaced picture.
    pub fn one_field(&self) -> Sliced {
        let rows = self.codes.indices.chunks(self.codes.width).step_by(2);
        let palettes: Vec<_> = self.palettes.iter().step_by(2).cloned().collect();
        let (indices, height) = (rows.flatten().copied().collect(), palettes.len());
        Sliced { codes: Indexed { indices, height, ..self.codes.clone() }, palettes, ..*self }
    }

    pub(crate) fn to_rgb(&self) -> Vec<Rgb> {
        let mut pixels = Vec::with_capacity(self.codes.indices.len());
        for (row, palette) in self.codes.indices.chunks(self.codes.width).zip(&self.palettes) {
            if self.is_ham {
                pixels.extend(hold_and_modify(row, palette, self.planes));
            } else {
                pixels.extend(row.iter().map(|&index| palette[usize::from(index)]));
            }
        }
        pixels
    }
}

/// The colours of a hold-and-modify row. Two bits of a code say whether the rest is
/// a palette index, or a new blue, red or green for the colour of the pixel to the left.
pub(crate) fn hold_and_modify(
    row: &[u8],
    palette: &[Rgb],
    planes: usize,
) -> impl Iterator<Item = Rgb> {
    let (bits, mut color) = (planes - 2, palette[0]);
    row.iter().map(move |&code| {
        let code = if planes == 8 { code.rotate_right(2) } else { code };
        let high = code << (8 - bits);
        let part = high | high >> bits;
        match code >> bits {
            0 => color = palette[usize::from(code)],
            1 => color[2] = part,
            2 => color[0] = part,
            _ => color[1] = part,
        }
        color
    })
}

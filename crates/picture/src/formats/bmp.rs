//! BMP, from Windows and OS/2.

use image::ImageFormat;

use super::{Decoded, true_color};
use crate::Picture;

const FILE_HEADER: usize = 14;
const OS2_HEADER: usize = 12;

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let field = |offset: usize, length: usize| -> Decoded<usize> {
        let field = bytes.get(offset..offset + length).ok_or("it ends in its header")?;
        Ok(field.iter().rfold(0, |value, &byte| value << 8 | usize::from(byte)))
    };
    let header = field(FILE_HEADER, 4)?;
    let (bits, colors, entry_size) = match header {
        OS2_HEADER => (field(24, 2)?, 0, 3),
        _ => (field(28, 2)?, field(46, 4)?, 4),
    };
    if !(1..=8).contains(&bits) {
        return true_color(bytes, ImageFormat::Bmp);
    }
    let colors = if colors == 0 { 1 << bits } else { colors.min(256) };

    // `image` gives only colours. With a palette in which colour n is grey n, those are indices.
    let mut copy = bytes.to_vec();
    let table = copy.get_mut(FILE_HEADER + header..field(10, 4)?).ok_or("it has no palette")?;
    let mut palette = Vec::new();
    for (entry, index) in table.chunks_exact_mut(entry_size).take(colors).zip(0..=u8::MAX) {
        palette.push([entry[2], entry[1], entry[0]]);
        entry.fill(index);
    }
    let greys = true_color(&copy, ImageFormat::Bmp)?;
    let indices = greys.to_rgb().iter().map(|grey| grey[0]).collect();
    Ok(Picture::from_indices(greys.width(), greys.height(), indices, palette))
}

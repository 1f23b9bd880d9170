//! ZSoft PCX, the usual picture format of DOS demos.

use pcx::low_level::header::Version;

use super::{Decoded, checked_size};
use crate::{Picture, Rgb};

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let mut reader = pcx::Reader::from_mem(bytes)?;
    let (width, height) = checked_size(reader.width().into(), reader.height().into())?;
    let cut_short = |y: usize| format!("it ends after {y} of {height} rows");

    if !reader.is_paletted() {
        let mut pixels = vec![[0; 3]; width * height];
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            reader.next_row_rgb(row.as_flattened_mut()).map_err(|_| cut_short(y))?;
        }
        return Ok(Picture::from_rgb(width, height, pixels));
    }
    let mut indices = vec![0; width * height];
    for (y, row) in indices.chunks_mut(width).enumerate() {
        reader.next_row_paletted(row).map_err(|_| cut_short(y))?;
    }
    let mut palette = vec![[0; 3]; 256];
    let colors = reader.get_palette(palette.as_flattened_mut())?;
    palette.truncate(colors);
    if colors == 16 && matches!(reader.header.version, Version::V0 | Version::V3) {
        palette = (0..16).map(ega_color).collect();
    }
    Ok(Picture::from_indices(width, height, indices, palette))
}

/// The colours that an EGA starts with, for the versions that store no palette.
fn ega_color(index: u8) -> Rgb {
    const BROWN: u8 = 6;
    let part = |bit: u8| (index >> bit & 1) * 0xaa + (index >> 3) * 0x55;
    [part(2), if index == BROWN { 0x55 } else { part(1) }, part(0)]
}

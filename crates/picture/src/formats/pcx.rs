//! ZSoft PCX, the usual picture format of DOS demos.

use pcx::low_level::header::Version;

use super::{Decoded, checked_size, cut_short, over_black};
use crate::{Picture, Rgb};

const BITS_FIELD: usize = 3;
const LAST_ROW_FIELD: usize = 10;
const PLANES_FIELD: usize = 65;

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    if bytes.get(BITS_FIELD) == Some(&8) && bytes.get(PLANES_FIELD) == Some(&4) {
        return decode_with_alpha(bytes);
    }
    let mut reader = pcx::Reader::from_mem(bytes)?;
    let (width, height) = checked_size(reader.width().into(), reader.height().into())?;

    if !reader.is_paletted() {
        let mut pixels = vec![[0; 3]; width * height];
        for (y, row) in pixels.chunks_mut(width).enumerate() {
            reader.next_row_rgb(row.as_flattened_mut()).map_err(|_| cut_short(y, height))?;
        }
        return Ok(Picture::from_rgb(width, height, pixels));
    }
    let mut indices = vec![0; width * height];
    for (y, row) in indices.chunks_mut(width).enumerate() {
        match reader.next_row_paletted(row) {
            Ok(()) => {}
            // Some programs count one row too many. A file that was cut would lack its palette.
            Err(_) if y + 1 == height && reader.palette_length() == Some(256) => row.fill(0),
            Err(_) => return Err(cut_short(y, height).into()),
        }
    }
    let mut palette = vec![[0; 3]; 256];
    let colors = reader.get_palette(palette.as_flattened_mut())?;
    palette.truncate(colors);
    if colors == 16 && matches!(reader.header.version, Version::V0 | Version::V3) {
        palette = (0..16).map(ega_color).collect();
    }
    Ok(Picture::from_indices(width, height, indices, palette))
}

/// The `pcx` crate has no 32-bit pictures, but reads one as a single plane of four times the rows.
fn decode_with_alpha(bytes: &[u8]) -> Decoded {
    let mut copy = bytes.to_vec();
    copy[PLANES_FIELD] = 1;
    let header = pcx::Reader::from_mem(&copy)?.header;
    let (width, height) = checked_size(header.size.0.into(), header.size.1.into())?;
    let last_row = u16::try_from(usize::from(header.start.1) + 4 * height - 1)?;
    copy[LAST_ROW_FIELD..][..2].copy_from_slice(&last_row.to_le_bytes());

    let mut reader = pcx::Reader::from_mem(&copy)?;
    let mut pixels = Vec::new();
    let mut lines = [(); 4].map(|()| vec![0; width]);
    for y in 0..height {
        for line in &mut lines {
            reader.next_row_paletted(line).map_err(|_| cut_short(y, height))?;
        }
        pixels.extend((0..width).map(|x| over_black(lines.each_ref().map(|line| line[x]))));
    }
    Ok(Picture::from_rgb(width, height, pixels))
}

/// The colours that an EGA starts with, for the versions that store no palette.
fn ega_color(index: u8) -> Rgb {
    const BROWN: u8 = 6;
    let part = |bit: u8| (index >> bit & 1) * 0xaa + (index >> 3) * 0x55;
    [part(2), if index == BROWN { 0x55 } else { part(1) }, part(0)]
}

//! PNG. `image` would turn indices into colours, so pictures with a palette are read with `png`.

use std::io::Cursor;

use super::{Decoded, checked_size, packed_pixel, true_color};
use crate::Picture;

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
    let info = reader.info();
    if info.color_type != png::ColorType::Indexed {
        return true_color(bytes, image::ImageFormat::Png);
    }
    let (width, height) = checked_size(info.width, info.height)?;
    let palette = info.palette.as_ref().ok_or("it has no palette")?.as_chunks().0.to_vec();

    let mut rows = vec![0; width * height];
    let frame = reader.next_frame(&mut rows)?;
    let bits = frame.bit_depth as usize;
    let rows = rows.chunks(frame.line_size).take(frame.height as usize);
    let (width, height) = checked_size(frame.width, frame.height)?;
    let indices = rows.flat_map(|row| (0..width).map(move |x| packed_pixel(row, x, bits)));
    Ok(Picture::from_indices(width, height, indices.collect(), palette))
}

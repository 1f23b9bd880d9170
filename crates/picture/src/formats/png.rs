//! PNG. `image` would turn indices into colours, so pictures with a palette are read with `png`.

use std::io::Cursor;

use super::{Decoded, checked_size, packed_pixel, true_color};
use crate::{Picture, Pixels};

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

impl Picture {
    /// The picture as a PNG file, with its palette or its 16 bits of grey if it has them.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        let data = match &*self.pixels {
            Pixels::Indexed(indexed) => {
                encoder.set_color(png::ColorType::Indexed);
                encoder.set_palette(indexed.palette.as_flattened());
                indexed.indices.clone()
            }
            Pixels::Grey(values) => {
                encoder.set_depth(png::BitDepth::Sixteen);
                values.iter().flat_map(|value| value.to_be_bytes()).collect()
            }
            Pixels::Rgb(_) | Pixels::Ham(..) | Pixels::Sliced(_) => {
                encoder.set_color(png::ColorType::Rgb);
                self.to_rgb().into_flattened()
            }
        };
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&data));
        written.expect("the data is of the header's size, and memory takes it");
        file
    }
}

//! GIF: the first frame, in its place on the logical screen.

use super::{Decoded, checked_size};
use crate::Picture;

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let mut decoder = gif::Decoder::new(bytes)?;
    let frame = decoder.next_frame_info()?.ok_or("it has no frame")?.clone();
    let (frame_width, frame_height) = checked_size(frame.width.into(), frame.height.into())?;
    // Some programs write a logical screen that is smaller than the frame, or empty.
    let (width, height) = checked_size(
        u32::from(decoder.width()).max(u32::from(frame.left) + u32::from(frame.width)),
        u32::from(decoder.height()).max(u32::from(frame.top) + u32::from(frame.height)),
    )?;
    let palette = decoder.palette()?.as_chunks().0.to_vec();
    let background = frame.transparent.unwrap_or(decoder.bg_color().unwrap_or(0) as u8);

    let mut pixels = vec![0; frame_width * frame_height];
    decoder.read_into_buffer(&mut pixels)?;
    let mut indices = vec![background; width * height];
    let lines = indices.chunks_mut(width).skip(frame.top.into());
    for (line, row) in lines.zip(pixels.chunks(frame_width)) {
        line[frame.left.into()..][..frame_width].copy_from_slice(row);
    }
    Ok(Picture::from_indices(width, height, indices, palette))
}

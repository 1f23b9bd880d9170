//! An IFF picture's pixels, in each of the ways in which they are stored.

use super::{Form, Header, chunks};
use crate::formats::{Decoded, cut_short, packed_pixel};

/// For each row of the picture, a line of every plane.
pub(super) struct Body {
    bytes: Vec<u8>,
    width: usize,
    line_size: usize,
    row_size: usize,
    is_chunky: bool,
}

impl Body {
    pub(super) fn unpack(form: &Form, header: &Header) -> Decoded<Body> {
        let &Header { width, height, planes, compression, .. } = header;
        let whole_planes = form.chunk(b"ABIT");
        let has_mask = header.has_mask_plane && whole_planes.is_none() && compression != 2;
        let (line_size, lines) = match form.is_chunky {
            true if planes > 8 => Err(format!("it is a PBM with {planes} bits a pixel"))?,
            true => (width.next_multiple_of(2), 1),
            false => (width.div_ceil(16) * 2, planes + usize::from(has_mask)),
        };
        let (row_size, plane_size) = (line_size * lines, line_size * height);
        let size = row_size * height;
        let data = whole_planes.or(form.chunk(b"BODY")).ok_or("it has no BODY or ABIT chunk")?;
        let mut bytes = match compression {
            // An ACBM often keeps the header of the packed file that it was made from.
            _ if whole_planes.is_some() && data.len() >= size => data.to_vec(),
            0 => data.to_vec(),
            1 => unpack_byte_run(data, size),
            2 => unpack_columns(data, line_size, height, lines)?,
            other => Err(format!("its compression is {other}, not 0, 1 (ByteRun1) or 2 (VDAT)"))?,
        };
        if whole_planes.is_some() || compression == 2 {
            if bytes.len() < size {
                Err(format!("it ends after {} of {lines} planes", bytes.len() / plane_size))?;
            }
            let line = |y, plane| &bytes[plane * plane_size + y * line_size..][..line_size];
            let in_rows = (0..height * lines).flat_map(|place| line(place / lines, place % lines));
            bytes = in_rows.copied().collect();
        }
        if bytes.len() < size {
            return Err(cut_short(bytes.len() / row_size, height).into());
        }
        bytes.truncate(size);
        Ok(Body { bytes, width, line_size, row_size, is_chunky: form.is_chunky })
    }

    /// Every pixel's value in `count` planes from plane `first` up.
    pub(super) fn pixels(&self, first: usize, count: usize) -> Vec<u8> {
        let rows = self.bytes.chunks(self.row_size);
        let mut pixels = vec![0; self.width * rows.len()];
        for (row, pixels) in rows.zip(pixels.chunks_mut(self.width)) {
            if self.is_chunky {
                pixels.copy_from_slice(&row[..self.width]);
                continue;
            }
            for (bit, line) in row.chunks(self.line_size).skip(first).take(count).enumerate() {
                for (x, pixel) in pixels.iter_mut().enumerate() {
                    *pixel |= packed_pixel(line, x, 1) << bit;
                }
            }
        }
        pixels
    }
}

/// ByteRun1: a count of bytes to copy, or a negative count of times to repeat one byte.
fn unpack_byte_run(packed: &[u8], size: usize) -> Vec<u8> {
    let mut packed = packed.iter().copied();
    let mut bytes = Vec::new();
    while bytes.len() < size
        && let Some(control) = packed.next()
    {
        let count = usize::from(control.cast_signed().unsigned_abs()) + 1;
        match control.cast_signed() {
            0.. => bytes.extend(packed.by_ref().take(count)),
            -128 => {}
            _ => bytes.extend(packed.next().into_iter().cycle().take(count)),
        }
    }
    bytes
}

/// Deluxe Paint for the Atari ST has a VDAT chunk for each plane, whose words run down each
/// column. Gives one whole plane after another.
fn unpack_columns(body: &[u8], line_size: usize, height: usize, planes: usize) -> Decoded<Vec<u8>> {
    let (columns, mut bytes) = (line_size / 2, Vec::new());
    for (_, packed) in chunks(body).into_iter().filter(|(id, _)| *id == b"VDAT").take(planes) {
        let words = unpack_word_run(packed, columns * height).ok_or("a VDAT chunk is cut short")?;
        let places = 0..columns * height;
        bytes.extend(places.flat_map(|place| words[place % columns * height + place / columns]));
    }
    Ok(bytes)
}

/// The offset of the words, a byte for each run, and then the words.
fn unpack_word_run(packed: &[u8], size: usize) -> Option<Vec<[u8; 2]>> {
    let (controls, data) =
        packed.split_at_checked(u16::from_be_bytes(*packed.first_chunk()?).into())?;
    let (mut controls, mut data) = (controls.iter().skip(2), data.as_chunks().0.iter().copied());
    let mut words = Vec::new();
    while words.len() < size {
        let control = controls.next()?.cast_signed();
        let count = match control {
            0 | 1 => u16::from_be_bytes(data.next()?).into(),
            _ => usize::from(control.unsigned_abs()),
        };
        match control {
            ..=0 => words.extend(data.by_ref().take(count)),
            1.. => words.resize(words.len() + count, data.next()?),
        }
    }
    Some(words)
}

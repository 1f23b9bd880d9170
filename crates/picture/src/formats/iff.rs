//! Electronic Arts' IFF pictures: ILBM with its bitplanes, and PBM with a byte for each pixel.

use super::{Decoded, checked_size, cut_short, packed_pixel};
use crate::indexed::add_half_brite;
use crate::{Cycle, Indexed, Picture, Pixels, Rgb};

const CAMG_HIRES: u16 = 0x8000;
const CAMG_INTERLACE: u16 = 0x0004;
const CAMG_HAM: u16 = 0x0800;
const CAMG_HALF_BRITE: u16 = 0x0080;
/// Chunks that change the palette on every line.
const LINE_PALETTES: [&[u8; 4]; 4] = [b"PCHG", b"SHAM", b"CTBL", b"BEAM"];

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let form = Form::parse(bytes)?;
    let header = Header::parse(form.chunk(b"BMHD").ok_or("it has no BMHD chunk")?)?;
    if let Some(id) = LINE_PALETTES.iter().find(|id| form.chunk(id).is_some()) {
        let id = id.escape_ascii();
        return Err(format!("its {id} chunk changes the palette on every line").into());
    }
    if form.chunk(b"CMYK").is_some() && form.chunk(b"CMAP").is_none() {
        return Err("its colours are CMYK".into());
    }
    // The header's own aspect is too often wrong; the display mode is what an Amiga went by.
    let pixel_aspect = match form.mode().map(|mode| mode & (CAMG_HIRES | CAMG_INTERLACE)) {
        Some(CAMG_HIRES) => 2.0,
        Some(CAMG_INTERLACE) => 0.5,
        None if header.width == 640 && matches!(header.height, 200 | 256) => 2.0,
        _ => 1.0,
    };
    Ok(Picture { pixel_aspect, ..pixels(&form, &header)? })
}

fn pixels(form: &Form, header: &Header) -> Decoded {
    let &Header { width, height, planes, .. } = header;
    let body = Body::unpack(form, header)?;
    if planes > 8 {
        let [red, green, blue] = [0, 8, 16].map(|first| body.pixels(first, 8));
        let pixels = (0..width * height).map(|place| [red[place], green[place], blue[place]]);
        return Ok(Picture::from_rgb(width, height, pixels.collect()));
    }

    let indices = body.pixels(0, planes);
    let mut palette = palette(form, header);
    let mode = match form.mode() {
        Some(mode) => mode,
        // The earliest programs wrote no CAMG, and six planes could only be one of these two.
        _ if planes == 6 && palette.len() <= 16 => CAMG_HAM,
        _ if planes == 6 && palette.len() <= 32 => CAMG_HALF_BRITE,
        _ => 0,
    };
    if mode & CAMG_HAM != 0 && planes >= 5 && !form.is_chunky {
        // With five or seven planes, the missing one reads as zeros.
        let planes = planes.next_multiple_of(2);
        palette.resize(1 << (planes - 2), [0; 3]);
        // A file has HAM8's two control planes last, where AGA wants them first.
        let turn = if planes == 8 { 2 } else { 0 };
        let indices = indices.iter().map(|code| code.rotate_left(turn)).collect();
        let codes = Indexed { width, height, indices, palette, cycles: Vec::new() };
        return Ok(Picture::new(width, height, width * height, Pixels::Ham(codes, planes)));
    }
    if mode & CAMG_HALF_BRITE != 0 && planes == 6 {
        add_half_brite(&mut palette);
    }
    palette.resize(1 << planes, [0; 3]);
    let mut indexed = Indexed::new(width, height, indices, palette);
    indexed.cycles = form.chunks.iter().filter_map(|(id, data)| cycle(id, data)).collect();
    let colors = indexed.palette.len();
    indexed.cycles.retain(|cycle| cycle.low < cycle.high && usize::from(cycle.high) < colors);
    Ok(indexed.into())
}

struct Form<'a> {
    is_chunky: bool,
    chunks: Vec<(&'a [u8; 4], &'a [u8])>,
}

impl<'a> Form<'a> {
    fn parse(mut bytes: &'a [u8]) -> Decoded<Self> {
        // An animation starts with its first frame as a whole picture.
        if bytes.get(8..16) == Some(b"ANIMFORM") {
            bytes = &bytes[12..];
        }
        let is_chunky = match bytes.get(8..12).ok_or("it ends in its header")? {
            b"ILBM" => false,
            b"PBM " => true,
            other => Err(format!("it is of type {}, not ILBM or PBM", other.escape_ascii()))?,
        };
        // Many programs got the FORM's own length wrong, so the chunks run to the file's end.
        let mut rest = &bytes[12..];
        let mut chunks = Vec::new();
        while let Some((id, after)) = rest.split_first_chunk()
            && let Some((length, after)) = after.split_first_chunk()
        {
            let length = (u32::from_be_bytes(*length) as usize).min(after.len());
            chunks.push((id, &after[..length]));
            rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
        }
        Ok(Form { is_chunky, chunks })
    }

    /// The Amiga's display mode.
    fn mode(&self) -> Option<u16> {
        self.chunk(b"CAMG").filter(|data| data.len() >= 4).map(|data| word(data, 2))
    }

    fn chunk(&self, wanted: &[u8; 4]) -> Option<&'a [u8]> {
        self.chunks.iter().find(|(id, _)| *id == wanted).map(|&(_, data)| data)
    }
}

/// The BMHD chunk.
struct Header {
    width: usize,
    height: usize,
    planes: usize,
    has_mask_plane: bool,
    compression: u8,
    has_8_bit_palette: bool,
}

impl Header {
    fn parse(data: &[u8]) -> Decoded<Header> {
        let data: &[u8; 12] = data.first_chunk().ok_or("its BMHD chunk is cut short")?;
        let (width, height) = checked_size(word(data, 0).into(), word(data, 2).into())?;
        let planes = usize::from(data[8]);
        if !matches!(planes, 1..=8 | 24 | 32) {
            return Err(format!("it has {planes} bitplanes, not 1 to 8, 24 or 32").into());
        }
        let (has_mask_plane, has_8_bit_palette) = (data[9] == 1, data[11] & 0x80 != 0);
        Ok(Header {
            width,
            height,
            planes,
            has_mask_plane,
            compression: data[10],
            has_8_bit_palette,
        })
    }
}

/// The BODY chunk, unpacked: for each row of the picture, a line of every plane.
struct Body {
    bytes: Vec<u8>,
    width: usize,
    line_size: usize,
    row_size: usize,
    is_chunky: bool,
}

impl Body {
    fn unpack(form: &Form, header: &Header) -> Decoded<Body> {
        let &Header { width, height, planes, .. } = header;
        let (line_size, lines) = match form.is_chunky {
            true if planes > 8 => Err(format!("it is a PBM with {planes} bits a pixel"))?,
            true => (width.next_multiple_of(2), 1),
            false => (width.div_ceil(16) * 2, planes + usize::from(header.has_mask_plane)),
        };
        let row_size = line_size * lines;
        let data = form.chunk(b"BODY").ok_or("it has no BODY chunk")?;
        let mut bytes = match header.compression {
            0 => data.to_vec(),
            1 => unpack_byte_run(data, row_size * height),
            other => Err(format!("its compression is {other}, not 0 (none) or 1 (ByteRun1)"))?,
        };
        if bytes.len() < row_size * height {
            return Err(cut_short(bytes.len() / row_size, height).into());
        }
        bytes.truncate(row_size * height);
        Ok(Body { bytes, width, line_size, row_size, is_chunky: form.is_chunky })
    }

    /// Every pixel's value in `count` planes from plane `first` up.
    fn pixels(&self, first: usize, count: usize) -> Vec<u8> {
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

fn palette(form: &Form, header: &Header) -> Vec<Rgb> {
    let Some(data) = form.chunk(b"CMAP") else {
        let highest = (1 << header.planes) - 1;
        return (0..=highest).map(|index| [(index * 255 / highest) as u8; 3]).collect();
    };
    // Programs for the original chip set wrote its 4 bits as $F0, and meant full brightness.
    let is_4_bit =
        !header.has_8_bit_palette && header.planes <= 6 && data.iter().all(|part| part & 0x0f == 0);
    let widen = |part: u8| if is_4_bit { part | part >> 4 } else { part };
    data.as_chunks().0.iter().map(|color: &Rgb| color.map(widen)).collect()
}

/// The range that a CRNG (Deluxe Paint) or CCRT (Graphicraft) chunk sets going, if any.
fn cycle(id: &[u8; 4], data: &[u8]) -> Option<Cycle> {
    /// Deluxe Paint writes this rate for a range that stands still.
    const STILL: u16 = 36;
    match id {
        b"CRNG" if data.len() >= 8 => {
            let (rate, flags) = (word(data, 2), word(data, 4));
            let cycle = Cycle { low: data[6], high: data[7], rate, reverse: flags & 2 != 0 };
            // Bit 0 is the switch. Higher bits mean an unused range, saved from stray memory.
            (matches!(flags, 1 | 3) && rate > STILL).then_some(cycle)
        }
        b"CCRT" if data.len() >= 12 => {
            let long = |at: usize| u64::from(word(data, at)) << 16 | u64::from(word(data, at + 2));
            let microseconds = long(4) * 1_000_000 + long(8);
            let rate = (16384 * 1_000_000 / 60_u64).checked_div(microseconds)?.min(16384) as u16;
            let direction = word(data, 0).cast_signed();
            let cycle = Cycle { low: data[2], high: data[3], rate, reverse: direction < 0 };
            (direction != 0).then_some(cycle)
        }
        _ => None,
    }
}

fn word(data: &[u8], offset: usize) -> u16 {
    u16::from_be_bytes([data[offset], data[offset + 1]])
}

/// The colours of a hold-and-modify picture. Two bits of a code say whether the rest is
/// a palette index, or a new blue, red or green for the colour of the pixel to the left.
pub(crate) fn hold_and_modify(codes: &Indexed, planes: usize) -> Vec<Rgb> {
    let bits = planes - 2;
    let mut pixels = Vec::with_capacity(codes.indices.len());
    for row in codes.indices.chunks(codes.width) {
        let mut color = codes.palette[0];
        for &code in row {
            let code = if planes == 8 { code.rotate_right(2) } else { code };
            let high = code << (8 - bits);
            let part = high | high >> bits;
            match code >> bits {
                0 => color = codes.palette[usize::from(code)],
                1 => color[2] = part,
                2 => color[0] = part,
                _ => color[1] = part,
            }
            pixels.push(color);
        }
    }
    pixels
}

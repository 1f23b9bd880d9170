//! Electronic Arts' IFF pictures: ILBM and ACBM with their bitplanes, and PBM with a byte for
//! each pixel.

mod body;
mod cycles;
mod row_palettes;

use self::body::Body;
use super::{Decoded, checked_size};
use crate::indexed::add_half_brite;
use crate::{Indexed, Picture, Pixels, Rgb, Sliced};

const CAMG_HIRES: u16 = 0x8000;
const CAMG_INTERLACE: u16 = 0x0004;
const CAMG_HAM: u16 = 0x0800;
const CAMG_HALF_BRITE: u16 = 0x0080;
/// Set in the number of every monitor, which is what the upper word is for.
const CAMG_EXTENDED: u16 = 0x1000;

pub(super) fn decode(bytes: &[u8]) -> Decoded {
    let form = Form::parse(bytes)?;
    let header = Header::parse(form.chunk(b"BMHD").ok_or("it has no BMHD chunk")?)?;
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

    let mut indices = body.pixels(0, planes);
    let mut palette = palette(form, header);
    let mode = match form.mode() {
        Some(mode) => mode,
        // The earliest programs wrote no CAMG, and six planes could only be one of these two.
        _ if planes == 6 && palette.len() <= 16 => CAMG_HAM,
        _ if planes == 6 && palette.len() <= 32 => CAMG_HALF_BRITE,
        _ => 0,
    };
    // With five or seven planes, the missing one reads as zeros.
    let is_ham = mode & CAMG_HAM != 0 && planes >= 5 && !form.is_chunky;
    let ham_planes = is_ham.then_some(planes.next_multiple_of(2));
    let is_half_brite = !is_ham && mode & CAMG_HALF_BRITE != 0 && planes == 6;
    palette.resize(1 << ham_planes.map_or(planes, |planes| planes - 2), [0; 3]);
    if is_half_brite {
        add_half_brite(&mut palette);
    }
    if ham_planes == Some(8) {
        // A file has HAM8's two control planes last, where AGA wants them first.
        indices.iter_mut().for_each(|code| *code = code.rotate_left(2));
    }
    let mut codes = match is_ham {
        true => Indexed { width, height, indices, palette, cycles: Vec::new() },
        false => Indexed::new(width, height, indices, palette),
    };
    let row_palettes = row_palettes::read(form, height, &codes.palette)?;
    let pixels = match (row_palettes, ham_planes) {
        (Some(mut palettes), _) => {
            if is_half_brite {
                palettes.iter_mut().for_each(add_half_brite);
            }
            let planes = ham_planes.unwrap_or(planes);
            Pixels::Sliced(Sliced { codes, planes, is_ham, is_half_brite, palettes })
        }
        (None, Some(planes)) => Pixels::Ham(codes, planes),
        (None, None) => {
            codes.cycles = cycles::read(form, codes.palette.len());
            Pixels::Indexed(codes)
        }
    };
    Ok(Picture::new(width, height, width * height, pixels))
}

struct Form<'a> {
    is_chunky: bool,
    chunks: Vec<(&'a [u8; 4], &'a [u8])>,
}

impl<'a> Form<'a> {
    fn parse(mut bytes: &'a [u8]) -> Decoded<Self> {
        // An animation or a collection starts with a whole picture. Only that one is read.
        if let Some(&(b"FORM", first)) = chunks(bytes.get(12..).unwrap_or_default()).first() {
            bytes = &bytes[12..20 + first.len()];
        }
        let is_chunky = match bytes.get(8..12).ok_or("it ends in its header")? {
            b"ILBM" | b"ACBM" => false,
            b"PBM " => true,
            other => Err(format!("it is of type {}, not ILBM, ACBM or PBM", other.escape_ascii()))?,
        };
        // Many programs got the FORM's own length wrong, so the chunks run to the file's end.
        Ok(Form { is_chunky, chunks: chunks(&bytes[12..]) })
    }

    /// The Amiga's display mode. Deluxe Paint II saved stray memory as that of a brush.
    fn mode(&self) -> Option<u16> {
        let data = self.chunk(b"CAMG").filter(|data| data.len() >= 4)?;
        Some(word(data, 2)).filter(|mode| word(data, 0) == 0 || mode & CAMG_EXTENDED != 0)
    }

    fn chunk(&self, wanted: &[u8; 4]) -> Option<&'a [u8]> {
        self.chunks.iter().find(|(id, _)| *id == wanted).map(|&(_, data)| data)
    }
}

fn chunks(mut rest: &[u8]) -> Vec<(&[u8; 4], &[u8])> {
    let mut chunks = Vec::new();
    while let Some((id, after)) = rest.split_first_chunk()
        && let Some((length, after)) = after.split_first_chunk()
    {
        let length = (u32::from_be_bytes(*length) as usize).min(after.len());
        chunks.push((id, &after[..length]));
        rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
    chunks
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

fn word(data: &[u8], offset: usize) -> u16 {
    u16::from_be_bytes([data[offset], data[offset + 1]])
}

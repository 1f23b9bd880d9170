//! graphics.library's bitmaps, and the text that programs with no font of their own write there.
//!
//! Kickstart's font is Topaz. In its place stands Daniel Hepper's font8x8, which is in the public
//! domain, laid out as Topaz 8 is because programs read the glyphs directly.

use font8x8::{BASIC_FONTS, LATIN_FONTS, UnicodeFonts};

use super::layout::*;
use super::{Reply, System};

// BitMap.
const BM_ROWS: u32 = 2;
const BM_FLAGS: u32 = 4;
const BM_DEPTH: u32 = 5;
const BM_PLANES: u32 = 8;
const BM_SIZEOF: u32 = 40;
const BMF_CLEAR: u8 = 1;
const BMF_DISPLAYABLE: u8 = 2;
const BMF_INTERLEAVED: u8 = 4;
const BMF_STANDARD: u8 = 8;
const MOST_PLANES: u8 = 8;

// RastPort.
const RP_BITMAP: u32 = 4;
const RP_MASK: u32 = 24;
const RP_FGPEN: u32 = 25;
const RP_BGPEN: u32 = 26;
const RP_DRAWMODE: u32 = 28;
const RP_CP_X: u32 = 36;
const RP_CP_Y: u32 = 38;
const RP_FONT: u32 = 52;
const RP_TXHEIGHT: u32 = 58;
const RP_SIZEOF: u32 = 100;
const JAM2: u8 = 1;
const COMPLEMENT: u8 = 2;
const INVERSVID: u8 = 4;

// TextFont.
const TF_YSIZE: u32 = 20;
const TF_CHARDATA: u32 = 34;
const TF_MODULO: u32 = 38;
const TF_CHARLOC: u32 = 40;
const TF_SIZEOF: u32 = 52;
const FONT_NAME: &str = "topaz.font";
const GLYPH_SIZE: u16 = 8;
const BASELINE: u16 = 6;
/// The glyphs stand side by side: those from $20 to $7f, and then those from $a0.
const GLYPHS: u16 = 192;
/// As many glyphs as fill the widest bitmap that can be shown.
const LONGEST_TEXT: u32 = 4096;

impl System {
    pub(super) fn start_font(&mut self) -> Option<()> {
        let row = |row| (0x20..=0x7f).chain(0xa0..=0xff).map(move |code| glyph(code)[row]);
        let pixels: Vec<u8> = (0..GLYPH_SIZE.into()).flat_map(row).collect();
        let place = |code: u16| match code {
            ..0x80 => code - 0x20,
            0xa0..0x100 => code - 0x40,
            _ => 0x5f,
        };
        let places: Vec<_> =
            (0x20..=0x100).map(|it| [place(it) * GLYPH_SIZE, GLYPH_SIZE]).collect();
        let (font, name) = (self.new_structure(TF_SIZEOF)?, self.new_string(FONT_NAME)?);
        let pixels_at = self.new_structure(pixels.len() as u32)?;
        let places_at = self.new_structure(4 * places.len() as u32)?;
        self.set_bytes(pixels_at, &pixels);
        self.set_words(places_at, places.as_flattened());
        self.set_long(font + LN_NAME, name);
        // After the height: style and flags, width, baseline, boldness, users, first and last code.
        self.set_words(font + TF_YSIZE, &[GLYPH_SIZE, 0x0041, GLYPH_SIZE, BASELINE, 1, 0, 0x20ff]);
        self.set_long(font + TF_CHARDATA, pixels_at);
        self.set_word(font + TF_MODULO, GLYPHS);
        self.set_long(font + TF_CHARLOC, places_at);
        self.new_list(self.bases.graphics + GB_TEXTFONTS);
        self.add_tail(self.bases.graphics + GB_TEXTFONTS, font);
        self.set_long(self.bases.graphics + GB_DEFAULTFONT, font);
        Some(())
    }

    pub(super) fn bitmaps(&mut self, function: &str) -> Option<Reply> {
        let (d0, d1, d2, a0, a1) = (self.d(0), self.d(1), self.d(2), self.a(0), self.a(1));
        let font = self.long(self.bases.graphics + GB_DEFAULTFONT);
        match function {
            "OpenFont" | "OpenDiskFont" => {
                let name = self.text(self.long(a0));
                if name.eq_ignore_ascii_case(FONT_NAME) {
                    return Some(font.into());
                }
                self.note_lack_of(&name);
                return Some(0.into());
            }
            "AllocBitMap" => {
                let bitmap = self.alloc_bitmap(d0 as u16, d1 as u16, d2 as u8, self.d(3) as u8);
                return Some(bitmap.unwrap_or(0).into());
            }
            "GetBitMapAttr" => return Some(self.bitmap_attribute(a0, d1).into()),
            "TextLength" => return Some(((d0 & 0xffff) * u32::from(GLYPH_SIZE)).into()),
            "FreeBitMap" if a0 != 0 => {
                let rows = self.word(a0 + BM_ROWS).into();
                let size =
                    (self.row_bytes(a0) * u32::from(self.byte(a0 + BM_DEPTH))).saturating_mul(rows);
                self.free(self.pointer(a0 + BM_PLANES), size);
                self.free_vec(a0);
            }
            "FreeBitMap" | "CloseFont" => {}
            "InitBitMap" => {
                self.set_words(a0, &[2 * (d1 as u16).div_ceil(16), d2 as u16, d0 as u8 as u16, 0])
            }
            "InitRastPort" => {
                self.clear(a1, RP_SIZEOF);
                self.set_bytes(a1 + RP_MASK, &[0xff, 0xff, 0, 0xff, JAM2]);
                self.set_long(a1 + RP_FONT, font);
                self.set_words(a1 + RP_TXHEIGHT, &[GLYPH_SIZE, GLYPH_SIZE, BASELINE]);
            }
            "SetFont" if a0 == font => {}
            "SetAPen" => self.set_byte(a1 + RP_FGPEN, d0 as u8),
            "SetBPen" => self.set_byte(a1 + RP_BGPEN, d0 as u8),
            "SetDrMd" => self.set_byte(a1 + RP_DRAWMODE, d0 as u8),
            "Move" => self.set_words(a1 + RP_CP_X, &[d0 as u16, d1 as u16]),
            "Text" => self
                .bytes(a0, (d0 & 0xffff).min(LONGEST_TEXT))
                .into_iter()
                .for_each(|it| self.draw_glyph(a1, it)),
            _ => return None,
        }
        Some(Reply::Nothing)
    }

    /// All planes are in one piece of memory.
    fn alloc_bitmap(&mut self, width: u16, rows: u16, depth: u8, flags: u8) -> Option<u32> {
        let depth = depth.clamp(1, MOST_PLANES);
        let alignment = if self.is_aga() && flags & BMF_DISPLAYABLE != 0 { 8 } else { 2 };
        let row = u32::from(width).div_ceil(8).next_multiple_of(alignment);
        let size = (row * u32::from(rows)).saturating_mul(depth.into());
        let clear = if flags & BMF_CLEAR != 0 { MEMF_CLEAR } else { 0 };
        let planes = self.alloc_for_program(size, MEMF_CHIP | clear)?;
        let bitmap = self.new_structure(BM_SIZEOF)?;
        let (row_step, plane_step) = match flags & BMF_INTERLEAVED {
            0 => (row, row * u32::from(rows)),
            _ => (row * u32::from(depth), row),
        };
        self.set_words(bitmap, &[row_step as u16, rows]);
        self.set_bytes(bitmap + BM_FLAGS, &[flags & (BMF_DISPLAYABLE | BMF_INTERLEAVED), depth]);
        for plane in 0..u32::from(depth) {
            self.set_long(bitmap + BM_PLANES + 4 * plane, planes + plane * plane_step);
        }
        Some(bitmap)
    }

    fn bitmap_attribute(&self, bitmap: u32, attribute: u32) -> u32 {
        // BMA_HEIGHT, BMA_DEPTH, BMA_WIDTH and BMA_FLAGS.
        match attribute {
            0 => self.word(bitmap + BM_ROWS).into(),
            4 => self.byte(bitmap + BM_DEPTH).into(),
            8 => 8 * self.row_bytes(bitmap),
            12 => (self.byte(bitmap + BM_FLAGS) | BMF_STANDARD).into(),
            _ => 0,
        }
    }

    /// Those of one plane.
    fn row_bytes(&self, bitmap: u32) -> u32 {
        let is_interleaved = self.byte(bitmap + BM_FLAGS) & BMF_INTERLEAVED != 0;
        let planes = if is_interleaved { self.byte(bitmap + BM_DEPTH).max(1) } else { 1 };
        u32::from(self.word(bitmap) / u16::from(planes))
    }

    fn draw_glyph(&mut self, port: u32, code: u8) {
        const WORK: usize = 1 << 13;
        let (left, baseline) = (self.word(port + RP_CP_X), self.word(port + RP_CP_Y));
        let mode = self.byte(port + RP_DRAWMODE);
        for (row, dots) in (0..).zip(glyph(code)) {
            for column in 0..GLYPH_SIZE {
                let is_ink = (dots << column & 0x80 != 0) != (mode & INVERSVID != 0);
                let (x, y) =
                    (left.wrapping_add(column), baseline.wrapping_add(row).wrapping_sub(BASELINE));
                match (is_ink, mode & COMPLEMENT != 0) {
                    (true, true) => self.plot(port, x, y, None),
                    (true, false) => self.plot(port, x, y, Some(self.byte(port + RP_FGPEN))),
                    (false, false) if mode & JAM2 != 0 => {
                        self.plot(port, x, y, Some(self.byte(port + RP_BGPEN)))
                    }
                    (false, _) => {}
                }
            }
        }
        self.set_word(port + RP_CP_X, left.wrapping_add(GLYPH_SIZE));
        self.spend_on(WORK);
    }

    /// With no pen, the pixel is inverted.
    fn plot(&mut self, port: u32, x: u16, y: u16, pen: Option<u8>) {
        let (bitmap, bit) = (self.pointer(port + RP_BITMAP), 0x80 >> (x % 8));
        let offset =
            i32::from(y as i16) * i32::from(self.word(bitmap) as i16) + i32::from(x as i16 >> 3);
        let (depth, mask) =
            (self.byte(bitmap + BM_DEPTH).min(MOST_PLANES), self.byte(port + RP_MASK));
        for plane in (0..depth).filter(|plane| mask >> plane & 1 != 0) {
            let address =
                self.long(bitmap + BM_PLANES + 4 * u32::from(plane)).wrapping_add_signed(offset);
            let old = self.byte(address);
            let is_set = pen.map_or(old & bit == 0, |pen| pen >> plane & 1 != 0);
            self.set_byte(address, if is_set { old | bit } else { old & !bit });
        }
    }
}

/// Its rows, with the left dot in the top bit.
fn glyph(code: u8) -> [u8; 8] {
    let character = char::from(code);
    let rows = BASIC_FONTS.get(character).or_else(|| LATIN_FONTS.get(character));
    rows.unwrap_or_default().map(u8::reverse_bits)
}

//! Fonts whose letters all have one size, and laying text out in them.

use std::collections::BTreeMap;

use font8x8::legacy::{BASIC_LEGACY, BLOCK_LEGACY, BOX_LEGACY, LATIN_LEGACY};

use crate::chunky::Canvas;

pub struct Font {
    width: usize,
    height: usize,
    /// Colour 0 is not drawn.
    glyphs: BTreeMap<char, Canvas>,
}

impl Font {
    /// The colour of the built-in letters: the highest, whatever the number of planes.
    pub const INK: u8 = 255;

    /// 8 x 8 pixels, each drawn `scale` wide and high. It has Latin-1, boxes and blocks.
    pub fn built_in(scale: usize) -> Font {
        let side = 8 * scale;
        let glyph = |rows: &[u8; 8]| {
            Canvas::from_fn(side, side, |x, y| (rows[y / scale] >> (x / scale) & 1) * Font::INK)
        };
        let sets: [(char, &[[u8; 8]]); 4] = [
            ('\0', &BASIC_LEGACY),
            ('\u{a0}', &LATIN_LEGACY),
            ('\u{2500}', &BOX_LEGACY),
            ('\u{2580}', &BLOCK_LEGACY),
        ];
        let glyphs = sets.into_iter().flat_map(|(first, set)| (first..).zip(set.iter().map(glyph)));
        Font { width: side, height: side, glyphs: glyphs.collect() }
    }

    /// Cuts a sheet into cells, row by row, and gives them to `characters` in turn.
    pub fn from_sheet(
        sheet: &Canvas,
        (width, height): (usize, usize),
        characters: impl Iterator<Item = char>,
    ) -> Font {
        let columns = sheet.width() / width;
        let cells = (0..columns * (sheet.height() / height)).map(|cell| {
            let (left, top) = (cell % columns * width, cell / columns * height);
            Canvas::from_fn(width, height, |x, y| sheet.row(top + y)[left + x])
        });
        let mut glyphs = BTreeMap::new();
        for (character, cell) in characters.zip(cells) {
            glyphs.entry(character).or_insert(cell);
        }
        Font { width, height, glyphs }
    }

    /// Of one letter.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    pub fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    pub fn measure(&self, text: &str) -> (usize, usize) {
        let widest = text.split('\n').map(|line| line.trim_end_matches('\r').chars().count()).max();
        (widest.unwrap_or(0) * self.width, text.split('\n').count() * self.height)
    }

    /// The letters of `text` that touch a surface of some `size`, each with its place there. One
    /// that the font lacks is taken from the other case, or else left blank.
    pub fn lay_out<'a>(
        &'a self,
        text: &'a str,
        (left, top): (i32, i32),
        size: (usize, usize),
    ) -> impl Iterator<Item = (char, &'a Canvas, (i32, i32))> {
        let along = |start: i32, step: usize| (i64::from(start)..).step_by(step);
        let touches = |at: i64, step: usize, room: usize| at > -(step as i64) && at < room as i64;
        let lines = text.split('\n').zip(along(top, self.height));
        lines.filter(move |&(_, y)| touches(y, self.height, size.1)).flat_map(move |(line, y)| {
            let letters = line.chars().zip(along(left, self.width));
            let letters = letters.filter(move |&(_, x)| touches(x, self.width, size.0));
            letters.filter_map(move |(letter, x)| {
                let mut forms =
                    [letter].into_iter().chain(letter.to_uppercase()).chain(letter.to_lowercase());
                let (&letter, glyph) = forms.find_map(|form| self.glyphs.get_key_value(&form))?;
                Some((letter, glyph, (x as i32, y as i32)))
            })
        })
    }

    /// Draws in `colour`, or without one in the font's own colours.
    pub fn draw(&self, canvas: &mut Canvas, text: &str, at: (i32, i32), colour: Option<u8>) {
        for (_, glyph, (left, top)) in self.lay_out(text, at, (canvas.width(), canvas.height())) {
            for (y, row) in (top..).zip(glyph.rows()) {
                for (x, &own) in (left..).zip(row).filter(|&(_, &own)| own != 0) {
                    canvas.plot(x, y, colour.unwrap_or(own));
                }
            }
        }
    }
}

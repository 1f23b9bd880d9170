//! The PC's 256 characters, code page 437.
//!
//! The 8 x 8 shapes are Daniel Hepper's font8x8, which is in the public domain. The taller ones are
//! Frederic Cambus's Spleen, under the BSD 2-clause licence. Each fills the other's gaps.

use font8x8::{
    BASIC_FONTS, BLOCK_FONTS, BOX_FONTS, GREEK_FONTS, LATIN_FONTS, MISC_FONTS, UnicodeFonts,
};

const CHARACTERS: [&str; 8] = [
    " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼▶◀↕‼¶§▬↨↑↓→←└↔▲▼",
    " !\"#$%&'()*+,-./0123456789:;<=>?",
    "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_",
    "`abcdefghijklmnopqrstuvwxyz{|}~⌂",
    "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ",
    "áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐",
    "└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀",
    "αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ",
];

pub fn character(code: u8) -> char {
    CHARACTERS[usize::from(code / 32)].chars().nth(usize::from(code % 32)).unwrap_or(' ')
}

/// All 256, each as `height` rows with the left dot in the top bit.
pub fn glyphs(height: u8) -> Vec<u8> {
    let glyph = |code: u8| {
        let (small, tall) = (small_glyph(character(code)), tall_glyph(character(code)));
        let doubled = small.map(|rows| std::array::from_fn(|row| rows[row / 2]));
        // Spleen draws double lines as single ones.
        let is_line = (0xb3..=0xda).contains(&code);
        let tall = tall.filter(|_| !is_line).or(doubled).unwrap_or_default();
        match height {
            8 => small.unwrap_or_else(|| squeezed(tall)).to_vec(),
            _ => tall[usize::from(16 - height) / 2..][..height.into()].to_vec(),
        }
    };
    (0..=u8::MAX).flat_map(glyph).collect()
}

/// Drops rows that repeat before any others.
fn squeezed(tall: [u8; 16]) -> [u8; 8] {
    let mut rows = tall.to_vec();
    while rows.len() > 8 {
        let change = |&row: &usize| (rows[row] ^ rows[row - 1]).count_ones();
        rows.remove((1..rows.len()).min_by_key(change).unwrap_or(0));
    }
    std::array::from_fn(|row| rows[row])
}

fn small_glyph(character: char) -> Option<[u8; 8]> {
    let fonts: [&dyn UnicodeFonts; 6] =
        [&BASIC_FONTS, &LATIN_FONTS, &BOX_FONTS, &BLOCK_FONTS, &GREEK_FONTS, &MISC_FONTS];
    Some(fonts.iter().find_map(|font| font.get(character))?.map(u8::reverse_bits))
}

/// The font is a PSF 1 file, whose table the crate cannot search: a header, 512 glyphs, and for each
/// its characters in UTF-16, up to `ffff`.
fn tall_glyph(character: char) -> Option<[u8; 16]> {
    let (glyphs, table) = spleen_font::FONT_8X16[4..].split_at(512 * 16);
    let mut lists = table.as_chunks().0.split(|&unit| unit == [0xff; 2]);
    let number = lists.position(|list| list.contains(&(character as u16).to_le_bytes()))?;
    glyphs.as_chunks().0.get(number).copied()
}

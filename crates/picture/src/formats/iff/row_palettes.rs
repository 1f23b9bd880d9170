//! Palettes that change from row to row: Sebastiano Vigna's PCHG, which lists the changes, and the
//! older SHAM, CTBL and BEAM, which are tables of 12-bit colours.

use super::{Form, word};
use crate::Rgb;
use crate::formats::Decoded;

const PCHG_HEADER_BYTES: usize = 20;
const PCHG_HUFFMAN: u16 = 1;
const PCHG_12_BIT: u16 = 1;
const PCHG_32_BIT: u16 = 2;

/// A row, an index, and the colour that it has from that row on.
type Change = (i32, usize, Rgb);

/// Each row's palette, if any differs from `first`.
pub(super) fn read(form: &Form, height: usize, first: &[Rgb]) -> Decoded<Option<Vec<Vec<Rgb>>>> {
    let changes = match [b"PCHG", b"SHAM", b"CTBL", b"BEAM"].map(|id| form.chunk(id)) {
        [Some(data), ..] => pchg(data).ok_or("its PCHG chunk is damaged")?,
        [_, Some(data), ..] => table(data.get(2..).unwrap_or_default(), 16, height),
        [.., Some(data), _] | [.., Some(data)] => {
            // Usually 16 colours a row, but a larger or smaller palette may be there whole.
            let is_whole = data.len() == 2 * first.len() * height;
            table(data, if is_whole { first.len() } else { 16 }, height)
        }
        _ => return Ok(None),
    };
    let (mut changes, mut palette) = (changes.into_iter().peekable(), first.to_vec());
    let mut palettes = Vec::new();
    for y in 0..height as i32 {
        while let Some((_, index, color)) = changes.next_if(|&(row, ..)| row <= y) {
            if let Some(entry) = palette.get_mut(index) {
                *entry = color;
            }
        }
        palettes.push(palette.clone());
    }
    Ok(palettes.iter().any(|palette| palette != first).then_some(palettes))
}

fn from_12_bits(color: u16) -> Rgb {
    [8, 4, 0].map(|shift| (color >> shift & 15) as u8 * 17)
}

fn table(data: &[u8], colors: usize, height: usize) -> Vec<Change> {
    let words = data.as_chunks().0;
    // The two fields of an interlaced picture share their palettes.
    let rows_each = if words.len() / colors <= height.div_ceil(2) { 2 } else { 1 };
    let change = |(place, &color): (usize, &[u8; 2])| {
        let row = (place / colors * rows_each) as i32;
        (row, place % colors, from_12_bits(u16::from_be_bytes(color)))
    };
    words.iter().take(colors * height).enumerate().map(change).collect()
}

/// After the header, a bit for each row says whether it has changes, and those follow.
fn pchg(chunk: &[u8]) -> Option<Vec<Change>> {
    let (header, data) = chunk.split_at_checked(PCHG_HEADER_BYTES)?;
    let [compression, flags, first_row, rows] = [0, 2, 4, 6].map(|at| word(header, at));
    let data = match compression {
        0 => data.to_vec(),
        PCHG_HUFFMAN => unpack_huffman(data)?,
        _ => return None,
    };
    let (mask, mut rest) = data.split_at_checked(usize::from(rows).div_ceil(32) * 4)?;
    let mut changes = Vec::new();
    for (row, _) in
        (first_row.cast_signed().into()..).zip(bits(mask)).take(rows.into()).filter(|&(_, bit)| bit)
    {
        let counts = rest.split_off(..2)?;
        if flags & PCHG_12_BIT != 0 {
            // The changes to the first 16 colours, then those to the next 16.
            for (base, &count) in [0, 16].into_iter().zip(counts) {
                for change in rest.split_off(..2 * usize::from(count))?.chunks(2) {
                    let index = base + usize::from(change[0] >> 4);
                    changes.push((row, index, from_12_bits(word(change, 0))));
                }
            }
        } else if flags & PCHG_32_BIT != 0 {
            let of_row = rest.split_off(..6 * usize::from(word(counts, 0)))?;
            for &[high, low, _alpha, red, blue, green] in of_row.as_chunks().0 {
                changes.push((row, u16::from_be_bytes([high, low]).into(), [red, green, blue]));
            }
        } else {
            return None;
        }
    }
    Some(changes)
}

/// The sizes of the tree and of the result, the tree, and the codes. The root is the last word.
/// A 0 leads to the word before; a 1 to a byte in the word itself, or as far back as it says.
fn unpack_huffman(packed: &[u8]) -> Option<Vec<u8>> {
    const LEAF: i16 = 0x100;
    /// Far more than 256 changes in each row of an Amiga's screen.
    const MOST_BYTES: usize = 16 << 20;
    let (sizes, packed) = packed.split_at_checked(8)?;
    let size = |at| usize::from(word(sizes, at)) << 16 | usize::from(word(sizes, at + 2));
    let (tree, codes) = packed.split_at_checked(size(0))?;
    let tree: Vec<i16> = tree.as_chunks().0.iter().map(|&node| i16::from_be_bytes(node)).collect();
    let root = tree.len().checked_sub(1)?;
    let (mut bytes, mut place, mut bits) = (Vec::new(), root, bits(codes));
    while bytes.len() < size(4).min(MOST_BYTES) {
        let is_leaf = if !bits.next()? {
            place = place.checked_sub(1)?;
            tree[place] >= LEAF
        } else if tree[place] < 0 {
            place = place.checked_add_signed((tree[place] / 2).into())?;
            false
        } else {
            true
        };
        if is_leaf {
            bytes.push(tree[place] as u8);
            place = root;
        }
    }
    Some(bytes)
}

fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 != 0))
}

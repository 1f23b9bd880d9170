//! Colour cycling: CRNG from Deluxe Paint, DRNG from Deluxe Paint IV, and CCRT from Graphicraft.

use super::{Form, word};
use crate::{Cell, Cycle};

const ACTIVE: u16 = 1;
const REVERSE: u16 = 2;
/// Deluxe Paint writes this rate for a range that stands still.
const STILL: u16 = 36;

/// The ranges that move, in a palette of `colors`.
pub(super) fn read(form: &Form, colors: usize) -> Vec<Cycle> {
    /// Several times what any paint program offers. Each one is work in every frame.
    const MOST: usize = 256;
    let cycles = form.chunks.iter().filter_map(|&(id, data)| match id {
        b"CRNG" if data.len() >= 8 => crng(data, form.is_chunky),
        b"DRNG" if data.len() >= 8 => drng(data),
        b"CCRT" if data.len() >= 12 => ccrt(data),
        _ => None,
    });
    let moves = |cycle: &Cycle| {
        cycle.cells.len() > 1 && cycle.indices().max().is_some_and(|highest| highest < colors)
    };
    cycles.filter(moves).take(MOST).collect()
}

fn crng(data: &[u8], is_from_pc: bool) -> Option<Cycle> {
    let (rate, flags) = (word(data, 2), word(data, 4));
    // On the PC the rate is the only switch. Higher flags mean a range saved from stray memory.
    let is_on = (is_from_pc || flags & ACTIVE != 0) && flags <= ACTIVE | REVERSE && rate > STILL;
    is_on.then(|| Cycle::of_range(data[6]..=data[7], rate, flags & REVERSE != 0))
}

/// Its cells are numbered: first those with a colour of their own, then those with an index.
fn drng(data: &[u8]) -> Option<Cycle> {
    let (rate, flags) = (word(data, 2), word(data, 4));
    let (colors, indices) = data[8..].split_at_checked(4 * usize::from(data[6]))?;
    let indices = indices.get(..2 * usize::from(data[7]))?;
    let colors = colors.as_chunks::<4>().0.iter().map(|&[at, rgb @ ..]| (at, Cell::Color(rgb)));
    let indices = indices.as_chunks().0.iter().map(|&[at, index]| (at, Cell::Index(index)));
    let mut cells: Vec<_> = colors.chain(indices).collect();
    cells.sort_by_key(|&(at, _)| at);
    let cells = cells.into_iter().map(|(_, cell)| cell).collect();
    (flags & ACTIVE != 0 && rate > STILL).then_some(Cycle { cells, rate, reverse: false })
}

fn ccrt(data: &[u8]) -> Option<Cycle> {
    let long = |at: usize| u64::from(word(data, at)) << 16 | u64::from(word(data, at + 2));
    let microseconds = long(4) * 1_000_000 + long(8);
    let rate = (16384 * 1_000_000 / 60_u64).checked_div(microseconds)?.min(16384) as u16;
    let direction = word(data, 0).cast_signed();
    (direction != 0).then(|| Cycle::of_range(data[2]..=data[3], rate, direction < 0))
}

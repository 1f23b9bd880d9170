//! Has the copper give each row of a picture its own palette.
//!
//! Only about 15 MOVEs fit between two rows, and a few more while the bitplanes are fetched. So the
//! colour that is needed soonest is written first, and spare slots go to those of later rows.

use bus::Model;
use bus::custom::bplcon3::LOCT;
use bus::custom::{self, BPLCON3, NOOP};
use copper::{Condition, Instruction, List};
use picture::{Rgb, Sliced, twelve_bit};

use super::set_colours;
use crate::chunky::palette::join;

/// A MOVE after a WAIT for this clock lands just after the last pixel of the usual screen.
const END_OF_ROW: u8 = 0xde;
/// With the WAIT for the next row, these fit before the bitplanes are fetched.
const MOVES_BETWEEN_ROWS: usize = 14;
/// Six planes leave the copper these. Four in high resolution leave it none, but on AGA.
const MOVES_IN_A_ROW: usize = 19;
const LAST_LINE: usize = 312;

const BPLCON3_AT_POWER_ON: u16 = 0x0c00;

/// The row and column at which a colour register is next read.
type Use = (usize, usize);

/// Adds the colours of a picture whose top row is on `first_line`.
pub fn set_row_colours(
    list: &mut List,
    model: Model,
    sliced: &Sliced,
    first_line: u16,
    is_hires: bool,
) {
    let is_crowded = model == Model::Ocs && is_hires && sliced.planes > 2;
    let most_moves = MOVES_BETWEEN_ROWS + if is_crowded { 0 } else { MOVES_IN_A_ROW };
    let uses = next_uses(sliced);
    let mut loaded = sliced.palettes[0].clone();
    set_colours(list, model, 0, &loaded.iter().copied().map(join).collect::<Vec<_>>());

    // Each row's changes start at the end of the line above it.
    for (line, uses) in (usize::from(first_line)..LAST_LINE).zip(&uses[1..]) {
        let mut due: Vec<(Use, usize)> =
            uses.iter().enumerate().filter_map(|(index, &at)| Some((at?, index))).collect();
        due.sort_unstable();
        let wanted = due.into_iter().map(|((y, _), index)| (index, sliced.palettes[y][index]));
        let mut changes: Vec<_> =
            wanted.filter(|&(index, rgb)| loaded[index] != rgb).take(most_moves).collect();
        while moves(model, &changes).len() > most_moves {
            changes.pop();
        }
        changes.iter().for_each(|&(index, rgb)| loaded[index] = rgb);

        // The copper compares 8 bits of the line, so line 255 is always waited for, and left.
        if !changes.is_empty() || line == 255 {
            list.push(Instruction::Wait(Condition::at(line as u8, END_OF_ROW)));
            let moves = if changes.is_empty() { vec![(NOOP, 0)] } else { moves(model, &changes) };
            moves.into_iter().for_each(|(register, value)| _ = list.set(register, value));
        }
    }
}

/// For each row, where each register is read next.
fn next_uses(sliced: &Sliced) -> Vec<Vec<Option<Use>>> {
    let (mut next, mut rows) = (vec![None; sliced.palettes[0].len()], Vec::new());
    for (y, row) in sliced.codes.indices.chunks(sliced.codes.width).enumerate().rev() {
        for (x, &code) in row.iter().enumerate().rev() {
            if let Some(register) = sliced.register(code) {
                next[register] = Some((y, x));
            }
        }
        // Hold-and-modify starts from the colour of the border.
        if sliced.is_ham {
            next[0] = Some((y, 0));
        }
        rows.push(next.clone());
    }
    rows.reverse();
    rows
}

/// On AGA a write sets both halves of a colour alike, so the low halves follow only if they differ.
fn moves(model: Model, changes: &[(usize, Rgb)]) -> Vec<(u16, u16)> {
    if model == Model::Ocs {
        return changes
            .iter()
            .map(|&(index, rgb)| (custom::color(index), twelve_bit(rgb)))
            .collect();
    }
    let half = |rgb: Rgb, shift: u8| twelve_bit(rgb.map(|part| (part >> shift & 15) * 17));
    let high = changes.iter().map(|&(index, rgb)| (index, 0, half(rgb, 4)));
    let low = changes.iter().filter(|&&(_, rgb)| half(rgb, 0) != half(rgb, 4));
    let low = low.map(|&(index, rgb)| (index, LOCT, half(rgb, 0)));
    let (mut moves, mut selected) = (Vec::new(), BPLCON3_AT_POWER_ON);
    for (index, which_half, value) in high.chain(low) {
        let bplcon3 = BPLCON3_AT_POWER_ON | (index as u16 / 32) << 13 | which_half;
        if std::mem::replace(&mut selected, bplcon3) != bplcon3 {
            moves.push((BPLCON3, bplcon3));
        }
        moves.push((custom::color(index), value));
    }
    moves.extend((selected != BPLCON3_AT_POWER_ON).then_some((BPLCON3, BPLCON3_AT_POWER_ON)));
    moves
}

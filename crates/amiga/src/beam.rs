//! PAL timing, and where the beam is in the raw picture.
//!
//! Denise's positions are called `x` throughout the crate. They count hires pixels, four to a
//! slot, so `x` is twice a position in DIWSTRT. The right edge of a row is drawn in the first
//! slots of the next line, and `x` runs on through those.

use bus::Beam;

/// Colour clocks, and so DMA slots, in a line.
pub const LINE_CLOCKS: u16 = 227;
/// Lines in a frame.
pub const FRAME_LINES: u16 = 313;
/// Colour clocks in a second.
pub const CLOCK_HZ: u32 = 3_546_895;
/// Columns of the raw picture.
pub const WIDTH: usize = 704;
/// Rows of the raw picture.
pub const HEIGHT: usize = 280;

/// The line of row 0.
pub(crate) const FIRST_LINE: u16 = 0x1c;
/// The `x` of column 0.
pub(crate) const FIRST_X: usize = 2 * 0x71;
/// The slot before which Denise is still on the row of the line before.
pub(crate) const ROW_START_CLOCK: u16 = 6;
/// The `x` at which a row starts.
pub(crate) const ROW_START_X: usize = 4 * ROW_START_CLOCK as usize;
/// The `x` at which a row ends.
pub(crate) const ROW_END_X: usize = ROW_START_X + 4 * LINE_CLOCKS as usize;
/// Room for a row, and for the widest data that can start at its very end.
pub(crate) const ROW_BUFFER: usize = 1344;

/// Where the beam is a few clocks on.
pub(crate) fn later(beam: Beam, clocks: u16) -> Beam {
    match (beam.clock + clocks).checked_sub(LINE_CLOCKS) {
        None => Beam { clock: beam.clock + clocks, ..beam },
        Some(clock) if beam.line + 1 < FRAME_LINES => Beam { line: beam.line + 1, clock, ..beam },
        Some(clock) => Beam { frame: beam.frame + 1, line: 0, clock },
    }
}

/// The `x` at the start of a slot.
pub(crate) fn x_at(clock: u16) -> usize {
    4 * usize::from(if clock < ROW_START_CLOCK { clock + LINE_CLOCKS } else { clock })
}

/// Where the beam meets a position, given in hires pixels. Denise's counter runs from 2 to
/// `$1c7` lores pixels, so other values are never met.
pub(crate) fn x_of_position(position: u16) -> Option<usize> {
    match usize::from(position) {
        0..4 | 0x390.. => None,
        x @ ..ROW_START_X => Some(x + 4 * usize::from(LINE_CLOCKS)),
        x => Some(x),
    }
}

/// The row that Denise is on in a slot, if it is in the picture.
pub(crate) fn row_at(line: u16, clock: u16) -> Option<usize> {
    let row = line.checked_sub(FIRST_LINE + u16::from(clock < ROW_START_CLOCK))?;
    Some(usize::from(row)).filter(|&row| row < HEIGHT)
}

/// The column and row at which a colour written in this slot first shows, if in the picture.
pub fn beam_to_pixel(line: u16, clock: u16) -> Option<(usize, usize)> {
    let column = x_at(clock).checked_sub(FIRST_X).filter(|&column| column < WIDTH)?;
    Some((column, row_at(line, clock)?))
}

/// The line and clock of the last slot whose colour write reaches this pixel. A pixel outside
/// the picture counts as the nearest one inside.
pub fn pixel_to_beam(column: usize, row: usize) -> (u16, u16) {
    let clock = ((column.min(WIDTH - 1) + FIRST_X) / 4) as u16;
    (row.min(HEIGHT - 1) as u16 + FIRST_LINE + clock / LINE_CLOCKS, clock % LINE_CLOCKS)
}

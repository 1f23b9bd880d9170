//! The picture and the DMA slots, as the beam passes them.

use amiga::{FRAME_LINES, LINE_CLOCKS};
use bus::Frame;

use crate::{Debugger, Log, Moment, SlotUser};

/// Raw pixels in an Amiga's colour clock, and in a VGA's character clock.
const SLOT_WIDTH: usize = 4;

/// `picture` with all but its first `drawn` pixels dimmed.
pub fn dimmed(picture: &Frame, drawn: usize) -> Frame {
    /// Not black, so that the beam's edge shows on a black picture too.
    const VEIL: u32 = 0x181a24;
    let mut dimmed = picture.clone();
    for pixel in dimmed.pixels_mut().iter_mut().skip(drawn) {
        *pixel = mix(*pixel, VEIL, 150);
    }
    dimmed
}

/// Moves `from` towards `to` by `amount` in 256.
fn mix(from: u32, to: u32, amount: u32) -> u32 {
    let part = |mask: u32| ((from & mask) * (256 - amount) + (to & mask) * amount) >> 8 & mask;
    part(0xff00ff) | part(0x00ff00)
}

pub fn slot_colour(user: SlotUser) -> u32 {
    match user {
        SlotUser::Refresh => 0x9aa0b0,
        SlotUser::Bitplanes => 0x3f7df0,
        SlotUser::Sprites => 0xe660d8,
        SlotUser::Audio => 0xff5555,
        SlotUser::Copper => 0xffb040,
        SlotUser::Blitter => 0x3fd68a,
        SlotUser::Disk => 0x50d8e8,
        SlotUser::Cpu => 0xe8e0b0,
        SlotUser::Free => 0x10121a,
    }
}

/// Where an Amiga's raw picture lies in a [`slot_map`].
pub fn slot_map_origin() -> (usize, usize) {
    let (line, clock) = amiga::pixel_to_beam(0, 0);
    let first_of_next = (0..).find(|&x| amiga::pixel_to_beam(x, 0).1 != clock).unwrap_or(0);
    ((usize::from(clock) + 1) * SLOT_WIDTH - first_of_next, line.into())
}

/// The end of the slot under a place of the [`slot_map`], counted from the raw picture's corner.
pub fn slot_at(log: &Log, x: i32, y: i32) -> Option<Moment> {
    let (left, top) = slot_map_origin();
    let (x, line) = (left.checked_add_signed(x as isize)?, top.checked_add_signed(y as isize)?);
    let clock = line * usize::from(LINE_CLOCKS) + x / SLOT_WIDTH;
    let at = Moment { frame: log.frame, clock: clock as u32, phase: Moment::SLOT_DONE };
    (clock < log.slots.len()).then_some(at)
}

/// The column and row of the beam, which in the blanking lie outside the raw picture.
pub fn beam_place(debugger: &Debugger) -> (i32, i32) {
    let (beam, moment) = (debugger.beam(), debugger.moment());
    let (line, x) = (i32::from(beam.line), i32::from(beam.clock) * SLOT_WIDTH as i32);
    match debugger.chips().vga() {
        // The frame starts at retrace, with line numbers that come after the picture's.
        Some(vga) if debugger.log().arrival(0, 0).is_some_and(|top| moment < top) => {
            (0, line - i32::from(vga.lines_a_frame()))
        }
        Some(vga) => (x - i32::from(vga.first_shown_clock()) * SLOT_WIDTH as i32, line),
        None => {
            let (left, top) = slot_map_origin();
            (x - left as i32, line - top as i32)
        }
    }
}

/// All of an Amiga's frame, blanking included, with each used slot in its owner's colour over
/// the pixels at which a colour written in that slot would show.
pub fn slot_map(log: &Log, picture: &Frame) -> Frame {
    let (left, top) = slot_map_origin();
    let width = (left + picture.width()).max(usize::from(LINE_CLOCKS) * SLOT_WIDTH);
    let mut map = Frame::new(width, FRAME_LINES.into());
    map.pixels_mut().fill(slot_colour(SlotUser::Free));
    for (line, slots) in log.slots.chunks(LINE_CLOCKS.into()).enumerate() {
        let row = map.row_mut(line);
        if let Some(y) = line.checked_sub(top).filter(|&y| y < picture.height()) {
            row[left..][..picture.width()].copy_from_slice(picture.row(y));
        }
        for (pixels, &slot) in row.chunks_mut(SLOT_WIDTH).zip(slots) {
            let amount = if slot.is_some() { 150 } else { 70 };
            for pixel in pixels {
                *pixel = mix(*pixel, slot_colour(SlotUser::of(slot)), amount);
            }
        }
    }
    map
}

//! Takes up the notes that are playing as a loop starts.

use bus::custom::{AUD0LCH, AUD0VOL, DMACON, dmacon};

use super::action::Action;
use crate::snapshot::Snapshot;

/// An audio channel has stopped after so many lines, even at a very low note.
pub const LINES_TO_STOP: u8 = 16;
/// By then a channel has taken its first address and length, and the next may be written.
const LINES_TO_START: u8 = 3;
/// Early enough to be done by the end of the picture.
const NEAR_BOTTOM: Action = Action::WaitBeam { line: 280, clock: 0 };

/// Sets the filter, and late in the frame starts each playing channel at the word it has reached.
pub fn resume(chips: &Snapshot) -> Vec<Action> {
    let (mut rests, mut loops, mut playing) = (Vec::new(), Vec::new(), 0);
    for channel in 0..4 {
        let Some((address, words)) = chips.0.sample_left(channel.into()) else { continue };
        let offsets = (AUD0LCH..=AUD0VOL).step_by(2).map(|offset| offset + 16 * channel);
        let held: Vec<_> = offsets.map(|offset| (offset, chips.register(offset))).collect();
        let rest = [(address >> 16) as u16, address as u16, words];
        rests.extend(held.iter().zip(rest).map(|(&(offset, _), value)| (offset, value)));
        rests.extend(&held[rest.len()..]);
        loops.extend(&held[..rest.len()]);
        playing |= 1 << channel;
    }
    let filter = Action::Filter(chips.0.audio_filter());
    if playing == 0 {
        return vec![filter];
    }
    rests.push((DMACON, dmacon::SET | dmacon::DMAEN | playing));
    vec![
        filter,
        NEAR_BOTTOM,
        Action::registers([(DMACON, playing)]),
        Action::NoteTime,
        Action::WaitLines(LINES_TO_STOP),
        Action::registers(rests),
        Action::NoteTime,
        Action::WaitLines(LINES_TO_START),
        Action::registers(loops),
    ]
}

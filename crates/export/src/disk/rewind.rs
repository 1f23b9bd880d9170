//! Takes the chips from the end of a loop back to its start.

use amiga::Amiga;
use bus::custom::{COPCON, COPJMP1, DMACON, dmacon};
use bus::{AmigaBus, Bus, Wait};

use super::action::{Action, write_words};
use crate::changes::differences;
use crate::memory_use::MemoryUse;
use crate::snapshot::{DMA_SWITCHES, Snapshot};

/// The first line below the picture.
const BOTTOM: Action = Action::WaitBeam { line: 308, clock: 0 };
/// About as many words as a 68000 can write before the next picture starts.
const QUICK_WORDS: usize = 400;

/// How a loop ends.
pub struct Rewind {
    /// Whether it takes the place of the loop's last frame, whose picture stays on meanwhile.
    pub replaces_last_frame: bool,
    /// In place of the wait for the end of the frame before.
    pub actions: Vec<Action>,
}

impl Rewind {
    /// `last` is the state as the last frame starts, if that is not the first. `sound` brings back
    /// the notes of the start, and is done just before the first picture.
    pub fn of(
        start: &Snapshot,
        last: Option<&Snapshot>,
        end: &Snapshot,
        sound: &[Action],
    ) -> Rewind {
        let after_last_frame = |actions| Rewind { replaces_last_frame: false, actions };
        let (words, writes) = (words_to_restore(end, start), start.writes(Some(end)));
        let switches = |chips: &Snapshot| {
            (chips.first_list(), chips.dma(), chips.register(COPCON), chips.0.audio_filter())
        };
        if words.is_empty() && writes.is_empty() && switches(start) == switches(end) {
            return after_last_frame(vec![Action::WaitFrame]);
        }
        if words.len() + writes.len() <= QUICK_WORDS {
            return after_last_frame(with_copper_stopped(end, start, sound, 0));
        }
        // Of a scene's two buffers, hold the one that the start does not show.
        let ends = [(Some(end), false), (last, true)].into_iter().filter_map(|(end, replaces)| {
            let (torn_words, actions) = behind_held_picture(end?, start, sound)?;
            Some((torn_words, Rewind { replaces_last_frame: replaces, actions }))
        });
        match ends.min_by_key(|&(torn_words, _)| torn_words) {
            Some((_, rewind)) => rewind,
            None => after_last_frame(with_copper_stopped(
                end,
                start,
                sound,
                dmacon::BPLEN | dmacon::SPREN,
            )),
        }
    }
}

fn words_to_restore(end: &Snapshot, start: &Snapshot) -> Vec<(u32, u16)> {
    let changes = differences(0, end.0.chip_ram(), start.0.chip_ram());
    changes.into_iter().map(|change| (change.address, change.new)).collect()
}

fn restore_registers(end: &Snapshot, start: &Snapshot) -> Action {
    let writes = start.writes(Some(end));
    Action::registers(writes.into_iter().chain([(DMACON, DMA_SWITCHES & !start.dma())]))
}

/// Between two pictures, or if more DMA is `also_stopped`, for as long as it takes.
fn with_copper_stopped(
    end: &Snapshot,
    start: &Snapshot,
    sound: &[Action],
    also_stopped: u16,
) -> Vec<Action> {
    let stop = Action::registers([(DMACON, dmacon::COPEN | also_stopped)]);
    let is_quick = also_stopped == 0;
    let mut actions = if is_quick { sound.to_vec() } else { Vec::new() };
    actions.extend([BOTTOM, stop, Action::WaitBlitter]);
    actions.extend(write_words(&words_to_restore(end, start)));
    actions.push(restore_registers(end, start));
    if !is_quick {
        actions.push(Action::PictureDone);
        actions.extend_from_slice(sound);
    }
    actions.extend(set_going(start));
    actions
}

/// The last picture stays on while all that it does not show is put back. Then the first one
/// comes on, and the rest follows. Also gives the number of words that both show.
fn behind_held_picture(
    end: &Snapshot,
    start: &Snapshot,
    sound: &[Action],
) -> Option<(usize, Vec<Action>)> {
    let (last_shows, first_shows) = (shown_when_held(&end.0)?, shown_when_held(&start.0)?);
    let words = words_to_restore(end, start).into_iter();
    let (shown, hidden): (Vec<_>, Vec<_>) = words.partition(|word| last_shows.holds(word.0));
    let (in_both, in_last): (Vec<_>, Vec<_>) =
        shown.into_iter().partition(|word| first_shows.holds(word.0));

    let mut actions = vec![Action::WaitFrame, Action::WaitBlitter];
    actions.extend(write_words(&hidden));
    actions.push(Action::PictureDone);
    if in_last.is_empty() {
        actions.extend_from_slice(sound);
    }
    actions.extend([BOTTOM, restore_registers(end, start)]);
    let switches = [(COPCON, start.register(COPCON)), (DMACON, dmacon::SET | start.dma())];
    actions.push(Action::registers(start.first_list().into_iter().chain(switches)));
    actions.extend(write_words(&in_both));
    actions.push(Action::WaitFrame);
    if !in_last.is_empty() {
        actions.extend(write_words(&in_last));
        actions.push(Action::PictureDone);
        actions.extend_from_slice(sound);
        actions.push(Action::WaitFrame);
    }
    Some((in_both.len(), actions))
}

/// What the chips read in a frame with no help from the CPU, unless they change anything.
fn shown_when_held(amiga: &Amiga) -> Option<MemoryUse> {
    let mut held = amiga.clone();
    let mut shown = MemoryUse::none(held.chip_ram().len());
    if (held.beam().line, held.beam().clock) != (0, 0) {
        held.run_frame();
    }
    held.run_observed(Wait::Frame, u32::MAX, &mut shown);
    (held.chip_ram() == amiga.chip_ram()).then_some(shown)
}

/// Starts the copper and the other DMA at the top of a frame.
pub fn set_going(chips: &Snapshot) -> [Action; 3] {
    let [high, low] = chips.first_list();
    [
        Action::registers([(COPCON, chips.register(COPCON)), high, low]),
        Action::WaitFrame,
        Action::registers([(COPJMP1, 0), (DMACON, dmacon::SET | chips.dma())]),
    ]
}

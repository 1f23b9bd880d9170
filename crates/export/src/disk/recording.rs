//! A stretch of a scene, as a loop of [`Action`]s.

use bus::{AmigaBus, Bus, Wait};
use scene::Scene;

use super::action::Action;
use super::opening::Opening;
use super::recorder::Recorder;
use super::rewind::Rewind;
use super::sound;
use super::tape::Tape;
use crate::Error;
use crate::changes::Changes;
use crate::memory_use::MemoryUse;
use crate::snapshot::Snapshot;
use crate::survey::{self, StartUp};

/// No more is recorded once the different actions alone would overfill any machine.
const MOST_BYTES: usize = 2 << 20;
/// This keeps the search for repeats to a few seconds.
const MOST_ACTIONS: usize = 4_000_000;

/// Which frames to loop.
#[derive(Clone, Copy)]
pub enum Stretch {
    /// So many from the first, but for the black ones of the start-up.
    First(u32),
    /// One whole turn of so many, once the scene has settled.
    Turn(u32),
}

pub struct Recording {
    /// The chips as the loop starts, and the frame that they are in.
    pub start: Snapshot,
    pub first_frame: u32,
    /// Whether it has all the frames that were asked for.
    pub is_whole: bool,
    pub memory_use: MemoryUse,
    /// The frames, and then the actions that bring the chips back to `start`.
    pub tape: Tape,
    frame_ends: Vec<usize>,
    rewind_start: usize,
    /// How many frames at the end the rewinding stands in for.
    frames_replaced: usize,
}

impl Recording {
    /// For a scene that the chips run alone.
    pub fn idle(StartUp { snapshot, memory_use, .. }: StartUp) -> Self {
        let mut tape = Tape::default();
        (0..2).for_each(|_| tape.push(Action::WaitFrame, None));
        Recording {
            start: snapshot,
            first_frame: 0,
            is_whole: true,
            memory_use,
            tape,
            frame_ends: vec![1],
            rewind_start: 1,
            frames_replaced: 0,
        }
    }

    pub fn of(scene: &Scene, stretch: Stretch) -> Result<Self, Error> {
        let mut run = Changes::of(scene)?;
        let (start, mut opening, end) = match stretch {
            Stretch::Turn(frames) => {
                run.run_to_frame(survey::first_steady_frame(scene)?)?;
                let (chips, opening) = (Snapshot::of(run.amiga()), Opening::take(&mut run)?);
                (opening.applied_to(chips), opening, run.frame() + frames)
            }
            Stretch::First(frames) => {
                run.run_to_frame(survey::first_picture(scene)?.min(frames - 1))?;
                finish_start_up(&mut run)?;
                (Snapshot::of(run.amiga()), Opening::default(), frames.max(run.frame() + 1))
            }
        };
        let first_frame = run.frame();
        run.memory_use = Some(MemoryUse::of(start.0.chip_ram()));
        // The chips as the last frame starts, and after it.
        let (mut recorder, mut ends) = (Recorder::new(start.0.chip_ram()), Vec::new());
        let has_room =
            |tape: &Tape| tape.least_bytes < MOST_BYTES && tape.order.len() < MOST_ACTIONS;
        while run.frame() < end && has_room(&recorder.tape) {
            let (frame, beam) = (run.frame(), run.amiga().beam());
            opening.registers.into_iter().for_each(|event| recorder.note(event, run.amiga()));
            while run.frame() == frame {
                let event = run.advance()?;
                recorder.note(event, run.amiga());
            }
            let chips = (frame + 2 >= end).then(|| Snapshot::of(run.amiga()));
            let goes_on = frame + 1 < end || matches!(stretch, Stretch::Turn(_));
            opening = if goes_on { Opening::take(&mut run)? } else { Opening::default() };
            ends.extend(chips.map(|chips| opening.applied_to(chips)));
            let memory_use = run.memory_use.as_ref().expect("it was set above");
            let free = opening.changes().map(|it| memory_use.free_from(it.address, beam.frame));
            let free_line = free.max();
            recorder.end_frame(opening.memory, free_line, run.amiga());
        }
        // One that was cut short only tells how large a loop is.
        let is_whole = run.frame() == end;
        let after = ends.pop().filter(|_| is_whole).unwrap_or_else(|| Snapshot::of(run.amiga()));
        let Recorder { mut tape, frame_ends, .. } = recorder;
        // After a whole turn the notes play on, since starting them again would click.
        let sound = match stretch {
            Stretch::Turn(_) => vec![Action::Filter(start.0.audio_filter())],
            Stretch::First(_) => sound::resume(&start),
        };
        let rewind = Rewind::of(&start, ends.last(), &after, &sound);
        let rewind_start = tape.order.len();
        rewind.actions.into_iter().for_each(|action| tape.push(action, None));
        Ok(Recording {
            start,
            first_frame,
            is_whole,
            memory_use: run.memory_use.expect("it was set above"),
            tape,
            frame_ends,
            rewind_start,
            frames_replaced: rewind.replaces_last_frame.into(),
        })
    }

    pub fn frames(&self) -> usize {
        self.frame_ends.len()
    }

    /// The loop, as places on the tape. With fewer `frames` than were recorded it would not come
    /// back to its start, and only tells how large such a loop is.
    pub fn order(&self, frames: usize) -> Vec<u32> {
        let end = self.frame_ends[frames.saturating_sub(1 + self.frames_replaced)];
        [&self.tape.order[..end - 1], &self.tape.order[self.rewind_start..]].concat()
    }
}

/// What the CPU does at once is part of the start-up, and need not be repeated. Music beside it
/// may cut its waits for the blitter into delays.
fn finish_start_up(run: &mut Changes) -> Result<(), Error> {
    let frame = run.frame();
    while run.frame() == frame {
        match run.next_wait() {
            None | Some(Wait::Blit) => run.advance()?,
            Some(Wait::Delay(_)) if run.amiga().blitter_busy() => run.advance()?,
            Some(_) => break,
        };
    }
    Ok(())
}

//! A stretch of a scene, as a loop of [`Action`]s.

use bus::{AmigaBus, Wait};
use scene::Scene;

use super::action::Action;
use super::recorder::Recorder;
use super::rewind::Rewind;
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
        let end = match stretch {
            Stretch::Turn(frames) => {
                run.run_to_frame(survey::first_steady_frame(scene)?)?;
                run.frame() + frames
            }
            Stretch::First(frames) => {
                run.run_to_frame(survey::first_picture(scene)?.min(frames - 1))?;
                let frame = run.frame();
                // What the CPU does at once is part of the start-up, and need not be repeated.
                while run.frame() == frame && matches!(run.next_wait(), None | Some(Wait::Blit)) {
                    run.advance()?;
                }
                frames.max(run.frame() + 1)
            }
        };
        let (start, first_frame) = (Snapshot::of(run.amiga()), run.frame());
        run.memory_use = Some(MemoryUse::of(start.0.chip_ram()));
        let (mut recorder, mut last) = (Recorder::new(start.0.chip_ram()), None);
        let has_room =
            |tape: &Tape| tape.least_bytes < MOST_BYTES && tape.order.len() < MOST_ACTIONS;
        while run.frame() < end && has_room(&recorder.tape) {
            let frame = run.frame();
            if frame + 1 == end && frame > first_frame {
                last = Some(Snapshot::of(run.amiga()));
            }
            while run.frame() == frame {
                let event = run.advance()?;
                recorder.note(event, run.amiga());
            }
        }
        let Recorder { mut tape, frame_ends, .. } = recorder;
        let rewind = Rewind::of(&start, last.as_ref(), &Snapshot::of(run.amiga()));
        let rewind_start = tape.order.len();
        rewind.actions.into_iter().for_each(|action| tape.push(action, None));
        Ok(Recording {
            start,
            first_frame,
            is_whole: run.frame() == end,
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

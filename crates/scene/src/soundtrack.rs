//! The music that plays beside a scene's program.

use std::rc::Rc;

use bus::{Model, Program, ProgramError};
use drivers::Context;
use drivers::playlist::Length;
use music::{CLOCK_HZ, Module, Music, Sequencer};

use crate::{Error, Scene};

/// The frames in so many seconds, in the display mode that a machine starts in.
fn frames_in(seconds: f64, model: Model) -> f64 {
    const PAL_RATE: f64 = CLOCK_HZ as f64 / (227.0 * 313.0);
    const MODE_13H_RATE: f64 = 25_175_000.0 / (800.0 * 449.0);
    seconds * if model.is_amiga() { PAL_RATE } else { MODE_13H_RATE }
}

/// How long a playlist's parts take in all, the first time round.
pub(crate) fn frames_of(
    parts: impl Iterator<Item = Length>,
    tune: Option<&Module>,
    model: Model,
) -> u32 {
    let starts = tune.into_iter().flat_map(|tune| Sequencer::new(tune, 0).pattern_starts(tune));
    let mut starts = starts.map(|seconds| frames_in(seconds, model));
    parts.fold(0, |done, length| match length {
        Length::Frames(frames) => done + frames,
        Length::Patterns(count) => {
            let done = f64::from(done);
            let mut later = starts.by_ref().filter(|&start| start > done + Music::NEAR_FRAMES);
            let usual = frames_in(count as f64 * Length::USUAL_PATTERN_SECONDS, model).round();
            later.nth(count - 1).map_or(done + usual, f64::ceil) as u32
        }
    })
}

impl Scene {
    /// How many frames its tune takes to play once. A playlist has a length of its own.
    pub fn music_frames(&self) -> Option<u32> {
        let module = self.music.as_ref().filter(|_| self.program_key != "playlist")?;
        Some((frames_in(Sequencer::song_seconds(module), self.model()).round() as u32).max(1))
    }

    /// Whether it is sure never to make a sound.
    pub fn is_mute(&self) -> bool {
        let only_draws = matches!(self.program_key, "effect" | "trace" | "picture");
        only_draws && self.music.is_none() && !self.model().is_amiga()
    }

    /// Has the tune start with the program, unless that of a playlist is already playing.
    pub(crate) fn with_music(&self, context: Context, program: Program) -> Result<Program, Error> {
        let Some(module) = self.music.as_ref().map(Rc::clone) else { return Ok(program) };
        Music::address_for(&module, self.model()).map_err(|why| {
            match &self.document.keys.music {
                Some(path) => self.document.error(path.span(), why),
                None => Error::new(format!("{}: {why}", self.location())),
            }
        })?;
        Ok(Box::pin(async move {
            if !context.music.has_tune() {
                context.music.play(&context.cpu, &module, 0).map_err(ProgramError::new)?;
            }
            program.await
        }))
    }
}

//! The frames to render, one at a time.

use std::ops::Range;
use std::path::{Path, PathBuf};

use bus::Frame;
use indicatif::ProgressBar;
use scene::{Scene, Session, View};

use crate::arguments::run_frame;
use crate::failure::Outcome;
use crate::{output, terminal};

pub struct Reel {
    pub session: Session,
    pub frames: Range<u32>,
    raw: bool,
    target: PathBuf,
    progress: ProgressBar,
}

impl Reel {
    pub fn new(scene: &Scene, frames: Range<u32>, raw: bool, target: &Path) -> Outcome<Self> {
        let progress = terminal::progress(frames.end.into());
        Ok(Reel { session: scene.start()?, frames, raw, target: target.to_owned(), progress })
    }

    /// Runs to the end of the next wanted frame, and returns its number.
    pub fn advance(&mut self) -> Outcome<Option<u32>> {
        let Some(wanted) = self.frames.next() else { return Ok(None) };
        while self.session.frames_done() <= wanted.into() {
            // The sound of a frame that is not wanted is dropped.
            self.session.take_audio();
            run_frame(&mut self.session)?;
            self.progress.inc(1);
        }
        if self.frames.is_empty() {
            // A script may have read more files as it ran.
            output::spare(&self.session.scene().files(), &self.target)?;
        }
        Ok(Some(wanted))
    }

    pub fn picture(&self) -> Frame {
        self.view().apply(self.session.frame())
    }

    /// The picture in a given size. An animation keeps its first size, though a VGA can change
    /// its mode.
    pub fn picture_sized(&self, shown_size: (usize, usize)) -> Frame {
        View { shown_size, ..self.view() }.apply(self.session.frame())
    }

    pub fn view(&self) -> View {
        let frame = self.session.frame();
        if self.raw { View::raw(frame) } else { self.session.scene().view(frame) }
    }
}

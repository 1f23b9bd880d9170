//! One PNG, or numbered ones.

use std::path::{Path, PathBuf};

use bus::Frame;

use super::reel::Reel;
use crate::failure::{Failure, Outcome};
use crate::output::{self, Stage};
use crate::terminal;

/// A file name with `%d` or `%04d` in it.
pub struct Numbered {
    pattern: PathBuf,
    before: String,
    digits: u8,
    after: String,
}

impl Numbered {
    /// In `50%done.png` or `my%20doc.png` the `d` may as well start a word. That is taken for a
    /// number only if nothing else is, and there are several frames to name.
    pub fn parse(path: &Path, has_several_frames: bool) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        let readings = name.match_indices('%').filter_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = format!("0{width}").parse().ok()?;
            let may_be_word = after.starts_with(char::is_alphabetic) && !width.starts_with('0');
            let (before, after) = (name[..at].to_owned(), after.to_owned());
            Some((may_be_word, Numbered { pattern: path.to_owned(), before, digits, after }))
        });
        let (may_be_word, names) = readings.min_by_key(|&(may_be_word, _)| may_be_word)?;
        if may_be_word && has_several_frames {
            let example = names.path(1);
            terminal::warn(format_args!(
                "{name} is numbered at its %, as in {}",
                example.display()
            ));
        }
        (!may_be_word || has_several_frames).then_some(names)
    }

    fn path(&self, frame: u32) -> PathBuf {
        let Numbered { pattern, before, digits, after } = self;
        pattern.with_file_name(format!("{before}{frame:0width$}{after}", width = *digits as usize))
    }
}

pub fn write_one(mut reel: Reel, path: &Path) -> Outcome {
    reel.advance()?;
    output::write(path, &encode(&reel.picture())?)
}

pub fn write_numbered(mut reel: Reel, names: &Numbered) -> Outcome {
    let (stage, frames) = (Stage::beside(&names.pattern)?, reel.frames.clone());
    while let Some(frame) = reel.advance()? {
        let path = names.path(frame);
        output::spare(&reel.session.scene().files(), &path)?;
        stage.create(&path)?.finish_with(&encode(&reel.picture())?)?;
    }
    // A script may have read one of them only after its frame was made.
    let inputs = reel.session.scene().files();
    frames.into_iter().try_for_each(|frame| output::spare(&inputs, &names.path(frame)))?;
    stage.commit()
}

fn encode(picture: &Frame) -> Outcome<Vec<u8>> {
    debug::pictures::png(picture).map_err(Failure::new)
}

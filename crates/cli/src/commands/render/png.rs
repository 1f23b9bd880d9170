//! One PNG, or numbered ones.

use std::path::{Path, PathBuf};

use bus::Frame;

use super::reel::Reel;
use crate::failure::{Failure, Outcome};
use crate::output::{self, Stage};

/// A file name with `%d` or `%04d` in it.
pub struct Numbered {
    pattern: PathBuf,
    before: String,
    digits: u8,
    after: String,
}

impl Numbered {
    pub fn parse(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?;
        name.match_indices('%').find_map(|(at, _)| {
            let (width, after) = name[at + 1..].split_once('d')?;
            let digits = if width.is_empty() { 0 } else { width.parse().ok()? };
            let (before, after) = (name[..at].to_owned(), after.to_owned());
            Some(Numbered { pattern: path.to_owned(), before, digits, after })
        })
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
    let stage = Stage::beside(&names.pattern)?;
    while let Some(frame) = reel.advance()? {
        let path = names.path(frame);
        output::spare(&reel.session.scene().files(), &path)?;
        stage.create(&path)?.finish_with(&encode(&reel.picture())?)?;
    }
    stage.commit()
}

fn encode(picture: &Frame) -> Outcome<Vec<u8>> {
    debug::pictures::png(picture).map_err(Failure::new)
}

//! An animated GIF.

use std::path::Path;

use export::Gif;

use super::reel::Reel;
use crate::failure::Outcome;
use crate::output::Output;

pub fn write(mut reel: Reel, path: &Path) -> Outcome {
    let mut output = Output::create(path)?;
    let (file, failed) = output.writer();
    let mut current = reel.advance()?;
    let mut gif = Gif::new(file, reel.view()).map_err(failed)?;
    while current.is_some() {
        gif.add(&reel.session, reel.view()).map_err(failed)?;
        current = reel.advance()?;
    }
    gif.finish().map_err(failed)?;
    output.finish()
}

//! An animated GIF. A frame of up to 256 colours keeps them exactly.

use std::io;
use std::path::Path;

use gif::{Encoder, EncodingError, Repeat};

use super::reel::Reel;
use crate::failure::Outcome;
use crate::output::Output;

/// In hundredths of a second. Browsers play anything shorter at a tenth of a second, so a VGA
/// scene keeps all its frames and plays at 50 a second.
const SHORTEST_DELAY: u16 = 2;
/// The quantiser's trade, from 1 (best) to 30 (fastest).
const QUANTISER_SPEED: i32 = 10;

pub fn write(mut reel: Reel, path: &Path) -> Outcome {
    let mut output = Output::create(path)?;
    let (file, unwritable) = output.writer();
    let failed = |error| match error {
        EncodingError::Io(cause) => unwritable(cause),
        other => unwritable(io::Error::other(other)),
    };
    let mut current = reel.advance()?;
    let size = reel.view().shown_size;
    let (width, height) = (size.0 as u16, size.1 as u16);
    let mut encoder = Encoder::new(file, width, height, &[]).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    while current.is_some() {
        let rgb = reel.picture_sized(size).to_rgb();
        let mut frame = gif::Frame::from_rgb_speed(width, height, &rgb, QUANTISER_SPEED);
        frame.delay = ((100.0 / reel.session.frame_rate()).round() as u16).max(SHORTEST_DELAY);
        encoder.write_frame(&frame).map_err(failed)?;
        current = reel.advance()?;
    }
    encoder.into_inner().map_err(failed)?;
    output.finish()
}

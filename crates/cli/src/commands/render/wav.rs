//! The Amiga's sound, as 16-bit stereo WAV.

use std::io;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::reel::Reel;
use crate::failure::{Failure, Outcome};
use crate::output::Output;

const FORMAT: WavSpec = WavSpec {
    channels: 2,
    sample_rate: 48_000,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// A WAV file ends at 4 GiB, a little over six hours.
const MAX_FRAMES: usize = 6 * 60 * 60 * 50;

pub fn write(mut reel: Reel, path: &Path) -> Outcome {
    if !reel.session.scene().model().is_amiga() {
        return Err(Failure::wrong_call("the VGA has no sound: a .wav needs an Amiga scene"));
    }
    if reel.frames.len() > MAX_FRAMES {
        return Err(Failure::wrong_call(format!("the limit for a .wav is {MAX_FRAMES} frames")));
    }
    let mut output = Output::create(path)?;
    let (file, unwritable) = output.writer();
    let failed = |error| match error {
        hound::Error::IoError(cause) => unwritable(cause),
        other => unwritable(io::Error::other(other)),
    };
    let mut writer = WavWriter::new(file, FORMAT).map_err(failed)?;
    reel.session.enable_audio(FORMAT.sample_rate);
    while reel.advance()?.is_some() {
        for sample in reel.session.take_audio().into_flattened() {
            writer.write_sample(sample).map_err(failed)?;
        }
    }
    writer.finalize().map_err(failed)?;
    output.finish()
}

//! The sound, as 16-bit stereo WAV.

use std::io::{self, Seek, Write};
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
    if reel.session.scene().is_mute() {
        return Err(Failure::wrong_call("the scene has no sound: on the VGA it needs a `music`"));
    }
    let mut output = Output::create(path)?;
    let mut recorder = Recorder::start(&mut reel, output.writer().0, path)?;
    while reel.advance()?.is_some() {
        recorder.record_frame(&mut reel)?;
    }
    recorder.finish()?;
    output.finish()
}

pub struct Recorder<'a, W: Write + Seek> {
    writer: WavWriter<W>,
    /// What an error calls the file.
    name: &'a Path,
}

impl<'a, W: Write + Seek> Recorder<'a, W> {
    pub fn start(reel: &mut Reel, file: W, name: &'a Path) -> Outcome<Self> {
        if reel.frames.len() > MAX_FRAMES {
            return Err(Failure::wrong_call(format!("the limit for sound is {MAX_FRAMES} frames")));
        }
        reel.session.enable_audio(FORMAT.sample_rate);
        let writer = WavWriter::new(file, FORMAT).map_err(|error| failure(name, error))?;
        Ok(Recorder { writer, name })
    }

    pub fn record_frame(&mut self, reel: &mut Reel) -> Outcome {
        for sample in reel.session.take_audio().into_flattened() {
            self.writer.write_sample(sample).map_err(|error| failure(self.name, error))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Outcome {
        self.writer.finalize().map_err(|error| failure(self.name, error))
    }
}

fn failure(name: &Path, error: hound::Error) -> Failure {
    match error {
        hound::Error::IoError(cause) => Failure::unwritable(name.display(), &cause),
        other => Failure::unwritable(name.display(), &io::Error::other(other)),
    }
}

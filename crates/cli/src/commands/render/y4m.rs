//! Uncompressed 4:4:4 video, for ffmpeg.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use bus::Frame;
use y4m::{Colorspace, Ratio};

use super::reel::Reel;
use crate::failure::{Failure, Outcome};
use crate::output::Output;

/// The frame rate is a fraction over this: fine enough to stay with the sound for hours.
const RATE_DENOMINATOR: usize = 1_000_000;

/// BT.601 with limited range, which players assume: an offset, then weights in 65536ths.
const Y_CB_CR: [(i32, [i32; 3]); 3] =
    [(16, [16829, 33039, 6416]), (128, [-9714, -19070, 28784]), (128, [28784, -24103, -4681])];

pub fn write(reel: Reel, path: &Path) -> Outcome {
    if path.as_os_str() == "-" {
        let failed = |cause| Failure::unwritable("standard output", &cause);
        return stream(reel, &mut BufWriter::new(io::stdout().lock()), failed, |_| Ok(1));
    }
    let mut output = Output::create(path)?;
    let (file, failed) = output.writer();
    stream(reel, file, failed, |_| Ok(1))?;
    output.finish()
}

/// Calls `take_frame` for each frame, and writes its picture as many times as that says.
pub fn stream(
    mut reel: Reel,
    out: &mut impl Write,
    unwritable: impl Fn(io::Error) -> Failure + Copy,
    mut take_frame: impl FnMut(&mut Reel) -> Outcome<u32>,
) -> Outcome {
    let failed = |error| match error {
        y4m::Error::IoError(cause) => unwritable(cause),
        other => unwritable(io::Error::other(other)),
    };
    let mut current = reel.advance()?;
    let size = reel.view().shown_size;
    let rate = (reel.session.frame_rate() * RATE_DENOMINATOR as f64).round() as usize;
    let mut encoder = y4m::encode(size.0, size.1, Ratio::new(rate, RATE_DENOMINATOR))
        .with_colorspace(Colorspace::C444)
        .write_header(&mut *out)
        .map_err(failed)?;
    while current.is_some() {
        let picture = reel.picture_sized(size);
        let [y, cb, cr] = Y_CB_CR.map(|(offset, weights)| plane(&picture, offset, weights));
        for _ in 0..take_frame(&mut reel)? {
            encoder.write_frame(&y4m::Frame::new([&y, &cb, &cr], None)).map_err(failed)?;
        }
        current = reel.advance()?;
    }
    out.flush().map_err(unwritable)
}

fn plane(picture: &Frame, offset: i32, weights: [i32; 3]) -> Vec<u8> {
    let sample = |pixel: &u32| {
        let [_, red, green, blue] = pixel.to_be_bytes().map(i32::from);
        let sum = weights[0] * red + weights[1] * green + weights[2] * blue;
        (offset + ((sum + 0x8000) >> 16)) as u8
    };
    picture.pixels().iter().map(sample).collect()
}

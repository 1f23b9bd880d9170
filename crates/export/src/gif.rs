//! An animated GIF. A frame of up to 256 colours keeps them exactly.

use std::io::{self, Write};

use gif::{Encoder, EncodingError, Repeat};
use machine::Machine;
use scene::View;

/// In hundredths of a second. Browsers play anything shorter at a tenth of a second, so a VGA
/// scene keeps all its frames and plays at 50 a second.
const SHORTEST_DELAY: u16 = 2;
/// The quantiser's trade, from 1 (best) to 30 (fastest).
const QUANTISER_SPEED: i32 = 10;

pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    shown_size: (usize, usize),
}

impl<W: Write> Gif<W> {
    /// It keeps the size of this first view, though a VGA can change its mode.
    pub fn new(file: W, View { shown_size, .. }: View) -> io::Result<Self> {
        let (width, height) = (shown_size.0 as u16, shown_size.1 as u16);
        let mut encoder = Encoder::new(file, width, height, &[]).map_err(as_io)?;
        encoder.set_repeat(Repeat::Infinite).map_err(as_io)?;
        Ok(Gif { encoder, shown_size })
    }

    /// Adds the machine's last frame.
    pub fn add(&mut self, machine: &Machine, view: View) -> io::Result<()> {
        let picture = View { shown_size: self.shown_size, ..view }.apply(machine.frame());
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let mut frame =
            gif::Frame::from_rgb_speed(width, height, &picture.to_rgb(), QUANTISER_SPEED);
        frame.delay = ((100.0 / machine.frame_rate()).round() as u16).max(SHORTEST_DELAY);
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    pub fn finish(self) -> io::Result<W> {
        self.encoder.into_inner().map_err(as_io)
    }
}

fn as_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}

//! Writes a trace as its steps come.

use std::io::{self, Write};

use super::VERSION;
use crate::{Model, Step};

/// Long writes are split, so that editors and `diff` can cope with the lines.
const BYTES_A_LINE: usize = 1024;

/// Writes trace text to `W`.
pub struct Writer<W> {
    out: W,
}

impl<W: Write> Writer<W> {
    /// Writes the two opening lines.
    pub fn new(mut out: W, model: Model) -> io::Result<Self> {
        writeln!(out, "rasterbox-trace {VERSION}\nmachine {model}")?;
        Ok(Writer { out })
    }

    /// Writes a step.
    pub fn step(&mut self, step: &Step) -> io::Result<()> {
        let Step::Mem { address, bytes } = step else { return writeln!(self.out, "{step}") };
        for (index, bytes) in bytes.chunks(BYTES_A_LINE).enumerate() {
            let address = address.wrapping_add((index * BYTES_A_LINE) as u32);
            writeln!(self.out, "{}", Step::Mem { address, bytes: bytes.to_vec() })?;
        }
        Ok(())
    }

    /// Gives back the output, unflushed.
    pub fn into_inner(self) -> W {
        self.out
    }
}

//! Writes a trace as its steps come.

use std::io::{self, Write};

use super::VERSION;
use crate::{Model, Step};

/// Long writes are split, so that editors and `diff` can cope with the lines.
const BYTES_A_LINE: usize = 1024;

/// Writes trace text to `W`.
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    model: Model,
}

impl<W: Write> Writer<W> {
    /// Writes the two opening lines.
    pub fn new(mut out: W, model: Model) -> io::Result<Self> {
        writeln!(out, "rasterbox-trace {VERSION}\nmachine {model}")?;
        Ok(Writer { out, model })
    }

    /// Writes a step as the chips take it: without what lies outside their memory, which a trace
    /// may not name.
    pub fn step(&mut self, step: &Step) -> io::Result<()> {
        match *step {
            Step::Mem { address, ref bytes } => {
                let (start, count) = self.inside(address, bytes.len());
                let kept = bytes.get(start.wrapping_sub(address) as usize..).unwrap_or_default();
                let lines = kept[..count as usize].chunks(BYTES_A_LINE).map(<[u8]>::to_vec);
                let mut lines = lines.zip((start..).step_by(BYTES_A_LINE));
                lines.try_for_each(|(bytes, address)| self.line(&Step::Mem { address, bytes }))
            }
            Step::Fill { address, count, byte } => match self.inside(address, count as usize) {
                (_, 0) => Ok(()),
                (address, count) => self.line(&Step::Fill { address, count, byte }),
            },
            Step::Peek { address } if !self.model.holds(address, 1) => Ok(()),
            Step::Reg { offset, value } => self.line(&Step::Reg { offset: offset & 0x1fe, value }),
            _ => self.line(step),
        }
    }

    /// Writes `loop`: the steps after it repeat for ever, and one of them must be a wait.
    pub fn start_loop(&mut self) -> io::Result<()> {
        writeln!(self.out, "loop")
    }

    /// Gives back the output, unflushed.
    pub fn into_inner(self) -> W {
        self.out
    }

    fn line(&mut self, step: &Step) -> io::Result<()> {
        writeln!(self.out, "{step}")
    }

    /// The first address and the number of those of `count` bytes that are in memory.
    fn inside(&self, address: u32, count: usize) -> (u32, u32) {
        let memory = self.model.memory();
        let end = address.saturating_add(count.try_into().unwrap_or(u32::MAX)).min(memory.end);
        let start = address.max(memory.start);
        (start, end.saturating_sub(start))
    }
}

//! A module's samples as they lie in the memory of the sound hardware.

use crate::Module;
use crate::voice::Span;

const SILENCE: [u8; 2] = [0; 2];

/// A word of silence, and then the samples.
pub(crate) struct Bank {
    pub(crate) address: u32,
    pub(crate) bytes: Vec<u8>,
    /// The addresses and new values of bytes that the hardware has yet to be sent.
    pub(crate) changes: Vec<(u32, u8)>,
    starts: Vec<u32>,
}

impl Bank {
    pub(crate) fn size(module: &Module) -> u32 {
        let samples = module.samples.iter().map(|sample| sample.bytes.len());
        (SILENCE.len() + samples.sum::<usize>()) as u32
    }

    pub(crate) fn new(module: &Module, address: u32) -> Self {
        let (mut bytes, mut starts) = (SILENCE.to_vec(), Vec::new());
        for sample in &module.samples {
            starts.push(address + bytes.len() as u32);
            bytes.extend(&sample.bytes);
        }
        Bank { address, bytes, changes: Vec::new(), starts }
    }

    pub(super) fn silence(&self) -> Span {
        Span::new(self.address, SILENCE.len())
    }

    /// A part of the sample with this number, or silence if the part is empty.
    pub(super) fn span(&self, number: u8, part: std::ops::Range<usize>) -> Span {
        if part.is_empty() {
            return self.silence();
        }
        Span::new(self.starts[usize::from(number) - 1] + part.start as u32, part.len())
    }

    pub(super) fn invert(&mut self, address: u32) {
        let byte = &mut self.bytes[(address - self.address) as usize];
        *byte = !*byte;
        self.changes.push((address, *byte));
    }
}

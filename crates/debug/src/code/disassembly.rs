//! Machine code as lines of text.

use std::fmt;

use crate::{Debugger, SourceLine};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeLine {
    pub address: u32,
    pub bytes: Vec<u8>,
    pub text: String,
    pub label: Option<String>,
    pub source: Option<SourceLine>,
}

impl Debugger {
    /// The instructions from `address` on, as far as there is memory. An ideal CPU has none.
    pub fn disassemble(&self, address: u32) -> impl Iterator<Item = CodeLine> {
        let line = |address: u32| {
            let computer = self.computer().filter(|it| it.peek(address).is_some())?;
            let (text, length) = computer.disassemble(address);
            Some(CodeLine {
                address,
                bytes: (0..length.max(1)).map_while(|at| computer.peek(address + at)).collect(),
                text,
                label: self.sources().label(address).map(str::to_owned),
                source: self.sources().line(address),
            })
        };
        std::iter::successors(line(address), move |last| {
            line(last.address + last.bytes.len() as u32)
        })
    }

    /// Where to start so that up to `count` instructions come before the one at `address`. Code
    /// cannot be read backwards, so this is the earliest start that leads there.
    pub fn code_before(&self, address: u32, count: usize) -> u32 {
        const USUAL_BYTES: u32 = 4;
        let step = if self.model().is_amiga() { 2 } else { 1 };
        let earliest = address.saturating_sub(USUAL_BYTES * count as u32);
        let leads_there = |start: u32| {
            let path: Vec<u32> = self
                .disassemble(start)
                .map(|it| it.address)
                .take_while(|&it| it <= address)
                .collect();
            (path.last() == Some(&address)).then(|| path[path.len().saturating_sub(count + 1)])
        };
        (earliest..address).step_by(step).find_map(leads_there).unwrap_or(address)
    }
}

impl fmt::Display for CodeLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes: String = self.bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        write!(f, "${:06x}  {bytes:<12}  {}", self.address, self.text)?;
        match (&self.source, &self.label) {
            (Some(source), Some(label)) => write!(f, "  ({source}, {label})"),
            (Some(source), None) => write!(f, "  ({source})"),
            (None, Some(label)) => write!(f, "  ({label})"),
            (None, None) => Ok(()),
        }
    }
}

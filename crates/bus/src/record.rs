//! Keeps a program's steps, compactly and with the source line that made each.

use std::fmt;
use std::panic::Location;
use std::sync::Arc;

use crate::cpu::VGA_STATUS_PORTS;
use crate::{Step, Wait};

/// The source line that made a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin(Place);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Place {
    Rust(&'static Location<'static>),
    File(Arc<str>, u32),
}

impl Origin {
    /// A line, counted from 1, of a script, trace or other file.
    pub fn new(file: Arc<str>, line: u32) -> Self {
        Origin(Place::File(file, line))
    }

    pub(crate) fn rust(location: &'static Location<'static>) -> Self {
        Origin(Place::Rust(location))
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        match &self.0 {
            // Where the source tree lay when it was compiled tells a reader nothing.
            Place::Rust(location) => {
                let path = location.file();
                path.rfind("crates/").map_or(path, |start| &path[start..])
            }
            Place::File(file, _) => file,
        }
    }

    /// The line, counted from 1.
    pub fn line(&self) -> u32 {
        match self.0 {
            Place::Rust(location) => location.line(),
            Place::File(_, line) => line,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file(), self.line())
    }
}

/// A step as it was recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recorded {
    /// What was done.
    pub step: Step,
    /// Where it was asked for.
    pub origin: Origin,
}

/// Appends a step, merged with those before it where a replay cannot tell the difference.
pub(crate) fn append(steps: &mut Vec<Recorded>, step: Step, origin: Origin) {
    match (&mut steps[..], &step) {
        (_, Step::Mem { bytes, .. }) if bytes.is_empty() => {}
        (
            [.., Recorded { step: Step::Mem { address, bytes }, origin: same }],
            Step::Mem { address: next, bytes: more },
        ) if address.wrapping_add(bytes.len() as u32) == *next && *same == origin => {
            bytes.extend_from_slice(more);
        }
        (
            [.., Recorded { step: Step::Wait(Wait::Delay(clocks)), .. }],
            Step::Wait(Wait::Delay(more)),
        ) if clocks.checked_add(*more).is_some() => *clocks += more,
        // A status read only resets the attribute flip-flop, so once is enough for a polling loop.
        (
            [
                ..,
                Recorded { step: Step::In { port }, .. },
                Recorded { step: Step::Wait(Wait::Delay(_)), .. },
            ],
            Step::In { port: again },
        ) if port == again && VGA_STATUS_PORTS.contains(port) => {}
        _ => steps.push(Recorded { step, origin }),
    }
}

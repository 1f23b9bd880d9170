//! Traces: everything that a program did to a machine, as text.
//!
//! ```
//! use rasterbox_bus::trace::Trace;
//! use rasterbox_bus::{Model, Step, custom};
//!
//! let trace: Trace = "rasterbox-trace 1\nmachine ocs\nreg 180 0f00  # red".parse()?;
//! assert_eq!(trace.model, Model::Ocs);
//! assert_eq!(trace.steps, [Step::Reg { offset: custom::COLOR00, value: 0xf00 }]);
//! # Ok::<(), rasterbox_bus::trace::ParseError>(())
//! ```
//!
//! [`Trace`] holds a whole file. [`Parser`] and [`Writer`] work a line at a time, for long ones.

mod parser;
mod writer;

use std::str::FromStr;

pub use parser::{Entry, ParseError, Parser};
pub use writer::Writer;

use crate::{Model, Step};

/// The version of the text that is written, and the newest that is read.
const VERSION: u32 = 1;

/// A whole trace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The machine that it is for.
    pub model: Model,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The index in `steps` from which they repeat for ever, if they do.
    pub loop_start: Option<usize>,
}

impl FromStr for Trace {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parser = Parser::default();
        let (mut steps, mut loop_start) = (Vec::new(), None);
        for line in text.lines().flat_map(|line| line.split('\r')) {
            match parser.line(line)? {
                Some(Entry::Step(step)) => steps.push(step),
                Some(Entry::Loop) => loop_start = Some(steps.len()),
                None => {}
            }
        }
        Ok(Trace { model: parser.finish()?, steps, loop_start })
    }
}

//! One reading of the source, from its first line to its last.

mod code;
mod conditions;
mod data;
mod include;
mod layout;
mod state;
mod statement;
mod values;

pub use state::{Goal, Pass};

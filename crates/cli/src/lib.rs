//! The command line: arguments, progress, messages and output files.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod arguments;
mod built_in;
mod commands;
mod failure;
mod output;
mod presses;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

pub use built_in::library;

/// Runs the command that the program was called with.
pub fn main() -> ExitCode {
    let call = commands::Call::parse();
    output::clean_up_on_interrupt();
    call.run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

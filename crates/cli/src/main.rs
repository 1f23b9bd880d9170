//! The command line: arguments, progress, messages and output files.

mod arguments;
mod commands;
mod failure;
mod output;
mod presses;
mod terminal;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use rasterbox_built_in::library;

fn main() -> ExitCode {
    let has_control = |argument: OsString| argument.to_string_lossy().contains(char::is_control);
    let call = match commands::Call::try_parse() {
        Ok(call) => call,
        // The message quotes the argument at fault.
        Err(error) if error.use_stderr() && env::args_os().any(has_control) => {
            terminal::note(error.to_string().trim_end());
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    output::clean_up_on_interrupt();
    call.run().map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

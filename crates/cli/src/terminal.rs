//! Results go to standard output; errors, warnings and progress to standard error.
//! Unlike `println!`, nothing here panics when a stream is closed.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use miette::{Diagnostic, GraphicalReportHandler};

use crate::failure::{Failure, Outcome};

/// Prints a line of a command's result.
pub fn print(line: impl Display) -> Outcome {
    writeln!(io::stdout(), "{line}").map_err(|cause| Failure::unwritable("standard output", &cause))
}

/// Prints a remark that is not part of the result.
pub fn note(line: impl Display) {
    // With standard error gone too, there is nobody left to tell.
    _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub fn error(diagnostic: &dyn Diagnostic) {
    let mut text = String::new();
    let handler = GraphicalReportHandler::new().with_wrap_lines(false);
    match handler.render_report(&mut text, diagnostic) {
        Ok(()) => note(text.trim_end()),
        Err(_) => note(diagnostic),
    }
}

/// A bar that counts frames. It shows only on a terminal.
pub fn progress(frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    ProgressBar::new(frames)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

//! Results go to standard output; errors, warnings and progress to standard error.
//! Unlike `println!`, nothing here panics when a stream is closed, and no control character
//! in a user's text gets through.

use std::fmt::Display;
use std::io::{self, Write};

use host::{printable, printable_line};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme, ThemeStyles};

use crate::failure::{Failure, Outcome};

/// Prints a line of a command's result.
pub fn print(line: impl Display) -> Outcome {
    let line = printable(&line.to_string());
    writeln!(io::stdout(), "{line}").map_err(|cause| Failure::unwritable("standard output", &cause))
}

/// Prints a remark that is not part of the result.
pub fn note(line: impl Display) {
    write_error(&printable(&line.to_string()));
}

/// Prints what a guest program has printed. Standard output may be carrying pictures.
pub fn pass_on(text: &str) {
    _ = write!(io::stderr(), "{}", printable(text));
}

fn write_error(line: &str) {
    // With standard error gone too, there is nobody left to tell.
    _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(message: impl Display) {
    write_error(&printable_line(&format!("warning: {message}")));
}

pub fn error(diagnostic: &dyn Diagnostic) {
    let render = |handler: GraphicalReportHandler| {
        let mut text = String::new();
        let rendered = handler.with_wrap_lines(false).render_report(&mut text, diagnostic);
        rendered.map_or_else(|_| diagnostic.to_string(), |()| text.trim_end().to_owned())
    };
    // Our own colours could not be told from control characters in what is quoted.
    let uncoloured = GraphicalTheme { styles: ThemeStyles::none(), ..GraphicalTheme::default() };
    let plain = render(GraphicalReportHandler::new_themed(uncoloured));
    if printable(&plain) == plain {
        write_error(&render(GraphicalReportHandler::new()));
    } else {
        note(plain);
    }
}

/// A bar that counts frames. It shows only on a terminal.
pub fn progress(frames: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    ProgressBar::new(frames)
        .with_style(style.expect("the template is valid"))
        .with_finish(ProgressFinish::AndClear)
}

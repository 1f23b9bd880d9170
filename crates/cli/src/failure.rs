//! How a command can fail, and the exit status of each way.

use std::fmt::Display;
use std::io;
use std::process::ExitCode;

use miette::Report;

use crate::terminal;

pub type Outcome<T = ()> = Result<T, Failure>;

pub enum Failure {
    /// Status 1.
    Failed(Report),
    /// Status 2: the arguments are at fault.
    WrongCall(Report),
    /// Status 0, and nothing to say: whoever read our output has seen enough.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Failure::Failed(Report::msg(message.to_string()))
    }

    pub fn wrong_call(message: impl Display) -> Self {
        Failure::WrongCall(Report::msg(message.to_string()))
    }

    /// Writing to `name` failed.
    pub fn unwritable(name: impl Display, cause: &io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::new(format!("cannot write {name}: {cause}")),
        }
    }

    pub fn report(self) -> ExitCode {
        let (report, status) = match self {
            Failure::Failed(report) => (report, 1),
            Failure::WrongCall(report) => (report, 2),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        terminal::error(&*report);
        ExitCode::from(status)
    }
}

impl From<scene::Error> for Failure {
    fn from(error: scene::Error) -> Self {
        let kind = if error.is_wrong_call() { Failure::WrongCall } else { Failure::Failed };
        kind(Report::new(error))
    }
}

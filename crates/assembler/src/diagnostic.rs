//! Errors and warnings.

use std::fmt;
use std::path::PathBuf;

use crate::text::source::{Location, readable};

/// Something to tell the author of a source.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// Where, unless it concerns the file as a whole.
    pub location: Option<Location>,
}

impl Diagnostic {
    pub(crate) fn at(location: &Location, message: impl AsRef<str>) -> Self {
        Diagnostic { message: readable(message.as_ref()), location: Some(location.clone()) }
    }

    pub(crate) fn general(message: String) -> Self {
        Diagnostic { message, location: None }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(location) = &self.location else { return f.write_str(&self.message) };
        write!(f, "{location}: {}", self.message)?;
        match location.callers().last() {
            Some(call) => write!(f, " (in the macro called at {call})"),
            None => Ok(()),
        }
    }
}

/// Why a source did not assemble.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{diagnostic}")]
#[non_exhaustive]
pub struct Error {
    /// The first mistake.
    pub diagnostic: Diagnostic,
    /// Those after it, up to 20 in all.
    pub more: Vec<Diagnostic>,
    /// The source may be right, but needs a file, a linker or a processor that is not here.
    #[doc(hidden)]
    pub is_incomplete: bool,
    /// Whether an instruction was met.
    #[doc(hidden)]
    pub has_code: bool,
    /// The files that were read, so that a caller can watch them for the correction.
    pub files: Vec<PathBuf>,
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        let (more, is_incomplete, has_code, files) = Default::default();
        Error { diagnostic, more, is_incomplete, has_code, files }
    }
}

/// What went wrong on a line. All but `Fatal` may be gone in the next pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Nothing has this name.
    Undefined(String),
    /// This name's own definition has a fault.
    Valueless(String),
    /// A file is not there.
    Missing(String),
    /// An executable cannot hold this, though the source's data alone may still make sense.
    Unlinkable(String),
    /// Any other mistake, in words.
    Mistake(String),
    /// The pass cannot go on.
    Fatal(String),
}

impl Fault {
    pub fn mistake<T>(message: impl Into<String>) -> Result<T, Fault> {
        Err(Fault::Mistake(message.into()))
    }

    pub fn fatal<T>(message: impl Into<String>) -> Result<T, Fault> {
        Err(Fault::Fatal(message.into()))
    }
}

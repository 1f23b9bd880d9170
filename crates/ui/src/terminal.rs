//! What the window borrows from the program that started it.

use std::ops::Range;
use std::path::Path;

use scene::Request;

/// Where the window repeats what it has shown, so that it can be read and copied later.
pub trait Terminal {
    fn note(&self, message: &str);
    fn warn(&self, message: &str);
    /// What the program itself has printed, control characters and all.
    fn print(&self, text: &str);
    fn error(&self, error: &scene::Error);
}

/// The commands that write files. A path's extension says in which format.
#[derive(Clone, Copy)]
pub struct Writers {
    pub render: fn(&Request, Range<u32>, &Path) -> Result<(), String>,
    /// The frame is the one whose copper list to write.
    pub export: fn(&Request, u32, &Path) -> Result<(), String>,
}

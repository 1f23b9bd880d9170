//! The terminal, or a browser's console.

/// Where the window repeats what it has shown, so that it can be read and copied later.
pub trait Terminal {
    fn note(&self, message: &str);
    fn warn(&self, message: &str);
    /// What the program itself has printed, control characters and all.
    fn print(&self, text: &str);
    fn error(&self, error: &scene::Error);
}

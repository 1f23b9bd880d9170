//! Linux, Windows and macOS.

pub mod files;
pub mod screen;
pub(super) mod shelf;
mod sound;
mod task;
mod watch;

pub use sound::Sound;
pub use task::Task;
pub use watch::Watch;

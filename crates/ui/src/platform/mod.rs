//! All that the window needs of an operating system, besides a screen: files, the clock, threads
//! and a sound device. Files are read through the scene's [`host::Host`] where that will do.

pub mod files;
pub mod sound;
mod store;
mod task;
mod watch;

pub use std::time::Instant;

pub use store::Store;
pub use task::Task;
pub use watch::Watch;

//! A page in a browser. Its other half is `crates/web/site/host.js`.

pub mod files;
mod page;
pub mod screen;
pub(super) mod shelf;
mod sound;
mod task;
mod watch;

pub use sound::Sound;
pub use task::Task;
pub use watch::Watch;

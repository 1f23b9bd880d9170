//! The parts of the interface that lie over or beside the picture, a file each.

mod bar;
mod help;
mod icons;
mod notices;
mod picker;
mod settings;
mod thumbnails;
mod toasts;

pub use bar::Bar;
pub use help::Help;
pub use notices::{banner, drop_hint, problem, progress};
pub use picker::Picker;
pub use settings::{SettingsPanel, Wish};
pub use toasts::Toasts;

//! The parts of the interface that lie over the picture, a file each.

mod bar;
mod help;
mod icons;
mod notices;
mod picker;
mod printout;
mod thumbnails;
mod toasts;

pub use bar::{Bar, BarState};
pub use help::Help;
pub use notices::{banner, corner, drop_hint, problem, progress};
pub use picker::Picker;
pub use printout::Printout;
pub use toasts::Toasts;

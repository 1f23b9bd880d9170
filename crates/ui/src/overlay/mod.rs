//! The parts of the interface that lie over or beside the picture, a file each.

mod bar;
mod help;
mod icons;
mod notices;
mod picker;
mod settings;
mod thumbnails;
mod toasts;

use bus::Model;

pub use bar::Bar;
pub use help::Help;
pub use notices::{drop_hint, problem};
pub use picker::Picker;
pub use settings::{SettingsPanel, Wish};
pub use toasts::Toasts;

pub fn machine_name(model: Model) -> String {
    model.name().to_uppercase()
}

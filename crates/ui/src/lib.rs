//! The window: plays scenes, and hosts the debugger view.
//!
//! ```text
//! window (winit's events) -> app (what the user sees and does) -> gpu (picture, egui, help sheet)
//!                              |
//!                    player, pacer, sound, watch, overlay, debugger
//! ```
//!
//! Only `window` and `gpu` need a display; the rest is tested without one.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod action;
mod app;
pub mod debugger;
mod error;
mod gpu;
mod layout;
mod new_file;
mod overlay;
mod pacer;
mod player;
mod sound;
pub mod theme;
mod watch;
mod window;

pub use error::Error;
pub use window::run;

/// Where the window repeats what it has shown, so that it can be read and copied later.
pub trait Terminal {
    fn note(&self, message: &str);
    fn warn(&self, message: &str);
    fn error(&self, error: &scene::Error);
}

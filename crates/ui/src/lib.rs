//! The window: plays scenes, and hosts the debugger view.
//!
//! ```text
//! window (winit's events) -> app (what the user sees and does) -> gpu (picture, egui, help sheet)
//!                              |
//!                    player, handover, sound, watch, overlay, debugger
//! ```
//!
//! Only `window` and `gpu` need a display; the rest is tested without one.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod action;
mod app;
pub mod debugger;
mod drawing;
mod error;
mod gpu;
mod handover;
mod held_keys;
mod layout;
mod new_file;
mod overlay;
mod pacer;
mod player;
mod sound;
mod terminal;
pub mod theme;
mod watch;
mod window;

pub use error::Error;
pub use terminal::Terminal;
pub use window::run;

//! The window: plays scenes, and hosts the debugger view.
//!
//! ```text
//! window (winit's events) -> app (what the user sees and does) -> gpu (picture, egui, help sheet)
//!                              |
//!            player, handover, overlay, side, editor, debugger
//!                              |
//!                 platform (files, clock, threads, sound)
//! ```
//!
//! Only `window` and `gpu` need a display; the rest is tested without one.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod action;
mod app;
pub mod debugger;
mod drawing;
mod editor;
mod error;
mod gpu;
mod handover;
mod held_keys;
mod highlight;
mod layout;
mod overlay;
mod pacer;
mod platform;
mod player;
mod side;
mod terminal;
pub mod theme;
mod window;

pub use editor::Editor;
pub use error::Error;
pub use platform::Store;
pub use terminal::{Terminal, Writers};
pub use window::run;

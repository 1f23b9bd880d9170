//! The window: plays scenes, and hosts the debugger view.
//!
//! ```text
//! start -> window (winit) -> app (what the user sees and does) -> gpu (picture, egui, help sheet)
//!                              |
//!            player, handover, overlay, side, editor, debugger
//!                              |
//!                 platform (files, clock, threads, sound: native or in a browser)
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
mod job;
mod layout;
mod link;
mod overlay;
mod pacer;
mod platform;
mod player;
mod side;
#[cfg_attr(target_family = "wasm", path = "start/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "start/native.rs")]
mod start;
mod still;
mod terminal;
pub mod theme;
mod window;

pub use editor::Editor;
pub use error::Error;
pub use job::{Content, Order, Tools};
pub use platform::Store;
pub use start::*;
pub use terminal::Terminal;

//! The one way to run a program, which the window, the commands and the debugger all use.
//!
//! A [`Machine`] is a value: its state, its [`InputLog`] and its [`Edit`]s decide all that follows.
//! A snapshot is a `clone()`, and any copy can run to any later [`Moment`] under a [`Watcher`].
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod chips;
mod edits;
mod ideal;
mod input_log;
mod machine;
mod moment;
mod real;
mod report;
mod sound;
mod watcher;

pub use chips::{Chips, widen_levels};
pub use edits::{Change, Edit, colour_nibbles};
pub use ideal::Socket;
pub use input_log::InputLog;
pub use machine::Machine;
pub use moment::{Moment, Position};
pub use real::{AnyComputer, Stage, is_rom};
pub use watcher::{Site, Watcher, memory_written};

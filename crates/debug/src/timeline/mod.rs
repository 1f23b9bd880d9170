//! Any moment of a scene, from snapshots and recorded steps.
//!
//! ```text
//! program + its own chips  --->  tape: the steps of each frame
//!                                  |
//!             snapshot + edits + steps since  --->  Replay, stopped at any slot
//! ```
//!
//! The program only ever runs forwards, a frame ahead of what is shown, and never sees an edit.

mod edits;
mod history;
mod replay;
mod tape;

pub use edits::{Change, Edit};
pub(crate) use history::{History, Keep};
pub(crate) use replay::{Replay, Watcher};
pub use tape::Action;

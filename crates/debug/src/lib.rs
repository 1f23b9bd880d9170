//! The debugger's model, with no user interface: stepping, breakpoints, provenance, lint, profile.
//!
//! ```text
//! history (snapshots)   -> log (one watched frame) -> debugger -> console | the view, in `ui`
//!                                    |                    |
//!                              check, profile    why, listing, pictures
//! ```
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

pub mod blits;
mod breakpoint;
mod check;
mod code;
mod console;
mod debugger;
mod history;
mod listing;
mod log;
pub mod pictures;
mod profile;
mod registers;
mod rows;
mod source;
mod voices;
mod why;

pub use breakpoint::{BREAKPOINT_FORMS, Breakpoint, Condition, number};
pub use check::{Check, Finding, Rule, check};
pub use code::{Caller, CodeLine, CodeLog, CodeProfile, Executed, Share};
pub use console::{Console, Reply};
pub use debugger::{Debugger, Direction, Stop, Stride};
pub use history::Opening;
pub use listing::{Entry, Listing};
pub use log::{Actor, Event, Log, LoggedBlit, Outcome, Ran, RegisterWrite};
pub use machine::{Change, Chips, Edit, Moment, Position, Site};
pub use profile::{Dma, Profile, SlotUser, Slots, owner_name, profile};
pub use registers::{ColourWrite, Register, widen_colour};
pub use rows::{Fold, Rows};
pub use source::{Place, SourceLine, SourceMap, file_name};
pub use voices::Voice;
pub use why::{Answer, Cause, Clue, Inquiry, Subject, Writer};

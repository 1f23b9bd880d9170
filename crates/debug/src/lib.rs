//! The debugger's model, with no user interface: stepping, breakpoints, provenance, lint, profile.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

pub mod blits;
mod check;
mod chips;
mod log;
mod moment;
mod profile;
mod registers;
mod source;
mod timeline;

pub use check::{Check, Finding, Rule, check};
pub use chips::Chips;
pub use log::{Actor, Event, Log, LoggedBlit, Outcome, Ran, RegisterWrite};
pub use moment::{Moment, Position};
pub use profile::{Dma, Profile, SlotUser, Slots, profile};
pub use registers::{ColourWrite, Register, widen_colour};
pub use source::{Place, SourceLine, SourceMap};
pub use timeline::{Action, Change, Edit};

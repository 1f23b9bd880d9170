//! The bus between a program and the chips.
//!
//! ```text
//! program -> Cpu -> VgaBus | AmigaBus -> Frame
//!             |
//!           Steps -> trace text
//! ```
//!
//! Chips implement [`VgaBus`] or [`AmigaBus`]. A program is an `async` block that holds a [`Cpu`]
//! and nothing else, and a [`Runner`] takes turns between the two. Everything a program does is
//! a [`Step`], and a [`trace`] is those steps as text.
#![warn(missing_docs)]

mod chips;
mod cpu;
pub mod custom;
mod frame;
mod model;
pub mod port;
mod record;
mod runner;
mod spelling;
mod step;
pub mod trace;

pub use chips::{AmigaBus, Beam, Bus, Progress, VgaBus};
pub use cpu::{AmigaCpu, AnyCpu, Cpu, VgaCpu};
pub use frame::Frame;
pub use model::{Model, UnknownModel};
pub use record::{Origin, Recorded};
pub use runner::{Program, ProgramError, Runner};
#[doc(hidden)] // For the error messages of Rasterbox's other crates.
pub use spelling::suggestion;
pub use step::{Step, Wait};

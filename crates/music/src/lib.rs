//! ProTracker modules, played beside a program.
//!
//! ```text
//! Module -> Sequencer -> Channel x 4 -> Voice x 4 -> Paula's registers | the PC's sound card
//!           which row    its effects    once a tick
//! ```
//!
//! [`Music`] is the handle that programs share. It starts and stops the tune and tells where it is.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod module;
mod output;
mod pitch;
mod player;
mod replay;
mod sound;
mod voice;

pub use module::{CHANNELS, Cell, Effect, FULL_VOLUME, Module, Pattern, ROWS, Sample};
pub use pitch::{CLOCK_HZ, Note};
pub use player::Music;
pub use replay::{Heard, Place, Sequencer};
pub use sound::{LoadedSound, Sound};

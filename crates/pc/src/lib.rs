//! A PC that runs DOS programs, with no ROM.
//!
//! ```text
//! x86::Processor --- board/ --- VGA, timer, interrupt controller, keyboard, speaker
//!       |              |
//!       +-- system/ ---+        the stand-in for the BIOS, DOS and a mouse driver
//! ```
//!
//! The CPU owns time, which it counts in ticks: [`Config::cycles`] to a millisecond. The VGA lags
//! behind it, but never past the drawing of a line, and catches up when one of its ports is used.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod board;
mod listing;
mod load;
mod observer;
mod pc;
mod run;
mod system;

pub use load::{Kind, MOST_BYTES};
pub use observer::PcObserver;
pub use pc::{Config, Pc};
pub use system::is_rom;

//! All that the window needs besides a screen: files, the clock, threads and a sound device.
//! `native` gets them from an operating system and `browser` from a page, under the same names.
//! Files are read through the scene's [`host::Host`] where that will do.

#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
mod system;

mod names;
mod store;

pub use names::{free_name, free_names};
pub use store::Store;
pub use system::*;
pub use web_time::Instant;

pub const IN_BROWSER: bool = cfg!(target_family = "wasm");
pub const SAMPLE_RATE: u32 = 48_000;

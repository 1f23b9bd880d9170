//! What effects and scripts are built on: screens, the blitter, settings and the playlist's player.
//! Like them, it has only the bus.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

pub mod chunky;
mod context;
pub mod maths;
pub mod planar;
pub mod playlist;
pub mod settings;
pub mod text;

pub use context::Context;

//! An A500 or A1200 around the Amiga's chips.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

pub mod cpu;
mod peripherals;

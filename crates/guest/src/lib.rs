//! What the emulated Amiga and PC have in common when they run a guest: a program in machine code.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod computer;
mod controls;
mod folder;
mod input;
mod symbols;

pub use computer::{Computer, CpuObserver, CpuRegister, Flow, Instruction, Status};
pub use controls::Controls;
pub use folder::Folder;
pub use input::{Button, Input, Joystick, Key};
pub use symbols::Symbols;

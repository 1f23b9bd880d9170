//! A 386 in real mode, with an x87.
//!
//! ```text
//! bytes -> iced-x86 -> decode/ -> Op -> cache -> execute/ -> registers, flags, memory, Bus
//! ```
//!
//! An instruction is decoded once into an `Op`: its operands, and a pointer to a function made for
//! just that kind of operands. Each of these ends by jumping to the next. A [`Cpu`] owns the 640 KiB of
//! conventional memory, so that it sees a program change its own code, and reaches all else through
//! a [`Bus`]. Time is counted in ticks: one for an instruction, or for each repeat of one.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod bus;
mod cache;
mod cpu;
mod decode;
mod execute;
mod flags;
mod fpu;
mod listing;
mod memory;
mod op;
mod registers;
mod run;

pub use bus::Bus;
pub use cpu::{Cpu, Exit, Transfer};
pub use flags::Flags;
pub use fpu::Fpu;
pub use listing::{LONGEST_INSTRUCTION, disassemble};
pub use memory::{CONVENTIONAL_BYTES, linear};
pub use registers::{Register, Registers};
pub use run::Processor;

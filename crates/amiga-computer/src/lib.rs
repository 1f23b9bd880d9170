//! An A500 or A1200 around the Amiga's chips, which runs real programs with no Kickstart.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.
//!
//! ```text
//! computer      loads a program, runs it, and keeps its last picture
//! system        the stand-in for exec, dos, graphics and the devices
//! formats       executables, disks and their file system
//! cpu           the 68000 or 68EC020, its memory and its bus to the chips
//! peripherals   the CIAs, keyboard, mouse, joystick and floppy drive
//! ```

mod computer;
pub mod cpu;
mod formats;
mod last_picture;
mod peripherals;
mod system;

pub use computer::{AmigaComputer, Config, MOST_FAST_KIB};
pub use cpu::AmigaObserver;
pub use formats::{Kind, MOST_BYTES};
pub use system::is_rom;

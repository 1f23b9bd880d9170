//! Takes an Amiga scene to real hardware, and any scene to a GIF.
//!
//! ```text
//! Scene -> Changes -> Snapshot of the chips ---------------------> chip image (.dat)
//!            |           \
//!            |-> the CPU's later work, as Actions -> 68000 player -> disk (.adf)
//!            `-> the instructions that the copper ran ------------> source (.s)
//! ```
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod changes;
mod chip_image;
mod copper_source;
mod disk;
mod file;
mod gif;
mod memory_use;
mod program_disk;
mod snapshot;
mod survey;
mod undefined;

pub use chip_image::{ChipImage, chip_image};
pub use copper_source::copper_source;
pub use disk::{Disk, disk};
pub use file::{File, Format};
pub use gif::Gif;
pub use program_disk::{ProgramDisk, program_disk};

/// Ten minutes.
pub const MAX_FRAMES: u32 = 30_000;

/// Why a scene cannot be exported.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Scene(#[from] scene::Error),
    #[error("only Amiga scenes can be exported, and this one runs on the VGA")]
    NotAmiga,
    #[error(
        "the scene needs a CPU after its start-up: in frame {frame}, {origin} does `{step}`; \
         a .adf disk can play that"
    )]
    NeedsCpu { frame: u32, step: String, origin: String },
    #[error(
        "only an executable or a 68000 source can be taken to a disk with its code, and only a \
         copper list to an image"
    )]
    HasCode,
    #[error("the scene does not fit {place}, not even with one frame")]
    TooLarge { place: &'static str },
    #[error("the program does not fit an 880 KiB disk")]
    ProgramTooLarge,
    #[error("chip RAM has no {0} free bytes for the list that sets the registers")]
    NoRoomForStartUp(usize),
    #[error("the copper runs no instruction in frame {0}")]
    NoList(u32),
}

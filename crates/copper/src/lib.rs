//! Amiga copper instructions: builder, assembler and disassembler.
//!
//! ```
//! use rasterbox_copper::List;
//! use rasterbox_copper::bus::custom::COLOR00;
//!
//! let mut list = List::at(0x1000);
//! list.wait(0x80, 0);
//! let sky = list.set(COLOR00, 0x00f);
//! list.end();
//! assert_eq!(list.words(), [0x8001, 0xfffe, 0x0180, 0x000f, 0xffff, 0xfffe]);
//! assert!(list.patch(sky, 0xf00).eq([(0x1006, 0xf00)]));
//! ```
#![warn(missing_docs)]

mod assembly;
mod disassemble;
mod entry;
mod fields;
mod instruction;
mod list;
mod listing;
mod minterm;

pub use assembler::{Diagnostic, Error, Files, Location};
pub use assembly::{Assembly, Disk, assemble};
pub use bus;
pub use disassemble::disassemble;
pub use entry::EntryError;
pub use fields::describe;
pub use instruction::{Condition, Instruction};
pub use list::{Colors, Handle, List};
#[doc(hidden)] // For Rasterbox's `export`.
pub use listing::Listing;
pub use minterm::minterm_formula;

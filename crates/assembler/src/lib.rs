//! Assembles the 68000 source of vasm, Devpac and AsmOne, and disassembles instructions.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.
//!
//! ```text
//! files -> reader -> line -> pass -> sections -> Program -> executable
//!          (includes, macros,  |              \-> Image
//!           repeats)           symbols, expression, m68k
//! ```
//!
//! The whole source is read again and again. A name that is used before its definition has the
//! value that the last pass gave it, and the work is done when a pass changes nothing.
//!
//! ```
//! let program = rasterbox_assembler::assemble_text("x.s", "again: dbf d0,again\n rts")?;
//! assert_eq!(program.link(0x1000).bytes, [0x51, 0xc8, 0xff, 0xfe, 0x4e, 0x75]);
//! # Ok::<(), rasterbox_assembler::Error>(())
//! ```

mod assemble;
mod diagnostic;
mod executable;
mod expression;
mod iff;
mod limit;
mod m68k;
mod options;
mod pass;
mod program;
mod report;
mod sections;
mod symbols;
pub mod system;
mod text;
mod value;

pub use assemble::{Data, assemble, assemble_data, assemble_text};
pub use diagnostic::{Diagnostic, Error};
pub use m68k::{Disassembled, disassemble};
pub use options::Options;
pub use program::{Linked, Program};
pub use sections::{Image, Span};
pub use text::files::{Files, OnHost};
pub use text::source::Location;

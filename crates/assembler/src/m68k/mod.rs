//! The instructions of the 68000, and the 68020's integer additions.
//!
//! ```text
//! text -> parse -> Operand -> encode -> words -> disassemble -> text
//!                               \------ table ------/
//! ```

mod disassemble;
mod encode;
mod form;
mod modes;
mod operand;
mod output;
mod parse;
mod table;

pub use disassemble::{Disassembled, disassemble};
pub use encode::encode;
pub use form::{Cpu, Form};
pub use operand::{Operand, register_named};
pub use output::Output;
pub use parse::{Context, parse, register_list};
pub use table::{forms_named, mnemonics};

//! From files to lines and their fields. Nothing here knows what a name is worth.

pub mod directive;
pub mod files;
pub mod line;
pub mod macros;
pub mod reader;
pub mod source;

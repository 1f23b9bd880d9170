//! What a source may ask for. Real sources stay far below these.

pub const PASSES: usize = 40;
pub const LINES_OF_ALL_PASSES: usize = 4 * LINES;
pub const LINES: usize = 2_000_000;
pub const TEXT_BYTES: usize = 64 << 20;
pub const LINE_BYTES: usize = 65_536;
pub const NESTING: usize = 1000;
pub const SELF_INCLUDES: usize = 32;
pub const EXPRESSION_DEPTH: usize = 100;
pub const NAMES: usize = 200_000;
pub const NAME_BYTES: usize = 255;
pub const SECTIONS: usize = 1000;
pub const OUTPUT_BYTES: usize = 8 << 20;
pub const FILE_BYTES: usize = 64 << 20;
pub const FILE_SEARCHES: usize = 5000;
pub const INCLUDE_FOLDERS: usize = 100;
pub const ERRORS: usize = 20;
pub const WARNINGS: usize = 50;

//! The assembler: the data side of vasm, Devpac and AsmOne.
//!
//! ```text
//! files -> reader -> line -> pass -> sections -> Assembly
//!          (includes, macros,  |
//!           repeats)        symbols, expression
//! ```
//!
//! The whole source is read again and again. A name that is used before its definition has the
//! value that the last pass gave it, and the work is done when a pass changes nothing.

mod assembly;
mod conditions;
mod data;
mod diagnostic;
mod directive;
mod entry;
mod expression;
mod files;
mod include;
mod line;
mod macros;
mod pass;
mod predefined;
mod reader;
mod report;
mod sections;
mod source;
mod symbols;
mod values;

use std::path::Path;

pub use assembly::Assembly;
pub use diagnostic::{Diagnostic, Error};
pub use entry::EntryError;
pub use files::{Disk, Files};
pub use source::Location;

use files::Library;
use pass::Pass;

/// What a source may ask for. Real sources stay far below these.
mod limit {
    pub const PASSES: usize = 40;
    pub const LINES_OF_ALL_PASSES: usize = 4 * LINES;
    pub const LINES: usize = 2_000_000;
    pub const TEXT_BYTES: usize = 64 << 20;
    pub const LINE_BYTES: usize = 65_536;
    pub const NESTING: usize = 1000;
    pub const SELF_INCLUDES: usize = 32;
    pub const EXPRESSION_DEPTH: usize = 100;
    pub const NAMES: usize = 200_000;
    pub const SECTIONS: usize = 1000;
    pub const OUTPUT_BYTES: usize = 8 << 20;
    pub const FILE_BYTES: usize = 64 << 20;
    pub const FILE_SEARCHES: usize = 5000;
    pub const INCLUDE_FOLDERS: usize = 100;
    pub const WARNINGS: usize = 50;
}

/// Assembles the source at `path`. It and all that it includes are read through `files`.
///
/// ```
/// use std::path::Path;
///
/// let source = "sky: dc.w $2c<<8+7,$fffe, COLOR00,$00f";
/// let assembly = rasterbox_copper::assemble("sky.s", &mut |_: &Path| Ok(source.into()))?;
/// assert_eq!(assembly.bytes(), [0x2c, 0x07, 0xff, 0xfe, 0x01, 0x80, 0x00, 0x0f]);
/// assert_eq!(assembly.locate(4).unwrap().to_string(), "sky.s:1");
/// # Ok::<(), rasterbox_copper::Error>(())
/// ```
pub fn assemble(path: impl AsRef<Path>, files: &mut dyn Files) -> Result<Assembly, Error> {
    let mut library = Library::new(files);
    match settle(path.as_ref(), &mut library) {
        Ok(assembly) => Ok(assembly.with_files(library.into_paths())),
        Err(diagnostic) => Err(Error { diagnostic, files: library.into_paths() }),
    }
}

fn settle(path: &Path, library: &mut Library<'_>) -> Result<Assembly, Diagnostic> {
    let main = library.main(path)?;
    let mut pass = Pass::first(main, library);
    let (mut passes, mut lines) = (0, 0);
    loop {
        pass.run()?;
        (passes, lines) = (passes + 1, lines + pass.reader.lines_read());
        if pass.has_settled() {
            return pass.finish();
        }
        if passes == limit::PASSES || lines > limit::LINES_OF_ALL_PASSES {
            return Err(pass.why_unsettled(passes));
        }
        pass = pass.next();
    }
}

//! Runs passes until the source has settled.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error};
use crate::pass::{Goal, Pass};
use crate::program::Program;
use crate::sections::{Image, join};
use crate::text::files::{FileCache, Files};
use crate::{Options, limit};

/// A source without its instructions, with its sections one after another from address 0.
#[derive(Clone, Debug)]
pub struct Data {
    pub image: Image,
    /// In the source's order.
    pub labels: Vec<(String, u32)>,
    pub warnings: Vec<Diagnostic>,
    /// Whether there were instructions to skip.
    pub has_code: bool,
    pub files: Vec<PathBuf>,
}

/// Assembles the program at `path`. It and all that it includes are read through `files`.
pub fn assemble(
    path: impl AsRef<Path>,
    files: &mut dyn Files,
    options: &Options,
) -> Result<Program, Error> {
    settle(path.as_ref(), files, options, Goal::Program)
}

/// Assembles a program that needs no file. `name` is what messages and line numbers call it.
pub fn assemble_text(name: &str, text: &str) -> Result<Program, Error> {
    let mut files = |path: &Path| match path == Path::new(name) {
        true => Ok(text.into()),
        false => Err(std::io::ErrorKind::NotFound.into()),
    };
    assemble(name, &mut files, &Options::default())
}

/// Assembles all but the instructions, for a copper to run with no CPU.
pub fn assemble_data(
    path: impl AsRef<Path>,
    files: &mut dyn Files,
    options: &Options,
) -> Result<Data, Error> {
    let Program { sections, labels, warnings, has_code, files, .. } =
        settle(path.as_ref(), files, options, Goal::Data)?;
    let labels = labels.into_iter().map(|label| (label.name, label.address)).collect();
    match join(sections) {
        Ok(image) => Ok(Data { image, labels, warnings, has_code, files }),
        Err(diagnostic) => Err(Error { files, ..diagnostic.into() }),
    }
}

fn settle(
    path: &Path,
    files: &mut dyn Files,
    options: &Options,
    goal: Goal,
) -> Result<Program, Error> {
    let mut library = FileCache::new(files);
    match run_passes(path, &mut library, options, goal) {
        Ok(program) => Ok(Program { files: library.into_paths(), ..program }),
        Err(error) => Err(Error { files: library.into_paths(), ..error }),
    }
}

fn run_passes(
    path: &Path,
    library: &mut FileCache<'_>,
    options: &Options,
    goal: Goal,
) -> Result<Program, Error> {
    let main = library.main(path)?;
    let mut pass = Pass::first(main, library, options, goal);
    let (mut passes, mut lines) = (0, 0);
    loop {
        let failed = |pass: &Pass<'_, '_>, why: Diagnostic| Error {
            has_code: pass.has_code(),
            ..why.into()
        };
        pass.run().map_err(|why| failed(&pass, why))?;
        (passes, lines) = (passes + 1, lines + pass.lines_read());
        if pass.has_settled() {
            return pass.finish();
        }
        if passes == limit::PASSES || lines > limit::LINES_OF_ALL_PASSES {
            return Err(failed(&pass, pass.why_unsettled(passes)));
        }
        pass = pass.next();
    }
}

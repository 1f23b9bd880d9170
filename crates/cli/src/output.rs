//! Output files that appear whole or not at all.
//!
//! A command writes into a hidden folder beside its target, and the files move into place only
//! when all went well. An error or Ctrl-C removes the folder and leaves older files alone.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;

use crate::failure::{Failure, Outcome};

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// The hidden folders so far. Held while files are made or moved, so Ctrl-C waits for that.
static STAGES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn stages() -> MutexGuard<'static, Vec<PathBuf>> {
    STAGES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn clean_up_on_interrupt() {
    // Without the handler Ctrl-C still ends the program, and only leaves a hidden folder.
    _ = ctrlc::set_handler(|| {
        let stages = stages();
        for stage in stages.iter() {
            _ = fs::remove_dir_all(stage);
        }
        process::exit(INTERRUPTED);
    });
}

/// The extension of `path` in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Files on their way into one folder.
pub struct Stage {
    hidden: TempDir,
    folder: PathBuf,
}

impl Stage {
    /// For files in the same folder as `target`.
    pub fn beside(target: &Path) -> Outcome<Self> {
        let folder = target.with_file_name(".");
        let mut stages = stages();
        let hidden = fs::metadata(&folder)
            .and_then(|_| tempfile::Builder::new().prefix(".rasterbox-").tempdir_in(&folder))
            .map_err(|cause| Failure::unwritable(target.display(), &cause))?;
        stages.push(hidden.path().to_owned());
        Ok(Stage { hidden, folder })
    }

    /// Starts the file that will become `target`.
    pub fn create(&self, target: &Path) -> Outcome<Output> {
        // Found only on moving, this would leave the files before it in place.
        if target.is_dir() {
            return Err(Failure::unwritable(target.display(), &io::ErrorKind::IsADirectory.into()));
        }
        let _no_interrupt = stages();
        let staged = self.hidden.path().join(target.file_name().unwrap_or_default());
        Output::new(File::create(staged), target, None)
    }

    /// Moves the finished files into place.
    pub fn commit(self) -> Outcome {
        let _no_interrupt = stages();
        let failed = |path: &Path, cause| Failure::unwritable(path.display(), &cause);
        for entry in fs::read_dir(&self.hidden).map_err(|cause| failed(&self.folder, cause))? {
            let entry = entry.map_err(|cause| failed(&self.folder, cause))?;
            let target = self.folder.join(entry.file_name());
            fs::rename(entry.path(), &target).map_err(|cause| failed(&target, cause))?;
        }
        Ok(())
    }
}

/// A file being written. Dropped before [`finish`](Self::finish), it leaves no trace.
pub struct Output {
    file: BufWriter<File>,
    target: PathBuf,
    own_stage: Option<Stage>,
}

impl Output {
    pub fn create(target: &Path) -> Outcome<Self> {
        // A device or a named pipe must be written to, not replaced.
        if target.metadata().is_ok_and(|existing| !existing.is_file()) {
            return Output::new(File::options().write(true).open(target), target, None);
        }
        let through_links = target.canonicalize().unwrap_or_else(|_| target.to_owned());
        let stage = Stage::beside(&through_links)?;
        let Output { file, .. } = stage.create(&through_links)?;
        Ok(Output { file, target: target.to_owned(), own_stage: Some(stage) })
    }

    fn new(file: io::Result<File>, target: &Path, own_stage: Option<Stage>) -> Outcome<Self> {
        let file = file.map_err(|cause| Failure::unwritable(target.display(), &cause))?;
        Ok(Output { file: BufWriter::new(file), target: target.to_owned(), own_stage })
    }

    /// The file, and what turns its errors into ones that name it.
    pub fn writer(&mut self) -> (&mut BufWriter<File>, impl Fn(io::Error) -> Failure + Copy) {
        let target = &self.target;
        (&mut self.file, move |cause| Failure::unwritable(target.display(), &cause))
    }

    /// Writes `bytes` as the rest of the file, and finishes it.
    pub fn finish_with(mut self, bytes: &[u8]) -> Outcome {
        let (file, failed) = self.writer();
        file.write_all(bytes).and_then(|()| file.flush()).map_err(failed)?;
        drop(self.file);
        self.own_stage.map_or(Ok(()), Stage::commit)
    }

    pub fn finish(self) -> Outcome {
        self.finish_with(&[])
    }
}

/// Writes a whole file.
pub fn write(target: &Path, bytes: &[u8]) -> Outcome {
    Output::create(target)?.finish_with(bytes)
}

/// Refuses a `target` that is one of the files from which it is made.
pub fn spare(inputs: &[PathBuf], target: &Path) -> Outcome {
    let Ok(existing) = target.canonicalize() else { return Ok(()) };
    if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == existing)) {
        return Err(Failure::wrong_call(format!("{} is also an input", target.display())));
    }
    Ok(())
}

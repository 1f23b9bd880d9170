//! Output files that appear whole or not at all.
//!
//! A command writes into a hidden folder beside its target, and the files move into place only
//! when all went well. An error or Ctrl-C removes the folder and leaves older files alone. A file
//! that is replaced keeps its mode, and a symbolic link stays and leads to the new file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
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

/// Files on their way into place.
#[derive(Default)]
pub struct Stage {
    /// For each folder that gets a file, a hidden one inside it.
    hidden: RefCell<BTreeMap<PathBuf, TempDir>>,
}

impl Stage {
    /// Fails at once if the folder of `target` takes no file.
    pub fn beside(target: &Path) -> Outcome<Self> {
        let stage = Stage::default();
        let staged = stage.path_for(&through_links(target), &mut stages());
        staged.map_err(|cause| Failure::unwritable(target.display(), &cause))?;
        Ok(stage)
    }

    fn path_for(&self, target: &Path, stages: &mut Vec<PathBuf>) -> io::Result<PathBuf> {
        let name = target.file_name().ok_or(io::ErrorKind::IsADirectory)?;
        Ok(match self.hidden.borrow_mut().entry(target.with_file_name(".")) {
            Entry::Occupied(known) => known.get().path().join(name),
            Entry::Vacant(new) => {
                fs::metadata(new.key())?;
                let hidden =
                    tempfile::Builder::new().prefix(".rasterbox-").tempdir_in(new.key())?;
                stages.push(hidden.path().to_owned());
                new.insert(hidden).path().join(name)
            }
        })
    }

    /// Starts the file that will become `target`.
    pub fn create(&self, target: &Path) -> Outcome<Output> {
        let file = self.open(target).map_err(|cause| Failure::unwritable(target.display(), &cause));
        Ok(Output { file: BufWriter::new(file?), target: target.to_owned(), own_stage: None })
    }

    fn open(&self, target: &Path) -> io::Result<File> {
        let existing = match target.metadata() {
            // A device or a named pipe must be written to, not replaced. A folder is refused here.
            Ok(existing) if !existing.is_file() => return File::options().write(true).open(target),
            Ok(existing) => Some(existing),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        let mut no_interrupt = stages();
        let file = File::create(self.path_for(&through_links(target), &mut no_interrupt)?)?;
        if let Some(existing) = existing {
            // Some file systems have no modes, and refuse to be given one.
            _ = file.set_permissions(existing.permissions());
        }
        Ok(file)
    }

    /// Moves the finished files into place.
    pub fn commit(self) -> Outcome {
        let _no_interrupt = stages();
        let failed = |path: &Path, cause| Failure::unwritable(path.display(), &cause);
        for (folder, hidden) in self.hidden.take() {
            for entry in fs::read_dir(&hidden).map_err(|cause| failed(&folder, cause))? {
                let entry = entry.map_err(|cause| failed(&folder, cause))?;
                let target = folder.join(entry.file_name());
                fs::rename(entry.path(), &target).map_err(|cause| failed(&target, cause))?;
            }
        }
        Ok(())
    }
}

/// Where `path` leads, though there may be no file yet.
fn through_links(path: &Path) -> PathBuf {
    /// Linux gives up here, too.
    const MOST_LINKS: usize = 40;
    let follow = |path: &PathBuf| Some(path.with_file_name(path.read_link().ok()?));
    let paths = std::iter::successors(Some(path.to_owned()), follow);
    paths.take(MOST_LINKS + 1).last().expect("the path itself is the first")
}

/// A file being written. Dropped before [`finish`](Self::finish), it leaves no trace.
pub struct Output {
    file: BufWriter<File>,
    target: PathBuf,
    own_stage: Option<Stage>,
}

impl Output {
    pub fn create(target: &Path) -> Outcome<Self> {
        let stage = Stage::default();
        let output = stage.create(target)?;
        Ok(Output { own_stage: Some(stage), ..output })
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

/// Writes a whole file that is made from `inputs`, or with `-` for a name, standard output.
pub fn write_or_print(inputs: &[PathBuf], target: &Path, bytes: &[u8]) -> Outcome {
    if target == "-" {
        let mut out = io::stdout();
        let written = out.write_all(bytes).and_then(|()| out.flush());
        return written.map_err(|cause| Failure::unwritable("standard output", &cause));
    }
    spare(inputs, target)?;
    write(target, bytes)
}

/// Refuses a `target` that is one of the files from which it is made.
pub fn spare(inputs: &[PathBuf], target: &Path) -> Outcome {
    let Ok(existing) = target.canonicalize() else { return Ok(()) };
    if inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == existing)) {
        return Err(Failure::wrong_call(format!("{} is also an input", target.display())));
    }
    Ok(())
}

/// A hidden folder beside `target`, for files that are only steps on the way to it.
pub fn scratch_folder(target: &Path) -> Outcome<TempDir> {
    let folder = Stage::beside(target)?.hidden.take().into_values().next();
    Ok(folder.expect("a stage beside a file has a folder"))
}

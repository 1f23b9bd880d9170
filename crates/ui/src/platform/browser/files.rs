//! The files that the page keeps. A folder exists for as long as a file is in it.

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use host::{Host, InMemory};

pub use host::without_dots as full_path;
pub use page::ask_for_files;

use super::page;
use crate::platform::Instant;

/// The page, as a scene sees it.
pub struct Page {
    pub patience: Duration,
}

impl Host for Page {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(page::read_file(&key(path)).ok_or(ErrorKind::NotFound)?)))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        names().list(folder)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        names().resolve(path)
    }

    fn elapsed(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn patience(&self) -> Duration {
        self.patience
    }
}

pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if exists(path) { Err(ErrorKind::AlreadyExists.into()) } else { replace(path, bytes) }
}

pub fn create_folder(folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> io::Result<()> {
    // The hidden ones are for editors on a desktop.
    let mut seen = files.iter().filter(|(name, _)| !name.to_string_lossy().starts_with('.'));
    seen.try_for_each(|(name, bytes)| create(&folder.join(name), bytes))
}

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::write_file(&key(path), bytes);
    Ok(())
}

pub fn hand_out(path: &Path, bytes: &[u8]) -> io::Result<()> {
    page::download(&path.file_name().unwrap_or_default().to_string_lossy(), bytes);
    Ok(())
}

pub fn exists(path: &Path) -> bool {
    names().resolve(path).is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    names().list(path).is_ok_and(|names| !names.is_empty())
}

/// What `host.js` calls a file: its path with no leading slash.
pub(super) fn key(path: &Path) -> String {
    full_path(path).to_string_lossy()[1..].to_owned()
}

/// Every file, with no content.
fn names() -> InMemory {
    page::file_names().into_iter().fold(InMemory::default(), |files, name| files.with(name, []))
}

//! Where the store keeps its texts: local storage, which is written at once.

use std::io;
use std::path::{Path, PathBuf};

use super::page;

pub fn of_user() -> Option<PathBuf> {
    Some("rasterbox".into())
}

pub fn read(path: &Path) -> Option<String> {
    page::stored(&path.to_string_lossy())
}

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    page::store(&path.to_string_lossy(), text).map(io::Error::other).map_or(Ok(()), Err)
}

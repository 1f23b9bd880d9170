//! Saves without ever replacing a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes a file that is not there yet. If that fails, nothing is left of it.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| _ = fs::remove_file(path))
}

/// The first of `STEM.EXTENSION`, `STEM-2.EXTENSION` and so on that `folder` does not hold.
pub fn free_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let numbered = (2_u64..).map(|number| format!("{stem}-{number}.{extension}"));
    let mut names = std::iter::once(format!("{stem}.{extension}")).chain(numbered);
    names.find(|name| !folder.join(name).exists()).expect("the numbers never end").into()
}

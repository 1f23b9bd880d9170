//! Names for new files.

use std::path::{Path, PathBuf};

use super::files;

/// The first of `STEM.EXTENSION`, `STEM-2.EXTENSION` and so on that `folder` does not hold. With
/// no extension there is no dot.
pub fn free_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    free_names(folder, stem, extension).next().expect("the names never end")
}

pub fn free_names(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let dot = if extension.is_empty() { "" } else { "." };
    let numbered = (2_u64..).map(move |number| format!("{stem}-{number}{dot}{extension}"));
    let names = std::iter::once(format!("{stem}{dot}{extension}")).chain(numbered);
    names.filter(|name| !files::exists(&folder.join(name))).map(PathBuf::from)
}

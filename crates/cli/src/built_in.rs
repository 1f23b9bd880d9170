//! The scenes and roms that are embedded in Rasterbox, for any host.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

use include_dir::{Dir, DirEntry, include_dir};
use scene::Library;

static FOLDERS: [(&str, Dir<'_>); 2] = [
    ("roms", include_dir!("$CARGO_MANIFEST_DIR/roms")),
    ("scenes", include_dir!("$CARGO_MANIFEST_DIR/scenes")),
];

/// Everything under `roms/` and `scenes/`.
pub fn library() -> Library {
    FOLDERS.iter().flat_map(|(top, folder)| files(top, folder)).collect()
}

fn files(top: &str, folder: &Dir<'static>) -> Vec<(String, &'static [u8])> {
    let entries = folder.entries().iter().flat_map(|entry| match entry {
        DirEntry::Dir(inner) => files(top, inner),
        DirEntry::File(file) => vec![(format!("{top}/{}", file.path().display()), file.contents())],
    });
    entries.collect()
}

//! Writes the user's files. Only [`replace`] ever touches one that is there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

/// Writes a file that is not there yet. If that fails, nothing is left of it.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| _ = fs::remove_file(path))
}

/// Makes a folder that is not there yet, with these files in it.
pub fn create_folder(folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> io::Result<()> {
    fs::create_dir(folder)?;
    files.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        path.parent().map(fs::create_dir_all).transpose()?;
        create(&path, bytes)
    })
}

/// Replaces a file whole or not at all. It keeps its mode, and a link stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = match path.canonicalize() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return create(path, bytes),
        real => real?,
    };
    let mode = fs::metadata(&path)?.permissions();
    if mode.readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let mut new = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    new.write_all(bytes)?;
    new.as_file().set_permissions(mode)?;
    new.as_file().sync_all()?;
    Ok(new.persist(&path).map(drop)?)
}

/// Writes a new file that is for the user to take away.
pub fn hand_out(path: &Path, bytes: &[u8]) -> io::Result<()> {
    create(path, bytes)
}

/// Only a page must be given files. Here all are within reach.
pub fn ask_for_files() {}

/// A broken link counts.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The one name of a file, however it was reached. It need not exist.
pub fn full_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

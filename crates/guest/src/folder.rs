//! The files that a guest may read: those in its own folder and below.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use host::Host;

/// For all that one program reads. A real one came on a few floppy disks.
const MOST_BYTES: u64 = 32 << 20;

/// Clones share what was read, so a snapshot that runs again reads the same bytes.
#[derive(Clone)]
pub struct Folder {
    host: Arc<dyn Host>,
    root: PathBuf,
    read: Arc<Mutex<HashMap<PathBuf, Arc<[u8]>>>>,
}

impl Folder {
    pub fn new(host: Arc<dyn Host>, root: impl Into<PathBuf>) -> Self {
        Folder { host, root: root.into(), read: Arc::default() }
    }

    /// The file that these names lead to, each in any letter case. `..` goes up a folder.
    pub fn read(&self, names: &[&str]) -> io::Result<Arc<[u8]>> {
        let path = self.find(names)?;
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bytes) = read.get(&path) {
            return Ok(Arc::clone(bytes));
        }
        let used: u64 = read.values().map(|bytes| bytes.len() as u64).sum();
        let bytes: Arc<[u8]> = match self.host.read(&path, MOST_BYTES - used) {
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => {
                let cause = format!("a program may read {} MiB of files in all", MOST_BYTES >> 20);
                return Err(io::Error::new(error.kind(), cause));
            }
            other => other?.into(),
        };
        read.insert(path, Arc::clone(&bytes));
        Ok(bytes)
    }

    pub fn paths_read(&self) -> Vec<PathBuf> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner).keys().cloned().collect()
    }

    /// Whether the names lead to a file or a folder.
    pub fn has(&self, names: &[&str]) -> bool {
        self.find(names).is_ok()
    }

    /// The names as they are really spelt, from this folder on.
    pub fn spelt(&self, names: &[&str]) -> Option<PathBuf> {
        Some(self.find(names).ok()?.strip_prefix(&self.root).ok()?.to_owned())
    }

    /// Only names that a listing gave reach the host, so a guest cannot spell a path of its own.
    fn find(&self, names: &[&str]) -> io::Result<PathBuf> {
        let outside = || {
            let cause = "a program may read only in its own folder and below";
            io::Error::new(io::ErrorKind::PermissionDenied, cause)
        };
        let mut inside = PathBuf::new();
        for &name in names {
            match name {
                "" | "." => {}
                ".." => inside.pop().then_some(()).ok_or_else(outside)?,
                _ => inside.push(self.spelling(&self.root.join(&inside), name)?),
            }
        }
        let path = self.root.join(inside);
        // A link can lead out.
        let stays = self.host.resolve(&path)?.starts_with(self.host.resolve(&self.root)?);
        stays.then_some(path).ok_or_else(outside)
    }

    fn spelling(&self, folder: &Path, name: &str) -> io::Result<String> {
        let mut names = self.host.list(folder)?;
        names.retain(|known| known.to_lowercase() == name.to_lowercase());
        let exact = names.iter().position(|known| known == name).unwrap_or(0);
        names.into_iter().nth(exact).ok_or(io::ErrorKind::NotFound.into())
    }
}

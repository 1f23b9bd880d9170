//! A host with no disk.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::Host;

/// Files by their paths. Its clock stands still.
#[derive(Clone, Debug, Default)]
pub struct InMemory(BTreeMap<PathBuf, Arc<[u8]>>);

impl InMemory {
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(without_dots(path.as_ref()), bytes.as_ref().into());
        self
    }
}

impl Host for InMemory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let bytes = self.0.get(&without_dots(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(Arc::clone(bytes))))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let folder = without_dots(folder);
        let inside =
            self.0.keys().filter_map(|path| path.strip_prefix(&folder).ok()?.iter().next());
        let names: BTreeSet<String> = inside.map(|name| name.display().to_string()).collect();
        Ok(names.into_iter().collect())
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        let path = without_dots(path);
        let exists = self.0.keys().any(|known| known.starts_with(&path));
        exists.then_some(path).ok_or(io::ErrorKind::NotFound.into())
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }
}

/// The one name of a file where there are no links, and the current folder is the top one.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            Component::Normal(name) => plain.push(name),
            _ => {}
        }
    }
    plain
}

//! What the window remembers from one run to the next, as JSON under a name.

use std::io;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::shelf;

/// The default one remembers nothing.
#[derive(Clone, Default)]
pub struct Store(Option<PathBuf>);

impl Store {
    pub fn in_folder(folder: PathBuf) -> Self {
        Store(Some(folder))
    }

    pub fn of_user() -> Self {
        Store(shelf::of_user())
    }

    /// What is missing or damaged gives the default.
    pub fn get<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        let json = self.path(name).and_then(|path| shelf::read(&path));
        json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
    }

    /// Reads it afresh first, since another window may have changed it.
    pub fn change<T>(&self, name: &str, change: impl FnOnce(&mut T)) -> io::Result<()>
    where
        T: DeserializeOwned + Serialize + Default,
    {
        let Some(path) = self.path(name) else { return Ok(()) };
        let mut value = self.get(name);
        change(&mut value);
        shelf::write(&path, &serde_json::to_string(&value)?)
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(format!("{name}.json")))
    }
}

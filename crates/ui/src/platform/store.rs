//! What the window remembers from one run to the next, as JSON under a name.

use std::path::PathBuf;
use std::{fs, io};

use etcetera::BaseStrategy;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files;

/// The default one remembers nothing.
#[derive(Clone, Default)]
pub struct Store(Option<PathBuf>);

impl Store {
    pub fn in_folder(folder: PathBuf) -> Self {
        Store(Some(folder))
    }

    pub fn of_user() -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        Store(folders.map(|folders| folders.config_dir().join("rasterbox")))
    }

    /// What is missing or damaged gives the default.
    pub fn get<T: DeserializeOwned + Default>(&self, name: &str) -> T {
        let json = self.path(name).and_then(|path| fs::read(path).ok());
        json.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }

    /// Reads it afresh first, since another window may have changed it.
    pub fn change<T>(&self, name: &str, change: impl FnOnce(&mut T)) -> io::Result<()>
    where
        T: DeserializeOwned + Serialize + Default,
    {
        let (Some(folder), Some(path)) = (&self.0, self.path(name)) else { return Ok(()) };
        let mut value = self.get(name);
        change(&mut value);
        fs::create_dir_all(folder)?;
        files::replace(&path, &serde_json::to_vec(&value)?)
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.0.as_ref()?.join(format!("{name}.json")))
    }
}

//! Tells when a scene's files have been saved: by the editor, by a drop or in another tab.

use std::collections::BTreeSet;
use std::convert::Infallible;
use std::path::{Path, PathBuf};

use super::{files, page};
use crate::platform::Instant;

/// The page reports every save, whole, and wakes the window for it.
pub struct Watch(BTreeSet<String>);

impl Watch {
    pub fn new(_: egui::Context) -> Self {
        Watch(BTreeSet::new())
    }

    /// The scene has just been read, so earlier saves no longer count.
    pub fn clear(&mut self) {
        self.0.clear();
        page::take_changed_files();
    }

    pub fn add(&mut self, files: Vec<PathBuf>) -> Result<(), Infallible> {
        self.0.extend(files.iter().map(|path| files::key(path)));
        Ok(())
    }

    pub fn expect(&mut self, _: &Path) {}

    pub fn due(&self) -> Option<Instant> {
        None
    }

    pub fn take_change(&mut self, _: Instant) -> bool {
        page::take_changed_files().iter().any(|key| self.0.contains(key))
    }
}

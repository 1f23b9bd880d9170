//! The built-in scenes and roms.

use std::collections::BTreeMap;
use std::sync::Arc;

/// Files embedded in the program, by their path in the source tree: `scenes/fire.toml`.
#[derive(Clone, Debug, Default)]
pub struct Library(Arc<BTreeMap<String, &'static [u8]>>);

impl FromIterator<(String, &'static [u8])> for Library {
    fn from_iter<I: IntoIterator<Item = (String, &'static [u8])>>(files: I) -> Self {
        Library(Arc::new(files.into_iter().collect()))
    }
}

impl Library {
    pub fn file(&self, path: &str) -> Option<&'static [u8]> {
        self.0.get(path).copied()
    }

    /// The names of the built-in scenes, in alphabetical order.
    pub fn scene_names(&self) -> Vec<&str> {
        self.names("scenes/", ".toml")
    }

    /// The names by which a picture setting takes a built-in picture.
    pub fn picture_names(&self) -> Vec<&str> {
        self.names("roms/pictures/", ".png")
    }

    fn names(&self, folder: &str, extension: &str) -> Vec<&str> {
        let paths = self.0.keys();
        let mut names: Vec<&str> =
            paths.filter_map(|path| path.strip_prefix(folder)?.strip_suffix(extension)).collect();
        names.sort_unstable();
        names
    }
}

//! Where scenes come from: the built-in scenes and roms, and the host's files.

use std::collections::BTreeMap;
use std::sync::Arc;

use host::{Host, Native};

const EFFECTS: &str = "Effects";
const SOURCES: &str = "Versions to change";
const TUTORIAL: &str = "Tutorial";

#[derive(Clone)]
pub struct Library {
    /// Embedded in the program, by their path in the source tree: `scenes/fire.toml`.
    built_in: Arc<BTreeMap<String, &'static [u8]>>,
    host: Arc<dyn Host>,
}

impl FromIterator<(String, &'static [u8])> for Library {
    fn from_iter<I: IntoIterator<Item = (String, &'static [u8])>>(files: I) -> Self {
        Library { built_in: Arc::new(files.into_iter().collect()), host: Arc::new(Native) }
    }
}

impl Default for Library {
    fn default() -> Self {
        Library::from_iter([])
    }
}

impl Library {
    /// The same built-in files, on another host than the operating system.
    pub fn on(self, host: impl Host + 'static) -> Self {
        Library { host: Arc::new(host), ..self }
    }

    pub fn host(&self) -> &Arc<dyn Host> {
        &self.host
    }

    pub fn file(&self, path: &str) -> Option<&'static [u8]> {
        self.built_in.get(path).copied()
    }

    /// The built-in file with this content.
    pub fn path_of(&self, content: &[u8]) -> Option<&str> {
        self.built_in.iter().find(|&(_, bytes)| *bytes == content).map(|(path, _)| path.as_str())
    }

    /// The names of the built-in scenes, in alphabetical order.
    pub fn scene_names(&self) -> Vec<&str> {
        self.names("scenes/", ".toml")
    }

    /// The same names under headings, for a list or a gallery.
    pub fn groups(&self) -> Vec<(&'static str, Vec<&str>)> {
        let heading = |name: &str| match name.rsplit('-').next() {
            _ if name.starts_with("tutorial-") => TUTORIAL,
            Some("lua" | "68k" | "com") => SOURCES,
            _ => EFFECTS,
        };
        let group = |title| {
            (title, self.scene_names().into_iter().filter(|name| heading(name) == title).collect())
        };
        let groups: [(_, Vec<_>); 3] = [EFFECTS, SOURCES, TUTORIAL].map(group);
        groups.into_iter().filter(|(_, names)| !names.is_empty()).collect()
    }

    /// The names by which a picture setting takes a built-in picture.
    pub fn picture_names(&self) -> Vec<&str> {
        self.names("roms/pictures/", ".png")
    }

    fn names(&self, folder: &str, extension: &str) -> Vec<&str> {
        let paths = self.built_in.keys();
        let mut names: Vec<&str> =
            paths.filter_map(|path| path.strip_prefix(folder)?.strip_suffix(extension)).collect();
        names.sort_unstable();
        names
    }
}

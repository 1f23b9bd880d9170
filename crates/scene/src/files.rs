//! Where a scene's files are, and reading them.

use std::cell::RefCell;
use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use machine::Stage;

use crate::part::Announcement;
use crate::programs::playlist::Nesting;
use crate::{Error, Library};

/// For files that are read whole. Only traces are streamed.
const MAX_FILE_BYTES: u64 = 128 << 20;

/// How a scene names a built-in file under `roms/`.
const ROM_PREFIX: &str = "rom:";

/// A file on disk or in the [`Library`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    Disk(PathBuf),
    BuiltIn(String),
}

impl Location {
    /// A path as a user gives it on the command line.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        match path.to_str().and_then(|path| path.strip_prefix(ROM_PREFIX)) {
            Some(rom) => Location::BuiltIn(format!("roms/{rom}")),
            None => Location::Disk(path.to_owned()),
        }
    }

    /// The file that this one means by `path`.
    pub fn sibling(&self, path: &str) -> Self {
        match (self, Location::new(path)) {
            (_, rom @ Location::BuiltIn(_)) => rom,
            (Location::Disk(own), _) => Location::Disk(own.with_file_name(path)),
            (Location::BuiltIn(own), _) => {
                let mut parts: Vec<&str> = own.split('/').collect();
                for part in [".."].into_iter().chain(path.split('/')) {
                    match part {
                        ".." => _ = parts.pop(),
                        "." => {}
                        name => parts.push(name),
                    }
                }
                Location::BuiltIn(parts.join("/"))
            }
        }
    }

    pub fn path(&self) -> &Path {
        match self {
            Location::Disk(path) => path,
            Location::BuiltIn(path) => Path::new(path),
        }
    }

    /// Whether the name ends in a dot and `extension`, in any letter case.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.path().to_string_lossy().to_lowercase().ends_with(&format!(".{extension}"))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path().display().fmt(f)
    }
}

/// Reads files for one scene, and remembers which, so that they can be watched.
#[derive(Clone)]
pub(crate) struct Files {
    pub(crate) library: Library,
    pub(crate) nesting: Nesting,
    pub(crate) announcement: Announcement,
    /// Where the real programs among a playlist's entries take their turns.
    pub(crate) stage: Stage,
    touched: Rc<RefCell<Vec<PathBuf>>>,
}

impl Files {
    pub(crate) fn new(library: &Library) -> Self {
        Files {
            library: library.clone(),
            nesting: Nesting::default(),
            announcement: Announcement::default(),
            stage: Stage::default(),
            touched: Rc::default(),
        }
    }

    /// Every path on disk that was asked for, found or not.
    pub(crate) fn touched(&self) -> Vec<PathBuf> {
        self.touched.borrow().clone()
    }

    /// Adds a path to those that are watched.
    pub(crate) fn touch(&self, path: &Path) {
        if !self.touched.borrow().iter().any(|known| known == path) {
            self.touched.borrow_mut().push(path.to_owned());
        }
    }

    pub(crate) fn open(&self, location: &Location) -> Result<Box<dyn Read>, Error> {
        let opened = match location {
            Location::BuiltIn(path) => match self.library.file(path) {
                Some(bytes) => Ok(Box::new(bytes) as Box<dyn Read>),
                None => Err(io::Error::other("there is no such built-in file")),
            },
            Location::Disk(path) => {
                self.touch(path);
                self.library.host().open(path)
            }
        };
        opened.map_err(|cause| Error::unreadable(location, &cause))
    }

    pub(crate) fn bytes(&self, location: &Location) -> Result<Vec<u8>, Error> {
        self.bytes_within(location, MAX_FILE_BYTES)
    }

    pub(crate) fn bytes_within(&self, location: &Location, most: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        let read = self.open(location)?.take(most + 1).read_to_end(&mut bytes);
        if read.map_err(|cause| Error::unreadable(location, &cause))? as u64 > most {
            let limit = most >> 20;
            return Err(Error::new(format!("{location}: too large: the limit is {limit} MiB")));
        }
        Ok(bytes)
    }

    pub(crate) fn text(&self, location: &Location) -> Result<String, Error> {
        let bytes = self.bytes(location)?;
        Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
    }
}

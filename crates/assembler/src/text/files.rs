//! Finds the files that a source names, though it may have been written on an Amiga.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use host::Host;

use super::source::{Source, readable};
use crate::diagnostic::{Diagnostic, Fault};
use crate::limit;

/// Where the assembler gets its files. A closure from a path to bytes is one.
pub trait Files {
    /// The whole file.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;

    /// The names in a folder. With them, a name in the wrong letter case still finds its file.
    fn list(&mut self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
}

impl<F: FnMut(&Path) -> io::Result<Vec<u8>>> Files for F {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// A host's files.
#[derive(Clone, Copy)]
pub struct OnHost<'a>(pub &'a dyn Host);

impl Files for OnHost<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path, limit::FILE_BYTES as u64)
    }

    fn list(&mut self, folder: &Path) -> Vec<String> {
        self.0.list(folder).unwrap_or_default()
    }
}

fn too_large() -> io::Error {
    let mebibytes = limit::FILE_BYTES >> 20;
    io::Error::other(format!("the limit for a source and its files is {mebibytes} MiB"))
}

/// A file that was found.
#[derive(Clone)]
pub struct Found {
    pub path: PathBuf,
    pub bytes: Rc<[u8]>,
}

/// Reads each file once, however many passes and repeats ask for it.
pub struct FileCache<'a> {
    files: &'a mut dyn Files,
    contents: BTreeMap<PathBuf, Rc<[u8]>>,
    sources: HashMap<PathBuf, Arc<Source>>,
    searches: HashMap<(PathBuf, String), Option<Found>>,
}

impl<'a> FileCache<'a> {
    pub fn new(files: &'a mut dyn Files) -> Self {
        let (sources, searches) = Default::default();
        FileCache { files, contents: BTreeMap::new(), sources, searches }
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        self.contents.into_keys().collect()
    }

    pub fn main(&mut self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        self.read(path).and_then(|found| self.source(found)).map_err(|error| {
            Diagnostic::general(format!("cannot read {}: {error}", path.display()))
        })
    }

    pub fn source(&mut self, found: Found) -> io::Result<Arc<Source>> {
        if let Some(source) = self.sources.get(&found.path) {
            return Ok(Arc::clone(source));
        }
        let source = Arc::new(Source::new(found.path.clone(), &found.bytes)?);
        self.sources.insert(found.path, Arc::clone(&source));
        Ok(source)
    }

    /// Looks for `name` in each of `folders`.
    pub fn find(&mut self, folders: &[PathBuf], name: &str) -> Result<Option<Found>, Fault> {
        for folder in folders {
            let key = (folder.clone(), name.to_owned());
            if !self.searches.contains_key(&key) {
                if self.searches.len() >= limit::FILE_SEARCHES {
                    let limit = limit::FILE_SEARCHES;
                    return Fault::fatal(format!(
                        "too many searches for files: the limit is {limit}"
                    ));
                }
                let found = self.search(folder, name).map_err(|error| {
                    Fault::Mistake(format!("cannot read `{name:.200}`: {error}"))
                })?;
                self.searches.insert(key.clone(), found);
            }
            if let Some(found) = &self.searches[&key] {
                return Ok(Some(found.clone()));
            }
        }
        Ok(None)
    }

    /// The end of a message about a missing file: a similar name in `folder`, if there is one.
    pub fn suggest(&mut self, folder: &Path, name: &str) -> String {
        let path = folder.join(readable(name));
        let names = self.files.list(path.parent().unwrap_or(folder));
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        bus::suggestion(&file_name, names.iter().map(String::as_str))
    }

    fn search(&mut self, folder: &Path, name: &str) -> io::Result<Option<Found>> {
        use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound};
        for relative in host_paths(name) {
            let folder = if has_drive(&relative) { Path::new("") } else { folder };
            let exact = self.read(&folder.join(&relative));
            let outcome = exact.or_else(|error| match self.in_any_case(folder, &relative) {
                Some(path) => self.read(&path),
                None => Err(error),
            });
            match outcome {
                Err(error)
                    if matches!(error.kind(), NotFound | NotADirectory | InvalidFilename) => {}
                outcome => return outcome.map(Some),
            }
        }
        Ok(None)
    }

    /// AmigaDOS ignores letter case, so a name may not be spelt as its file is.
    fn in_any_case(&mut self, folder: &Path, relative: &Path) -> Option<PathBuf> {
        let mut path = PathBuf::new();
        for part in folder.join(relative).iter() {
            let wanted = part.to_string_lossy().to_lowercase();
            let mut names = self.files.list(&path);
            names.retain(|name| name.to_lowercase() == wanted);
            match names.iter().min() {
                Some(name) if !names.iter().any(|name| part == name.as_str()) => path.push(name),
                _ => path.push(part),
            }
        }
        (path != folder.join(relative)).then_some(path)
    }

    fn read(&mut self, path: &Path) -> io::Result<Found> {
        if !self.contents.contains_key(path) {
            let bytes = self.files.read(path)?;
            let held: usize = self.contents.values().map(|bytes| bytes.len()).sum();
            if held + bytes.len() > limit::FILE_BYTES {
                return Err(too_large());
            }
            self.contents.insert(path.to_owned(), bytes.into());
        }
        Ok(Found { path: path.to_owned(), bytes: Rc::clone(&self.contents[path]) })
    }
}

/// What a path in a source may mean here, likeliest first.
///
/// To AmigaDOS a leading `/` is the parent folder. A volume, as in `dh1:demo/gfx/logo.raw`, could
/// be any folder, so it is tried as a folder's name and then left out with more and more of the path.
/// `C:/demo/logo.raw` is tried as it is, and then shortened alike, as it may be another computer's.
pub fn host_paths(name: &str) -> Vec<PathBuf> {
    const MOST_FOLDERS: usize = 16;
    let name = readable(name).replace('\\', "/");
    if name.contains(':') {
        let whole = Some(PathBuf::from(&name)).filter(|path| has_drive(path));
        let parts: Vec<&str> = name.split([':', '/']).filter(|part| !part.is_empty()).collect();
        let skips = parts.len().saturating_sub(MOST_FOLDERS).max(whole.iter().len())..parts.len();
        return whole.into_iter().chain(skips.map(|n| parts[n..].iter().collect())).collect();
    }
    let rest = name.trim_start_matches('/');
    let above = PathBuf::from("../".repeat(name.len() - rest.len()) + rest);
    // With two slashes Windows would take the name for a server's, and call it.
    if name.len() - rest.len() == 1 { vec![above, name.into()] } else { vec![above] }
}

/// Whether a path starts as an absolute one does on Windows. No Amiga path has a `/` there.
pub fn has_drive(path: &Path) -> bool {
    matches!(path.as_os_str().as_encoded_bytes(), [letter, b':', b'/', ..] if letter.is_ascii_alphabetic())
}

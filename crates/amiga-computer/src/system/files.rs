//! AmigaDOS names, handles and locks, on the one volume that a program can read.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use guest::Folder;

use super::System;
use super::access::from_bptr;
use super::layout::{PR_CURRENTDIR, PR_HOMEDIR};
use crate::formats::{Disk, FileSystem};

const MOST_OPEN_FILES: usize = 64;
const MOST_LOCKS: usize = 1024;
const MOST_ASSIGNS: usize = 64;
const MOST_NAMES: usize = 32;
const HANDLE_BYTES: u32 = 44;
/// What looking a name up counts as, in bytes of work.
const LOOKUP_WORK: usize = 1 << 16;

/// What IoErr gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DosError {
    NoFreeStore = 103,
    ArgumentMissing = 116,
    NotExecutable = 121,
    NotFound = 205,
    InvalidLock = 211,
    WrongType = 212,
    WriteProtected = 214,
    Seek = 219,
}

/// The program's folder, or the disk that it came on.
#[derive(Clone)]
pub(crate) enum Volume {
    Folder(Folder),
    Disk(Disk),
}

/// The names that lead from the volume's root.
pub(super) type Path = Vec<String>;

#[derive(Clone)]
pub(super) enum Handle {
    Console,
    Nil,
    File { bytes: Arc<[u8]>, position: usize },
}

#[derive(Clone)]
pub(super) struct Files {
    volume: Volume,
    /// Both by the BPTR that the program has.
    pub handles: BTreeMap<u32, Handle>,
    locks: BTreeMap<u32, Path>,
    assigns: BTreeMap<String, Path>,
}

impl Volume {
    fn has(&self, path: &Path) -> bool {
        match self {
            Volume::Folder(folder) => folder.has(&names(path)),
            Volume::Disk(disk) => FileSystem::on(disk).and_then(|it| it.find(path)).is_some(),
        }
    }

    fn read(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        match self {
            Volume::Folder(folder) => folder.read(&names(path)),
            Volume::Disk(disk) => {
                let files = FileSystem::on(disk).ok_or(io::ErrorKind::NotFound)?;
                let file = files.find(path).filter(|&entry| files.is_file(entry));
                let bytes = files.read(file.ok_or(io::ErrorKind::NotFound)?);
                bytes.map(Arc::from).ok_or(io::Error::other("the file is damaged"))
            }
        }
    }
}

fn names(path: &Path) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}

impl Files {
    pub fn new(volume: Volume) -> Self {
        Files { volume, handles: BTreeMap::new(), locks: BTreeMap::new(), assigns: BTreeMap::new() }
    }

    pub fn assign(&mut self, name: &str, path: Path) {
        if self.assigns.len() < MOST_ASSIGNS {
            self.assigns.insert(name.trim_end_matches(':').to_lowercase(), path);
        }
    }

    /// A lock of 0 is on the root.
    pub fn path_of(&self, lock: u32) -> Path {
        self.locks.get(&lock).cloned().unwrap_or_default()
    }

    pub fn read(&self, path: &Path) -> io::Result<Arc<[u8]>> {
        self.volume.read(path)
    }
}

impl System {
    /// Where a name leads, if that exists. A slash with no name before it goes up a folder.
    pub(super) fn find(&mut self, name: &str) -> Option<Path> {
        self.spend_on(LOOKUP_WORK);
        let folder = |field| self.files.path_of(self.long(self.bases.process + field));
        let (starts, rest) = match name.split_once(':') {
            None => (vec![folder(PR_CURRENTDIR)], name),
            Some((device, rest)) => match device.to_lowercase() {
                device if device == "progdir" => (vec![folder(PR_HOMEDIR)], rest),
                // Any drive or volume is this one, and `s:` or `libs:` is a folder on it.
                device => {
                    let assigned = self.files.assigns.get(&device).cloned();
                    (assigned.into_iter().chain([Vec::new(), vec![device]]).collect(), rest)
                }
            },
        };
        let follow = |mut path: Path| {
            for name in rest.split_terminator('/') {
                match name {
                    "" => _ = path.pop()?,
                    _ => path.push(name.to_owned()),
                }
            }
            (path.len() <= MOST_NAMES && self.files.volume.has(&path)).then_some(path)
        };
        starts.into_iter().find_map(follow)
    }

    pub(super) fn read_file(&mut self, name: &str) -> Result<Arc<[u8]>, DosError> {
        let bytes = self.find(name).map(|path| self.files.read(&path));
        let cause = match bytes {
            Some(Ok(bytes)) => {
                self.spend_on(bytes.len());
                return Ok(bytes);
            }
            Some(Err(error)) => error.to_string(),
            None if matches!(self.files.volume, Volume::Disk(_)) => "it is not on the disk".into(),
            None => "it is not in the program's folder or below".into(),
        };
        self.warn(&format!("the program cannot read `{name}`: {cause}"));
        Err(DosError::NotFound)
    }

    pub(super) fn open_file(&mut self, name: &str, to_write: bool) -> Result<u32, DosError> {
        let device = name.split_inclusive(':').next().unwrap_or(name).to_lowercase();
        let handle = match device.as_str() {
            "*" | "con:" | "raw:" | "console:" => Handle::Console,
            "nil:" => Handle::Nil,
            _ if to_write => return Err(self.refuse_write(name)),
            _ => Handle::File { bytes: self.read_file(name)?, position: 0 },
        };
        self.add_handle(handle)
    }

    pub(super) fn refuse_write(&mut self, name: &str) -> DosError {
        self.warn(&format!("the program tried to change `{name}`, and was told that it may not"));
        DosError::WriteProtected
    }

    pub(super) fn add_handle(&mut self, handle: Handle) -> Result<u32, DosError> {
        let bptr = self.new_bptr(self.files.handles.len() < MOST_OPEN_FILES)?;
        self.files.handles.insert(bptr, handle);
        Ok(bptr)
    }

    pub(super) fn add_lock(&mut self, path: Path) -> Result<u32, DosError> {
        let bptr = self.new_bptr(self.files.locks.len() < MOST_LOCKS)?;
        self.files.locks.insert(bptr, path);
        Ok(bptr)
    }

    /// Closes a file, or frees a lock.
    pub(super) fn release(&mut self, bptr: u32) {
        if self.files.handles.remove(&bptr).is_some() || self.files.locks.remove(&bptr).is_some() {
            self.free_vec(from_bptr(bptr));
        }
    }

    fn new_bptr(&mut self, has_room: bool) -> Result<u32, DosError> {
        let address = has_room.then(|| self.new_structure(HANDLE_BYTES)).flatten();
        address.map(|address| address >> 2).ok_or(DosError::NoFreeStore)
    }
}

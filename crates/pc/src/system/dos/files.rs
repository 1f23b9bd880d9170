//! Files. A program reads those in its own folder and below, and can change none.

use std::io::ErrorKind;
use std::sync::Arc;

use guest::Folder;
use x86::Register::{Ax, Bx, Cx, Ds, Dx, Si};
use x86::linear;

use super::{DRIVE_C, Error};
use crate::system::{Call, font};

const MOST_HANDLES: usize = 64;
const LONGEST_PATH: u32 = 127;
const ARCHIVE: u8 = 0x20;
const DIRECTORY: u8 = 0x10;
/// The first of January 1995, as DOS packs it.
const DATE: u16 = 15 << 9 | 1 << 5 | 1;

#[derive(Clone)]
enum Open {
    Console,
    /// NUL, and the serial port and printer that are not there.
    Nothing,
    File {
        bytes: Arc<[u8]>,
        position: u32,
    },
}

#[derive(Clone)]
pub struct Files {
    folder: Folder,
    /// The current directory, from the folder on.
    directory: Vec<String>,
    handles: Vec<Option<Open>>,
}

impl Files {
    pub fn new(folder: Folder) -> Self {
        let standard = [Open::Console, Open::Console, Open::Console, Open::Nothing, Open::Nothing];
        let mut handles = standard.map(Some).to_vec();
        handles.resize(MOST_HANDLES, None);
        Files { folder, directory: Vec::new(), handles }
    }

    fn get(&mut self, handle: u16) -> Result<&mut Open, Error> {
        let open = self.handles.get_mut(usize::from(handle)).and_then(Option::as_mut);
        open.ok_or(Error::InvalidHandle)
    }

    fn add(&mut self, open: Open) -> Result<u16, Error> {
        let handle =
            self.handles.iter().position(Option::is_none).ok_or(Error::TooManyOpenFiles)?;
        self.handles[handle] = Some(open);
        Ok(handle as u16)
    }

    /// The names from the folder to a path. Any drive is taken for C.
    fn names<'a>(&'a self, path: &'a str) -> Vec<&'a str> {
        let path = path.split_once(':').map_or(path, |(_, rest)| rest);
        let from = if path.starts_with(['\\', '/']) { &[] } else { &self.directory[..] };
        // `NAME.` has no extension.
        let plain = |name: &'a str| name.strip_suffix('.').filter(|_| name != "..").unwrap_or(name);
        from.iter().map(String::as_str).chain(path.split(['\\', '/']).map(plain)).collect()
    }
}

impl Call<'_> {
    pub(super) fn is_console(&mut self, handle: u16) -> bool {
        matches!(self.system.dos.files.get(handle), Ok(Open::Console))
    }

    pub(super) fn file_service(&mut self, function: u8) -> Result<(), Error> {
        let (al, handle, count) = (self.low(Ax), self[Bx], self[Cx]);
        let (buffer, distance) = (self.address(Ds, Dx), self.cx_dx());
        let files = &mut self.system.dos.files;
        match (function, al) {
            (0x3b, _) => self.change_directory()?,
            (0x3d, _) => {
                let open = self.open()?;
                self[Ax] = self.system.dos.files.add(open)?;
            }
            (0x3e, _) => {
                files.get(handle)?;
                files.handles[usize::from(handle)] = None;
            }
            (0x3f, _) => self[Ax] = self.read_file(handle, buffer, count)?,
            (0x40, _) => {
                match files.get(handle)? {
                    Open::Console => {
                        let text = self.bytes(buffer, count.into());
                        self.print(&text);
                    }
                    Open::Nothing => {}
                    Open::File { .. } => return Err(self.deny("a file that it has open")),
                }
                self[Ax] = count;
            }
            (0x42, _) => {
                let position = seek(files.get(handle)?, al, distance)?;
                (self[Dx], self[Ax]) = ((position >> 16) as u16, position as u16);
            }
            (0x43, 0) => self[Cx] = self.look_up()?.0.into(),
            (0x44, 0) => {
                self[Dx] = match files.get(handle)? {
                    Open::Console => 0x80d3,
                    Open::Nothing => 0x8084,
                    Open::File { .. } => 0x0040 | u16::from(DRIVE_C),
                };
                self[Ax] = self[Dx];
            }
            (0x44, 1) | (0x68, _) => _ = files.get(handle)?,
            (0x44, _) => return Err(Error::InvalidFunction),
            // The copy has a position of its own, unlike in DOS.
            (0x45, _) => self[Ax] = files.get(handle).cloned().and_then(|open| files.add(open))?,
            (0x46, _) => {
                let open = files.get(handle)?.clone();
                *files.handles.get_mut(usize::from(count)).ok_or(Error::InvalidHandle)? =
                    Some(open);
            }
            (0x47, _) => {
                let path = files.directory.join("\\").to_ascii_uppercase();
                let path: Vec<u8> = path.bytes().take(63).chain([0]).collect();
                self.set_bytes(self.address(Ds, Si), &path);
            }
            (0x4e, _) => self.find()?,
            (0x4f, _) => return Err(Error::NoMoreFiles),
            (0x57, 0) => (self[Cx], self[Dx]) = files.get(handle).map(|_| (0, DATE))?,
            (0x57, _) => return Err(Error::AccessDenied),
            _ => {
                let path = self.path();
                return Err(self.deny(&format!("`{path}`")));
            }
        }
        Ok(())
    }

    /// The one at DS:DX.
    pub(super) fn path(&mut self) -> String {
        // A disk is slow, and so is the host's.
        self.bytes_moved += self.bus.board.clock.ticks_a_millisecond * 4;
        let bytes = self.string(self.address(Ds, Dx), 0, LONGEST_PATH);
        bytes.into_iter().map(font::character).collect::<String>().trim().into()
    }

    fn deny(&mut self, what: &str) -> Error {
        self.system.warn(format!("the program wants to change {what}, but it may only read"));
        Error::AccessDenied
    }

    fn open(&mut self) -> Result<Open, Error> {
        let path = self.path();
        match &*path.to_ascii_uppercase() {
            "CON" => return Ok(Open::Console),
            "NUL" | "AUX" | "PRN" => return Ok(Open::Nothing),
            // That is how a program asks whether there is expanded memory.
            "EMMXXXX0" => return Err(Error::FileNotFound),
            _ => {}
        }
        let files = &self.system.dos.files;
        let error = match files.folder.read(&files.names(&path)) {
            Ok(bytes) => return Ok(Open::File { bytes, position: 0 }),
            Err(error) => error,
        };
        let is_missing = error.kind() == ErrorKind::NotFound;
        let cause = if is_missing { "it is not in its folder".into() } else { error.to_string() };
        self.system.warn(format!("the program cannot open `{path}`: {cause}"));
        Err(if is_missing { Error::FileNotFound } else { Error::AccessDenied })
    }

    fn read_file(&mut self, handle: u16, buffer: u32, most: u16) -> Result<u16, Error> {
        let Open::File { bytes, position } = self.system.dos.files.get(handle)? else {
            return Ok(0);
        };
        let (bytes, start) = (Arc::clone(bytes), *position as usize);
        let rest = bytes.get(start..).unwrap_or_default();
        let count = rest.len().min(most.into());
        *position += count as u32;
        self.set_bytes(buffer, &rest[..count]);
        Ok(count as u16)
    }

    /// The attributes and the size of what the path leads to.
    fn look_up(&mut self) -> Result<(u8, u32), Error> {
        let path = self.path();
        let files = &self.system.dos.files;
        let names = files.names(&path);
        match files.folder.read(&names) {
            Ok(bytes) => Ok((ARCHIVE, bytes.len() as u32)),
            Err(_) if files.folder.has(&names) => Ok((DIRECTORY, 0)),
            Err(_) => Err(Error::FileNotFound),
        }
    }

    fn find(&mut self) -> Result<(), Error> {
        let ((attributes, size), path) = (self.look_up()?, self.path().to_ascii_uppercase());
        let name = path.rsplit(['\\', '/', ':']).next().unwrap_or_default().bytes().take(12);
        let mut entry =
            [&[attributes, 0, 0][..], &DATE.to_le_bytes(), &size.to_le_bytes()].concat();
        entry.extend(name.chain([0]));
        let (segment, offset) = self.system.dos.transfer_area;
        self.set_bytes(linear(segment, offset) + 0x15, &entry);
        Ok(())
    }

    fn change_directory(&mut self) -> Result<(), Error> {
        let path = self.path();
        let files = &mut self.system.dos.files;
        let mut directory = Vec::new();
        for name in files.names(&path) {
            match name {
                "" | "." => {}
                ".." => _ = directory.pop(),
                _ => directory.push(name),
            }
        }
        if directory.len() > 32 || !files.folder.has(&directory) {
            return Err(Error::PathNotFound);
        }
        files.directory = directory.into_iter().map(String::from).collect();
        Ok(())
    }
}

fn seek(open: &mut Open, whence: u8, distance: u32) -> Result<u32, Error> {
    let Open::File { bytes, position } = open else { return Ok(0) };
    let from = *[0, *position, bytes.len() as u32]
        .get(usize::from(whence))
        .ok_or(Error::InvalidFunction)?;
    *position = from.wrapping_add(distance);
    Ok(*position)
}

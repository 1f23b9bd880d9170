//! DOS, `int 21h`: one program, on a drive C that is its own folder and cannot be written.

mod console;
mod files;
mod memory;

use std::path::Path;

use guest::Folder;
use x86::Register::{Ax, Bx, Cx, Ds, Dx, Es, Si};
use x86::linear;

use super::{Call, Outcome};

/// The segments that DOSBox gives a program, and the one after its memory.
pub const PSP: u16 = 0x0192;
const ENVIRONMENT: u16 = 0x0188;
pub const MEMORY_TOP: u16 = 0x9fff;

const DRIVE_C: u8 = 2;
/// A byte of 0, which says that DOS is not busy.
const BUSY_FLAG: (u16, u16) = (0x00b2, 0x0001);

/// What a call returns in AX with the carry set.
#[derive(Clone, Copy)]
enum Error {
    InvalidFunction = 0x01,
    FileNotFound = 0x02,
    PathNotFound = 0x03,
    TooManyOpenFiles = 0x04,
    AccessDenied = 0x05,
    InvalidHandle = 0x06,
    OutOfMemory = 0x08,
    InvalidBlock = 0x09,
    NoMoreFiles = 0x12,
}

#[derive(Clone)]
pub struct Dos {
    console: console::Console,
    files: files::Files,
    memory: memory::Blocks,
    /// Where a search for a file puts what it finds.
    transfer_area: (u16, u16),
    last_error: u16,
}

impl Dos {
    pub fn new(folder: Folder) -> Self {
        let (console, memory, last_error) = Default::default();
        Dos {
            console,
            files: files::Files::new(folder),
            memory,
            transfer_area: (PSP, 0x80),
            last_error,
        }
    }
}

impl Call<'_> {
    /// Makes the PSP and the environment of a program whose memory ends at the segment `end`.
    pub fn start_process(&mut self, path: &str, end: u16) {
        let psp = linear(PSP, 0);
        let fields: [(u32, &[u8]); 9] = [
            (0x00, b"\xcd\x20"), // int 20h
            (0x02, &end.to_le_bytes()),
            (0x05, b"\xea\xff\xff\xad\xde\xc8\x20\x00\xf0\0\0\x18\x01\x10\x01\x18\x01\x18\x01"),
            (0x18, &[[1, 1, 1, 0, 2], [0xff; 5], [0xff; 5], [0xff; 5]].concat()), // The handles.
            (0x2c, &ENVIRONMENT.to_le_bytes()),
            (0x32, b"\x14\0\x18\0\x92\x01\xff\xff\xff\xff\0\0\0\0\x05"),
            (0x50, b"\xcd\x21\xcb"), // int 21h, retf
            (0x5d, b"           \0\0\0\0\0           "),
            (0x80, b"\0\r"), // No arguments.
        ];
        for (offset, bytes) in fields {
            self.set_bytes(psp + offset, bytes);
        }

        let file = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
        let mut environment = b"PATH=C:\\\0COMSPEC=C:\\COMMAND.COM\0\0\x01\0C:\\".to_vec();
        environment.extend(file.to_ascii_uppercase().bytes().take(80));
        self.set_bytes(linear(ENVIRONMENT, 0), &environment);
        self.start_memory(end);
    }

    pub(super) fn dos_service(&mut self) -> Option<Outcome> {
        let al = self.low(Ax);
        match self.high(Ax) {
            0x00 => return Some(Outcome::End(0)),
            0x31 | 0x4c => return Some(Outcome::End(al)),
            function @ (0x01 | 0x02 | 0x06..=0x0c) => return Some(self.console_service(function)),
            0x3f if self.is_console(self[Bx]) => return Some(self.read_console()),
            0x4e if self.path().contains(['*', '?']) => return None,
            function @ (0x39..=0x47 | 0x4e | 0x4f | 0x56 | 0x57 | 0x5a | 0x5b | 0x68) => {
                let result = self.file_service(function);
                self.finish(result);
            }
            function @ 0x48..=0x4a => {
                let result = self.memory_service(function);
                self.finish(result);
            }
            0x0d | 0x2e | 0x50 => {}
            0x0e => self.set_low(Ax, DRIVE_C + 1),
            0x19 => self.set_low(Ax, DRIVE_C),
            0x1a => self.system.dos.transfer_area = (self[Ds], self[Dx]),
            0x2f => (self[Es], self[Bx]) = self.system.dos.transfer_area,
            0x25 => self.set_vector(al, (self[Ds], self[Dx])),
            0x35 => (self[Es], self[Bx]) = self.vector(al),
            // Sunday the first of January 1995.
            0x2a => (self[Ax], self[Cx], self[Dx]) = (0x2a00, 1995, 0x0101),
            0x2c => {
                let time = self.hundredths_of_a_second();
                self[Cx] = (time / 360_000 * 256 + time / 6000 % 60) as u16;
                self[Dx] = (time / 100 % 60 * 256 + time % 100) as u16;
            }
            0x30 => (self[Ax], self[Bx], self[Cx]) = (0x0005, 0xff00, 0),
            0x33 if al == 0x06 => (self[Bx], self[Dx]) = (0x0005, 0),
            0x33 if al != 0x01 => self.set_low(Dx, 0),
            0x33 => {}
            0x34 => (self[Es], self[Bx]) = BUSY_FLAG,
            // A full disk.
            0x36 => (self[Ax], self[Bx], self[Cx], self[Dx]) = (64, 0, 512, 0x4000),
            0x37 => (self[Ax], self[Dx]) = (0x3700, self[Dx] & 0xff00 | u16::from(b'/')),
            // Countries and code pages, which run-time libraries can do without.
            0x38 | 0x65 | 0x66 => self.finish(Err(Error::InvalidFunction)),
            0x4d => self[Ax] = 0,
            0x51 | 0x62 => self[Bx] = PSP,
            // First fit, and no upper memory, whatever is asked for.
            0x58 => {
                self[Ax] = 0;
                self.finish(Ok(()));
            }
            0x59 => self[Ax] = self.system.dos.last_error,
            0x63 => {
                (self[Ds], self[Si]) = BUSY_FLAG;
                self.set_low(Ax, 0);
            }
            0x71 => {
                self[Ax] = 0x7100;
                self.return_carry(true);
            }
            // Setting the date and the time changes nothing. The others are in no DOS, and programs
            // call them to look for something resident.
            0x2b | 0x2d | 0x18 | 0x1d | 0x1e | 0x20 | 0x61 | 0x6d.. => self.set_low(Ax, 0),
            _ => return None,
        }
        Some(Outcome::Done)
    }

    fn finish(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            (self[Ax], self.system.dos.last_error) = (error as u16, error as u16);
        }
        self.return_carry(result.is_err());
    }
}

//! The files that Amiga programs come in.

mod disk;
mod file_system;
mod hunks;

use std::io::Read;

use flate2::read::GzDecoder;

pub(crate) use disk::{BOOT_BLOCK_BYTES, CYLINDERS, Disk, SECTOR_BYTES, SECTORS};
pub(crate) use file_system::FileSystem;
pub(crate) use hunks::{Executable, Hunk, Memory};

/// The size of the largest file that is loaded. An executable's line numbers can take more room
/// than the Amiga has.
pub const MOST_BYTES: u64 = 32 << 20;

const GZIP: &[u8] = &[0x1f, 0x8b];

/// What a file holds. Many have no extension to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Executable,
    Disk,
}

impl Kind {
    /// Judges a file by its first 1024 bytes or more.
    pub fn of(head: &[u8]) -> Option<Kind> {
        let mut unpacked = [0; 4];
        let is_packed =
            head.starts_with(GZIP) && GzDecoder::new(head).read_exact(&mut unpacked).is_ok();
        match if is_packed { &unpacked } else { head } {
            [0, 0, 0x03, 0xf3, ..] if !is_packed => Some(Kind::Executable),
            [b'D', b'O', b'S', 0..=7, ..] => Some(Kind::Disk),
            _ => None,
        }
    }
}

/// Undoes gzip, which makes an `.adz` of an `.adf`. It stops a little past the largest disk.
pub(crate) fn unpack(bytes: &[u8]) -> Result<Vec<u8>, String> {
    if !bytes.starts_with(GZIP) {
        return Ok(bytes.to_vec());
    }
    let mut unpacked = Vec::new();
    let result = GzDecoder::new(bytes).take(2 << 20).read_to_end(&mut unpacked);
    result.map(|_| unpacked).map_err(|error| format!("its gzip packing is damaged: {error}"))
}

/// Why a file that is of no [`Kind`] cannot be run.
pub(crate) fn why_not(bytes: &[u8]) -> &'static str {
    match bytes {
        [] => "it is empty",
        [0, 0, 0x03, 0xe7, ..] => "it is an object file: link it, or assemble it with -Fhunkexe",
        [b'D', b'M', b'S', b'!', ..] => "it is a DMS archive: unpack it to an .adf, as with xdms",
        [b'C', b'A', b'P', b'S', ..] | [b'U', b'A', b'E', b'-', ..] => {
            "it is an image of raw tracks, and only a plain .adf of sectors can be read"
        }
        [_, _, b'-', b'l', b'h', _, b'-', ..] | [b'P', b'K', 3, 4, ..] => {
            "it is an archive: unpack it first"
        }
        _ => "it is neither an Amiga executable nor a disk with a boot block",
    }
}

/// The Amiga's character set is Latin-1.
pub(crate) fn text(bytes: &[u8]) -> String {
    bytes.iter().copied().map(char::from).collect()
}

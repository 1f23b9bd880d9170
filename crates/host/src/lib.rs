//! The computer that Rasterbox itself runs on. The crates below the commands and the window reach
//! its files and its clock only through [`Host`], so they work where there is no disk.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

mod memory;
mod native;
mod text;

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use memory::{InMemory, without_dots};
pub use native::Native;
pub use text::{printable, printable_line};

pub trait Host: Send + Sync {
    /// Opens a plain file. Anything else, such as a pipe, could block for ever and is refused.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// The names in a folder, in alphabetical order.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;

    /// The one true path of something that exists, with no link or `..` left in it.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// The time since some fixed moment. It only ever ends a runaway script.
    fn elapsed(&self) -> Duration;

    /// How long a script may compute for one frame.
    fn patience(&self) -> Duration {
        Duration::from_secs(10)
    }

    /// A whole file, which may have up to `most_bytes`.
    fn read(&self, path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if self.open(path)?.take(most_bytes + 1).read_to_end(&mut bytes)? as u64 > most_bytes {
            let cause = format!("too large: the limit is {} MiB", most_bytes >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        Ok(bytes)
    }
}

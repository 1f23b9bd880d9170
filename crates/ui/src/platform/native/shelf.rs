//! Where the store keeps its texts: files in the user's configuration folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use etcetera::BaseStrategy;

pub fn of_user() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("rasterbox"))
}

pub fn read(path: &Path) -> Option<String> {
    fs::read_to_string(path).ok()
}

pub fn write(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    super::files::replace(path, text.as_bytes())
}

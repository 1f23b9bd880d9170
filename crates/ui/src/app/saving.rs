//! Screenshots and new scene files.

use std::error::Error;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use bus::Frame;

use super::App;
use crate::new_file;

impl App {
    /// Saves in the current folder what `rasterbox render` would give for this frame.
    pub(super) fn save_screenshot(&mut self) {
        let (frame, view) = self.player.picture();
        let stem = format!("{}-{:04}", self.player.scene().name(), self.player.shown_frame());
        let path = new_file::free_name(Path::new("."), &stem, "png");
        match save_png(&path, &view.apply(frame)) {
            Ok(()) => self.say_saved(&path),
            Err(cause) => self.warn(format!("cannot write {}: {cause}", path.display())),
        }
    }

    /// Saves the scene with its changes, beside the one that it came from.
    pub(super) fn save_scene(&mut self, name: &str) -> Result<(), String> {
        let name = name.trim();
        if name.is_empty() || name.contains(['/', '\\']) {
            return Err("give a file name without a folder: it is saved beside the scene".into());
        }
        let extension = if name.to_lowercase().ends_with(".toml") { "" } else { ".toml" };
        let scene = self.player.next_scene();
        let path = scene.folder().join(format!("{name}{extension}"));
        new_file::create(&path, scene.to_toml().as_bytes()).map_err(|cause| {
            match cause.kind() {
                ErrorKind::AlreadyExists => {
                    format!("{name}{extension} is already there; choose another name")
                }
                _ => format!("cannot write {}: {cause}", path.display()),
            }
        })?;
        self.say_saved(&path);
        Ok(())
    }

    fn say_saved(&mut self, path: &Path) {
        let message = format!("Saved {}", path.components().collect::<PathBuf>().display());
        self.terminal.note(&message);
        self.toasts.say(message);
    }
}

fn save_png(path: &Path, frame: &Frame) -> Result<(), Box<dyn Error>> {
    Ok(new_file::create(path, &debug::pictures::png(frame)?)?)
}

//! Screenshots, recordings, exports and new scene files. None replaces a file.

use std::error::Error;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bus::Frame;

use super::App;
use crate::job::{Content, Order, Outcome};
use crate::platform::{self, Task, files};

/// A file that another thread is writing.
pub struct Writing {
    pub path: PathBuf,
    task: Task<Order>,
}

impl App {
    /// Ends a recording, and waits for the files that are being written.
    pub fn finish(&mut self) {
        self.stop_recording();
        for Writing { path, task } in std::mem::take(&mut self.writings) {
            self.terminal.note(&format!("Finishing {}", path.display()));
            task.wait().into_iter().for_each(|outcome| self.say_written(&path, outcome));
        }
    }

    /// Saves in the current folder what `rasterbox render` would give for this frame.
    pub(super) fn save_screenshot(&mut self) {
        let (frame, view) = self.player.picture();
        let stem = format!("{}-{:04}", self.player.scene().name(), self.player.shown_frame());
        let path = platform::free_name(Path::new("."), &stem, "png");
        let saved = save_png(&path, &view.apply(frame));
        self.say_written(&path, saved.map(|()| Vec::new()).map_err(|cause| cause.to_string()));
    }

    /// Saves the scene with its changes, beside the one that it came from.
    pub(super) fn save_scene(&mut self, name: &str) -> Result<(), String> {
        let name = name.trim();
        if name.is_empty() || name.contains(['/', '\\']) {
            return Err("give a file name without a folder: it is saved beside the scene".into());
        }
        let extension = if name.to_lowercase().ends_with(".toml") { "" } else { ".toml" };
        let scene = self.effect();
        let path = scene.folder().join(format!("{name}{extension}"));
        files::create(&path, scene.to_toml().as_bytes()).map_err(|cause| match cause.kind() {
            ErrorKind::AlreadyExists => {
                format!("{name}{extension} is already there; choose another name")
            }
            _ => format!("cannot write {}: {cause}", path.display()),
        })?;
        self.say_written(&path, Ok(Vec::new()));
        Ok(())
    }

    /// Only the frame is noted. The recording is rendered afterwards, so it drops no frame.
    pub(super) fn start_recording(&mut self) {
        self.recording = Some(self.player.frame_number());
    }

    pub(super) fn stop_recording(&mut self) {
        if let Some(start) = self.recording.take() {
            let [start, end] = [start, self.player.frame_number()].map(|frame| frame as u32);
            self.record(start.min(end)..start.max(end) + 1);
        }
    }

    pub(super) fn record(&mut self, frames: Range<u32>) {
        self.write(self.side.output.extension(), Content::Recording(frames));
    }

    pub(super) fn export(&mut self, extension: &str) {
        self.write(extension, Content::Export { frame: self.player.frame_number() as u32 });
    }

    pub(super) fn collect_writings(&mut self) {
        for writing in std::mem::take(&mut self.writings) {
            match writing.task.take() {
                Some(outcome) => self.say_written(&writing.path, outcome),
                None => self.writings.push(writing),
            }
        }
    }

    fn write(&mut self, extension: &str, content: Content) {
        // A file appears only once it is whole, so its name must be kept free until then.
        let name = self.player.next_scene().name();
        let mut free = platform::free_names(Path::new("."), &name, extension);
        let path = free.find(|path| self.writings.iter().all(|writing| writing.path != *path));
        let path = path.expect("the names never end");
        let order = Order { request: self.player.request(), content, path: path.clone() };
        self.writings.push(Writing { path, task: Task::start(&self.ctx, &self.tools, order) });
    }

    fn say_written(&mut self, path: &Path, outcome: Outcome<Order>) {
        let path = path.components().collect::<PathBuf>();
        match outcome {
            Ok(warnings) => {
                self.note(format!("Saved {}", path.display()));
                warnings.into_iter().for_each(|warning| self.warn(warning));
            }
            Err(cause) => self.warn(format!("cannot write {}: {cause}", path.display())),
        }
    }
}

fn save_png(path: &Path, frame: &Frame) -> Result<(), Box<dyn Error>> {
    Ok(files::hand_out(path, &debug::pictures::png(frame)?)?)
}

//! Screenshots, recordings, exports and new scene files. None replaces a file.

use std::error::Error;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

use bus::Frame;

use super::App;
use crate::platform::{Task, files};

/// A file that another thread is writing.
pub struct Writing {
    pub path: PathBuf,
    task: Task<Result<(), String>>,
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
        let path = files::free_name(Path::new("."), &stem, "png");
        let saved = save_png(&path, &view.apply(frame)).map_err(|cause| cause.to_string());
        self.say_written(&path, saved);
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
        self.say_written(&path, Ok(()));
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
        let (render, request) = (self.writers.render, self.player.request());
        self.write(self.side.output.extension(), move |path| render(&request, frames, path));
    }

    pub(super) fn export(&mut self, extension: &str) {
        let (export, request) = (self.writers.export, self.player.request());
        let frame = self.player.frame_number() as u32;
        self.write(extension, move |path| export(&request, frame, path));
    }

    pub(super) fn collect_writings(&mut self) {
        for writing in std::mem::take(&mut self.writings) {
            match writing.task.take() {
                Some(outcome) => self.say_written(&writing.path, outcome),
                None => self.writings.push(writing),
            }
        }
    }

    fn write(
        &mut self,
        extension: &str,
        job: impl FnOnce(&Path) -> Result<(), String> + Send + 'static,
    ) {
        // A file appears only once it is whole, so its name must be kept free until then.
        let name = self.player.next_scene().name();
        let mut free = files::free_names(Path::new("."), &name, extension);
        let path = free.find(|path| self.writings.iter().all(|writing| writing.path != *path));
        let path = path.expect("the names never end");
        let target = path.clone();
        self.writings.push(Writing { path, task: Task::start(&self.ctx, [move || job(&target)]) });
    }

    fn say_written(&mut self, path: &Path, outcome: Result<(), String>) {
        let path = path.components().collect::<PathBuf>();
        match outcome {
            Ok(()) => self.note(format!("Saved {}", path.display())),
            Err(cause) => self.warn(format!("cannot write {}: {cause}", path.display())),
        }
    }
}

fn save_png(path: &Path, frame: &Frame) -> Result<(), Box<dyn Error>> {
    Ok(files::create(path, &debug::pictures::png(frame)?)?)
}

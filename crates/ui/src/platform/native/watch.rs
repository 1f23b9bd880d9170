//! Tells when a scene's files have been saved.

use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// An editor saves in several steps; this long after the last, it is taken to have finished.
const SETTLING: Duration = Duration::from_millis(60);

#[derive(Default)]
struct Shared {
    files: Vec<PathBuf>,
    changed_at: Option<Instant>,
}

/// It watches the files' folders, because saving by rename replaces the file itself.
pub struct Watch {
    wanted: BTreeSet<PathBuf>,
    shared: Arc<Mutex<Shared>>,
    watcher: Option<RecommendedWatcher>,
    wake: egui::Context,
}

impl Watch {
    pub fn new(wake: egui::Context) -> Self {
        Watch { wanted: BTreeSet::new(), shared: Arc::default(), watcher: None, wake }
    }

    /// Makes the next [`add`](Self::add) start afresh. Until then, no save is missed.
    pub fn clear(&mut self) {
        self.wanted.clear();
    }

    /// Watches these files too. They need not exist.
    pub fn add(&mut self, files: Vec<PathBuf>) -> notify::Result<()> {
        let known = self.wanted.len();
        self.wanted.extend(files);
        if self.wanted.is_empty() {
            self.watcher = None;
        }
        if self.wanted.len() == known {
            return Ok(());
        }
        let files: Vec<PathBuf> = self.wanted.iter().flat_map(|file| real_paths(file)).collect();
        let folders: BTreeSet<PathBuf> =
            files.iter().filter_map(|file| file.parent()).map(Path::to_owned).collect();
        self.shared.lock().unwrap().files = files;

        let (shared, wake) = (Arc::clone(&self.shared), self.wake.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let mut shared = shared.lock().unwrap();
            let is_ours =
                |event: &Event| event.paths.iter().any(|path| shared.files.contains(path));
            if event.is_ok_and(|event| !event.kind.is_access() && is_ours(&event)) {
                shared.changed_at = Some(Instant::now());
                wake.request_repaint();
            }
        })?;
        folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
        self.watcher = Some(watcher);
        Ok(())
    }

    /// Counts a save of our own, even where the system reports none.
    pub fn expect(&mut self, file: &Path) {
        if self.wanted.contains(file) {
            self.shared.lock().unwrap().changed_at = Some(Instant::now());
        }
    }

    /// When a save that is under way will count as finished.
    pub fn due(&self) -> Option<Instant> {
        self.shared.lock().unwrap().changed_at.map(|at| at + SETTLING)
    }

    /// Whether a save has finished since the last call.
    pub fn take_change(&mut self, now: Instant) -> bool {
        self.shared.lock().unwrap().changed_at.take_if(|at| now >= *at + SETTLING).is_some()
    }
}

/// The names under which changes to `file` are reported: its own, or that of the first missing
/// folder on the way to it, and its target's if it is a link.
fn real_paths(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let file = path::absolute(file).unwrap_or_default();
    let in_real_folder =
        |path: &Path| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    file.ancestors().find_map(in_real_folder).into_iter().chain(file.canonicalize())
}

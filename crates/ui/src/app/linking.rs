//! Following a link and making one, and remembering the scenes that a page keeps.

use std::path::{Path, PathBuf};

use host::without_dots;
use scene::{Error, Request};

use super::App;
use crate::action::Tab;
use crate::link::{self, Link, View};
use crate::platform::{IN_BROWSER, files, screen};

const OWN_SCENES: &str = "scenes";
const MOST_OWN_SCENES: usize = 24;

impl App {
    /// Goes on where a page left off, or where its link leads.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    pub fn arrive(&mut self, place: &str) {
        let own: Vec<PathBuf> = self.store.get(OWN_SCENES);
        let first = self.scenes.chosen().clone();
        let own = own.into_iter().filter(|path| files::exists(path)).map(Request::new);
        own.chain([first]).for_each(|request| self.scenes.choose(request));
        if !place.is_empty() {
            let followed = self.follow(place);
            self.report(followed.map_err(|cause| Error::new(format!("the link: {cause}"))));
        }
    }

    /// What a page's address says, so that it comes back to this scene.
    pub fn place(&self) -> String {
        Link { request: self.scenes.chosen().clone(), ..Link::default() }.write(&self.tools.library)
    }

    /// A page has no folder to start in, so its gallery keeps the user's scenes.
    pub(super) fn remember_scene(&self) {
        let path = &self.scenes.chosen().scene;
        if IN_BROWSER && files::exists(path) {
            _ = self.store.change(OWN_SCENES, |own: &mut Vec<PathBuf>| {
                own.retain(|known| known != path);
                own.push(path.clone());
                own.drain(..own.len().saturating_sub(MOST_OWN_SCENES));
            });
        }
    }

    pub(super) fn copy_link(&mut self) {
        let (link, unsaved) = (self.link(), self.editor.unsaved_names().join(", "));
        let place = link.write(&self.tools.library);
        if let Err(cause) = Link::read(&place, &self.tools.library) {
            return self.warn(format!("this scene does not fit a link: {cause}"));
        }
        screen::link_to(&place).into_iter().for_each(|address| self.ctx.copy_text(address));
        self.note(match &*unsaved {
            "" => "Copied a link to this frame".into(),
            _ => format!("Copied a link, without the unsaved text of {unsaved}"),
        });
    }

    fn link(&self) -> Link {
        let (view, frame) = match &self.debugger {
            Some(debugger) => (View::Debugger, debugger.frame()),
            None if self.player.is_paused => (View::Paused, self.player.frame_number()),
            None => (View::Playing, self.player.frame_number()),
        };
        let mut paths: Vec<PathBuf> = self.chosen_files().iter().map(|it| plain(it)).collect();
        paths.sort();
        paths.dedup();
        let host = self.tools.library.host();
        // One that is too large is kept, to be refused; a missing one is missed there as well.
        let read = |path: PathBuf| Some((path.clone(), host.read(&path, u32::MAX.into()).ok()?));
        let files: Vec<_> = paths.into_iter().filter_map(read).collect();
        let mut request = self.scenes.chosen().clone();
        if files::exists(&request.scene) {
            request.scene = plain(&request.scene);
        }
        Link { request, frame: frame.min(link::LAST_FRAME), view, files }
    }

    fn follow(&mut self, place: &str) -> Result<(), String> {
        let link = Link::read(place, &self.tools.library)?;
        let folder = self.folder_for(&link);
        for (path, bytes) in &link.files {
            files::replace(&folder.join(path), bytes).map_err(|cause| cause.to_string())?;
        }
        self.open(link.moved_to(&folder));
        if self.problem.is_none() {
            self.player.is_paused = link.view != View::Playing;
            self.go_to_frame(link.frame);
        }
        if link.view == View::Debugger && self.problem.is_none() {
            self.toasts.unsay();
            self.enter_debugger();
        } else if !self.editor.sources.is_empty() {
            self.show_tab(Tab::Source);
        }
        Ok(())
    }

    /// The first folder in which the link's files change none of the user's.
    fn folder_for(&self, link: &Link) -> PathBuf {
        let host = self.tools.library.host();
        let is_harmless = |path: PathBuf, bytes: &[u8]| {
            !files::exists(&path) || host.read(&path, link::MOST_BYTES).is_ok_and(|it| it == bytes)
        };
        let numbered = (1_u64..).map(|number| PathBuf::from(format!("link-{number}")));
        let mut folders = [PathBuf::new()].into_iter().chain(numbered);
        let fits = |folder: &PathBuf| {
            link.files.iter().all(|(path, bytes)| is_harmless(folder.join(path), bytes))
        };
        folders.find(fits).expect("the names never end")
    }
}

/// From the top of the page's files.
fn plain(path: &Path) -> PathBuf {
    without_dots(path).iter().skip(1).collect()
}

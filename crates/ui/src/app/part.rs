//! The effect that is on screen, which in a playlist is one of its parts.

use std::cell::OnceCell;

use scene::{Library, Part, Scene};

use super::App;
use crate::theme::machine_name;

#[derive(Default)]
pub struct CurrentPart {
    part: Option<Part>,
    /// Loaded only when the panel asks for it.
    scene: OnceCell<Option<Scene>>,
}

impl CurrentPart {
    pub fn scene(&self, library: &Library) -> Option<&Scene> {
        let request = &self.part.as_ref()?.request;
        self.scene.get_or_init(|| Scene::load(request, library).ok()).as_ref()
    }
}

impl App {
    pub(super) fn caption(&self) -> String {
        let whole = self.player.scene().title();
        self.part.part.as_ref().map_or(whole.clone(), |part| format!("{whole}: {}", part.title))
    }

    /// Says which scene has begun, and what the user may not know of it.
    pub(super) fn announce(&mut self) {
        let scene = self.player.next_scene();
        let mut facts = vec![scene.title(), machine_name(scene.model())];
        if self.editor.sources.iter().any(|path| self.editor.has_stored_draft(path)) {
            facts.push("T shows text that you have not saved".into());
        } else if scene.has_real_cpu() {
            facts.push("K hands it keys and mouse".into());
        }
        self.toasts.say(facts.join("  ·  "));
    }

    /// Names each part as it comes.
    pub(super) fn follow_part(&mut self) {
        let part =
            self.player.session().part().filter(|_| !self.player.is_changing_scene()).cloned();
        if part != self.part.part {
            self.part.scene.take();
            part.iter()
                .for_each(|part| self.toasts.say(format!("{}  ·  A explains it", part.title)));
        }
        self.part.part = part;
    }

    /// The part goes on alone, from the frame that it had come to.
    pub(super) fn open_part(&mut self) {
        let Some(Part { request, first_frame, .. }) = self.part.part.take() else { return };
        let (is_paused, frame) = (self.player.is_paused, self.player.shown_frame() - first_frame);
        self.open(request);
        if self.problem.is_none() {
            self.player.is_paused = is_paused;
            self.go_to_frame(frame);
        }
    }

    /// The part, or else the whole scene.
    pub(super) fn effect(&self) -> Scene {
        let whole = self.player.next_scene();
        self.part.scene(whole.library()).unwrap_or(whole).clone()
    }
}

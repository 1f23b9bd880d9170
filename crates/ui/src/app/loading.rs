//! Changing scenes, reloading them, and changing their settings.

use std::path::PathBuf;

use debug::Opening;
use scene::{Request, Scene};

use super::App;
use crate::overlay::Printout;
use crate::theme::machine_name;

impl App {
    /// Plays another scene from its start.
    pub(super) fn open(&mut self, request: Request) {
        self.take_back();
        self.scenes.choose(request);
        self.remember_scene();
        (self.debugger, self.opening, self.player.is_paused) = (None, None, false);
        self.load(0);
        if self.problem.is_none() {
            self.announce();
        }
    }

    /// A playing scene starts again; one that is being looked at closely keeps its frame.
    pub(super) fn reload(&mut self) {
        self.load(self.kept_frame());
        if self.problem.is_none() {
            self.toasts.say(format!("Reloaded {}", self.player.next_scene().name()));
        }
    }

    pub(super) fn next_machine(&mut self) {
        let scene = self.player.next_scene();
        let mut machines =
            scene.machines().iter().cycle().skip_while(|&&model| model != scene.model());
        let Some(&model) = machines.nth(1).filter(|&&model| model != scene.model()) else {
            return self
                .toasts
                .say(format!("This scene runs only on {}", machine_name(scene.model())));
        };
        match self.change(scene.request().clone().on(model)) {
            Ok(()) => self.toasts.say(machine_name(model)),
            Err(error) => self.warn(error.to_string()),
        }
    }

    /// Reads the chosen scene afresh and goes to `frame`. If it is broken, the old one carries on.
    pub(super) fn load(&mut self, frame: u64) {
        self.stop_recording();
        (self.problem, self.printout) = (None, Printout::default());
        let loaded = Scene::load(self.scenes.chosen(), self.player.scene().library());
        let started = loaded.and_then(|scene| {
            let scene = if frame > 0 { self.player.with_inputs(&scene) } else { scene };
            if self.is_debugging() {
                self.opening = Some((Opening::new(&scene, frame)?, frame));
            }
            self.player.seek(&scene, frame)?;
            Ok(scene.warnings())
        });
        for warning in self.report(started).unwrap_or_default() {
            self.warn(warning);
        }
        self.watch.clear();
        self.watch_files();
        self.brief_editor();
        self.follow_part();
    }

    /// Nothing while it is broken, and another carries on.
    pub(super) fn chosen_scene(&self) -> Option<&Scene> {
        let scene = self.player.next_scene();
        (scene.request().scene == self.scenes.chosen().scene).then_some(scene)
    }

    /// Those that the chosen scene has asked for, found or not.
    pub(super) fn chosen_files(&self) -> Vec<PathBuf> {
        let mut files = self.chosen_scene().map(Scene::files).unwrap_or_default();
        files.extend(self.problem.iter().flat_map(|problem| problem.files()).cloned());
        files
    }

    /// Keeps the watch on every file that matters, even one that a script has only just read.
    pub(super) fn watch_files(&mut self) {
        let mut files = self.player.next_scene().files();
        files.extend(self.problem.iter().flat_map(|problem| problem.files()).cloned());
        if let Err(cause) = self.watch.add(files) {
            self.warn(format!("saving will not reload the scene: {cause}"));
        }
    }

    pub(super) fn change(&mut self, request: Request) -> Result<(), scene::Error> {
        let scene = Scene::load(&request, self.player.scene().library())?;
        self.stop_recording();
        let scene = self.player.with_inputs(&scene);
        match self.player.is_paused {
            true => self.player.seek(&scene, self.player.frame_number())?,
            false => self.player.swap(&scene)?,
        }
        self.scenes.choose(request);
        self.problem = None;
        Ok(())
    }

    fn kept_frame(&self) -> u64 {
        match (&self.debugger, &self.opening) {
            (Some(debugger), _) => debugger.frame(),
            (_, Some((_, frame))) => *frame,
            _ if self.player.is_paused => self.player.frame_number(),
            _ => 0,
        }
    }
}

//! The editor's place in the app: which files it offers, new projects, and quitting.

use std::io;
use std::path::{Path, PathBuf};

use egui::{Id, Modal, RichText, Ui, ViewportCommand};
use scene::{Request, Scene, Template};

use super::App;
use crate::action::Tab;
use crate::editor::Choice;
use crate::platform::{self, files};
use crate::theme;

const TEXT_EXTENSIONS: [&str; 12] =
    ["lua", "s", "asm", "a", "68k", "x68", "cop", "i", "inc", "h", "trace", "toml"];

impl App {
    /// Tells whether the window may close. If not, the user is asked about unsaved text.
    pub fn may_quit(&mut self) -> bool {
        self.is_asking_to_quit = !self.editor.unsaved_names().is_empty();
        self.ctx.request_repaint();
        !self.is_asking_to_quit
    }

    /// Tells the editor the chosen scene's files, and what is wrong with them.
    pub(super) fn brief_editor(&mut self) {
        let (scene, files) = (self.chosen_scene(), self.chosen_files());
        let errors = self.problem.iter().flat_map(|first| [first].into_iter().chain(first.more()));
        let error = errors.map(|error| (error.to_string(), theme::ERROR));
        let warnings = scene.filter(|_| self.problem.is_none()).map(Scene::warnings);
        let warnings = warnings.into_iter().flatten().map(|warning| (warning, theme::WARNING));
        self.editor.messages = error.chain(warnings).collect();
        self.editor.sources = sources_among(files, self.player.scene());
        self.editor.follow_files();
        if self.side.tab != Some(Tab::Source)
            || self.problem.is_some() && self.editor.go_to_message()
        {
            return;
        }
        let sources = &self.editor.sources;
        if !self.editor.shown().is_some_and(|shown| sources.iter().any(|it| it == shown)) {
            sources.first().cloned().map(|first| self.editor.open(&first, None));
        }
    }

    pub(super) fn run_what_was_saved(&mut self) {
        for path in self.editor.take_saved() {
            self.toasts.say(format!("Saved {}", path.display()));
            self.watch.expect(&path);
        }
    }

    /// Copies a built-in scene into the current folder, and opens the editor on it.
    pub(super) fn edit_copy(&mut self) {
        let scene = self.effect();
        match scene.template() {
            _ if !scene.is_built_in() => self.show_tab(Tab::Source),
            Some(template) => self.new_project(template),
            None => {
                let path = scene.location().path();
                let extension = path.extension().unwrap_or_default().to_string_lossy();
                let copy =
                    platform::free_name(Path::new(""), &format!("my-{}", scene.name()), &extension);
                let bytes = match scene.library().file(&path.to_string_lossy()) {
                    Some(source) if extension != "toml" => source.to_vec(),
                    _ => scene.to_toml().into_bytes(),
                };
                self.open_new(&copy, files::create(&copy, &bytes));
            }
        }
    }

    pub(super) fn new_project(&mut self, template: &Template) {
        let folder = platform::free_name(Path::new(""), &format!("my-{}", template.name), "");
        let project = template.files(&folder.to_string_lossy(), self.player.scene().library());
        self.open_new(&folder.join(&project[0].0), files::create_folder(&folder, &project));
    }

    fn open_new(&mut self, scene: &Path, made: io::Result<()>) {
        if let Err(cause) = made {
            return self.warn(format!("cannot write {}: {cause}", scene.display()));
        }
        self.open(Request::new(scene));
        self.show_tab(Tab::Source);
        self.note(format!("Made {}", scene.display()));
    }

    /// They come before all else, so that the keys which close one do no more than that.
    pub(super) fn show_dialogs(&mut self, ui: &Ui) {
        let had_dialog = self.browser.is_some() || self.is_asking_to_quit;
        let host = self.player.scene().library().host().clone();
        if let Some(choice) = self.browser.as_mut().and_then(|browser| browser.show(ui, &*host)) {
            self.browser = None;
            if let Choice::File(path) = choice {
                self.open(Request::new(path));
            }
        }
        if self.is_asking_to_quit {
            self.ask_to_quit(ui);
        }
        if had_dialog {
            ui.input_mut(|input| input.events.retain(|it| !matches!(it, egui::Event::Key { .. })));
        }
    }

    fn ask_to_quit(&mut self, ui: &Ui) {
        let names = self.editor.unsaved_names().join(", ");
        let modal = Modal::new(Id::new("quit")).frame(theme::card().fill(theme::PANEL));
        let shown = modal.show(ui.ctx(), |ui| {
            ui.label(RichText::new(format!("Not saved: {names}")).size(16.0));
            ui.add_space(8.0);
            let labels = ["Save and quit", "Quit and drop it", "Cancel"];
            ui.horizontal(|ui| labels.map(|label| ui.button(label).clicked())).inner
        });
        let [saves, drops, cancels] = shown.inner;
        self.is_asking_to_quit = !(saves || drops || cancels || shown.should_close());
        if drops {
            self.editor.discard_all();
        }
        if drops || saves && self.editor.save_all() {
            self.ctx.send_viewport_cmd(ViewportCommand::Close);
        } else if saves {
            self.leave_debugger();
            self.editor.sources.extend(self.editor.shown().map(Path::to_owned));
            self.side.tab = Some(Tab::Source);
        }
    }
}

/// Those that are text and are there, the scene files last. A listing stands for its source.
fn sources_among(files: Vec<PathBuf>, scene: &Scene) -> Vec<PathBuf> {
    let extension =
        |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut sources = Vec::new();
    for file in files {
        let file = if extension(&file) == "lst" { file.with_extension("asm") } else { file };
        let is_text = TEXT_EXTENSIONS.contains(&&*extension(&file));
        if is_text && !sources.contains(&file) && scene.library().host().open(&file).is_ok() {
            sources.push(file);
        }
    }
    sources.sort_by_key(|path| extension(path) == "toml");
    sources
}

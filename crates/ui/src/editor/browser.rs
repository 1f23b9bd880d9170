//! The dialog that finds a file to open.

use std::path::{Path, PathBuf};

use egui::{Button, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};
use host::Host;

use crate::platform::{IN_BROWSER, files};
use crate::theme;

const ROW_HEIGHT: f32 = 20.0;

pub struct Browser {
    folder: PathBuf,
    /// Each name, and whether it is a folder's. Those come first.
    entries: Result<Vec<(String, bool)>, String>,
    /// A part of a name, or a path.
    typed: String,
}

pub enum Choice {
    File(PathBuf),
    Cancel,
}

impl Browser {
    pub fn new(folder: &Path, host: &dyn Host) -> Self {
        let folder = files::full_path(&Path::new(".").join(folder));
        let entries = host.list(&folder).map_err(|cause| cause.to_string()).map(|names| {
            let names = names.into_iter().filter(|name| !name.starts_with('.'));
            let mut entries =
                Vec::from_iter(names.map(|it| (files::is_folder(&folder.join(&it)), it)));
            entries.sort_by_cached_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
            entries.into_iter().map(|(is_folder, name)| (name, is_folder)).collect()
        });
        Browser { folder, entries, typed: String::new() }
    }

    pub fn show(&mut self, ui: &Ui, host: &dyn Host) -> Option<Choice> {
        let modal = Modal::new(Id::new("open")).frame(theme::card().fill(theme::PANEL));
        let shown = modal.show(ui.ctx(), |ui| self.contents(ui));
        match shown.inner.as_ref().map(|name| self.folder.join(name)) {
            Some(path) if files::is_folder(&path) => *self = Browser::new(&path, host),
            Some(path) => return Some(Choice::File(path)),
            None if shown.should_close() => return Some(Choice::Cancel),
            None => {}
        }
        None
    }

    fn contents(&mut self, ui: &mut Ui) -> Option<String> {
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 60.0).min(520.0));
        ui.label(RichText::new("Open a scene, a source or a program").size(18.0));
        ui.weak(self.folder.display().to_string());
        let field = TextEdit::singleline(&mut self.typed).hint_text("Name or path");
        ui.add(field.desired_width(f32::INFINITY).return_key(None)).request_focus();
        let part = self.typed.to_lowercase();
        let up = self.folder.parent().map(|_| ("..".to_owned(), true));
        let all = up.iter().chain(self.entries.iter().flatten());
        let matches: Vec<_> = all.filter(|(name, _)| name.to_lowercase().contains(&part)).collect();
        self.entries.as_ref().inspect_err(|cause| _ = ui.colored_label(theme::ERROR, *cause)).ok();

        let mut chosen = None;
        let height = (room.y - 220.0).clamp(40.0, 360.0);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.auto_shrink(false).show_rows(ui, ROW_HEIGHT, matches.len(), |ui, rows| {
            for (name, is_folder) in &matches[rows] {
                let text = match is_folder {
                    true => RichText::new(format!("{name}/")).color(theme::BLUE),
                    false => RichText::new(name),
                };
                let row = Button::new((text, egui::Atom::grow())).frame_when_inactive(false);
                if ui
                    .add(row.truncate().min_size([ui.available_width(), ROW_HEIGHT].into()))
                    .clicked()
                {
                    chosen = Some(name.clone());
                }
            }
        });
        ui.horizontal(|ui| {
            if IN_BROWSER && ui.button("Add files from this computer").clicked() {
                files::ask_for_files();
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
        let is_entered = !part.is_empty() && ui.input(|input| input.key_pressed(Key::Enter));
        let typed = || match matches[..] {
            [(only, _)] => only.clone(),
            _ => self.typed.clone(),
        };
        chosen.or(is_entered.then(typed))
    }
}

//! The source editor, which shows beside the picture and in the debugger's source pane.
//!
//! A file stays open for as long as it has unsaved text. That text is also kept in the [`Store`],
//! so it outlasts a window that is killed.

mod browser;
mod document;
mod page;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{io, mem};

use egui::{Button, Color32, ComboBox, Id, Key, Modifiers, Panel, RichText, TextEdit, Ui};
use host::Host;

use crate::highlight::Language;
use crate::platform::{IN_BROWSER, Instant, Store, files};
use crate::theme;
pub use browser::{Browser, Choice};
use document::{Document, Draft};
use page::{Page, Remark};

/// Unsaved text goes to the store at most this long after it was typed. A page closes unasked.
const DRAFT_DELAY: Duration = Duration::from_secs(if IN_BROWSER { 0 } else { 1 });
const DRAFTS: &str = "unsaved";
/// By the files' full paths.
type Drafts = BTreeMap<String, Draft>;

pub struct Editor {
    /// The one on show is the last.
    documents: Vec<Document>,
    /// The scene's sources, to choose from.
    pub sources: Vec<PathBuf>,
    /// The scene's error and warnings. Each marks the line that it names.
    pub messages: Vec<(String, Color32)>,
    page: Page,
    sought: String,
    is_missing: bool,
    /// Why the last thing could not be done.
    refusal: Option<String>,
    saved: Vec<PathBuf>,
    drafts_due: Option<Instant>,
    host: Arc<dyn Host>,
    store: Store,
}

impl Editor {
    pub fn new(host: Arc<dyn Host>, store: Store) -> Self {
        let (documents, sources, messages, page, sought) = Default::default();
        let (is_missing, refusal, saved, drafts_due) = Default::default();
        Editor {
            documents,
            sources,
            messages,
            page,
            sought,
            is_missing,
            refusal,
            saved,
            drafts_due,
            host,
            store,
        }
    }

    /// Shows a file, with the cursor on `line` if there is one. Tells whether it could.
    pub fn open(&mut self, path: &Path, line: Option<usize>) -> bool {
        let full_path = files::full_path(path);
        let known = self.documents.iter().position(|known| known.full_path == full_path);
        let document = match known {
            Some(index) => Ok(self.documents.remove(index)),
            None => Document::open(path, self.stored_draft(path), &*self.host),
        };
        let Some(mut document) = self.attempt("open", path, document) else { return false };
        document.path = path.to_owned();
        document.follow_file(&*self.host);
        line.inspect(|&line| self.page.go_to_line(&document.draft.text, line));
        self.documents.push(document);
        true
    }

    /// Goes to the first line that a message names. Tells whether one does.
    pub fn go_to_message(&mut self) -> bool {
        let mut places = self.messages.iter().flat_map(|(message, _)| {
            self.sources.iter().filter_map(|path| Some((path.clone(), line_named(message, path)?)))
        });
        places.next().is_some_and(|(path, line)| self.open(&path, Some(line)))
    }

    pub fn shown(&self) -> Option<&Path> {
        Some(&self.documents.last()?.path)
    }

    /// Whether an earlier run left text for this file that was never saved.
    pub fn has_stored_draft(&self, path: &Path) -> bool {
        self.stored_draft(path).is_some()
    }

    pub fn unsaved_names(&self) -> Vec<String> {
        self.documents.iter().filter(|it| it.is_unsaved()).map(Document::name).collect()
    }

    /// The files that it has written since the last call.
    pub fn take_saved(&mut self) -> Vec<PathBuf> {
        mem::take(&mut self.saved)
    }

    /// Catches up with what other programs have saved.
    pub fn follow_files(&mut self) {
        self.documents.iter_mut().for_each(|document| document.follow_file(&*self.host));
    }

    /// Tells whether all is saved. If not, the file that is not is on show.
    pub fn save_all(&mut self) -> bool {
        while let Some(index) = self.documents.iter().position(Document::is_unsaved) {
            self.documents[index..].rotate_left(1);
            if !self.save() {
                return false;
            }
        }
        true
    }

    pub fn discard_all(&mut self) {
        self.documents.iter_mut().for_each(|document| document.discard(&*self.host));
        self.store_drafts();
    }

    /// When [`advance`](Self::advance) next has something to do.
    pub fn due(&self) -> Option<Instant> {
        self.drafts_due
    }

    pub fn advance(&mut self, now: Instant) {
        if self.drafts_due.is_some_and(|due| due <= now) {
            self.store_drafts();
        }
    }

    /// `buttons` adds the caller's own to the row on top.
    pub fn show(&mut self, ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
        let margins = egui::Frame::new().inner_margin(egui::Margin::symmetric(6, 4));
        let mut wants_save = takes_chord(ui, Key::S);
        margins.show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                wants_save |= self.controls(ui);
                buttons(ui);
            });
            self.show_conflict(ui);
        });
        if self.refusal.is_some() || !self.messages.is_empty() {
            let panel = Panel::bottom(ui.id().with("messages")).resizable(false);
            panel.frame(margins).show(ui, |ui| self.show_messages(ui));
        }
        let Some(document) = self.documents.last_mut() else { return };
        let remark = |(message, ink): &(String, Color32)| {
            Some(Remark { line: line_named(message, &document.path)?, ink: *ink })
        };
        let remarks: Vec<_> = self.messages.iter().filter_map(remark).collect();
        let (id, text) = (Id::new(&document.full_path), &mut document.draft.text);
        let language = Language::of(&document.path, text);
        if self.page.show(ui, id, text, language, &remarks) {
            self.drafts_due.get_or_insert(Instant::now() + DRAFT_DELAY);
            ui.ctx().request_repaint();
        }
        // Only now does the text hold what was typed just before.
        if wants_save {
            self.save();
            ui.ctx().request_repaint();
        }
    }

    /// Shows text that is in no file of the user's, to be read only.
    pub fn show_built_in(&mut self, ui: &mut Ui, name: &Path, mut text: &str) {
        let language = Language::of(name, text);
        self.page.show(ui, Id::new(name), &mut text, language, &[]);
    }

    /// Tells whether the user wants to save.
    fn controls(&mut self, ui: &mut Ui) -> bool {
        let Some(shown) = self.documents.last() else { return false };
        let (is_unsaved, id) = (shown.is_unsaved(), Id::new(&shown.full_path));
        if let Some(path) = self.choose_file(ui, shown) {
            self.open(&path, None);
        }
        let save = Button::new("Save and run").selected(is_unsaved);
        let wants_save = ui.add(save).on_hover_text("Ctrl+S").clicked();
        if IN_BROWSER && ui.button("Download").clicked() {
            self.documents.last().map(|shown| files::hand_out(&shown.path, &shown.bytes()));
        }
        let ink = if self.is_missing { theme::ERROR } else { theme::TEXT };
        let field = TextEdit::singleline(&mut self.sought).hint_text("Find").text_color(ink);
        let field = ui.add(field.return_key(None).desired_width(90.0));
        let field = field.on_hover_text("Ctrl+F; Enter finds the next");
        if takes_chord(ui, Key::F) {
            self.sought.clear();
            field.request_focus();
        }
        let is_entered = field.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if let Some(shown) = self.documents.last().filter(|_| field.changed() || is_entered) {
            self.is_missing = !self.page.find(ui, id, &shown.draft.text, &self.sought, is_entered);
        }
        wants_save
    }

    fn choose_file(&self, ui: &mut Ui, shown: &Document) -> Option<PathBuf> {
        let unsaved = || self.documents.iter().filter(|it| it.is_unsaved()).map(|it| &it.path);
        let title = |path: &PathBuf| {
            let star = if unsaved().any(|it| it == path) { " *" } else { "" };
            format!("{}{star}", path.file_name().unwrap_or_default().display())
        };
        let mut chosen = None;
        ComboBox::from_id_salt("file").selected_text(title(&shown.path)).show_ui(ui, |ui| {
            for path in self.sources.iter().chain(unsaved().filter(|it| !self.sources.contains(it)))
            {
                let row = ui.selectable_label(*path == shown.path, title(path));
                if row.on_hover_text(path.display().to_string()).clicked() {
                    chosen = Some(path.clone());
                }
            }
        });
        chosen
    }

    fn show_conflict(&mut self, ui: &mut Ui) {
        let Some(document) = self.documents.last_mut().filter(|it| it.is_outdated) else { return };
        let text = format!("{} has changed on disk, and is not saved over.", document.name());
        ui.colored_label(theme::WARNING, text);
        let labels = ["Save mine as a new file", "Drop mine"];
        let [sets_aside, drops] =
            ui.horizontal(|ui| labels.map(|it| ui.button(it).clicked())).inner;
        if sets_aside {
            let (path, copy) = (document.path.clone(), document.set_aside(&*self.host));
            let copy = self.attempt("copy", &path, copy);
            self.saved.extend(copy);
            self.store_drafts();
        } else if drops {
            document.discard(&*self.host);
            self.refusal = None;
            self.store_drafts();
        }
    }

    fn show_messages(&mut self, ui: &mut Ui) {
        const MOST_SHOWN: usize = 3;
        self.refusal.iter().for_each(|refusal| _ = ui.colored_label(theme::ERROR, refusal));
        for (message, ink) in Vec::from_iter(self.messages.iter().take(MOST_SHOWN).cloned()) {
            let named = |path: &PathBuf| Some((path.clone(), line_named(&message, path)?));
            let place = self.sources.iter().find_map(named);
            let folder = place.as_ref().and_then(|(path, _)| path.parent()).map(|it| it.join(""));
            let short = message.replace(&folder.unwrap_or_default().display().to_string(), "");
            let label = egui::Label::new(RichText::new(short).color(ink)).sense(egui::Sense::CLICK);
            if let (true, Some((path, line))) = (ui.add(label).clicked(), place) {
                self.open(&path, Some(line));
            }
        }
    }

    fn save(&mut self) -> bool {
        let Some(document) = self.documents.last_mut() else { return true };
        let (path, saved) = (document.path.clone(), document.save(&*self.host));
        let is_saved = self.attempt("save", &path, saved).is_some();
        self.saved.extend(is_saved.then_some(path));
        self.store_drafts();
        is_saved
    }

    fn attempt<T>(&mut self, verb: &str, path: &Path, result: io::Result<T>) -> Option<T> {
        let refusal = |cause| format!("cannot {verb} {}: {cause}", path.display());
        self.refusal = result.as_ref().err().map(refusal);
        result.ok()
    }

    fn stored_draft(&self, path: &Path) -> Option<Draft> {
        self.store.get::<Drafts>(DRAFTS).remove(&*files::full_path(path).to_string_lossy())
    }

    fn store_drafts(&mut self) {
        self.drafts_due = None;
        let stored = self.store.change(DRAFTS, |drafts: &mut Drafts| {
            for document in &self.documents {
                let key = document.full_path.to_string_lossy().into_owned();
                drafts.remove(&key);
                drafts.extend(document.is_unsaved().then(|| (key, document.draft.clone())));
            }
        });
        if let Err(cause) = stored {
            self.refusal
                .get_or_insert(format!("cannot keep a spare copy of unsaved text: {cause}"));
        }
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        if self.drafts_due.is_some() {
            self.store_drafts();
        }
    }
}

fn takes_chord(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
}

/// The line of `path` that a message names as `path:line`.
fn line_named(message: &str, path: &Path) -> Option<usize> {
    let name = format!("{}:", path.display());
    let starts_word = |at: usize| message[..at].chars().next_back().is_none_or(char::is_whitespace);
    let (at, _) = message.match_indices(&name).find(|&(at, _)| starts_word(at))?;
    message[at + name.len()..].split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}

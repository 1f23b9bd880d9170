//! The row at the list's cursor in full, with its source line, and the field that edits it.

use std::collections::HashMap;

use debug::Direction::{Backwards, Forwards};
use debug::{Debugger, Entry, SourceLine, file_name};
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Align, Id, Key, Label, Layout, RichText, TextEdit, Ui};

use super::action::Action;
use super::desk::{CODE, Desk, Request, code};
use crate::theme;

#[derive(Default)]
pub struct CursorPanel {
    editing: Option<Editing>,
    /// The text of scripts, by file name.
    texts: HashMap<String, Option<String>>,
}

struct Editing {
    address: u32,
    operands: String,
    error: Option<String>,
    is_new: bool,
}

impl CursorPanel {
    pub fn start_editing(&mut self, entry: Option<Entry>) {
        self.editing = entry.and_then(|entry| entry.code).map(|(address, [first, second])| {
            let register = bus::custom::name(first).map_or(format!("${first:04x}"), str::to_owned);
            let operands = format!("{register},${second:04x}");
            Editing { address, operands, error: None, is_new: true }
        });
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, entry: Option<Entry>) {
        let entry = entry.unwrap_or_default();
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                desk.button(ui, Action::PickColour);
                desk.button_if(ui, Action::Edit, entry.code.is_some());
                desk.button(ui, Action::ToggleBreakpoint);
                desk.button(ui, Action::RunToCursor);
                desk.button(ui, Action::Cursor(Forwards));
                desk.button(ui, Action::Cursor(Backwards));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    self.editing.take_if(|editing| !editing.show(ui, desk));
                    if self.editing.is_none() {
                        ui.add(Label::new(code(&entry.text)).truncate());
                    }
                });
            });
        });
        ui.horizontal(|ui| match self.editing.as_ref().and_then(|it| it.error.as_ref()) {
            Some(error) => {
                _ = ui.add(Label::new(RichText::new(error).color(theme::ERROR)).truncate())
            }
            None => self.show_origin(ui, desk.model, &entry),
        });
    }

    fn show_origin(&mut self, ui: &mut Ui, model: &Debugger, entry: &Entry) {
        ui.spacing_mut().item_spacing.x = 8.0;
        if let Some(source) = &entry.source {
            let place = format!("{}:{}", file_name(&source.file), source.line);
            ui.label(code(place).color(theme::ACCENT)).on_hover_text(source.to_string());
            let text = self.text_of(source, model);
            if !text.is_empty() {
                ui.add(Label::new(code(text)).truncate());
            }
        }
        ui.add(Label::new(RichText::new(&entry.remark).weak()).truncate());
    }

    fn text_of(&mut self, source: &SourceLine, model: &Debugger) -> String {
        if !source.text.is_empty() {
            return source.text.clone();
        }
        let file = self.texts.entry(source.file.clone());
        let text = file.or_insert_with(|| model.scene().source_text(&source.file)).as_deref();
        let line = text.and_then(|text| text.lines().nth(source.line.saturating_sub(1) as usize));
        line.unwrap_or_default().trim().to_owned()
    }
}

impl Editing {
    /// Returns false once it is done or abandoned.
    fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let (prompt, id) = (ui.label(code("dc.w").weak()), Id::new("operands"));
        if std::mem::take(&mut self.is_new) {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.operands.len()));
            let mut state = TextEditState::default();
            state.cursor.set_char_range(Some(all));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.operands).id(id).font(CODE);
        let field = ui.add(field.desired_width(ui.available_width() - 12.0)).labelled_by(prompt.id);
        if !ui.memory(|memory| memory.has_focus(id)) {
            if !ui.input(|input| input.key_pressed(Key::Enter)) {
                return false;
            }
            match desk.model.assemble(self.address, &self.operands) {
                Ok(changes) => {
                    desk.ask(Request::Change(changes));
                    return false;
                }
                Err(error) => self.error = Some(error),
            }
            field.request_focus();
        }
        true
    }
}

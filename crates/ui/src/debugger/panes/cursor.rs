//! The row at the list's cursor in full, with its source line, and the field that edits it.

use debug::Direction::{Backwards, Forwards};
use debug::{Entry, Place};
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Align, Id, Key, Label, Layout, RichText, TextEdit, Ui};

use super::writer::Writer;
use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, code};
use crate::theme;

#[derive(Default)]
pub struct CursorPanel {
    editing: Option<Editing>,
    pub writer: Writer,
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
            None => show_origin(ui, desk, &entry, &mut self.writer),
        });
    }
}

/// The line that gave the row, and the one that has written to it since.
fn show_origin(ui: &mut Ui, desk: &mut Desk, entry: &Entry, writer: &mut Writer) {
    ui.spacing_mut().item_spacing.x = 8.0;
    let event = entry.run.map(|(event, _)| &desk.model.log().events[event]);
    let place = entry.code.map(|(address, _)| Place::Copper(address));
    if let Some(place) = place.or(event.map(|event| event.place()))
        && (entry.source.is_some() || entry.code.is_none())
    {
        desk.place_link(ui, place, false);
    }
    if let Some((address, _)) = entry.code.filter(|_| !desk.model.scene().is_image()) {
        writer.show(ui, desk, (address, 2), event.map_or(desk.model.moment(), |event| event.at));
    }
    ui.add(Label::new(RichText::new(&entry.remark).weak()).truncate());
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

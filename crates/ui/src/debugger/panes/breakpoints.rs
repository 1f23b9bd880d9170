//! The breakpoints, a field for new ones, and the edits.

use debug::{Breakpoint, Change, file_name};
use egui::text_edit::TextEditState;
use egui::{Id, Key, TextEdit, Ui};

use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, code};
use crate::theme;

#[derive(Default)]
pub struct Breakpoints {
    typed: String,
    error: Option<String>,
    is_prompted: bool,
    is_started: bool,
}

impl Breakpoints {
    /// Adds what has been typed, or else gives the field the keyboard.
    pub fn submit_or_focus(&mut self) {
        self.is_prompted = true;
    }

    /// Gives the field the keyboard, with the start of a breakpoint in it.
    pub fn start_with(&mut self, text: String) {
        (self.typed, self.is_started) = (text, true);
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let model = desk.model;
        ui.horizontal(|ui| self.show_field(ui, desk));
        match &self.error {
            Some(error) => ui.colored_label(theme::ERROR, error),
            None => ui.weak(debug::BREAKPOINT_FORMS),
        };
        for breakpoint in &model.breakpoints {
            ui.horizontal_wrapped(|ui| {
                if ui.small_button("Remove").clicked() {
                    desk.ask(Request::Toggle(breakpoint.clone()));
                }
                ui.label(code(file_name(&breakpoint.to_string())));
                if let Some(why) = breakpoint.refusal(model.model(), model.sources()) {
                    ui.colored_label(theme::WARNING, why);
                }
            });
        }
        if !model.edits().is_empty() {
            ui.separator();
        }
        for edit in model.edits() {
            let what = match edit.change {
                Change::Word { address, value } => format!("${address:06x} holds ${value:04x}"),
                Change::Byte { address, value } => format!("${address:06x} holds ${value:02x}"),
                Change::Colour { number, rgb } => format!("colour {number} is #{rgb:06x}"),
            };
            ui.horizontal(|ui| {
                if ui.small_button("Undo").clicked() {
                    desk.ask(Request::Revert(*edit));
                }
                ui.label(code(format!("{what} from frame {} on", edit.frame)));
            });
        }
    }

    fn show_field(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let prompt = ui.label("Break at");
        let example = if desk.model.model().is_amiga() { "COLOR00" } else { "port $3c8" };
        let (id, is_prompted) = (Id::new("new breakpoint"), std::mem::take(&mut self.is_prompted));
        let was_empty = self.typed.trim().is_empty();
        if is_prompted && was_empty || std::mem::take(&mut self.is_started) {
            // Without a cursor of its own, the field puts one at its end.
            TextEditState::default().store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let had_focus = ui.memory(|memory| memory.has_focus(id));
        let field = TextEdit::singleline(&mut self.typed).id(id).font(CODE).hint_text(example);
        let field = ui.add(field).labelled_by(prompt.id);
        desk.button(ui, Action::NewBreakpoint);
        let is_entered = had_focus && ui.input(|input| input.key_pressed(Key::Enter));
        if self.typed.trim().is_empty() {
            self.error = None;
        } else if is_entered || is_prompted && !was_empty {
            let parsed = Breakpoint::parse(&self.typed, desk.model.model(), desk.model.sources());
            self.error = parsed.as_ref().err().cloned();
            let Ok(breakpoint) = parsed else { return field.request_focus() };
            self.typed.clear();
            if !desk.model.breakpoints.contains(&breakpoint) {
                desk.ask(Request::Toggle(breakpoint));
            }
        }
    }
}

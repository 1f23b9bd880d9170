//! What every pane gets: the model to look at, and a way to ask for changes to it.

use debug::{Direction, SourceLine, file_name};
use egui::{Button, Ui};

use super::action::Action;
use super::pane::{Kind, Pane};
use super::request::Request;
use super::widgets::code;

pub struct Desk<'a> {
    pub model: &'a debug::Debugger,
    pub kind: Kind,
    pub running: Option<Direction>,
    pub requests: Vec<Request>,
}

impl Desk<'_> {
    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn button(&mut self, ui: &mut Ui, action: Action) {
        self.add_button(ui, action, true, Button::new(action.binding().label));
    }

    pub fn button_if(&mut self, ui: &mut Ui, action: Action, is_enabled: bool) {
        self.add_button(ui, action, is_enabled, Button::new(action.binding().label));
    }

    pub fn toggle(&mut self, ui: &mut Ui, action: Action, is_on: bool) {
        self.add_button(ui, action, true, Button::new(action.binding().label).selected(is_on));
    }

    pub fn add_button(&mut self, ui: &mut Ui, action: Action, is_enabled: bool, button: Button) {
        if ui.add_enabled(is_enabled, button).on_hover_text(action.binding().hint()).clicked() {
            self.ask(Request::Action(action));
        }
    }

    pub fn save_button(&mut self, ui: &mut Ui, pane: Pane) {
        let binding = Action::SaveChosen.binding();
        if ui.button(binding.label).on_hover_text(binding.hint()).clicked() {
            self.ask(Request::Save(pane));
        }
    }

    /// `file:line`, as a link if there is source to show.
    pub fn source_link(&mut self, ui: &mut Ui, line: &SourceLine) {
        let text = code(format!("{}:{}", file_name(&line.file), line.line));
        if !self.kind.has_source {
            ui.label(text.weak()).on_hover_text(line.to_string());
        } else if ui.link(text.underline()).on_hover_text(format!("Show {line}")).clicked() {
            self.ask(Request::ShowSource(line.clone()));
        }
    }
}

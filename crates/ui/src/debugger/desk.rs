//! What every pane gets: the model to look at, and a way to ask for changes to it.

use debug::{Cause, Direction, Place, file_name};
use egui::{Button, Ui};

use super::action::Action;
use super::pane::{Kind, Pane};
use super::request::Request;
use super::widgets::code;
use crate::editor::Editor;

pub struct Desk<'a> {
    pub model: &'a debug::Debugger,
    pub editor: &'a mut Editor,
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

    /// A link that shows a line of source, or else an instruction. `quotes` adds the line's text.
    pub fn place_link(&mut self, ui: &mut Ui, place: Place, quotes: bool) {
        if self.link(ui, &place, quotes) {
            self.ask(Request::Show(place));
        }
    }

    /// The same for a write, which takes the beam to it too.
    pub fn cause_link(&mut self, ui: &mut Ui, cause: &Cause) {
        if cause.place().is_some_and(|place| self.link(ui, &place, false)) {
            self.ask(Request::Visit(cause.at, cause.place()));
        }
    }

    fn link(&self, ui: &mut Ui, place: &Place, quotes: bool) -> bool {
        let (sources, line) = (self.model.sources(), self.model.sources().line_of(place));
        let name = line.as_ref().map_or_else(
            || sources.name(place),
            |it| format!("{}:{}", file_name(&it.file), it.line),
        );
        let quote = match (&line, place) {
            (Some(line), _) => line.text.clone(),
            (None, Place::Code(address)) => {
                self.model.disassemble(*address).take(1).map(|it| it.text).collect()
            }
            (None, _) => String::new(),
        };
        let quote = host::printable_line(&quote);
        let is_clicked = ui
            .link(code(name).underline())
            .on_hover_text(format!("{}\n{quote}", sources.name(place)).trim())
            .clicked();
        if quotes {
            ui.add(egui::Label::new(code(quote)).wrap());
        }
        is_clicked
    }
}

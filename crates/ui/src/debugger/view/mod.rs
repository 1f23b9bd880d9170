//! The whole view: its state, and one pass over it.

mod serving;
mod showing;

use std::path::PathBuf;

use debug::{Direction, Opening};
use egui::{CentralPanel, Frame, Margin, Panel, Ui};
use scene::Error;

use super::action::Action;
use super::colour::Picker;
use super::desk::Desk;
use super::pane::Kind;
use super::panes::Panes;
use super::request::Request;
use super::tiles::Tiles;
use super::{help, toolbar};
use crate::editor::Editor;
use crate::platform::Store;
use crate::theme;

pub struct Debugger {
    model: debug::Debugger,
    kind: Kind,
    panes: Panes,
    tiles: Tiles,
    /// How many lines of source the program had when its files were read. A disk loads more.
    known_lines: usize,
    /// The disassembly is in front only because the CPU's place has no source.
    lacked_source: bool,
    picker: Option<Picker>,
    running: Option<Running>,
    /// What the last action has to say, and whether that is an error.
    message: Option<(String, bool)>,
    shows_help: bool,
    /// A text field or a menu had the keys when the last pass ended. Esc ends that before we look.
    was_typing: bool,
    is_closing: bool,
    save_folder: PathBuf,
}

#[derive(Clone, Copy)]
struct Running {
    way: Direction,
    frames_due: f32,
}

impl Debugger {
    /// The arrangement of the panes is kept in `store`.
    pub fn new(model: debug::Debugger, store: Store) -> Self {
        let mut panes = Panes::default();
        let kind = read_sources(&model, &mut panes);
        Debugger {
            kind,
            panes,
            tiles: Tiles::new(kind, store),
            known_lines: model.sources().symbols().lines().count(),
            model,
            lacked_source: false,
            picker: None,
            running: None,
            message: None,
            shows_help: false,
            was_typing: false,
            is_closing: false,
            save_folder: ".".into(),
        }
    }

    /// Pictures go to the current folder unless this says otherwise.
    pub fn saving_in(self, save_folder: PathBuf) -> Self {
        Debugger { save_folder, ..self }
    }

    /// Keeps the beam's place, the breakpoints and the chosen pixel.
    pub fn reopen(&mut self, opening: Opening) -> Result<(), Error> {
        let dropped = if self.model.edits().is_empty() { "" } else { ", without the edits" };
        self.model.reopen(opening)?;
        self.kind = read_sources(&self.model, &mut self.panes);
        self.tiles.set_kind(self.kind);
        (self.panes.cursor, self.picker) = Default::default();
        self.message = Some((format!("Reloaded{dropped}"), false));
        self.after_change()
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.model.take_warning()
    }

    pub fn frame(&self) -> u64 {
        self.model.moment().frame
    }

    pub fn model(&self) -> &debug::Debugger {
        &self.model
    }

    /// Returns false when it wants to close.
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        if !self.was_typing {
            let actions = ui.input_mut(Action::take_pressed);
            actions.into_iter().for_each(|action| self.serve(Request::Action(action), editor));
        }
        match self.catch_up(ui.input(|input| input.stable_dt)) {
            Ok(true) => ui.ctx().request_repaint(),
            Ok(false) => {}
            Err(error) => self.fail(error),
        }
        for request in self.lay_out(ui, editor) {
            self.serve(request, editor);
            ui.ctx().request_repaint();
        }
        self.was_typing = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        !self.is_closing
    }

    fn lay_out(&mut self, ui: &mut Ui, editor: &mut Editor) -> Vec<Request> {
        self.panes.begin_pass();
        let running = self.running.map(|running| running.way);
        let desk = &mut Desk {
            model: &self.model,
            editor,
            kind: self.kind,
            running,
            requests: Vec::new(),
        };
        let panel = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        Panel::top("toolbar").frame(panel(8, 5)).show(ui, |ui| toolbar::show(ui, desk));
        Panel::bottom("status").frame(panel(4, 1)).show(ui, |ui| {
            toolbar::status(
                ui,
                desk.model,
                self.message.as_ref(),
                self.panes.screen.hovered.take(),
            );
        });
        let middle = CentralPanel::no_frame().frame(Frame::new().fill(theme::BACKGROUND));
        if let Err(cause) = middle.show(ui, |ui| self.tiles.show(ui, &mut self.panes, desk)).inner {
            self.message = Some((format!("cannot remember where the panes are: {cause}"), true));
        }
        self.picker.take_if(|picker| !picker.show(ui, desk));
        help::show(ui, &mut self.shows_help);
        std::mem::take(&mut desk.requests)
    }
}

fn read_sources(model: &debug::Debugger, panes: &mut Panes) -> Kind {
    let has_source = panes.source.read(model);
    Kind { is_amiga: model.model().is_amiga(), has_source, has_cpu: model.scene().has_real_cpu() }
}

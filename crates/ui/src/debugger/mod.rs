//! The debugger view.
//!
//! ```text
//! +------------------- toolbar --------------------+
//! | list                   | screen                |
//! | cursor                 |                       |
//! | inspector, a tab each  | strip                 |
//! +------------------------------------------------+
//! ```
//!
//! Panels only look at the model. They ask for changes, which `requests` then carries out.

mod action;
mod colour;
mod cursor;
mod desk;
mod help;
mod inspector;
mod list;
mod requests;
mod screen;
mod strip;
mod toolbar;

use std::path::PathBuf;

use debug::Direction;
use egui::{CentralPanel, Frame, Margin, Panel, Ui};
use scene::{Error, Scene};

use crate::theme;
use action::Action;
use colour::Picker;
use cursor::CursorPanel;
use desk::{Desk, Request};
use inspector::Inspector;
use list::List;
use screen::Screen;
use strip::Strip;

/// Leaves the Amiga's raw picture its full size in a window of 1280 x 720.
const LIST_WIDTH: f32 = 570.0;
const INSPECTOR_HEIGHT: f32 = 268.0;

pub struct Debugger {
    model: debug::Debugger,
    list: List,
    cursor: CursorPanel,
    screen: Screen,
    strip: Strip,
    inspector: Inspector,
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
    pub fn new(scene: Scene, frame: u64) -> Result<Self, Error> {
        Ok(Debugger {
            model: debug::Debugger::new(&scene, frame)?,
            list: List::default(),
            cursor: CursorPanel::default(),
            screen: Screen::default(),
            strip: Strip::default(),
            inspector: Inspector::default(),
            picker: None,
            running: None,
            message: None,
            shows_help: false,
            was_typing: false,
            is_closing: false,
            save_folder: ".".into(),
        })
    }

    /// Pictures go to the current folder unless this says otherwise.
    pub fn saving_in(self, save_folder: PathBuf) -> Self {
        Debugger { save_folder, ..self }
    }

    /// Keeps the beam's place, the breakpoints and the chosen pixel.
    pub fn reload(&mut self, scene: Scene) -> Result<(), Error> {
        let dropped = if self.model.edits().is_empty() { "" } else { ", without the edits" };
        self.model.reload(&scene)?;
        (self.cursor, self.picker) = Default::default();
        self.message = Some((format!("Reloaded{dropped}"), false));
        self.after_change()
    }

    pub fn frame(&self) -> u64 {
        self.model.moment().frame
    }

    pub fn model(&self) -> &debug::Debugger {
        &self.model
    }

    /// Returns false when it wants to close.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        if !self.was_typing {
            let actions = ui.input_mut(Action::take_pressed);
            actions.into_iter().for_each(|action| self.serve(Request::Action(action)));
        }
        match self.catch_up(ui.input(|input| input.stable_dt)) {
            Ok(true) => ui.ctx().request_repaint(),
            Ok(false) => {}
            Err(error) => self.fail(error),
        }
        for request in self.lay_out(ui) {
            self.serve(request);
            ui.ctx().request_repaint();
        }
        self.was_typing = ui.ctx().text_edit_focused() || egui::Popup::is_any_open(ui.ctx());
        !self.is_closing
    }

    fn lay_out(&mut self, ui: &mut Ui) -> Vec<Request> {
        let desk = &mut Desk { model: &self.model, requests: Vec::new() };
        let running = self.running.map(|running| running.way);
        let panel = |x, y| Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(x, y));
        Panel::top("toolbar").frame(panel(8, 5)).show(ui, |ui| toolbar::show(ui, desk, running));
        let left = Panel::left("left").frame(panel(0, 0)).default_size(LIST_WIDTH).min_size(300.0);
        left.show(ui, |ui| {
            let inspector = Panel::bottom("inspector").frame(panel(6, 5)).resizable(true);
            inspector.default_size(INSPECTOR_HEIGHT).min_size(60.0).show(ui, |ui| {
                self.inspector.show(ui, desk, self.screen.hidden_planes);
                ui.take_available_space();
            });
            Panel::bottom("cursor").frame(panel(6, 5)).show(ui, |ui| {
                self.cursor.show(ui, desk, self.list.cursor_entry(desk.model));
            });
            CentralPanel::no_frame().show(ui, |ui| {
                self.list.show(ui, desk, self.inspector.check.findings());
            });
        });
        Panel::bottom("strip").frame(panel(3, 5)).show(ui, |ui| {
            self.strip.show(ui, desk);
            toolbar::status(ui, desk.model, self.message.as_ref(), self.screen.hovered);
        });
        CentralPanel::no_frame().frame(Frame::new().fill(theme::BACKGROUND)).show(ui, |ui| {
            self.screen.show(ui, desk, self.inspector.why.pixel(), running.is_some());
        });
        self.picker.take_if(|picker| !picker.show(ui, desk));
        help::show(ui, &mut self.shows_help);
        std::mem::take(&mut desk.requests)
    }
}

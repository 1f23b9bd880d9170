//! The buttons that move through time, and the line that says what happened.

use debug::Direction::{self, Backwards, Forwards};
use debug::Stride::{Frame, Instruction, Line};
use debug::{Debugger, SlotUser};
use egui::{Align, Button, DragValue, Label, Layout, RichText, Ui};

use super::action::Action;
use super::desk::Desk;
use super::request::Request;
use super::widgets::code;
use crate::theme;

/// A typed frame further ahead than this is more likely a slip than worth the wait.
const MOST_FRAMES_AHEAD: u64 = 20_000;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        run_button(ui, desk, Backwards);
        for stride in [Frame, Line, Instruction] {
            desk.button(ui, Action::Step(stride, Backwards));
        }
        ui.separator();
        for stride in [Instruction, Line, Frame] {
            desk.button(ui, Action::Step(stride, Forwards));
        }
        run_button(ui, desk, Forwards);
        ui.separator();
        desk.button(ui, Action::FrameStart);
        desk.button(ui, Action::FrameEnd);
        ui.add_space(12.0);
        position(ui, desk);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            desk.button(ui, Action::Close);
            desk.button(ui, Action::Help);
            desk.button(ui, Action::ResetPanes);
            desk.button_if(ui, Action::Revert, !desk.model.edits().is_empty());
        });
    });
}

fn run_button(ui: &mut Ui, desk: &mut Desk, way: Direction) {
    let (action, is_on) = (Action::Run(way), desk.running == Some(way));
    let label = if is_on { "Pause" } else { action.binding().label };
    let button = Button::new(label).selected(is_on).min_size(egui::vec2(56.0, 0.0));
    desk.add_button(ui, action, true, button);
}

fn position(ui: &mut Ui, desk: &mut Desk) {
    let beam = desk.model.beam();
    let mut frame = beam.frame;
    ui.label(RichText::new("frame").weak());
    let field = DragValue::new(&mut frame).range(0..=beam.frame + MOST_FRAMES_AHEAD).speed(0.2);
    let field = ui.add(field.update_while_editing(false));
    if field.on_hover_text("Drag, or click and type").changed() {
        desk.ask(Request::GoToFrame(frame));
    }
    for (name, value) in [("line", beam.line), ("clock", beam.clock)] {
        ui.add_space(6.0);
        ui.label(RichText::new(name).weak());
        let text = format!("${value:02x} ({value})");
        ui.label(RichText::new(format!("{text:<10}")).monospace().color(theme::ACCENT));
    }
}

/// The last action's message, or else what is under the pointer, or else the program's failure.
pub fn status(
    ui: &mut Ui,
    model: &Debugger,
    message: Option<&(String, bool)>,
    hovered: Option<(i32, i32)>,
) {
    let text = match (message, hovered, model.failure()) {
        (Some((text, true)), ..) => RichText::new(text).color(theme::ERROR),
        (Some((text, false)), ..) => RichText::new(text).color(theme::WARNING),
        (_, Some((x, y)), _) => code(under_pointer(model, x, y)),
        (.., Some(error)) => {
            RichText::new(format!("The program failed: {error}")).color(theme::ERROR)
        }
        _ => RichText::new("Click a pixel to ask why it has its colour; right-click to run to it")
            .weak(),
    };
    ui.horizontal(|ui| {
        ui.add_space(4.0);
        ui.add(Label::new(text).truncate());
    });
}

/// `x` and `y` count from the raw picture's corner, and on the slot map can lie outside it.
fn under_pointer(model: &Debugger, x: i32, y: i32) -> String {
    let log = model.log();
    let (column, row) = (x as usize, y as usize);
    let mut parts = Vec::new();
    if x >= 0 && y >= 0 && column < log.picture.width() && row < log.picture.height() {
        parts.push(format!("pixel {x}, {y} #{:06x}", log.picture.pixel(column, row)));
    }
    if let Some(at) = debug::pictures::slot_at(log, x, y) {
        let (beam, slot) = (log.beam(at), log.slots[at.clock as usize]);
        parts.push(format!("line ${:02x}, clock ${:02x}", beam.line, beam.clock));
        parts.push(match (SlotUser::of(slot), slot) {
            (SlotUser::Free | SlotUser::Refresh, _) | (_, None) => {
                format!("slot: {}", SlotUser::of(slot))
            }
            (_, Some((owner, address))) => {
                format!("slot: {} at ${address:06x}", debug::owner_name(owner))
            }
        });
    }
    parts.join("   ")
}

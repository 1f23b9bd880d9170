//! The registers by name. What the last move changed is marked.

use debug::{Breakpoint, Register};
use egui::{Align2, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, WidgetType, vec2};

use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, ROW_HEIGHT};
use crate::theme;

#[derive(Default)]
pub struct Registers {
    filter: String,
    shows_zeros: bool,
}

impl Registers {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal_wrapped(|ui| {
            ui.add(TextEdit::singleline(&mut self.filter).hint_text("Find").desired_width(110.0));
            ui.checkbox(&mut self.shows_zeros, "Zeros too");
            ui.weak("Click one to break on a write");
        });
        let filter = self.filter.trim().to_uppercase();
        let is_wanted = |&(register, value, earlier): &(Register, u32, Option<u32>)| match &*filter
        {
            "" => {
                self.shows_zeros
                    || value != 0
                    || earlier.is_some()
                    || !desk.model.model().is_amiga()
            }
            filter => register.to_string().contains(filter),
        };
        let registers: Vec<_> = desk.model.registers().filter(is_wanted).collect();
        let width = if desk.model.model().is_amiga() { 134.0 } else { 270.0 };
        let columns = ((ui.available_width() / width) as usize).max(1);
        ScrollArea::vertical().id_salt("registers").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            for row in registers.chunks(columns) {
                ui.horizontal(|ui| row.iter().for_each(|&cell| show_cell(ui, desk, cell, width)));
            }
        });
    }
}

fn show_cell(ui: &mut Ui, desk: &mut Desk, cell: (Register, u32, Option<u32>), width: f32) {
    let (register, value, earlier) = cell;
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::CLICK);
    let (rect, breakpoint) = (rect.shrink2(vec2(4.0, 0.5)), Breakpoint::Register(register));
    let text = register.format(value);
    let was = earlier.map(|it| format!(", was {}", register.format(it))).unwrap_or_default();
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Button, true, format!("{register} {text}{was}"))
    });
    let painter = ui.painter();
    if earlier.is_some() {
        painter.rect_filled(rect, 2, theme::WARNING.gamma_multiply(0.16));
    }
    let name_ink =
        if desk.model.breakpoints.contains(&breakpoint) { theme::ERROR } else { theme::FAINT };
    let ink = if earlier.is_some() { theme::WARNING } else { theme::TEXT };
    painter.text(
        rect.left_center() + vec2(6.0, 0.0),
        Align2::LEFT_CENTER,
        register,
        CODE,
        name_ink,
    );
    painter.text(rect.right_center() - vec2(12.0, 0.0), Align2::RIGHT_CENTER, &text, CODE, ink);
    let response = response.on_hover_ui(|ui| {
        ui.label(format!("{register} {text}{was}\n{}", register.describe(value)).trim_end());
    });
    if response.clicked() {
        desk.ask(Request::Toggle(breakpoint));
    }
}

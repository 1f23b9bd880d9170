//! The list of keys.

use egui::{Align2, Grid, Ui, Window};

use super::action::BINDINGS;
use super::widgets::code;
use crate::theme;

const COLUMNS: usize = 3;
const MOUSE: &str = "In the picture: click to ask why, right-click to run there, scroll to zoom, \
                     drag to pan.   In the list: click the margin for a breakpoint or a swatch \
                     for its colour, double-click to go there.   Drag a tab or a border \
                     to arrange the panes.";

pub fn show(ui: &Ui, is_open: &mut bool) {
    let window = Window::new("The debugger's keys").open(is_open).collapsible(false);
    window.resizable(false).anchor(Align2::CENTER_CENTER, (0.0, 0.0)).show(ui.ctx(), |ui| {
        let rows = BINDINGS.len().div_ceil(COLUMNS);
        Grid::new("keys").spacing((14.0, 4.0)).show(ui, |ui| {
            for row in 0..rows {
                for binding in BINDINGS.iter().skip(row).step_by(rows) {
                    ui.label(code(binding.key_name()).color(theme::ACCENT));
                    ui.label(binding.help);
                }
                ui.end_row();
            }
        });
        ui.separator();
        ui.weak(MOUSE);
    });
}

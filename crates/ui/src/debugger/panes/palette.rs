//! The colour registers or the DAC, as they are at the beam.

use bus::Frame;
use debug::{Debugger, pictures};
use egui::{Ui, vec2};

use crate::debugger::desk::Desk;
use crate::debugger::pane::Pane;
use crate::debugger::request::{Request, Target};
use crate::debugger::widgets::{code, swatch};

/// Leaves room for the first number of each row.
const MARGIN: f32 = 36.0;

fn columns(colours: usize) -> usize {
    if colours > 32 { 32 } else { 16 }
}

pub fn picture(model: &Debugger) -> Frame {
    let palette = model.chips().palette();
    pictures::swatches(&palette, columns(palette.len()))
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal_wrapped(|ui| {
        desk.save_button(ui, Pane::Palette);
        ui.weak("The colours at the beam. Click one to change it.");
    });
    ui.add_space(4.0);
    let palette = desk.model.chips().palette();
    let columns = columns(palette.len());
    let side = ((ui.available_width() - MARGIN) / columns as f32).floor().clamp(6.0, 40.0);
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    ui.spacing_mut().interact_size.y = side;
    for (row, colours) in palette.chunks(columns).enumerate() {
        ui.horizontal(|ui| {
            ui.label(code(format!("{:>3} ", row * columns)).weak());
            for (number, &rgb) in (row * columns..).zip(colours) {
                if swatch(ui, rgb, side, || format!("colour {number}: #{rgb:06x}")).clicked() {
                    desk.ask(Request::PickColour(Target::Palette(number as u8)));
                }
            }
        });
    }
}

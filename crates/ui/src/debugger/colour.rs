//! The colour picker. Each change redraws the frame.

use debug::Debugger;
use egui::color_picker::{Alpha, color_picker_hsva_2d};
use egui::ecolor::Hsva;
use egui::{Ui, Window};

use super::desk::Desk;
use super::request::{Request, Target};

pub struct Picker {
    target: Target,
    title: String,
    /// Kept here, because the machine's few bits would make the picker's handles jump.
    colour: Hsva,
}

impl Picker {
    pub fn open(target: Target, model: &Debugger) -> Option<Self> {
        let (title, rgb) = match target {
            Target::Move(event) => {
                let address = model.log().events[event].ran()?.address;
                (format!("MOVE at ${address:06x}"), model.colour_of_move(event)?)
            }
            Target::Palette(number) => {
                (format!("Colour {number}"), *model.chips().palette().get(usize::from(number))?)
            }
        };
        let [_, rgb @ ..] = rgb.to_be_bytes();
        Some(Picker { target, title, colour: Hsva::from_srgb(rgb) })
    }

    /// Returns false when it is closed.
    pub fn show(&mut self, ui: &Ui, desk: &mut Desk) -> bool {
        let mut is_open = true;
        let window = Window::new(&self.title).id("colour picker".into()).open(&mut is_open);
        let window = window.collapsible(false).resizable(false).default_pos((275.0, 40.0));
        window.show(ui.ctx(), |ui| {
            ui.spacing_mut().slider_width = 270.0;
            if color_picker_hsva_2d(ui, &mut self.colour, Alpha::Opaque) {
                let [red, green, blue] = self.colour.to_srgb();
                let rgb = u32::from_be_bytes([0, red, green, blue]);
                desk.ask(Request::Change(match self.target {
                    Target::Move(event) => desk.model.recolour_move(event, rgb),
                    Target::Palette(number) => desk.model.recolour(number, rgb),
                }));
            }
        });
        is_open
    }
}

//! Each plane alone or hidden, and the colour that each combination of their bits gives.

use bus::Frame;
use debug::Debugger;
use debug::pictures::{self, Combination};
use egui::{Align2, Sense, Ui, vec2};

use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::pane::Pane;
use crate::debugger::request::{Planes, Request, Target};
use crate::debugger::widgets::{CODE, code, swatch};
use crate::theme;

/// The lower planes go across the table, and the higher ones down.
fn planes_across(combinations: usize) -> usize {
    let planes = combinations.max(1).ilog2() as usize;
    planes.div_ceil(2).max(planes.min(3))
}

pub fn picture(model: &Debugger) -> Frame {
    let colours: Vec<u32> =
        pictures::combinations(model.chips()).iter().map(|it| it.rgb()).collect();
    pictures::swatches(&colours, 1 << planes_across(colours.len()))
}

pub fn show(ui: &mut Ui, desk: &mut Desk, shown: Planes) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.horizontal_wrapped(|ui| {
        desk.button(ui, Action::PlaneAlone);
        desk.button(ui, Action::PlaneHidden);
        desk.toggle(ui, Action::Greys, shown.in_greys);
        if ui.add_enabled(shown != Planes::default(), egui::Button::new("Show all")).clicked() {
            desk.ask(Request::ShowPlanes(Planes::default()));
        }
        desk.save_button(ui, Pane::Planes);
    });
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            for plane in 0..desk.model.log().planes() {
                ui.horizontal(|ui| show_plane(ui, desk, plane, shown));
            }
        });
        ui.add_space(12.0);
        ui.vertical(|ui| show_table(ui, desk));
    });
}

fn show_plane(ui: &mut Ui, desk: &mut Desk, plane: u8, shown: Planes) {
    let (bit, alone) = (1 << plane, Planes::alone(plane));
    if ui.checkbox(&mut (shown.hidden & bit == 0), format!("Plane {}", plane + 1)).changed() {
        desk.ask(Request::ShowPlanes(Planes { hidden: shown.hidden ^ bit, ..shown }));
    }
    let is_alone = shown.hidden == alone.hidden;
    if ui.selectable_label(is_alone, "alone").clicked() {
        desk.ask(Request::ShowPlanes(if is_alone { Planes::default() } else { alone }));
    }
    if ui.link("memory").clicked() {
        desk.ask(Request::ShowPlaneMemory(plane));
    }
}

fn show_table(ui: &mut Ui, desk: &mut Desk) {
    let table = pictures::combinations(desk.model.chips());
    let (planes, across) = (table.len().max(1).ilog2() as usize, planes_across(table.len()));
    if planes == 0 {
        ui.weak("No planes are on at the beam");
        return;
    }
    let down = planes - across;
    let caption = format!("Combinations at the beam: planes {across} to 1 across");
    ui.weak(if down == 0 { caption } else { format!("{caption}, the rest down") });
    let side = (160.0 / (1 << down) as f32).clamp(11.0, 34.0);
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    ui.spacing_mut().interact_size.y = side;
    for (row, combinations) in table.chunks(1 << across).enumerate() {
        ui.horizontal(|ui| {
            for (value, &combination) in (row << across..).zip(combinations) {
                let label = || format!("%{value:0planes$b}: {}", describe(combination));
                if swatch(ui, combination.rgb(), side, label).clicked()
                    && let Combination::Colour { number, .. } = combination
                {
                    desk.ask(Request::PickColour(Target::Palette(number)));
                }
            }
            if down > 0 {
                ui.label(code(format!(" {row:0down$b}")).size(side.min(CODE.size) - 1.0).weak());
            }
        });
    }
    ui.spacing_mut().interact_size.y = 0.0;
    ui.horizontal(|ui| {
        for column in (0..1 << across).filter(|_| side >= 7.0 * across as f32 - 2.0) {
            let (rect, _) = ui.allocate_exact_size(vec2(side, 14.0), Sense::hover());
            let (bits, font) = (format!("{column:0across$b}"), egui::FontId::monospace(9.5));
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, bits, font, theme::FAINT);
        }
    });
}

fn describe(combination: Combination) -> String {
    match combination {
        Combination::Colour { number, rgb } => format!("colour {number}, #{rgb:06x}"),
        Combination::HalfBrite { number, rgb } => format!("half of colour {number}, #{rgb:06x}"),
        Combination::Modify { component: 0xff0000 } => "modifies red".into(),
        Combination::Modify { component: 0xff00 } => "modifies green".into(),
        Combination::Modify { .. } => "modifies blue".into(),
    }
}

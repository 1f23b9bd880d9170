//! The frame's blits, with their minterms as formulas. A click goes to the start of one.

use debug::{Moment, blits};
use egui::{Button, ScrollArea, Ui};

use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{ROW_HEIGHT, code};
use crate::theme;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (log, now) = (desk.model.log(), desk.model.moment());
    if log.blits.is_empty() {
        ui.centered_and_justified(|ui| ui.weak("No blits start in this frame"));
        return;
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.spacing_mut().button_padding.y = 0.0;
    let area = ScrollArea::both().id_salt("blits").auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, log.blits.len(), |ui, rows| {
        for index in rows {
            let logged = &log.blits[index];
            let (blit, started) = (&logged.blit, log.events[logged.event].at);
            let is_over = logged.end.is_some_and(|end| Moment::after_slot(end) < now);
            let (span, shape, formula) =
                (blits::span(logged), blits::shape(blit), blits::formula(blit));
            let text = code(format!("{:>3}  {span}  {shape:<25} {formula}", index + 1));
            let text = text.color(if started <= now { theme::TEXT } else { theme::FAINT });
            let row = ui.add(
                Button::selectable(started <= now && !is_over, text)
                    .wrap_mode(egui::TextWrapMode::Extend),
            );
            if row.on_hover_ui(|ui| _ = ui.label(code(blits::details(blit).join("\n")))).clicked() {
                desk.ask(Request::GoTo(started));
            }
        }
    });
}

//! Cards that stay for as long as their cause does.

use egui::text::LayoutJob;
use egui::{Align2, Area, Color32, FontId, Order, RichText, Stroke, TextFormat, Ui, vec2};
use miette::Diagnostic;

use crate::theme;

/// Shows a scene's error. Returns false when the user dismisses it.
pub fn problem(ui: &Ui, error: &scene::Error) -> bool {
    let width = (ui.ctx().content_rect().width() - 64.0).clamp(0.0, 760.0);
    let area = Area::new("problem".into()).order(Order::Foreground);
    let shown = area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -84.0)).show(ui.ctx(), |ui| {
        theme::card().stroke(Stroke::new(1.5, theme::ERROR)).show(ui, |ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.label(RichText::new(error.to_string()).size(15.0).color(theme::ERROR));
            if let Some(quote) = quote(error) {
                let frame =
                    egui::Frame::new().fill(theme::BACKGROUND).corner_radius(4).inner_margin(8);
                frame.show(ui, |ui| {
                    ui.take_available_width();
                    ui.label(quote)
                });
            }
            let advice = |ui: &mut Ui| ui.weak("Save again to reload.");
            egui::Sides::new().show(ui, advice, |ui| ui.button("Dismiss").clicked()).1
        })
    });
    !shown.inner.inner
}

/// The line at fault, after its number, with the mistake marked.
fn quote(error: &scene::Error) -> Option<LayoutJob> {
    let span = *error.labels()?.next()?.inner();
    let context = error.source_code()?.read_span(&span, 1, 1).ok()?;
    let text = str::from_utf8(context.data()).ok()?;
    let (before, rest) =
        text.split_at_checked(span.offset().checked_sub(context.span().offset())?)?;
    let (mistake, after) = rest.split_at_checked(span.len())?;
    let number = context.line() + before.matches('\n').count() + 1;

    let plain = |colour| TextFormat::simple(FontId::monospace(14.0), colour);
    let marked = TextFormat { underline: Stroke::new(1.5, theme::ERROR), ..plain(Color32::WHITE) };
    let mut job = LayoutJob::default();
    job.append(&format!("{number}  "), 0.0, plain(theme::FAINT));
    job.append(before.rsplit('\n').next()?, 0.0, plain(theme::TEXT));
    job.append(mistake, 0.0, marked);
    job.append(after, 0.0, plain(theme::TEXT));
    Some(job)
}

/// A line at the bottom of the window, small enough to stay.
pub fn banner(ui: &Ui, text: &str) {
    let area = Area::new("banner".into()).interactable(false);
    area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -6.0)).show(ui.ctx(), |ui| {
        ui.set_opacity(0.85);
        let card = theme::card().inner_margin(egui::Margin::symmetric(10, 3));
        card.show(ui, |ui| ui.add(egui::Label::new(text).extend()));
    });
}

/// `done` goes from 0 to 1.
pub fn progress(ui: &Ui, text: &str, done: f32) {
    let area = Area::new("progress".into()).order(Order::Foreground).interactable(false);
    area.anchor(Align2::CENTER_CENTER, [0.0; 2]).show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(240.0);
            ui.label(RichText::new(text).size(15.0));
            ui.add(egui::ProgressBar::new(done).desired_height(6.0).fill(theme::ACCENT));
            ui.weak("Esc gives up");
        });
    });
}

/// Welcomes a file that is being dragged over the window.
pub fn drop_hint(ui: &Ui) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let area = Area::new("drop".into()).order(Order::Tooltip);
    area.anchor(Align2::CENTER_CENTER, [0.0; 2]).show(ui.ctx(), |ui| {
        let card = theme::card().stroke(Stroke::new(2.0, theme::ACCENT)).inner_margin(28);
        card.show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new("Drop to play").size(24.0)).extend())
        });
    });
}

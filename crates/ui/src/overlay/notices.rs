//! Cards that stay for as long as their cause does.

use egui::text::LayoutJob;
use egui::{Align2, Area, Color32, FontId, Order, Rect, RichText, Stroke, TextFormat, Ui, vec2};
use miette::Diagnostic;

use crate::action::{Action, Tab};
use crate::theme;

/// Shows a scene's error, with buttons that close it and that open the editor.
pub fn problem(ui: &Ui, error: &scene::Error, can_edit: bool) -> Option<Action> {
    let width = (ui.ctx().content_rect().width() - 64.0).clamp(0.0, 760.0);
    let area = Area::new("problem".into()).order(Order::Foreground);
    let shown = area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -104.0)).show(ui.ctx(), |ui| {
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
            let buttons = |ui: &mut Ui| {
                let dismissal = ui.button("Dismiss").clicked().then_some(Action::Close);
                let edits = can_edit && ui.button("Edit").clicked();
                dismissal.or(edits.then_some(Action::Show(Tab::Source)))
            };
            egui::Sides::new().show(ui, advice, buttons).1
        })
    });
    shown.inner.inner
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

/// A line at the bottom of the picture's `space`, small enough to stay.
pub fn banner(ui: &Ui, space: Rect, text: &str) {
    let area = Area::new("banner".into()).pivot(Align2::CENTER_BOTTOM);
    labels(ui, area.fixed_pos(space.center_bottom() - vec2(0.0, 6.0)), &[text]);
}

/// The same in its top right corner.
pub fn corner(ui: &Ui, space: Rect, texts: &[String]) {
    let area = Area::new("corner".into()).pivot(Align2::RIGHT_TOP);
    labels(ui, area.fixed_pos(space.right_top() + vec2(-8.0, 8.0)), texts);
}

fn labels(ui: &Ui, area: Area, texts: &[impl AsRef<str>]) {
    area.interactable(false).show(ui.ctx(), |ui| {
        ui.set_opacity(0.9);
        for text in texts {
            let card = theme::card().inner_margin(egui::Margin::symmetric(10, 3));
            card.show(ui, |ui| ui.add(egui::Label::new(text.as_ref()).extend().selectable(false)));
        }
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

//! Paula's four channels: their registers at the beam, and what each plays in this frame.

use debug::Voice;
use egui::{Rect, Sense, Shape, Ui, pos2, vec2};

use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::code;
use crate::theme;

const SCOPE_HEIGHT: f32 = 28.0;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().interact_size.y = 14.0;
    for (number, voice) in Voice::all(desk.model).iter().enumerate() {
        ui.horizontal_wrapped(|ui| {
            let side = if voice.is_left { "left " } else { "right" };
            let ink = if voice.has_dma { theme::TEXT } else { theme::FAINT };
            ui.label(code(format!("AUD{number} {side} {}", state(voice))).color(ink));
            if !voice.has_dma {
                return;
            }
            let sample = code(format!("{} bytes at ${:06x}", voice.length, voice.location));
            if ui.link(sample).on_hover_text("AUDxLEN and AUDxLC: what it plays next").clicked() {
                desk.ask(Request::ShowBytes(voice.location));
            }
        });
        let (scope, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), SCOPE_HEIGHT), Sense::hover());
        paint_scope(ui, scope, voice);
        let pointer = voice.pointer.map(|at| format!("; the last fetch was at ${at:06x}"));
        let count = voice.samples.len();
        response
            .on_hover_text(format!("{count} bytes in this frame{}", pointer.unwrap_or_default()));
    }
}

fn state(voice: &Voice) -> String {
    let Voice { volume, period, .. } = voice;
    match (voice.has_dma, voice.modulates) {
        (false, _) => "off".into(),
        (_, true) => format!("modulates the next, period {period}"),
        _ => format!("volume {volume:>2}, period {period} ({} Hz)", voice.samples_a_second()),
    }
}

/// What it has fetched is bright, and the rest of the frame faint.
fn paint_scope(ui: &Ui, scope: Rect, voice: &Voice) {
    let painter = ui.painter_at(scope);
    painter.rect_filled(scope, 2, theme::BACKGROUND);
    painter.hline(scope.x_range(), scope.center().y, (1.0, theme::WIDGET));
    let point = |(index, &sample): (usize, &i8)| {
        let x = scope.left() + scope.width() * index as f32 / (voice.samples.len() - 1) as f32;
        pos2(x, scope.center().y - f32::from(sample) / 128.0 * (scope.height() / 2.0 - 1.0))
    };
    let points: Vec<_> = voice.samples.iter().enumerate().map(point).collect();
    let fetched = points.iter().copied().take(voice.fetched).collect();
    painter.add(Shape::line(points, (1.0, theme::FAINT)));
    painter.add(Shape::line(fetched, (1.0, theme::ACCENT)));
}

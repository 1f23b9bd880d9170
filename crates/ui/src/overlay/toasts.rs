//! Short messages that fade by themselves.

use egui::{Align2, Area, Color32, Order, RichText, Ui, vec2};

use crate::theme;

const FADE_SECONDS: f64 = 0.3;
const MOST_WARNINGS: usize = 3;

struct Toast {
    text: String,
    colour: Color32,
    seconds: f64,
    /// Its time starts when it is first seen.
    shown_at: Option<f64>,
}

#[derive(Default)]
pub struct Toasts {
    /// Each remark replaces the last.
    remark: Option<Toast>,
    warnings: Vec<Toast>,
}

impl Toasts {
    pub fn say(&mut self, text: impl Into<String>) {
        self.remark =
            Some(Toast { text: text.into(), colour: theme::TEXT, seconds: 2.5, shown_at: None });
    }

    /// Takes back a remark that has turned out to be too hopeful.
    pub fn unsay(&mut self) {
        self.remark = None;
    }

    pub fn warn(&mut self, text: String) {
        self.warnings.retain(|toast| toast.text != text);
        self.warnings.push(Toast { text, colour: theme::WARNING, seconds: 7.0, shown_at: None });
        self.warnings.drain(..self.warnings.len().saturating_sub(MOST_WARNINGS));
    }

    pub fn show(&mut self, ui: &Ui) {
        let now = ui.input(|input| input.time);
        self.remark.take_if(|toast| toast.seconds_left(now) <= 0.0);
        self.warnings.retain_mut(|toast| toast.seconds_left(now) > 0.0);
        let area = Area::new("toasts".into()).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::LEFT_TOP, vec2(14.0, 14.0)).show(ui.ctx(), |ui| {
            ui.set_max_width((ui.ctx().content_rect().width() - 28.0).clamp(0.0, 560.0));
            ui.style_mut().interaction.selectable_labels = false;
            for toast in self.remark.iter_mut().chain(&mut self.warnings) {
                let left = toast.seconds_left(now);
                ui.ctx().request_repaint_after_secs((left - FADE_SECONDS).max(0.0) as f32);
                ui.set_opacity((left / FADE_SECONDS).min(1.0) as f32);
                theme::card().show(ui, |ui| {
                    ui.label(RichText::new(&toast.text).size(15.0).color(toast.colour))
                });
            }
        });
    }
}

impl Toast {
    fn seconds_left(&mut self, now: f64) -> f64 {
        *self.shown_at.get_or_insert(now) + self.seconds - now
    }
}

//! The last lines that the program has printed. They stay for a while, or for as long as there is
//! no picture that they would cover.

use bus::Frame;
use egui::{Align2, Area, Label, Rect, RichText, Ui, vec2};

use crate::theme;

const MOST_LINES: usize = 16;
const MOST_COLUMNS: usize = 80;
const SECONDS: f64 = 6.0;

#[derive(Default)]
pub struct Printout {
    /// The last may be unfinished.
    lines: Vec<String>,
    /// Its time starts when new text is first seen.
    hides_at: Option<f64>,
}

impl Printout {
    pub fn print(&mut self, text: &str) {
        for (index, piece) in host::printable(&text.replace('\r', "")).split('\n').enumerate() {
            let start =
                if index == 0 { self.lines.pop().unwrap_or_default() } else { String::new() };
            self.lines.push(start.chars().chain(piece.chars()).take(MOST_COLUMNS).collect());
        }
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
        self.hides_at = None;
    }

    pub fn show(&mut self, ui: &Ui, space: Rect, picture: &Frame) {
        let (text, now) = (self.lines.join("\n"), ui.input(|input| input.time));
        if text.trim().is_empty() {
            return;
        }
        let left = *self.hides_at.get_or_insert(now + SECONDS) - now;
        if left > 0.0 {
            ui.ctx().request_repaint_after_secs(left as f32);
        } else if picture.pixels().windows(2).any(|pair| pair[0] != pair[1]) {
            return self.lines.clear();
        }
        let area = Area::new("printout".into()).pivot(Align2::LEFT_TOP).interactable(false);
        area.fixed_pos(space.left_top() + vec2(14.0, 64.0)).show(ui.ctx(), |ui| {
            let text = RichText::new(text.trim_matches('\n')).monospace();
            theme::card().show(ui, |ui| ui.add(Label::new(text).extend().selectable(false)));
        });
    }
}

//! Source on screen, to be typed in: with line numbers, highlighting, and mistakes at their lines.

use std::sync::Arc;

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{
    Align, Align2, Color32, Event, FontId, Galley, Id, Key, Margin, Rect, ScrollArea, Shape,
    TextBuffer, TextEdit, Ui, pos2,
};

use crate::highlight::Language;
use crate::theme;

const FONT: FontId = FontId::monospace(12.5);
const GUTTER: i8 = 46;

/// Something to say about a line, counted from 1.
pub struct Remark {
    pub line: usize,
    pub ink: Color32,
}

#[derive(Default)]
pub struct Page {
    /// Characters to select and scroll to, and whether to take the keyboard too.
    wanted: Option<(CCursorRange, bool)>,
    /// Highlighting is slow, so the last text's is kept.
    highlighted: Option<(Language, egui::text::LayoutJob)>,
}

impl Page {
    pub fn go_to_line(&mut self, text: &str, line: usize) {
        let mut lines = text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.saturating_sub(1)).map(characters).sum();
        let at = start + indent(lines.next().unwrap_or_default()).len();
        self.wanted = Some((CCursorRange::one(CCursor::new(at)), true));
    }

    /// Selects the next `sought` in any letter case, going round. Tells whether there is one.
    pub fn find(&mut self, ui: &Ui, id: Id, text: &str, sought: &str, skips: bool) -> bool {
        let from = (selection_start(ui, id) + usize::from(skips)).min(characters(text));
        let (lower, sought) = (text.to_ascii_lowercase(), sought.to_ascii_lowercase());
        let from = lower.char_indices().nth(from).map_or(lower.len(), |(at, _)| at);
        let found = lower[from..].find(&sought).map(|at| from + at).or_else(|| lower.find(&sought));
        let range = |at| [at, at + sought.len()].map(|at| CCursor::new(characters(&lower[..at])));
        self.wanted = found.map(range).map(|[start, end]| (CCursorRange::two(start, end), false));
        found.is_some()
    }

    /// A `&str` as `text` can be read and copied, but not changed. Tells whether it was.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        id: Id,
        text: &mut dyn TextBuffer,
        language: Language,
        remarks: &[Remark],
    ) -> bool {
        let wanted = self.wanted.take();
        if let Some((range, takes_keyboard)) = wanted {
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(range));
            state.store(ui.ctx(), id);
            if takes_keyboard {
                ui.memory_mut(|memory| memory.request_focus(id));
            }
        }
        if ui.memory(|memory| memory.has_focus(id)) {
            keep_indent(ui, text.as_str(), selection_start(ui, id));
        }
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, theme::BACKGROUND);
        let room = ui.available_size();
        let area = ScrollArea::both().id_salt(id).auto_shrink(false).animated(false);
        let shown = area.show(ui, |ui| {
            let behind = ui.painter().add(Shape::Noop);
            let mut lay_out = |ui: &Ui, text: &dyn TextBuffer, _| self.lay_out(ui, text, language);
            let margin = Margin { left: GUTTER, right: 8, top: 6, bottom: 40 };
            let field = TextEdit::multiline(text).id(id).code_editor().font(FONT);
            let field = field.frame(egui::Frame::new().inner_margin(margin));
            // A click below a short text must reach it too.
            let rows = (room.y - margin.sum().y) / ui.fonts_mut(|fonts| fonts.row_height(&FONT));
            let field = field.desired_rows(rows as usize);
            let output = field.desired_width(room.x).layouter(&mut lay_out).show(ui);
            ui.painter().set(behind, mark_lines(ui, &output, remarks));
            if let Some((range, _)) = wanted {
                let place = output.galley.pos_from_cursor(range.primary);
                let place = place.translate(output.galley_pos.to_vec2());
                ui.scroll_to_rect(place.with_min_x(ui.min_rect().left()), Some(Align::Center));
            }
            output.response.changed()
        });
        shown.inner
    }

    fn lay_out(&mut self, ui: &Ui, text: &dyn TextBuffer, language: Language) -> Arc<Galley> {
        self.highlighted.take_if(|(known, job)| *known != language || job.text != text.as_str());
        let highlight = || {
            let [letter, tab] =
                ['0', '\t'].map(|it| ui.fonts_mut(|fonts| fonts.glyph_width(&FONT, it)));
            (language, language.highlight_text(text.as_str(), &FONT, letter, tab))
        };
        ui.painter().layout_job(self.highlighted.get_or_insert_with(highlight).1.clone())
    }
}

/// Paints the line numbers, and returns the bands that go behind the text.
fn mark_lines(ui: &Ui, output: &TextEditOutput, remarks: &[Remark]) -> Shape {
    let (sight, origin, mut bands) = (ui.clip_rect(), output.galley_pos, Vec::new());
    let selection = output.state.cursor.char_range().map(|range| {
        let [start, end] =
            [range.secondary, range.primary].map(|it| output.galley.pos_from_cursor(it));
        start.union(end).translate(origin.to_vec2())
    });
    // egui shows a selection only where the keyboard is, which during a search is not here.
    if let Some(found) = selection.filter(|it| !output.response.has_focus() && it.height() < 24.0) {
        bands.push(Shape::rect_filled(found, 2, ui.visuals().selection.bg_fill));
    }
    for (number, row) in (1..).zip(&output.galley.rows) {
        let lines = row.rect().translate(origin.to_vec2()).y_range();
        if !lines.intersects(sight.y_range()) {
            continue;
        }
        let remark = remarks.iter().find(|remark| remark.line == number);
        if let Some(Remark { ink, .. }) = remark {
            let band = Rect::from_x_y_ranges(sight.x_range(), lines);
            bands.push(Shape::rect_filled(band, 0, ink.gamma_multiply(0.22)));
        }
        let ink = remark.map_or(theme::FAINT.gamma_multiply(0.6), |remark| remark.ink);
        let at = pos2(origin.x - 12.0, lines.center());
        ui.painter().text(at, Align2::RIGHT_CENTER, number, FONT, ink);
    }
    Shape::Vec(bands)
}

/// Makes Enter start the new line as far in as the one that it ends.
fn keep_indent(ui: &Ui, text: &str, cursor: usize) {
    ui.input_mut(|input| {
        for event in &mut input.events {
            if matches!(event, Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.is_none())
            {
                let before: String = text.chars().take(cursor).collect();
                let line = before.rsplit('\n').next().unwrap_or_default();
                *event = Event::Paste(format!("\n{}", indent(line)));
            }
        }
    });
}

fn selection_start(ui: &Ui, id: Id) -> usize {
    let range = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range());
    range.map_or(0, |range| range.sorted_cursors()[0].index.into())
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn characters(text: &str) -> usize {
    text.chars().count()
}

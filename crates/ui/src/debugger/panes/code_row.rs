//! One line of source or of a disassembly.

use debug::{Breakpoint, Finding};
use egui::text::LayoutJob;
use egui::{Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, ROW_HEIGHT};
use crate::theme;

/// Where a breakpoint's dot is.
const MARGIN: f32 = 16.0;
const GAP: f32 = 10.0;

pub struct CodeRow<'a> {
    /// Its line number or address.
    pub place: String,
    pub text: LayoutJob,
    pub is_current: bool,
    pub is_marked: bool,
    pub finding: Option<&'a Finding>,
    pub breakpoint: Option<&'a Breakpoint>,
}

impl CodeRow<'_> {
    pub fn new(place: String, text: LayoutJob) -> Self {
        let (is_current, is_marked, finding, breakpoint) = Default::default();
        CodeRow { place, text, is_current, is_marked, finding, breakpoint }
    }

    /// How many characters of text fit after a `place` of this many.
    pub fn columns(ui: &Ui, place: usize) -> usize {
        let width = ui.fonts_mut(|fonts| fonts.glyph_width(&CODE, '0'));
        (((ui.available_width() - MARGIN - 2.0 * GAP) / width) as usize).saturating_sub(place)
    }

    /// `here` makes a breakpoint for it. Tells whether the user wants one with a condition.
    pub fn show(self, ui: &mut Ui, desk: &mut Desk, here: impl Fn() -> Breakpoint) -> bool {
        let is_lit = self.is_current || self.is_marked;
        let ink = if is_lit { theme::TEXT } else { theme::FAINT.gamma_multiply(0.7) };
        let place = ui.painter().layout_no_wrap(self.place, CODE, ink);
        let mut text = self.text;
        if let Some(finding) = self.finding {
            let format = egui::TextFormat::simple(CODE, theme::ERROR);
            text.append(&format!("⚠ {}", finding.rule), GAP, format);
        }
        let (text, indent) = (ui.painter().layout_job(text), MARGIN + place.size().x + GAP);
        let width = ui.available_width().max(indent + text.size().x + GAP);
        let (rect, response) = ui.allocate_exact_size(vec2(width, ROW_HEIGHT), Sense::CLICK);
        response.widget_info(|| {
            let label = format!("{} {}", place.text().trim(), text.text().trim());
            WidgetInfo::selected(WidgetType::SelectableLabel, true, is_lit, label)
        });

        let is_cut = rect.left() + indent + text.size().x > ui.clip_rect().right();
        let whole = is_cut.then(|| text.text().trim().to_owned());
        let painter = ui.painter();
        let band = rect.with_max_x(rect.right().max(ui.clip_rect().right()));
        if self.is_current {
            painter.rect_filled(band, 0, theme::ACCENT.gamma_multiply(0.28));
        } else if self.is_marked {
            painter.rect_filled(band, 0, theme::BLUE.gamma_multiply(0.2));
        }
        if self.is_marked {
            painter.rect_stroke(band, 2, (1.0, theme::BLUE), StrokeKind::Inside);
        }
        let in_margin = response.hover_pos().is_some_and(|at| at.x < rect.left() + indent);
        if self.breakpoint.is_some() || in_margin {
            let ink =
                theme::ERROR.gamma_multiply(if self.breakpoint.is_some() { 1.0 } else { 0.35 });
            painter.circle_filled(rect.left_center() + vec2(MARGIN / 2.0 + 1.0, 0.0), 4.5, ink);
        }
        for (x, galley) in [(MARGIN, place), (indent, text)] {
            painter.galley(rect.left_center() + vec2(x, -galley.size().y / 2.0), galley, ink);
        }

        let mut wants_condition = false;
        response.context_menu(|ui| {
            if ui.button("Run to here").clicked() {
                desk.ask(Request::RunUntil(here()));
            }
            wants_condition = ui.button("Break here if…").clicked();
        });
        if response.clicked() && in_margin {
            desk.ask(Request::Toggle(self.breakpoint.cloned().unwrap_or_else(here)));
        } else if response.double_clicked() {
            desk.ask(Request::RunUntil(here()));
        }
        if let Some(hint) = self.finding.map(|finding| &finding.message).or(whole.as_ref()) {
            response.on_hover_text(hint);
        }
        wants_condition
    }
}

//! Memory as bytes. A click chooses one, to edit or to watch.

use std::collections::HashMap;

use debug::{Breakpoint, Change, Debugger, Moment};
use egui::{Align2, Rect, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::writer::Writer;
use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, ROW_HEIGHT, entered};
use crate::theme;

const ADDRESS_WIDTH: f32 = 56.0;
const BYTE_WIDTH: f32 = 20.0;
const LETTER_WIDTH: f32 = 7.3;
const LAST_ADDRESS: u32 = 0xff_ffff;

#[derive(Default)]
pub struct Hex {
    pub writer: Writer,
    /// The first address on view, and the chosen one. At first both are the start of memory.
    place: Option<(u32, u32)>,
    /// Scrolling that does not add up to a row yet.
    scrolled: f32,
    typed_address: String,
    typed_bytes: String,
    error: Option<String>,
    /// The bytes that have been on view at this moment, and at the one before.
    seen: (Moment, HashMap<u32, u8>),
    earlier: HashMap<u32, u8>,
}

impl Hex {
    pub fn go_to(&mut self, address: u32) {
        let address = address.min(LAST_ADDRESS);
        self.place = Some(((address & !15).saturating_sub(32), address));
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let model = desk.model;
        if self.seen.0 != model.moment() {
            self.earlier = std::mem::replace(&mut self.seen, (model.moment(), HashMap::new())).1;
        }
        let start = model.model().memory().start;
        let chosen = self.place.get_or_insert((start, start)).1;
        ui.horizontal_wrapped(|ui| self.controls(ui, desk, chosen));
        ui.horizontal(|ui| {
            let symbol = model.sources().symbolic(chosen & !1);
            ui.weak(format!("The word at {}:", symbol.unwrap_or(format!("${:06x}", chosen & !1))));
            self.writer.show(ui, desk, (chosen & !1, 1), model.moment());
        });
        if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error);
        }
        let wide = ADDRESS_WIDTH + 16.0 * (BYTE_WIDTH + LETTER_WIDTH) + 24.0;
        let columns = if ui.available_width() >= wide { 16 } else { 8 };
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            self.scrolled -= ui.input(|input| input.smooth_scroll_delta.y) / ROW_HEIGHT;
        }
        let Some((top, _)) = &mut self.place else { return };
        *top = top
            .saturating_add_signed(self.scrolled as i32 * columns as i32)
            .min(LAST_ADDRESS & !15);
        self.scrolled = self.scrolled.fract();
        ui.spacing_mut().item_spacing.y = 0.0;
        let rows = (ui.available_height() / ROW_HEIGHT) as usize;
        for address in (*top..).step_by(columns as usize).take(rows) {
            self.show_row(ui, model, address, columns);
        }
    }

    fn controls(&mut self, ui: &mut Ui, desk: &mut Desk, chosen: u32) {
        ui.spacing_mut().item_spacing.x = 4.0;
        if entered(ui, "Go to", &mut self.typed_address, "$1000 or label") {
            let address = desk.model.address_of(self.typed_address.trim());
            self.error = address.map(|address| self.go_to(address)).err();
        }
        if entered(ui, &format!("Put at ${chosen:06x}"), &mut self.typed_bytes, "0f 80") {
            let changes = changes(chosen, &self.typed_bytes, desk.model);
            self.error = changes.map(|changes| desk.ask(Request::Change(changes))).err();
            if self.error.is_none() {
                self.typed_bytes.clear();
            }
        }
        let watch = Breakpoint::Watch { place: format!("${chosen:06x}"), bytes: 1 };
        let button = egui::Button::new("Watch").selected(desk.model.breakpoints.contains(&watch));
        if ui.add(button).on_hover_text("Stop a run when this byte is written").clicked() {
            desk.ask(Request::Toggle(watch));
        }
    }

    fn show_row(&mut self, ui: &mut Ui, model: &Debugger, first: u32, columns: u32) {
        let (row, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let Some((_, chosen)) = &mut self.place else { return };
        let (painter, mut label) = (ui.painter(), format!("{first:06x}"));
        painter.text(row.left_center(), Align2::LEFT_CENTER, &label, CODE, theme::FAINT);
        let left_of =
            |column: u32| ADDRESS_WIDTH + BYTE_WIDTH * column as f32 + 4.0 * (column / 4) as f32;
        for (column, address) in (0..columns).zip(first..) {
            let cell = Rect::from_min_size(
                row.min + vec2(left_of(column), 0.0),
                vec2(BYTE_WIDTH, ROW_HEIGHT),
            );
            if response.clicked() && response.hover_pos().is_some_and(|at| cell.contains(at)) {
                *chosen = address;
                ui.ctx().request_repaint();
            }
            if address == *chosen {
                painter.rect_filled(cell, 2, theme::ACCENT.gamma_multiply(0.35));
            }
            let byte = model.peek(address);
            self.seen.1.extend(byte.map(|byte| (address, byte)));
            let ink = match byte {
                Some(byte) if self.earlier.get(&address).is_some_and(|&it| it != byte) => {
                    theme::WARNING
                }
                Some(1..) => theme::TEXT,
                _ => theme::FAINT.gamma_multiply(0.6),
            };
            let digits = byte.map_or("--".into(), |byte| format!("{byte:02x}"));
            painter.text(cell.center(), Align2::CENTER_CENTER, &digits, CODE, ink);
            let letter = byte.filter(u8::is_ascii_graphic).map_or('·', char::from);
            let at = row.left_center()
                + vec2(left_of(columns) + 4.0 + LETTER_WIDTH * column as f32, 0.0);
            painter.text(at, Align2::LEFT_CENTER, letter, CODE, ink.gamma_multiply(0.8));
            label = format!("{label} {digits}");
        }
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &label));
    }
}

fn changes(address: u32, typed: &str, model: &Debugger) -> Result<Vec<Change>, String> {
    let digits: String =
        typed.chars().filter(|&it| !it.is_whitespace() && !"$,".contains(it)).collect();
    let bytes = hex::decode(digits).map_err(|_| "write bytes as pairs of hexadecimal digits")?;
    model.changes_of_bytes(address, &bytes)
}

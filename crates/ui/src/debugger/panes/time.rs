//! Where a real CPU's time goes in this frame.

use debug::{CodeProfile, Debugger, Place, Profile, Share};
use egui::{Align2, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::strip::colour_of_code;
use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, ROW_HEIGHT, code, colour};
use crate::theme;

#[derive(Default)]
pub struct Time {
    /// With the revision of the model that it is for.
    profile: Option<(u64, Option<CodeProfile>)>,
    /// Among the tables that have rows.
    table: usize,
}

impl Time {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let model = desk.model;
        self.profile.take_if(|(revision, _)| *revision != model.revision());
        let (_, profile) = self.profile.get_or_insert_with(|| {
            (model.revision(), Profile::of(model.log(), model.sources()).code)
        });
        let Some(profile) = profile else {
            ui.weak("No machine code runs in this frame");
            return;
        };
        let tables = [
            ("By symbol", &profile.by_symbol),
            ("By line", &profile.by_line),
            ("By address", &profile.by_address),
        ];
        let tables: Vec<_> = tables.into_iter().filter(|(_, rows)| !rows.is_empty()).collect();
        let frame = f64::from(profile.clocks.max(1));
        ui.horizontal_wrapped(|ui| {
            for (index, (title, _)) in tables.iter().enumerate() {
                ui.selectable_value(&mut self.table, index, *title);
            }
            let [stalled, asleep] =
                [profile.stalled, profile.asleep].map(|it| 100.0 * it as f64 / frame);
            let count = profile.instructions;
            ui.weak(format!(
                "{count} instructions; {stalled:.0}% lost to DMA, {asleep:.0}% asleep"
            ));
        });
        let Some((_, rows)) = tables.get(self.table).or(tables.first()) else { return };
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(code("   frame  clocks  to DMA    runs").weak());
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, range| {
                for share in &rows[range] {
                    if show_share(ui, share, frame, model) {
                        desk.ask(Request::Show(Place::Code(share.address)));
                    }
                }
            },
        );
    }
}

/// Tells whether it was clicked.
fn show_share(ui: &mut Ui, share: &Share, frame: f64, model: &Debugger) -> bool {
    let Share { name, instructions, clocks, stalled, .. } = share;
    let (percent, name) = (100.0 * clocks / frame, debug::file_name(name));
    let text = format!("  {percent:>5.1}% {clocks:>7.0} {stalled:>7} {instructions:>7}  {name}");
    let (row, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &text));
    let (painter, ink) = (ui.painter(), colour(colour_of_code(share.address, model)));
    if response.hovered() {
        painter.rect_filled(row, 0, theme::WIDGET);
    }
    let bar = row.shrink2(vec2(0.0, 1.0));
    painter.rect_filled(
        bar.with_max_x(row.left() + row.width() * percent as f32 / 100.0),
        2,
        ink.gamma_multiply(0.22),
    );
    painter.rect_filled(bar.with_max_x(row.left() + 6.0), 2, ink);
    painter.text(row.left_center(), Align2::LEFT_CENTER, &text, CODE, theme::TEXT);
    response.clicked()
}

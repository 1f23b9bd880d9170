//! The frame from its first line to its last, with what is busy on each. Drag it to move the beam.

use bus::Frame;
use debug::{Log, SlotUser, pictures};
use egui::{Color32, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::Texture;
use crate::theme;

const HEIGHT: usize = 36;

#[derive(Default)]
pub struct Strip {
    texture: Texture<u64>,
}

impl Strip {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (model, log) = (desk.model, desk.model.log());
        let size = vec2(ui.available_width(), HEIGHT as f32);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "lines of the frame"));
        let texture = self.texture.get(ui, model.revision(), || draw(log));
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(texture.id(), rect, whole, Color32::WHITE);

        let lines = log.line_starts();
        let line = lines.partition_point(|&start| start <= model.moment()).saturating_sub(1);
        let x = rect.left() + rect.width() * (line as f32 + 0.5) / lines.len() as f32;
        ui.painter().rect_filled(rect.with_min_x(x), 0, theme::BACKGROUND.gamma_multiply(0.4));
        ui.painter().vline(x, rect.y_range().expand(2.0), (2.0, Color32::WHITE));
        if let Some(pointer) = response.interact_pointer_pos() {
            let wanted = (pointer.x - rect.left()) / rect.width() * lines.len() as f32;
            let start = lines[(wanted as usize).min(lines.len() - 1)];
            if start != model.moment() {
                desk.ask(Request::GoTo(start));
            }
        }
        response.on_hover_text("The frame line by line, and what is busy. Drag to move the beam.");
    }
}

/// A column for each line: an Amiga's DMA slots stacked by user, or a bar for a VGA's accesses.
fn draw(log: &Log) -> Frame {
    let columns = if log.model.is_amiga() { slot_bars(log) } else { access_bars(log) };
    let mut strip = Frame::new(columns.len(), HEIGHT);
    strip.pixels_mut().fill(pictures::slot_colour(SlotUser::Free));
    for (x, bars) in columns.into_iter().enumerate() {
        let stack = bars.into_iter().flat_map(|(user, height)| std::iter::repeat_n(user, height));
        for (y, user) in (0..HEIGHT).rev().zip(stack) {
            strip.row_mut(y)[x] = pictures::slot_colour(user);
        }
    }
    strip
}

fn slot_bars(log: &Log) -> Vec<Vec<(SlotUser, usize)>> {
    /// So that a line with a single MOVE still shows.
    const LOWEST_BAR: usize = 3;
    let lines = log.slots.chunks(amiga::LINE_CLOCKS.into());
    let bars = |slots: &[_]| {
        let users = SlotUser::ALL.into_iter();
        let bar = |user| {
            let count = slots.iter().filter(|&&slot| SlotUser::of(slot) == user).count();
            (count > 0).then(|| (user, (count * HEIGHT / slots.len()).max(LOWEST_BAR)))
        };
        users.filter(|&user| user != SlotUser::Refresh).filter_map(bar).collect()
    };
    lines.map(bars).collect()
}

fn access_bars(log: &Log) -> Vec<Vec<(SlotUser, usize)>> {
    let starts = log.line_starts();
    let mut accesses = vec![0_usize; starts.len()];
    for event in &log.events {
        accesses[starts.partition_point(|&start| start <= event.at) - 1] += 1;
    }
    let bar = |digits: u32| (SlotUser::Copper, 8 + 4 * digits as usize);
    accesses.into_iter().map(|count| Vec::from_iter(count.checked_ilog2().map(bar))).collect()
}

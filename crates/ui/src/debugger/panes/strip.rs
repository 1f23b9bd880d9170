//! The frame from its first line to its last, with what is busy on each. Drag it to move the beam.

use bus::Frame;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use debug::{Debugger, Log, Moment, SlotUser, pictures};
use egui::{Color32, Pos2, Rect, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::Texture;
use crate::theme;

const HEIGHT: usize = 36;
/// Of the band on top, which shows where a real CPU is from the start of each line to its end.
const CPU_HEIGHT: usize = 12;

#[derive(Default)]
pub struct Strip {
    texture: Texture<u64>,
}

impl Strip {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (model, log) = (desk.model, desk.model.log());
        let texture = self.texture.get(ui, model.revision(), || draw(model));
        let size = vec2(ui.available_width(), texture.size_vec2().y);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, "lines of the frame"));

        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(texture.id(), rect, whole, Color32::WHITE);

        let lines = log.line_starts();
        let line = lines.partition_point(|&start| start <= model.moment()).saturating_sub(1);
        let x = rect.left() + rect.width() * (line as f32 + 0.5) / lines.len() as f32;
        ui.painter().rect_filled(rect.with_min_x(x), 0, theme::BACKGROUND.gamma_multiply(0.4));
        ui.painter().vline(x, rect.y_range().expand(2.0), (2.0, Color32::WHITE));
        let start_at = |pointer: Pos2| {
            let wanted = (pointer.x - rect.left()) / rect.width() * lines.len() as f32;
            lines[(wanted as usize).min(lines.len() - 1)]
        };
        if let Some(start) = response.interact_pointer_pos().map(start_at)
            && start != model.moment()
        {
            desk.ask(Request::GoTo(start));
        }
        let hint = match response.hover_pos().and_then(|pointer| code_at(start_at(pointer), log)) {
            Some(address) => format!(
                "The CPU is at {}",
                model.sources().without_folders().name(&debug::Place::Code(address))
            ),
            None => "The frame line by line, and what is busy".to_owned(),
        };
        response.on_hover_text_at_pointer(format!("{hint}. Drag to move the beam."));
    }
}

/// One for each routine, or for each 256 bytes of a program without labels.
pub fn colour_of_code(address: u32, model: &Debugger) -> u32 {
    let routine = model.sources().symbols().routine_at(address).ok_or(address >> 8);
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(routine);
    let [red, green, blue] =
        egui::ecolor::Hsva::new((hash % 360) as f32 / 360.0, 0.8, 0.8, 1.0).to_srgb();
    u32::from_be_bytes([0, red, green, blue])
}

/// Where a real CPU is, unless it sleeps.
fn code_at(moment: Moment, log: &Log) -> Option<u32> {
    let executed = log.code.executed[log.code.index_at(moment)?];
    (!executed.is_idle).then_some(executed.address)
}

/// A column for each line: an Amiga's DMA slots stacked by user, or a bar for a VGA's accesses.
fn draw(model: &Debugger) -> Frame {
    let (log, starts) = (model.log(), model.log().line_starts());
    let columns = if log.model.is_amiga() { slot_bars(log) } else { access_bars(log) };
    let top = if model.computer().is_some() { CPU_HEIGHT + 2 } else { 0 };
    let mut strip = Frame::new(columns.len(), top + HEIGHT);
    strip.pixels_mut().fill(pictures::slot_colour(SlotUser::Free));
    let line_clocks = starts.get(1).map_or(0, |second| second.clock);
    for ((x, bars), start) in columns.into_iter().enumerate().zip(starts) {
        let stack = bars.into_iter().flat_map(|(user, height)| std::iter::repeat_n(user, height));
        for (y, user) in (top..top + HEIGHT).rev().zip(stack) {
            strip.row_mut(y)[x] = pictures::slot_colour(user);
        }
        for y in 0..CPU_HEIGHT.min(top) {
            let clock = start.clock + line_clocks * y as u32 / CPU_HEIGHT as u32;
            if let Some(address) = code_at(Moment { clock, ..start }, log) {
                strip.row_mut(y)[x] = colour_of_code(address, model);
            }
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

//! A real CPU: its registers and flags, and the calls that led to its place.

use debug::Direction::{Backwards, Forwards};
use debug::{Caller, Place, Stride};
use egui::{Align2, Button, Sense, Ui, WidgetInfo, WidgetType, vec2};
use guest::{CpuRegister, Flow};

use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::request::Request;
use crate::debugger::widgets::{CODE, ROW_HEIGHT, code};
use crate::theme;

const CELL_WIDTH: f32 = 104.0;
const MOST_CALLERS: usize = 64;

pub fn step_buttons(ui: &mut Ui, desk: &mut Desk) {
    ui.spacing_mut().item_spacing.x = 3.0;
    if desk.kind.has_cpu {
        let strides = [Stride::Cpu, Stride::Over, Stride::Out];
        strides.iter().rev().for_each(|&it| desk.button(ui, Action::Step(it, Backwards)));
        strides.iter().for_each(|&it| desk.button(ui, Action::Step(it, Forwards)));
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let Some(computer) = desk.model.computer() else {
        ui.weak("No machine code runs in this frame");
        return;
    };
    ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    let registers: Vec<_> = desk.model.cpu_registers().collect();
    // Down the columns, so that a 68000's data and address registers stand side by side.
    let columns = if ui.available_width() >= 3.0 * CELL_WIDTH { 3 } else { 2 };
    let (general, special) = registers.split_at(registers.len().min(8 * columns));
    for row in 0..8 {
        ui.horizontal(|ui| {
            general.iter().skip(row).step_by(8).for_each(|&it| show_register(ui, desk, it))
        });
    }
    for row in special.chunks(columns) {
        ui.horizontal(|ui| row.iter().for_each(|&it| show_register(ui, desk, it)));
    }
    ui.label(code(format!("set: {}", computer.flags()))).on_hover_text("The flags that are set");
    for (depth, number) in computer.floats() {
        ui.label(code(format!("st{depth} {number:?}")));
    }
    ui.add_space(6.0);
    ui.weak("Call stack");
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    for caller in desk.model.stack().into_iter().take(MOST_CALLERS) {
        show_caller(ui, desk, caller);
    }
}

fn show_register(ui: &mut Ui, desk: &mut Desk, (register, has_changed): (CpuRegister, bool)) {
    let CpuRegister { name, value, bits } = register;
    let digits = format!("{value:0width$x}", width = usize::from(bits).div_ceil(4));
    let (rect, response) = ui.allocate_exact_size(vec2(CELL_WIDTH, ROW_HEIGHT), Sense::CLICK);
    let label = || format!("{name} ${digits}");
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, has_changed, label()));
    let (painter, rect) = (ui.painter(), rect.with_max_x(rect.right() - 10.0));
    if has_changed {
        painter.rect_filled(rect.expand2(vec2(2.0, -0.5)), 2, theme::WARNING.gamma_multiply(0.16));
    }
    let ink = if has_changed { theme::WARNING } else { theme::TEXT };
    painter.text(rect.left_center(), Align2::LEFT_CENTER, name, CODE, theme::FAINT);
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, &digits, CODE, ink);
    let response = response.on_hover_ui(|ui| {
        let symbol = desk.model.sources().symbolic(value).map(|it| format!(", {it}"));
        ui.label(format!("{value}{}. A click shows the memory there.", symbol.unwrap_or_default()));
    });
    if response.clicked() {
        desk.ask(Request::ShowBytes(desk.model.address_of(name).unwrap_or(value)));
    }
}

fn show_caller(ui: &mut Ui, desk: &mut Desk, Caller { address, flow }: Caller) {
    let sources = desk.model.sources();
    let name = match sources.is_system(address) {
        true => "the system".to_owned(),
        false => sources.symbolic(address).unwrap_or(format!("${address:06x}")),
    };
    let how = match flow {
        Some(Flow::Interrupt(_)) => ", interrupted",
        Some(Flow::Exception(_)) => ", trapped",
        _ => "",
    };
    let line =
        sources.line(address).map(|it| format!(" {}:{}", debug::file_name(&it.file), it.line));
    let text = code(format!("{name}{}{how}", line.unwrap_or_default()));
    if ui.add(Button::new(text).frame_when_inactive(false).truncate()).clicked() {
        desk.ask(Request::Show(Place::Code(address)));
    }
}

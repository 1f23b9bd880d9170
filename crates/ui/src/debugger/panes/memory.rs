//! Any part of memory as a bitmap.

use bus::Frame;
use bus::port::crtc;
use debug::pictures::{Bitmap, Layout};
use debug::{Debugger, Moment, Register};
use egui::{DragValue, Image, ScrollArea, Sense, Ui};
use vga::Unit;

use crate::debugger::desk::Desk;
use crate::debugger::pane::Pane;
use crate::debugger::request::Request;
use crate::debugger::widgets::Texture;

/// With 8 pixels a byte, this stays within the smallest texture that a GPU may offer.
const MOST_ROW_BYTES: u32 = 256;
const MOST_SIDE: u32 = 8 * MOST_ROW_BYTES;
const VGA_BYTES: u32 = 256 << 10;

#[derive(Default)]
pub struct Memory {
    /// `None` until the user chooses: then it is what the machine displays.
    chosen: Option<Bitmap>,
    texture: Texture<(u64, Moment, Bitmap)>,
}

impl Memory {
    pub fn show_plane(&mut self, plane: u8, model: &Debugger) {
        self.chosen = Some(of_plane(plane, model));
    }

    pub fn picture(&self, model: &Debugger) -> Frame {
        self.bitmap(model).draw(model.chips())
    }

    fn bitmap(&self, model: &Debugger) -> Bitmap {
        let is_amiga = model.model().is_amiga();
        self.chosen.unwrap_or_else(|| if is_amiga { of_plane(0, model) } else { of_vga(model) })
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let model = desk.model;
        let shown = self.bitmap(model);
        let mut bitmap = shown;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            controls(ui, &mut bitmap, model);
            desk.save_button(ui, Pane::Memory);
        });
        if bitmap != shown {
            self.chosen = Some(bitmap);
        }
        let key = (model.revision(), model.moment(), bitmap);
        let texture = self.texture.get(ui, key, || bitmap.draw(model.chips()));
        ScrollArea::both().id_salt("memory").auto_shrink(false).show(ui, |ui| {
            let response = ui.add(Image::new(texture).sense(Sense::CLICK));
            let Some(at) = response.hover_pos().map(|it| it - response.rect.min) else { return };
            let x = at.x as u32 / if bitmap.layout == Layout::Bits { 8 } else { 1 };
            if let Some(byte) = bitmap.byte(x, at.y as u32, model.chips()) {
                let address = bitmap.address_of(x, at.y as u32);
                desk.requests.extend(response.clicked().then_some(Request::ShowBytes(address)));
                response.on_hover_text_at_pointer(format!("${address:06x}: ${byte:02x}"));
            }
        });
    }
}

fn controls(ui: &mut Ui, bitmap: &mut Bitmap, model: &Debugger) {
    let last_address =
        if model.model().is_amiga() { model.model().memory().end } else { VGA_BYTES } - 1;
    let layout = bitmap.layout;
    let address = DragValue::new(&mut bitmap.address)
        .range(0..=last_address)
        .speed(bitmap.row_bytes + bitmap.modulo)
        .update_while_editing(false)
        .custom_formatter(|address, _| format!("${:06x}", address as u32))
        .custom_parser(move |text| {
            let address = model.sources().address_of(text.trim()).ok()?;
            Some(layout.locate(address, model.chips()).unwrap_or(address).into())
        });
    ui.add(address).on_hover_text("Drag, or type an address or a label");
    let layouts: &[_] = match model.model().is_amiga() {
        true => &[(Layout::Bits, "bits"), (Layout::Bytes, "bytes")],
        false => &[(Layout::Chained, "chain-4"), (Layout::Bytes, "unchained")],
    };
    for &(layout, name) in layouts {
        ui.selectable_value(&mut bitmap.layout, layout, name);
    }
    let widest = if bitmap.layout == Layout::Bits { MOST_ROW_BYTES } else { MOST_SIDE };
    for (value, range, name) in [
        (&mut bitmap.row_bytes, 1..=widest, " bytes wide"),
        (&mut bitmap.modulo, 0..=MOST_SIDE, " modulo"),
        (&mut bitmap.rows, 1..=MOST_SIDE, " rows"),
    ] {
        ui.add(DragValue::new(value).range(range).speed(0.1).suffix(name));
    }
}

/// The memory that a plane is fetched from in this frame, or the start of chip RAM.
fn of_plane(plane: u8, model: &Debugger) -> Bitmap {
    let rows: Vec<(u32, u32)> = model.log().plane_rows(plane).collect();
    let (address, fetched) = rows.first().copied().unwrap_or((0, 40));
    let row_bytes = fetched.clamp(1, MOST_ROW_BYTES);
    let stride = rows.get(1).and_then(|(next, _)| next.checked_sub(address));
    let stride = stride.filter(|stride| (1..=MOST_SIDE).contains(stride)).unwrap_or(row_bytes);
    let (row_bytes, modulo) = (row_bytes.min(stride), stride.saturating_sub(row_bytes));
    let rows = if rows.is_empty() { 256 } else { rows.len() as u32 };
    Bitmap { address, row_bytes, modulo, rows, layout: Layout::Bits }
}

/// All of video memory, in rows as long as the CRTC's.
fn of_vga(model: &Debugger) -> Bitmap {
    let offset = Register::Indexed(Unit::Crtc, crtc::OFFSET).value(model.chips());
    let (row_bytes, layout) = (8 * offset.max(1), Layout::as_the_cpu_sees(model.chips()));
    let bytes = if layout == Layout::Chained { VGA_BYTES / 4 } else { VGA_BYTES };
    Bitmap { address: 0, row_bytes, modulo: 0, rows: (bytes / row_bytes).min(MOST_SIDE), layout }
}

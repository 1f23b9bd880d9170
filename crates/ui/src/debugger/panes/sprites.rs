//! The sprites of this frame, with their places.

use bus::Frame;
use debug::pictures::{self, Sprite};
use debug::{Debugger, Moment};
use egui::{Image, Rect, Sense, Ui, Vec2, pos2, vec2};

use crate::debugger::desk::Desk;
use crate::debugger::pane::Pane;
use crate::debugger::request::Request;
use crate::debugger::widgets::{Texture, code};
use crate::theme;

/// Within the smallest texture that a GPU may offer, even if all are 64 wide.
const MOST_SPRITES: usize = 128;
const SHEET_COLUMNS: usize = 16;
const CELL: Vec2 = vec2(128.0, 96.0);

#[derive(Default)]
pub struct Sprites {
    texture: Texture<(u64, Moment)>,
}

/// All on one sheet.
pub fn picture(model: &Debugger) -> Option<Frame> {
    let sprites = pictures::sprites(model);
    (!sprites.is_empty()).then(|| sheet(&sprites, model))
}

/// The place of each on the sheet. A tall one is rare, so rows are as high as their own tallest.
fn places(sprites: &[Sprite]) -> Vec<(usize, usize)> {
    let (mut places, mut top) = (Vec::new(), 0);
    for row in sprites[..sprites.len().min(MOST_SPRITES)].chunks(SHEET_COLUMNS) {
        let mut left = 0;
        for sprite in row {
            places.push((left, top));
            left += sprite.width();
        }
        top += row.iter().map(|sprite| sprite.rows.len()).max().unwrap_or(0);
    }
    places
}

fn sheet(sprites: &[Sprite], model: &Debugger) -> Frame {
    let placed = || sprites.iter().zip(places(sprites));
    let width = placed().map(|(sprite, (left, _))| left + sprite.width()).max();
    let height = placed().map(|(sprite, (_, top))| top + sprite.rows.len()).max();
    let mut sheet = Frame::new(width.unwrap_or(0), height.unwrap_or(0));
    for (sprite, (left, top)) in placed() {
        let picture = sprite.picture(model);
        for y in 0..picture.height() {
            sheet.row_mut(top + y)[left..][..picture.width()].copy_from_slice(picture.row(y));
        }
    }
    sheet
}

impl Sprites {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let (model, sprites) = (desk.model, pictures::sprites(desk.model));
        if sprites.is_empty() {
            ui.centered_and_justified(|ui| ui.weak("DMA fetches no sprite in this frame"));
            return;
        }
        ui.horizontal_wrapped(|ui| {
            desk.save_button(ui, Pane::Sprites);
            ui.weak("In the colours at the beam. Click one to go to its first line.");
        });
        let key = (model.revision(), model.moment());
        let texture = self.texture.get(ui, key, || sheet(&sprites, model));
        let placed: Vec<_> = sprites.iter().zip(places(&sprites)).collect();
        for row in placed.chunks(((ui.available_width() / (CELL.x + 8.0)) as usize).max(1)) {
            ui.horizontal_top(|ui| {
                for &(sprite, (left, top)) in row {
                    let size = vec2(sprite.width() as f32, sprite.rows.len() as f32);
                    let corner = pos2(left as f32, top as f32);
                    let [min, max] = [corner, corner + size]
                        .map(|at| (at.to_vec2() / texture.size_vec2()).to_pos2());
                    let zoom = (CELL / size).min_elem().floor().clamp(1.0, 4.0);
                    let image = Image::new((texture.id(), size * zoom));
                    let image = image.uv(Rect::from_min_max(min, max));
                    ui.vertical(|ui| show_sprite(ui, desk, sprite, image));
                }
            });
        }
    }
}

fn show_sprite(ui: &mut Ui, desk: &mut Desk, sprite: &Sprite, image: Image) {
    ui.set_width(CELL.x);
    ui.spacing_mut().item_spacing.y = 1.0;
    let Sprite { channel, x, first_line, address, .. } = *sprite;
    let name = match sprite.is_attached {
        true => format!("SPR{}+{}", channel & !1, channel | 1),
        false => format!("SPR{channel}"),
    };
    ui.label(code(format!("{name} {} x {}", sprite.width(), sprite.rows.len())));
    ui.label(code(format!("x ${x:02x}, line ${first_line:02x}")).color(theme::FAINT));
    if ui.link(code(format!("${address:06x}"))).on_hover_text("Show its data").clicked() {
        desk.ask(Request::ShowBytes(address));
    }
    if ui.add(image.sense(Sense::CLICK)).clicked() {
        desk.ask(Request::GoTo(sprite.at));
    }
}

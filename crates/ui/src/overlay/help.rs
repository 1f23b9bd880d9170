//! The help sheet. It is laid out here, and printed and folded on the GPU.

use egui::epaint::{ClippedShape, RectShape};
use egui::{
    Align2, Color32, Context, CornerRadius, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Ui,
    Vec2, pos2, vec2,
};

use crate::action::{BINDINGS, Binding};
use crate::drawing::Sheet;
use crate::platform::IN_BROWSER;

const SIZE: Vec2 = vec2(560.0, 472.0);
const MARGIN: f32 = 32.0;
const UNFOLD_SECONDS: f32 = 0.45;

const PAPER: Color32 = Color32::from_rgb(0xf4, 0xef, 0xe4);
const INK: Color32 = Color32::from_rgb(0x24, 0x26, 0x33);
const FAINT_INK: Color32 = Color32::from_rgb(0x5c, 0x5a, 0x60);
const KEY_EDGE: Color32 = Color32::from_rgb(0xbd, 0xb5, 0xa4);
/// A copper bar, line by line.
const BAR: [u32; 7] = [0x7a3510, 0xb85c1e, 0xf29b54, 0xffd9a8, 0xf29b54, 0xb85c1e, 0x7a3510];

#[derive(Default)]
pub struct Help {
    pub is_open: bool,
    /// From 0, shut, to 1.
    openness: f32,
    print: Vec<Shape>,
}

impl Help {
    pub fn show(&mut self, ui: &Ui) {
        let ease = egui::emath::easing::cubic_in_out;
        self.openness = ui.ctx().animate_bool_with_time_and_easing(
            "help".into(),
            self.is_open,
            UNFOLD_SECONDS,
            ease,
        );
        if self.openness > 0.0 {
            self.print = print(ui.ctx());
            let shade = Color32::BLACK.gamma_multiply(0.45 * self.openness);
            ui.painter().rect_filled(ui.ctx().content_rect(), 0, shade);
        }
    }

    pub fn sheet(&self, ctx: &Context, pixels_per_point: f32) -> Option<Sheet> {
        if self.openness == 0.0 {
            return None;
        }
        let window = ctx.content_rect().size() * pixels_per_point;
        let size = (SIZE * pixels_per_point).round();
        let shown = size * (window / size).min_elem().min(1.0);
        let clipped =
            |shape: &Shape| ClippedShape { clip_rect: Rect::EVERYTHING, shape: shape.clone() };
        Some(Sheet {
            content: ctx.tessellate(self.print.iter().map(clipped).collect(), pixels_per_point),
            size: [size.x as u32, size.y as u32],
            place: Rect::from_min_size(pos2(((window.x - shown.x) / 2.0).round(), 0.0), shown),
            fold: 1.0 - self.openness,
        })
    }
}

fn print(ctx: &Context) -> Vec<Shape> {
    let corners = CornerRadius { sw: 12, se: 12, ..CornerRadius::ZERO };
    let mut shapes =
        vec![Shape::rect_filled(Rect::from_min_size(Pos2::ZERO, SIZE), corners, PAPER)];
    for (y, colour) in (66..).zip(BAR) {
        let [_, red, green, blue] = colour.to_be_bytes();
        let line = Rect::from_min_size(pos2(0.0, y as f32), vec2(SIZE.x, 1.0));
        shapes.push(Shape::rect_filled(line, 0, Color32::from_rgb(red, green, blue)));
    }
    let footer = if IN_BROWSER {
        "Drop a file here to play it, or a source with its includes."
    } else {
        "Drop a file here to play it. Save it in your editor, and it reloads."
    };
    let version = concat!("version ", env!("CARGO_PKG_VERSION"));
    shapes.extend([
        text(ctx, pos2(MARGIN, 36.0), Align2::LEFT_CENTER, "Rasterbox", 28.0, INK),
        text(ctx, pos2(SIZE.x - MARGIN, 41.0), Align2::RIGHT_CENTER, version, 13.0, FAINT_INK),
        text(
            ctx,
            pos2(SIZE.x / 2.0, SIZE.y - 20.0),
            Align2::CENTER_CENTER,
            footer,
            13.0,
            FAINT_INK,
        ),
    ]);
    for (column, bindings) in BINDINGS.chunks(BINDINGS.len().div_ceil(2)).enumerate() {
        for (row, binding) in bindings.iter().enumerate() {
            let at = pos2(MARGIN + column as f32 * 256.0, 98.0 + row as f32 * 27.0);
            shapes.extend(key_and_text(ctx, at, binding));
        }
    }
    shapes
}

fn key_and_text(ctx: &Context, left: Pos2, binding: &Binding) -> [Shape; 4] {
    let name = binding.key_name();
    let width = if name.chars().count() > 1 { 52.0 } else { 26.0 };
    let cap = Rect::from_center_size(left + vec2(26.0, 0.0), vec2(width, 20.0));
    [
        Shape::rect_filled(cap.translate(vec2(0.0, 2.0)), 5, KEY_EDGE),
        RectShape::new(cap, 5, Color32::WHITE, Stroke::new(1.0, KEY_EDGE), StrokeKind::Inside)
            .into(),
        text(ctx, cap.center(), Align2::CENTER_CENTER, name, 14.0, INK),
        text(ctx, left + vec2(66.0, 0.0), Align2::LEFT_CENTER, binding.text, 15.0, INK),
    ]
}

fn text(ctx: &Context, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Shape {
    ctx.fonts_mut(|fonts| Shape::text(fonts, at, anchor, text, FontId::proportional(size), colour))
}

//! Small parts that many panes use.

use bus::Frame;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Color32, ColorImage, FontId, Key, Painter, Pos2, Response, RichText, ScrollArea, TextEdit,
    TextureFilter, TextureHandle, TextureOptions, Ui, vec2,
};

pub const ROW_HEIGHT: f32 = 16.0;
pub const CODE: FontId = FontId::monospace(12.0);
pub const NOTE: FontId = FontId::proportional(12.0);

pub fn code(text: impl Into<String>) -> RichText {
    RichText::new(text).font(CODE)
}

pub fn colour(rgb: u32) -> Color32 {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// A square of colour that can be clicked.
pub fn swatch(ui: &mut Ui, rgb: u32, side: f32, label: impl Fn() -> String) -> Response {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::click());
    let edge = if response.hovered() { Color32::WHITE } else { crate::theme::OUTLINE };
    ui.painter().rect(rect, 2, colour(rgb), (1.0, edge), egui::StrokeKind::Inside);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, label()));
    response.on_hover_ui(|ui| _ = ui.label(label()))
}

/// A picture on the GPU, sent again only when what it is made from has changed.
pub struct Texture<Key> {
    loaded: Option<(Key, TextureHandle)>,
}

impl<Key> Default for Texture<Key> {
    fn default() -> Self {
        Texture { loaded: None }
    }
}

impl<Key: PartialEq> Texture<Key> {
    pub fn get(&mut self, ui: &Ui, key: Key, draw: impl FnOnce() -> Frame) -> &TextureHandle {
        self.loaded.take_if(|(known, _)| *known != key);
        let (_, handle) = self.loaded.get_or_insert_with(|| {
            let picture = draw();
            let pixels = picture.pixels().iter().map(|&rgb| colour(rgb)).collect();
            let image = ColorImage::new([picture.width(), picture.height()], pixels);
            let options =
                TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
            (key, ui.ctx().load_texture("debugger", image, options))
        });
        handle
    }
}

/// Paints a line of text from `left`, ending in `…` where it would pass `right`. Tells if it fitted.
pub fn paint_elided(painter: &Painter, left: Pos2, right: f32, text: &str, ink: Color32) -> bool {
    let mut job = LayoutJob::simple_singleline(text.into(), NOTE, ink);
    job.wrap = TextWrapping::truncate_at_width((right - left.x).max(0.0));
    let galley = painter.layout_job(job);
    let fits = !galley.elided;
    if fits || right - left.x > 24.0 {
        painter.galley(left - vec2(0.0, galley.size().y / 2.0), galley, ink);
    }
    fits
}

/// Scrolls rows of [`ROW_HEIGHT`] so that a chosen one stays in their middle third.
#[derive(Default)]
pub struct Scroller {
    wanted: Option<usize>,
    offset: f32,
}

impl Scroller {
    pub fn reveal(&mut self, row: usize) {
        self.wanted = Some(row);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        mut area: ScrollArea,
        rows: usize,
        mut show_row: impl FnMut(&mut Ui, usize),
    ) {
        ui.spacing_mut().item_spacing.y = 0.0;
        if let Some(row) = self.wanted.take() {
            let (top, height) = (row as f32 * ROW_HEIGHT, ui.available_height());
            let centred = top - (height - ROW_HEIGHT) / 2.0;
            let is_in_sight = (self.offset..self.offset + height).contains(&top);
            let leeway = if is_in_sight { height.max(0.0) / 6.0 } else { 0.0 };
            let offset = self.offset.clamp(centred - leeway, centred + leeway);
            let offset = (offset / ROW_HEIGHT).round() * ROW_HEIGHT;
            let last = rows as f32 * ROW_HEIGHT - height;
            area = area.vertical_scroll_offset(offset.min(last).max(0.0));
        }
        let shown = area.auto_shrink(false).show_rows(ui, ROW_HEIGHT, rows, |ui, rows| {
            rows.for_each(|row| show_row(ui, row));
        });
        self.offset = shown.state.offset.y;
    }
}

/// A field with its prompt. Tells whether Enter was pressed in it.
pub fn entered(ui: &mut Ui, prompt: &str, text: &mut String, example: &str) -> bool {
    let prompt = ui.label(prompt);
    let field = TextEdit::singleline(text).font(CODE).hint_text(example).desired_width(108.0);
    let field = ui.add(field).labelled_by(prompt.id);
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

//! The scenes as a grid of pictures, to choose from by mouse or by arrow keys.

use egui::{
    Align2, Color32, FontId, Key, Modal, Rect, Response, RichText, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use scene::{Library, Request};

use super::thumbnails::{Thumbnail, Thumbnails};
use crate::theme;

const PICTURE: Vec2 = vec2(176.0, 132.0);
const TILE: Vec2 = vec2(PICTURE.x + 12.0, PICTURE.y + 48.0);
const MOST_COLUMNS: usize = 6;

#[derive(Default)]
pub struct Picker {
    pub is_open: bool,
    cursor: usize,
    /// The cursor has moved by key, and may be out of sight.
    must_scroll: bool,
    thumbnails: Thumbnails,
}

impl Picker {
    pub fn toggle(&mut self, playing: usize) {
        (self.is_open, self.cursor, self.must_scroll) = (!self.is_open, playing, true);
    }

    /// Returns the scene that was chosen, if one was.
    pub fn show(&mut self, ui: &Ui, scenes: &[Request], library: &Library) -> Option<Request> {
        if !self.is_open {
            return None;
        }
        self.thumbnails.update(ui.ctx(), scenes, library);
        let room = ui.ctx().content_rect().size() - vec2(70.0, 120.0);
        let columns = ((room.x / TILE.x) as usize).clamp(1, MOST_COLUMNS);
        self.move_cursor(ui, columns, scenes.len());

        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let modal = Modal::new("scenes".into()).frame(theme::card().fill(theme::PANEL));
        let shown = modal.backdrop_color(Color32::from_black_alpha(150)).show(ui.ctx(), |ui| {
            ui.set_width(columns as f32 * TILE.x);
            let heading = |ui: &mut Ui| ui.label(RichText::new(" Scenes").size(20.0));
            egui::Sides::new()
                .height(28.0)
                .show(ui, heading, |ui| ui.weak("Arrows and Enter, or click "));
            let height = room.y.clamp(1.0, scenes.len().div_ceil(columns) as f32 * TILE.y);
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.show(ui, |ui| self.grid(ui, scenes, columns)).inner
        });
        let chosen = shown.inner.or(is_entered.then_some(self.cursor));
        self.is_open = chosen.is_none() && !shown.backdrop_response.clicked();
        chosen.map(|index| scenes[index].clone())
    }

    fn move_cursor(&mut self, ui: &Ui, columns: usize, count: usize) {
        let row = columns as isize;
        for (key, step) in [
            (Key::ArrowLeft, -1),
            (Key::ArrowRight, 1),
            (Key::ArrowUp, -row),
            (Key::ArrowDown, row),
        ] {
            for _ in 0..ui.input(|input| input.num_presses(key)) {
                self.cursor = self.cursor.saturating_add_signed(step).min(count - 1);
                self.must_scroll = true;
            }
        }
    }

    fn grid(&mut self, ui: &mut Ui, scenes: &[Request], columns: usize) -> Option<usize> {
        let size = TILE * vec2(columns as f32, scenes.len().div_ceil(columns) as f32);
        let (_, grid) = ui.allocate_space(size);
        let mut clicked = None;
        for (index, request) in scenes.iter().enumerate() {
            let cell = vec2((index % columns) as f32, (index / columns) as f32);
            let place = Rect::from_min_size(grid.min + TILE * cell, TILE);
            let response =
                tile(ui, place, request, self.thumbnails.get(request), index == self.cursor);
            if index == self.cursor && !ui.is_sizing_pass() && std::mem::take(&mut self.must_scroll)
            {
                response.scroll_to_me(None);
            }
            clicked = clicked.or(response.clicked().then_some(index));
        }
        clicked
    }
}

fn tile(
    ui: &Ui,
    place: Rect,
    request: &Request,
    thumbnail: Option<&Thumbnail>,
    has_cursor: bool,
) -> Response {
    let name = request.scene.file_name().unwrap_or_default().to_string_lossy();
    let response = ui.interact(place, ui.id().with(&request.scene), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
    let painter = ui.painter();
    if response.hovered() || has_cursor {
        let outline = Stroke::new(2.0, if has_cursor { theme::ACCENT } else { theme::WIDGET });
        painter.rect(place, 8, theme::WIDGET, outline, StrokeKind::Inside);
    }
    let picture = Rect::from_min_size(place.min + Vec2::splat(6.0), PICTURE);
    painter.rect_filled(picture, 4, theme::BACKGROUND);
    let painter = painter.with_clip_rect(place.shrink(4.0));
    let caption = |y, text: &str, size, colour| {
        let at = picture.left_bottom() + vec2(2.0, y);
        painter.text(at, Align2::LEFT_TOP, text, FontId::proportional(size), colour);
    };
    caption(4.0, &name, 14.0, theme::TEXT);
    let Some(thumbnail) = thumbnail else { return response };
    egui::Image::new(&thumbnail.texture).corner_radius(4).paint_at(ui, picture);
    caption(22.0, &thumbnail.machines, 11.0, theme::FAINT);
    response.on_hover_text(&thumbnail.title)
}

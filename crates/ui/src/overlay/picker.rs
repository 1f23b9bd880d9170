//! The gallery: the scenes as grids of pictures, to choose from by mouse or by arrow keys.

use std::ops::Range;

use egui::{
    Align2, Color32, FontId, Key, Modal, Rect, Response, RichText, ScrollArea, Sense, Stroke,
    StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};
use scene::Request;

use super::thumbnails::{Thumbnail, Thumbnails};
use crate::job::Tools;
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

/// Some scenes by their numbers, and their group's title if they are its first.
type Row<'a> = (Option<&'a str>, Range<usize>);

impl Picker {
    pub fn toggle(&mut self, playing: usize) {
        (self.is_open, self.cursor, self.must_scroll) = (!self.is_open, playing, true);
    }

    /// Returns the scene that was chosen, if one was.
    pub fn show(
        &mut self,
        ui: &Ui,
        groups: &[(&str, &[Request])],
        tools: &Tools,
    ) -> Option<Request> {
        if !self.is_open {
            return None;
        }
        let scenes: Vec<&Request> = groups.iter().flat_map(|&(_, scenes)| scenes).collect();
        let room = ui.ctx().content_rect().size() - vec2(70.0, 120.0);
        let columns = ((room.x / TILE.x) as usize).clamp(1, MOST_COLUMNS);
        let rows = rows(groups, columns);
        self.move_cursor(ui, &rows);

        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let modal = Modal::new("scenes".into()).frame(theme::card().fill(theme::PANEL));
        let shown = modal.backdrop_color(Color32::from_black_alpha(150)).show(ui.ctx(), |ui| {
            ui.set_width(columns as f32 * TILE.x);
            let heading = |ui: &mut Ui| ui.label(RichText::new(" Gallery").size(20.0));
            let advice = |ui: &mut Ui| ui.weak("Arrows and Enter, or click ");
            egui::Sides::new().height(28.0).show(ui, heading, advice);
            let height = room.y.clamp(1.0, rows.len() as f32 * (TILE.y + 30.0));
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.show(ui, |ui| self.grid(ui, &rows, &scenes, tools)).inner
        });
        let chosen = shown.inner.or(is_entered.then_some(self.cursor));
        self.is_open = chosen.is_none() && !shown.backdrop_response.clicked();
        chosen.map(|index| scenes[index].clone())
    }

    fn move_cursor(&mut self, ui: &Ui, rows: &[Row]) {
        let last = rows.last().map_or(0, |(_, row)| row.end - 1);
        let moves = [
            (Key::ArrowLeft, -1, 0),
            (Key::ArrowRight, 1, 0),
            (Key::ArrowUp, 0, -1),
            (Key::ArrowDown, 0, 1),
        ];
        for (key, right, down) in moves {
            for _ in 0..ui.input(|input| input.num_presses(key)) {
                let cursor = self.cursor.saturating_add_signed(right).min(last);
                let from = rows.partition_point(|(_, row)| row.end <= cursor);
                let (_, to) = &rows[from.saturating_add_signed(down).min(rows.len() - 1)];
                self.cursor = (to.start + cursor - rows[from].1.start).min(to.end - 1);
                self.must_scroll = true;
            }
        }
    }

    fn grid(
        &mut self,
        ui: &mut Ui,
        rows: &[Row],
        scenes: &[&Request],
        tools: &Tools,
    ) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 2.0;
        let (mut clicked, mut in_sight) = (None, Vec::new());
        for (title, row) in rows {
            title.map(|title| {
                ui.label(RichText::new(format!(" {title}")).size(15.0).color(theme::ACCENT))
            });
            let (_, strip) = ui.allocate_space(vec2(ui.available_width(), TILE.y));
            for (column, index) in row.clone().enumerate() {
                let place =
                    Rect::from_min_size(strip.min + vec2(TILE.x * column as f32, 0.0), TILE);
                let (request, has_cursor) = (scenes[index], index == self.cursor);
                let response = tile(ui, place, request, self.thumbnails.get(request), has_cursor);
                if has_cursor && !ui.is_sizing_pass() && std::mem::take(&mut self.must_scroll) {
                    ui.scroll_to_rect(place.expand2(vec2(0.0, 24.0)), None);
                }
                in_sight.extend(ui.is_rect_visible(place).then_some(request));
                clicked = clicked.or(response.clicked().then_some(index));
            }
        }
        self.thumbnails.update(ui.ctx(), &in_sight, tools);
        clicked
    }
}

fn rows<'a>(groups: &[(&'a str, &[Request])], columns: usize) -> Vec<Row<'a>> {
    let (mut rows, mut start) = (Vec::new(), 0);
    for &(title, scenes) in groups {
        for (index, row) in scenes.chunks(columns).enumerate() {
            rows.push(((index == 0).then_some(title), start..start + row.len()));
            start += row.len();
        }
    }
    rows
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

//! The picture as far as the beam has drawn it, with zoom and pan.
//!
//! Places are in the raw picture's pixels. The slot map reaches beyond it on every side.

use bus::Frame;
use debug::{Debugger, SlotUser, pictures};
use egui::emath::RectTransform;
use egui::{
    Color32, Painter, Pos2, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    pos2, vec2,
};
use scene::Error;

use crate::debugger::action::Action;
use crate::debugger::desk::Desk;
use crate::debugger::request::{Planes, Request};
use crate::debugger::widgets::{Texture, colour};
use crate::theme;

const MOST_ZOOM: f32 = 32.0;
/// Points of scrolling that double the zoom.
const SCROLL_TO_DOUBLE: f32 = 120.0;

pub struct Screen {
    pub dims: bool,
    pub shows_slots: bool,
    pub planes: Planes,
    pub hovered: Option<(i32, i32)>,
    /// 1 fits the panel.
    zoom: f32,
    /// What lies in the middle of the panel, or `None` for the middle of the picture.
    centre: Option<Pos2>,
    /// The frame with only some planes, and the revision and choice that it was drawn for.
    filtered: Option<((u64, Planes), Frame)>,
    texture: Texture<(u64, Planes, bool, usize)>,
}

impl Default for Screen {
    fn default() -> Self {
        Screen {
            dims: true,
            shows_slots: false,
            planes: Planes::default(),
            hovered: None,
            zoom: 1.0,
            centre: None,
            filtered: None,
            texture: Texture::default(),
        }
    }
}

impl Screen {
    pub fn refresh(&mut self, model: &mut Debugger) -> Result<(), Error> {
        if !model.model().is_amiga() {
            (self.shows_slots, self.planes) = Default::default();
        }
        let wanted = (model.revision(), self.planes);
        self.filtered.take_if(|(drawn_for, _)| *drawn_for != wanted);
        if self.planes != Planes::default() && self.filtered.is_none() {
            let fetched = ((1_u16 << model.log().planes()) - 1) as u8;
            let picture = match self.planes.in_greys {
                true => pictures::greys(&model.plane_bits()?, fetched & !self.planes.hidden),
                false => model.picture_without_planes(self.planes.hidden)?,
            };
            self.filtered = Some((wanted, picture));
        }
        Ok(())
    }

    pub fn fit(&mut self) {
        (self.zoom, self.centre) = (1.0, None);
    }

    /// Zooms, with `pixel` in the middle if there is one.
    pub fn zoom_by(&mut self, factor: f32, pixel: Option<(usize, usize)>) {
        self.zoom = (self.zoom * factor).clamp(1.0, MOST_ZOOM);
        self.centre = pixel.map(|pixel| pixel_rect(pixel).center()).or(self.centre);
    }

    /// Shows the next of `planes` alone, or hides it. After the last, all show again.
    pub fn next_plane(&mut self, is_alone: bool, planes: u8) {
        let choice = |plane: u8| match is_alone {
            true => Planes::alone(plane),
            false => Planes { hidden: 1 << plane, ..self.planes },
        };
        let present = (0..planes).find(|&it| choice(it).hidden == self.planes.hidden);
        let next = present.map_or(0, |it| it + 1);
        self.planes = if next < planes { choice(next) } else { Planes::default() };
    }

    pub fn picture_name(&self) -> &'static str {
        match (self.shows_slots, &self.filtered) {
            (true, _) => "dma",
            (_, None) => "picture",
            _ => "planes",
        }
    }

    pub fn picture(&self, model: &Debugger, is_running: bool) -> Frame {
        let whole = self.filtered.as_ref().map_or(&model.log().picture, |(_, picture)| picture);
        let picture = pictures::dimmed(whole, self.undimmed(model, is_running));
        if self.shows_slots { pictures::slot_map(model.log(), &picture) } else { picture }
    }

    fn undimmed(&self, model: &Debugger, is_running: bool) -> usize {
        if self.dims && !is_running { model.log().pixels_drawn(model.moment()) } else { usize::MAX }
    }

    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, pixel: Option<(usize, usize)>) {
        let is_running = desk.running.is_some();
        egui::Frame::new()
            .inner_margin(4)
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.buttons(ui, desk)));
        ui.add_space(-ui.spacing().item_spacing.y);
        let model = desk.model;
        let key =
            (model.revision(), self.planes, self.shows_slots, self.undimmed(model, is_running));
        let mut texture = std::mem::take(&mut self.texture);
        let handle = texture.get(ui, key, || self.picture(model, is_running));
        let (left, top) = if self.shows_slots { pictures::slot_map_origin() } else { (0, 0) };
        let canvas = Rect::from_min_size(pos2(-(left as f32), -(top as f32)), handle.size_vec2());
        let id = handle.id();
        self.texture = texture;

        let (room, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "picture"));
        if !room.is_positive() || !canvas.is_positive() {
            return;
        }
        self.steer(ui, &response, canvas, model);
        let to_screen = self.transform(room, canvas, model);
        let painter = ui.painter_at(room);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        // At exactly 1:1, rounding makes the GPU take some columns for shrunk, and blur them.
        painter.image(id, to_screen.to().expand(0.125), whole, Color32::WHITE);
        if !is_running {
            mark_beam(&painter, &to_screen, model);
        }
        if let Some(pixel) = pixel {
            mark_pixel(&painter, to_screen.transform_rect(pixel_rect(pixel)));
        }
        let pointer = response.hover_pos().map(|at| to_screen.inverse().transform_pos(at));
        self.hovered = pointer
            .filter(|at| canvas.contains(*at))
            .map(|at| (at.x.floor() as i32, at.y.floor() as i32));
        if let Some((x, y)) = self.hovered {
            desk.requests.extend(clicked(&response, x, y, model));
        }
    }

    fn buttons(&self, ui: &mut Ui, desk: &mut Desk) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for action in [Action::ZoomOut, Action::ZoomIn, Action::Fit, Action::SavePicture] {
            desk.button(ui, action);
        }
        desk.toggle(ui, Action::Dim, self.dims);
        if desk.model.model().is_amiga() {
            desk.toggle(ui, Action::SlotMap, self.shows_slots);
            desk.toggle(ui, Action::Greys, self.planes.in_greys);
        }
        if self.planes.hidden != 0 {
            ui.colored_label(theme::WARNING, " planes are hidden");
        } else if self.shows_slots {
            let is_absent = |user: &SlotUser| {
                matches!(user, SlotUser::Disk | SlotUser::Cpu) && !desk.kind.has_cpu
            };
            for user in Vec::from_iter(
                SlotUser::ALL
                    .into_iter()
                    .filter(|user| *user != SlotUser::Free && !is_absent(user)),
            ) {
                ui.colored_label(colour(pictures::slot_colour(user)), format!(" {user}"));
            }
        }
    }

    fn transform(&self, room: Rect, canvas: Rect, model: &Debugger) -> RectTransform {
        let picture = &model.log().picture;
        // An Amiga's raw pixel is twice as high as wide; a VGA's picture fills a 4:3 screen.
        let tallness = match model.model().is_amiga() {
            true => 2.0,
            false => 0.75 * picture.width() as f32 / picture.height() as f32,
        };
        let shape = canvas.size() * vec2(1.0, tallness);
        let fit = (room.size() / shape).min_elem();
        // Close above a whole number, take that: every pixel then has one size.
        let fit = if fit.fract() < 0.12 && fit >= 1.0 { fit.floor() } else { fit };
        let scale = vec2(1.0, tallness) * fit * self.zoom;
        let centre = self.centre.filter(|_| self.zoom > 1.0).unwrap_or(canvas.center());
        let corner = room.center() - (canvas.clamp(centre) - canvas.min) * scale;
        RectTransform::from_to(canvas, Rect::from_min_size(corner.round(), canvas.size() * scale))
    }

    /// Pans with a drag, and zooms about the pointer.
    fn steer(&mut self, ui: &Ui, response: &Response, canvas: Rect, model: &Debugger) {
        let Some(pointer) = response.hover_pos() else { return };
        let factor =
            ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / SCROLL_TO_DOUBLE).exp2());
        if factor == 1.0 && response.drag_delta() == Vec2::ZERO {
            return;
        }
        let before = self.transform(response.rect, canvas, model).inverse();
        let held = before.transform_pos(pointer - response.drag_delta());
        self.zoom_by(factor, None);
        let scale = self.transform(response.rect, canvas, model).scale();
        self.centre = Some(canvas.clamp(held - (pointer - response.rect.center()) / scale));
    }
}

fn clicked(response: &Response, x: i32, y: i32, model: &Debugger) -> Option<Request> {
    let log = model.log();
    let (column, row) = (usize::try_from(x).ok(), usize::try_from(y).ok());
    let pixel = column.zip(row).and_then(|(x, y)| Some((x, y, log.moment_of_pixel(x, y)?)));
    if response.secondary_clicked() || response.double_clicked() {
        pixel.map(|(.., at)| at).or(pictures::slot_at(log, x, y)).map(Request::GoTo)
    } else {
        pixel.filter(|_| response.clicked()).map(|(x, y, _)| Request::Ask { x, y })
    }
}

fn pixel_rect((x, y): (usize, usize)) -> Rect {
    Rect::from_min_size(pos2(x as f32, y as f32), Vec2::splat(1.0))
}

/// Outside the canvas, the marker waits at its edge.
fn mark_beam(painter: &Painter, to_screen: &RectTransform, model: &Debugger) {
    let (x, y) = pictures::beam_place(model);
    let at = to_screen.transform_pos_clamped(pos2(x as f32, y as f32 + 0.5));
    painter.hline(to_screen.to().x_range(), at.y, (1.0, theme::ACCENT.gamma_multiply(0.45)));
    painter.vline(at.x, at.y - 9.0..=at.y + 9.0, (3.0, Color32::BLACK));
    painter.vline(at.x, at.y - 8.0..=at.y + 8.0, (1.0, Color32::WHITE));
    painter.circle(at, 3.5, theme::ACCENT, (1.0, Color32::BLACK));
}

fn mark_pixel(painter: &Painter, pixel: Rect) {
    let frame = Rect::from_center_size(pixel.center(), pixel.size().max(Vec2::splat(7.0)));
    painter.rect_stroke(frame, 0, (3.0, Color32::BLACK), StrokeKind::Outside);
    painter.rect_stroke(frame.expand(1.0), 0, (1.0, Color32::WHITE), StrokeKind::Outside);
}

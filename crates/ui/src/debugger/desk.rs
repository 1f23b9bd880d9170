//! What every panel gets: the model to look at, and a way to ask for changes to it.

use bus::Frame;
use debug::{Breakpoint, Change, Edit, Moment};
use egui::{
    Button, Color32, ColorImage, FontId, Response, RichText, TextureFilter, TextureHandle,
    TextureOptions, Ui,
};

use super::action::Action;
use super::colour::Target;

pub const ROW_HEIGHT: f32 = 16.0;
pub const CODE: FontId = FontId::monospace(12.0);
pub const NOTE: FontId = FontId::proportional(12.0);

pub enum Request {
    Action(Action),
    GoTo(Moment),
    GoToFrame(u64),
    Ask {
        x: usize,
        y: usize,
    },
    Change(Vec<Change>),
    Revert(Edit),
    PickColour(Target),
    /// Removes it if it is there, and otherwise adds it.
    Toggle(Breakpoint),
    HidePlanes(u8),
    ShowPlaneMemory(u8),
}

pub struct Desk<'a> {
    pub model: &'a debug::Debugger,
    pub requests: Vec<Request>,
}

impl Desk<'_> {
    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn button(&mut self, ui: &mut Ui, action: Action) {
        self.add_button(ui, action, true, Button::new(action.binding().label));
    }

    pub fn button_if(&mut self, ui: &mut Ui, action: Action, is_enabled: bool) {
        self.add_button(ui, action, is_enabled, Button::new(action.binding().label));
    }

    pub fn toggle(&mut self, ui: &mut Ui, action: Action, is_on: bool) {
        self.add_button(ui, action, true, Button::new(action.binding().label).selected(is_on));
    }

    pub fn add_button(&mut self, ui: &mut Ui, action: Action, is_enabled: bool, button: Button) {
        let binding = action.binding();
        let hint = format!("{}  ({})", binding.help, binding.key_name());
        if ui.add_enabled(is_enabled, button).on_hover_text(hint).clicked() {
            self.ask(Request::Action(action));
        }
    }
}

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

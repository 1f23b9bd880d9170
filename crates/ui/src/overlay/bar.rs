//! The tool bar. It comes with the mouse and goes when that rests, to leave the picture alone.

use egui::{
    Align2, Area, Button, CursorIcon, Event, Margin, ProgressBar, Rect, RichText, Ui, WidgetInfo,
    WidgetType, vec2,
};

use super::icons::{self, Icon};
use crate::action::Action;
use crate::player::Player;
use crate::theme;
use crate::theme::machine_name;

const LINGER_SECONDS: f64 = 2.0;
/// In less room than this, in points, only the main buttons are shown.
const FULL_WIDTH: f32 = 640.0;

#[derive(Default)]
pub struct Bar {
    hides_at: f64,
    /// A pause or a step shows the bar too, for its frame number.
    paused_frame: Option<u64>,
}

impl Bar {
    pub fn show(
        &mut self,
        ui: &Ui,
        space: Rect,
        player: &Player,
        is_muted: bool,
    ) -> Option<Action> {
        let ctx = ui.ctx();
        let now = ui.input(|input| input.time);
        let is_mouse =
            |event: &Event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. });
        let paused_frame = player.is_paused.then(|| player.frame_number());
        let has_stepped = std::mem::replace(&mut self.paused_frame, paused_frame) != paused_frame;
        let is_seeking = player.frame_number() > 0 && player.seek_progress().is_some();
        if has_stepped || is_seeking || ui.input(|input| input.events.iter().any(is_mouse)) {
            self.hides_at = now + LINGER_SECONDS;
        }
        let opacity = ctx.animate_bool_with_time("bar shown".into(), now < self.hides_at, 0.2);
        if now < self.hides_at {
            ctx.request_repaint_after_secs((self.hides_at - now) as f32);
        } else if opacity == 0.0 {
            if ui.rect_contains_pointer(space) {
                ctx.set_cursor_icon(CursorIcon::None);
            }
            return None;
        }
        let area = Area::new("bar".into()).pivot(Align2::CENTER_BOTTOM).fade_in(false);
        let shown = area.fixed_pos(space.center_bottom() - vec2(0.0, 16.0)).show(ctx, |ui| {
            ui.set_opacity(opacity);
            let row = |ui: &mut Ui| buttons(ui, player, is_muted, space.width() >= FULL_WIDTH);
            let card = theme::card().inner_margin(Margin::symmetric(8, 6));
            card.show(ui, |ui| ui.horizontal(row).inner).inner
        });
        if shown.response.contains_pointer() {
            self.hides_at = now + LINGER_SECONDS;
        }
        shown.inner
    }
}

fn buttons(ui: &mut Ui, player: &Player, is_muted: bool, is_wide: bool) -> Option<Action> {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.set_height(30.0);
    let mut clicked = None;
    let mut button = |ui: &mut Ui, action, icon| {
        if icon_button(ui, action, icon) {
            clicked = Some(action);
        }
    };
    button(ui, Action::PreviousScene, icons::PREVIOUS);
    button(ui, Action::StepBack, icons::BACK);
    button(ui, Action::Pause, if player.is_paused { icons::PLAY } else { icons::PAUSE });
    button(ui, Action::StepForward, icons::FORWARD);
    button(ui, Action::NextScene, icons::NEXT);
    if is_wide {
        ui.separator();
        status(ui, player);
        ui.separator();
        button(ui, Action::Scenes, icons::SCENES);
        button(ui, Action::Settings, icons::SETTINGS);
        button(ui, Action::Keyboard, icons::KEYBOARD);
        button(ui, Action::Debug, icons::DEBUG);
        button(ui, Action::Screenshot, icons::CAMERA);
        button(ui, Action::Mute, if is_muted { icons::MUTED } else { icons::SOUND });
        button(ui, Action::FullScreen, icons::FULL_SCREEN);
    }
    button(ui, Action::Help, icons::HELP);
    clicked
}

fn status(ui: &mut Ui, player: &Player) {
    let size = vec2(150.0, 30.0);
    ui.allocate_ui_with_layout(size, egui::Layout::top_down(egui::Align::Center), |ui| {
        ui.set_min_size(size);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(format!("frame {}", player.frame_number())).monospace());
        if let Some(progress) = player.seek_progress() {
            ui.add_space(4.0);
            ui.add(ProgressBar::new(progress).desired_height(5.0).fill(theme::ACCENT));
        } else {
            let machine = machine_name(player.scene().model());
            ui.label(
                RichText::new(format!("{machine}  ·  {:.2} Hz", player.frame_rate()))
                    .small()
                    .weak(),
            );
        }
    });
}

fn icon_button(ui: &mut Ui, action: Action, icon: Icon) -> bool {
    let binding = action.binding();
    // It takes no focus, or the space bar would press it as well as pause.
    let button = Button::new("").frame_when_inactive(false).sense(egui::Sense::CLICK);
    let response = ui.add(button.min_size(vec2(32.0, 30.0)));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, binding.text));
    let colour = if response.hovered() { theme::ACCENT } else { theme::TEXT };
    icons::paint(ui.painter(), icon, response.rect.center(), colour);
    response.on_hover_text(format!("{}  ({})", binding.text, binding.key_name())).clicked()
}

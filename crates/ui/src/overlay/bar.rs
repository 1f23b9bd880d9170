//! The tool bar. It comes with the mouse and goes when that rests, to leave the picture alone.

use egui::{
    Align2, Area, Button, CursorIcon, Event, Label, Margin, Rect, RichText, Sense, Sides, Ui,
    WidgetInfo, WidgetType, vec2,
};

use super::icons::{self, Icon};
use crate::action::{Action, Tab};
use crate::platform::IN_BROWSER;
use crate::player::Player;
use crate::theme::{self, machine_name};

const LINGER_SECONDS: f64 = 2.0;
const BUTTON: egui::Vec2 = vec2(30.0, 28.0);
/// In less room than this, in points, only the main buttons are shown.
const FULL_WIDTH: f32 = if IN_BROWSER { 560.0 } else { 530.0 };
/// How far the slider reaches in a scene that never repeats, until it has played for longer.
const LEAST_SECONDS: f64 = 60.0;

#[derive(Default)]
pub struct Bar {
    hides_at: f64,
    /// A pause or a step shows the bar too, for its frame number.
    paused_frame: Option<u64>,
    /// The slider's length while it is held, which must not change under the hand.
    held_length: Option<u64>,
}

pub struct BarState {
    pub caption: String,
    pub is_muted: bool,
    pub is_recording: bool,
}

#[derive(Default)]
pub struct Asked {
    pub action: Option<Action>,
    pub frame: Option<u64>,
    pub holds_slider: bool,
}

impl Bar {
    pub fn show(&mut self, ui: &Ui, space: Rect, player: &Player, state: &BarState) -> Asked {
        let (ctx, now) = (ui.ctx(), ui.input(|input| input.time));
        let is_mouse = |event: &Event| match *event {
            Event::PointerMoved(pos) | Event::PointerButton { pos, .. } => space.contains(pos),
            _ => false,
        };
        let paused_frame = player.is_paused.then(|| player.frame_number());
        let has_stepped = std::mem::replace(&mut self.paused_frame, paused_frame) != paused_frame;
        let is_seeking = player.frame_number() > 0 && player.seek_progress().is_some();
        let is_used = player.is_held || ui.input(|input| input.events.iter().any(is_mouse));
        if has_stepped || is_seeking || is_used {
            self.hides_at = now + LINGER_SECONDS;
        }
        let opacity = ctx.animate_bool_with_time("bar shown".into(), now < self.hides_at, 0.2);
        let mut asked = Asked::default();
        if now < self.hides_at {
            ctx.request_repaint_after_secs((self.hides_at - now) as f32);
        } else if opacity == 0.0 {
            if ui.rect_contains_pointer(space) {
                ctx.set_cursor_icon(CursorIcon::None);
            }
            return asked;
        }
        let area = Area::new("bar".into()).pivot(Align2::CENTER_BOTTOM).fade_in(false);
        let shown = area.fixed_pos(space.center_bottom() - vec2(0.0, 12.0)).show(ctx, |ui| {
            ui.set_opacity(opacity);
            theme::card().inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
                let is_wide = space.width() >= FULL_WIDTH;
                ui.set_width(if is_wide { FULL_WIDTH - 32.0 } else { 8.0 * BUTTON.x + 16.0 });
                ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
                status(ui, player, &state.caption, is_wide);
                self.slider(ui, player, &mut asked);
                asked.action = ui.horizontal(|ui| buttons(ui, player, state, is_wide)).inner;
            });
        });
        if shown.response.contains_pointer() {
            self.hides_at = now + LINGER_SECONDS;
        }
        asked
    }

    /// One period of the scene, or else as many minutes as it has begun.
    fn slider(&mut self, ui: &mut Ui, player: &Player, asked: &mut Asked) {
        let frame = player.frame_number();
        let minute = (LEAST_SECONDS * player.session().frame_rate()).max(1.0) as u64;
        let period = player.next_scene().period().filter(|&period| period > 0).map(u64::from);
        let length = self.held_length.or(period).unwrap_or((frame + 1).next_multiple_of(minute));
        let size = vec2(ui.available_width(), 16.0);
        let (room, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::slider(true, frame as f64, "time"));
        let track = room.shrink2(vec2(6.0, 6.0));
        let frame_at = |x: f32| {
            let part = f64::from((x - track.left()) / track.width());
            ((part * length as f64) as u64).min(length - 1)
        };
        asked.frame = response.interact_pointer_pos().map(|pointer| frame_at(pointer.x));
        asked.holds_slider = response.is_pointer_button_down_on();
        self.held_length = asked.holds_slider.then_some(length);

        let handle = (frame % length) as f32 / length as f32;
        let done = handle * player.seek_progress().unwrap_or(1.0);
        let painter = ui.painter();
        painter.rect_filled(track, 2, theme::OUTLINE);
        painter.rect_filled(track.with_max_x(track.lerp_inside([done, 0.0]).x), 2, theme::ACCENT);
        painter.circle_filled(track.lerp_inside([handle, 0.5]), 5.5, theme::TEXT);
        if let Some(pointer) = response.hover_pos().filter(|_| !asked.holds_slider) {
            response.on_hover_text_at_pointer(format!("Go to frame {}", frame_at(pointer.x)));
        }
    }
}

fn status(ui: &mut Ui, player: &Player, caption: &str, is_wide: bool) {
    let name = |ui: &mut Ui| ui.add(Label::new(caption).truncate().selectable(false));
    Sides::new().shrink_left().spacing(12.0).show(ui, name, |ui| {
        ui.spacing_mut().item_spacing.x = 14.0;
        ui.label(RichText::new(format!("frame {:>4}", player.frame_number())).monospace());
        if is_wide {
            let (machine, rate) =
                (machine_name(player.scene().model()), player.session().frame_rate());
            ui.label(RichText::new(format!("{machine}  ·  {rate:.2} Hz")).small().weak());
        }
    });
}

fn buttons(ui: &mut Ui, player: &Player, state: &BarState, is_wide: bool) -> Option<Action> {
    const GAP: f32 = 9.0;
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
    ui.add_space(GAP);
    button(ui, Action::Scenes, icons::SCENES);
    if is_wide {
        button(ui, Action::Show(Tab::About), icons::ABOUT);
        button(ui, Action::Show(Tab::Settings), icons::SETTINGS);
        button(ui, Action::Show(Tab::Source), icons::SOURCE);
    }
    button(ui, Action::Debug, icons::DEBUG);
    if is_wide {
        ui.add_space(GAP);
        button(ui, Action::Keyboard, icons::KEYBOARD);
        button(ui, Action::Screenshot, icons::CAMERA);
        match state.is_recording {
            true => button(ui, Action::Record, icons::STOP),
            false => button(ui, Action::Show(Tab::Output), icons::RECORD),
        }
        if IN_BROWSER {
            button(ui, Action::Link, icons::LINK);
        }
        button(ui, Action::Mute, if state.is_muted { icons::MUTED } else { icons::SOUND });
        button(ui, Action::FullScreen, icons::FULL_SCREEN);
    }
    button(ui, Action::Help, icons::HELP);
    clicked
}

fn icon_button(ui: &mut Ui, action: Action, icon: Icon) -> bool {
    let binding = action.binding();
    // It takes no focus, or the space bar would press it as well as pause.
    let button = Button::new("").frame_when_inactive(false).sense(Sense::CLICK);
    let response = ui.add(button.min_size(BUTTON));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, binding.text));
    let colour = if response.hovered() { theme::ACCENT } else { theme::TEXT };
    icons::paint(ui.painter(), icon, response.rect.center(), colour);
    response.on_hover_text(binding.hint()).clicked()
}

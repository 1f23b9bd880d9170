//! What each key and button does.

use egui::{Ui, ViewportCommand};

use super::App;
use crate::action::Action;
use crate::overlay::SettingsPanel;

impl App {
    /// The keys that are not meant for a widget.
    pub(super) fn pressed_actions(&self, ui: &Ui) -> Vec<Action> {
        let is_typing = self.settings.as_ref().is_some_and(SettingsPanel::has_keyboard);
        if is_typing || egui::Popup::is_any_open(ui.ctx()) {
            return Vec::new();
        }
        let mut actions: Vec<Action> =
            ui.input(|input| input.events.iter().filter_map(Action::of_event).collect());
        if self.opening.is_some() {
            actions.retain(|action| matches!(action, Action::Close | Action::Quit));
        }
        if self.picker.is_open {
            actions
                .retain(|action| matches!(action, Action::Scenes | Action::Close | Action::Quit));
        }
        actions
    }

    pub(super) fn perform(&mut self, action: Action) {
        match action {
            Action::Pause => self.player.is_paused ^= true,
            Action::StepForward => {
                let stepped = self.player.step();
                self.report(stepped);
            }
            Action::StepBack => {
                self.player.is_paused = true;
                self.go_to_frame(self.player.frame_number().saturating_sub(1));
            }
            Action::Restart => self.load(0),
            Action::NextScene => self.open(self.scenes.neighbour(1)),
            Action::PreviousScene => self.open(self.scenes.neighbour(-1)),
            Action::NextMachine => self.next_machine(),
            Action::Mute => {
                self.sound.is_muted ^= true;
                self.toasts.say(if self.sound.is_muted { "Sound off" } else { "Sound on" });
            }
            Action::Keyboard => self.hand_over(false),
            Action::Joystick => self.hand_over(true),
            Action::Scenes => {
                self.picker.toggle(self.scenes.position());
                self.help.is_open = false;
            }
            Action::Settings if self.settings.is_some() => self.settings = None,
            Action::Settings => self.settings = Some(SettingsPanel::default()),
            Action::Debug => self.enter_debugger(),
            Action::Screenshot => self.save_screenshot(),
            Action::FullScreen => {
                self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!self.is_full_screen()))
            }
            Action::Help => self.help.is_open ^= true,
            Action::Close => self.close_topmost(),
            Action::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
        }
        self.ctx.request_repaint();
    }

    fn close_topmost(&mut self) {
        let has_closed = self.opening.take().is_some()
            || std::mem::take(&mut self.help.is_open)
            || std::mem::take(&mut self.picker.is_open)
            || self.problem.take().is_some()
            || self.settings.take().is_some();
        if !has_closed {
            self.perform(if self.is_full_screen() { Action::FullScreen } else { Action::Quit });
        }
    }

    pub(super) fn is_full_screen(&self) -> bool {
        self.ctx.input(|input| input.viewport().fullscreen) == Some(true)
    }

    pub(super) fn go_to_frame(&mut self, frame: u64) {
        let sought = self.player.seek(&self.player.with_inputs(self.player.next_scene()), frame);
        self.report(sought);
    }
}

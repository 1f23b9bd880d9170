//! What each key and button does.

use egui::{Event, Ui, Vec2, ViewportCommand};

use super::App;
use crate::action::{Action, Tab};
use crate::editor::Browser;
use crate::layout;
use crate::platform::IN_BROWSER;
use crate::side::{Side, Wish};

impl App {
    /// The keys that are not meant for a widget. A field that one opens does not get its letter.
    pub(super) fn take_actions(&self, ui: &Ui) -> Vec<Action> {
        if self.was_typing || egui::Popup::is_any_open(ui.ctx()) {
            return Vec::new();
        }
        let mut actions: Vec<Action> = ui.input_mut(|input| {
            input.events.retain(|event| !matches!(event, Event::Text(_)));
            input.events.iter().filter_map(Action::of_event).collect()
        });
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
                self.follow_part();
                self.report(stepped);
            }
            Action::StepBack => {
                self.player.is_paused = true;
                self.go_to_frame(self.player.frame_number().saturating_sub(1));
            }
            Action::Restart => self.load(0),
            Action::NextScene => self.open(self.scenes.neighbour(1)),
            Action::PreviousScene => self.open(self.scenes.neighbour(-1)),
            Action::Scenes => {
                self.picker.toggle(self.scenes.position());
                self.help.is_open = false;
            }
            Action::OpenPart => self.open_part(),
            Action::OpenFile => {
                let scene = self.player.next_scene();
                self.browser = Some(Browser::new(&scene.folder(), &**scene.library().host()));
            }
            Action::NextMachine => self.next_machine(),
            Action::Mute => {
                self.sound.is_muted ^= true;
                self.toasts.say(if self.sound.is_muted { "Sound off" } else { "Sound on" });
            }
            Action::Keyboard => self.hand_over(false),
            Action::Joystick => self.hand_over(true),
            Action::Show(tab) if self.side.tab == Some(tab) => self.side.tab = None,
            Action::Show(tab) => self.show_tab(tab),
            Action::EditCopy => self.edit_copy(),
            Action::Debug => self.enter_debugger(),
            Action::Screenshot => self.save_screenshot(),
            Action::Record if self.recording.is_some() => self.stop_recording(),
            Action::Record => self.start_recording(),
            Action::Link => self.copy_link(),
            Action::Monitor => {
                let is_on = !self.preferences.has_monitor_look;
                self.prefer(|preferences| preferences.has_monitor_look = is_on);
                self.toasts.say(if is_on { "Monitor look" } else { "Plain pixels" });
            }
            Action::FullScreen => {
                self.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!self.is_full_screen()))
            }
            Action::Help => {
                self.help.is_open ^= true;
                self.prefer(|preferences| preferences.has_seen_help = true);
            }
            Action::Close => self.close_topmost(),
            Action::Quit if !IN_BROWSER && self.may_quit() => {
                self.ctx.send_viewport_cmd(ViewportCommand::Close)
            }
            Action::Quit => {}
        }
        self.ctx.request_repaint();
    }

    /// Does what the panel asks. The settings show a refusal themselves.
    pub(super) fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Action(action) => self.perform(action),
            Wish::Change(request) => {
                self.open_part();
                self.side.settings.refusal = self.change(request).err().map(|it| it.to_string());
            }
            Wish::Save(name) => self.side.settings.refusal = self.save_scene(&name).err(),
            Wish::New(template) => self.new_project(template),
            Wish::Record(frames) => self.record(frames),
            Wish::Export(extension) => self.export(extension),
        }
        self.ctx.request_repaint();
    }

    pub(super) fn show_tab(&mut self, tab: Tab) {
        (self.side.tab, self.help.is_open) = (Some(tab), false);
        self.make_room(Side::window_size(tab));
        self.brief_editor();
    }

    /// Lets the window grow to `size`, as far as its monitor allows.
    pub(super) fn make_room(&self, size: Vec2) {
        let (present, monitor) =
            self.ctx.input(|input| (input.content_rect().size(), input.viewport().monitor_size));
        let wanted = present.max(layout::within(monitor, size));
        let is_maximised = self.ctx.input(|input| input.viewport().maximized) == Some(true);
        if wanted != present && !self.is_full_screen() && !is_maximised && !IN_BROWSER {
            self.ctx.send_viewport_cmd(ViewportCommand::InnerSize(wanted));
        }
    }

    pub(super) fn go_to_frame(&mut self, frame: u64) {
        let sought = self.player.go_to(frame);
        self.report(sought);
    }

    fn close_topmost(&mut self) {
        let is_on_the_way = self.opening.take().is_some() || self.player.seek_progress().is_some();
        if is_on_the_way {
            self.go_to_frame(self.player.frame_number().min(self.player.shown_frame()));
        }
        let has_closed = is_on_the_way
            || std::mem::take(&mut self.help.is_open)
            || std::mem::take(&mut self.picker.is_open)
            || self.side.tab != Some(Tab::Source) && self.problem.take().is_some()
            || self.side.tab.take().is_some();
        if !has_closed {
            self.perform(if self.is_full_screen() { Action::FullScreen } else { Action::Quit });
        }
    }

    fn is_full_screen(&self) -> bool {
        self.ctx.input(|input| input.viewport().fullscreen) == Some(true)
    }
}

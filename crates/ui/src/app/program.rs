//! What passes between the user and the running program: keys and mouse, its text, and its end.

use egui::Vec2;
use guest::Input;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::App;
use crate::handover::{Handover, TAKE_BACK};
use crate::layout;

impl App {
    pub fn has_handed_over(&self) -> bool {
        self.handover.is_some()
    }

    /// Passes an event to the program, if that has the keys and the mouse. Tells whether it did.
    pub fn hand_on(&mut self, event: &WindowEvent) -> bool {
        let Some(handover) = &mut self.handover else { return false };
        // Releases go to egui as well, which saw the key go down that began this.
        let (input, state) = match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                ..
            } => {
                if key == TAKE_BACK && state.is_pressed() {
                    self.take_back();
                    return true;
                }
                (handover.key(key, state.is_pressed()), state)
            }
            WindowEvent::MouseInput { button, state, .. } => {
                (handover.mouse_button(button, state.is_pressed()), state)
            }
            WindowEvent::CursorMoved { .. } => return true,
            WindowEvent::Focused(false) => {
                self.take_back();
                return false;
            }
            _ => return false,
        };
        self.give(input);
        state == ElementState::Pressed
    }

    /// `by` is in the screen's pixels. The program's pointer goes as far as the user's would have.
    pub fn hand_on_motion(&mut self, by: Vec2) {
        const LORES_WIDTH: f32 = 320.0;
        let Some(handover) = &mut self.handover else { return };
        let space = self.picture_space * self.ctx.pixels_per_point();
        let place = layout::fit(layout::shown_size(self.player.picture().1), space);
        let input = handover.motion(by * LORES_WIDTH / place.width());
        self.give(input);
    }

    /// Passes on what it has printed, and that it has ended.
    pub(super) fn hear_program(&mut self) {
        let printed = self.player.session_mut().take_printed();
        if !printed.is_empty() {
            self.terminal.print(&printed);
            self.printout.print(&printed);
        }
        if let Some(note) = self.player.session_mut().take_note() {
            self.terminal.note(&note);
            self.take_back();
        }
    }

    pub(super) fn hand_over(&mut self, has_joystick: bool) {
        if !self.player.next_scene().takes_input() {
            return self.toasts.say("This scene reads neither keys nor mouse");
        }
        self.player.forget_later_inputs();
        self.handover = Some(Handover::new(has_joystick));
        (self.player.is_paused, self.help.is_open) = (false, false);
        self.toasts.unsay();
    }

    pub(super) fn take_back(&mut self) {
        if let Some(handover) = self.handover.take() {
            self.give(handover.end());
            self.ctx.request_repaint();
        }
    }

    fn give(&mut self, inputs: impl IntoIterator<Item = Input>) {
        inputs.into_iter().for_each(|input| self.player.input(input));
    }
}

//! The keyboard and the mouse, while a running program has them.

use std::collections::BTreeSet;

use egui::Vec2;
use guest::{Button, Input, Joystick};
use winit::event::MouseButton;
use winit::keyboard::KeyCode;

/// Neither machine's programs can read this key.
pub const TAKE_BACK: KeyCode = KeyCode::F12;

pub struct Handover {
    /// The arrow keys, Space and Ctrl are a joystick.
    has_joystick: bool,
    held: BTreeSet<Button>,
    /// Motion that does not add up to a pixel yet.
    motion: Vec2,
}

impl Handover {
    pub fn new(has_joystick: bool) -> Self {
        Handover { has_joystick, held: BTreeSet::new(), motion: Vec2::ZERO }
    }

    pub fn hint(&self) -> &'static str {
        match self.has_joystick {
            true => "Arrows and Space are the joystick  ·  F12 takes keys and mouse back",
            false => "The program has keys and mouse  ·  F12 takes them back",
        }
    }

    pub fn key(&mut self, key: KeyCode, is_down: bool) -> Option<Input> {
        let joystick = joystick_of(key).filter(|_| self.has_joystick).map(Button::Joystick);
        self.hold(joystick.or_else(|| name_of(key).parse().ok())?, is_down)
    }

    pub fn mouse_button(&mut self, button: MouseButton, is_down: bool) -> Option<Input> {
        let button = match button {
            MouseButton::Left => Button::MouseLeft,
            MouseButton::Right => Button::MouseRight,
            MouseButton::Middle => Button::MouseMiddle,
            _ => return None,
        };
        self.hold(button, is_down)
    }

    /// `by` is in lores pixels.
    pub fn motion(&mut self, by: Vec2) -> Option<Input> {
        self.motion += by;
        let (right, down) = (self.motion.x as i16, self.motion.y as i16);
        self.motion -= Vec2::new(right.into(), down.into());
        ((right, down) != (0, 0)).then_some(Input::MouseMove(right, down))
    }

    /// Lets go of all that is held, so that nothing stays down for the program.
    pub fn end(self) -> impl Iterator<Item = Input> {
        self.held.into_iter().map(Input::Release)
    }

    /// A key's repeats, and the release of one that was down before, are not passed on.
    fn hold(&mut self, button: Button, is_down: bool) -> Option<Input> {
        match is_down {
            true => self.held.insert(button).then_some(Input::Press(button)),
            false => self.held.remove(&button).then_some(Input::Release(button)),
        }
    }
}

fn joystick_of(key: KeyCode) -> Option<Joystick> {
    Some(match key {
        KeyCode::ArrowUp => Joystick::Up,
        KeyCode::ArrowDown => Joystick::Down,
        KeyCode::ArrowLeft => Joystick::Left,
        KeyCode::ArrowRight => Joystick::Right,
        KeyCode::Space | KeyCode::ControlRight => Joystick::Fire,
        _ => return None,
    })
}

/// A key's name for [`Button`]. Both go by its place on a US keyboard.
fn name_of(key: KeyCode) -> String {
    use KeyCode::*;
    let name = match key {
        Backquote => "`",
        Minus => "-",
        Equal => "=",
        Backslash => "\\",
        BracketLeft => "[",
        BracketRight => "]",
        Semicolon => ";",
        Quote => "'",
        Comma => ",",
        Period | NumpadDecimal => ".",
        Slash | NumpadDivide => "/",
        CapsLock => "caps-lock",
        ShiftLeft => "shift",
        ShiftRight => "right-shift",
        ControlLeft | ControlRight => "ctrl",
        AltLeft => "alt",
        AltRight => "right-alt",
        SuperLeft => "amiga",
        SuperRight | ContextMenu => "right-amiga",
        PageUp => "page-up",
        PageDown => "page-down",
        NumpadAdd => "pad-plus",
        NumpadSubtract => "pad-minus",
        NumpadMultiply => "pad-times",
        F11 => "help",
        // The others are called as in the W3C's list of codes, less a prefix.
        _ => {
            let code = format!("{key:?}");
            let mut prefixes = ["Key", "Digit", "Numpad", "Arrow"].into_iter();
            return prefixes.find_map(|prefix| code.strip_prefix(prefix)).unwrap_or(&code).into();
        }
    };
    name.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_arrive_with_the_pcs_scan_codes() {
        use KeyCode::*;
        let keys = [Escape, Digit1, KeyQ, Enter, ShiftRight, Slash, F10, ArrowUp, Delete, Space];
        let codes = keys.map(|key| match Handover::new(false).key(key, true) {
            Some(Input::Press(Button::Key(key))) => key.pc_code().unwrap(),
            other => panic!("{key:?} gave {other:?}"),
        });
        assert_eq!(codes, [0x01, 0x02, 0x10, 0x1c, 0x36, 0x35, 0x44, 0x48, 0x53, 0x39]);
    }

    #[test]
    fn repeats_are_left_out_and_nothing_stays_held() {
        let (mut handover, fire) = (Handover::new(true), Button::Joystick(Joystick::Fire));
        assert_eq!(handover.key(KeyCode::KeyJ, false), None);
        assert_eq!(handover.key(KeyCode::Space, true), Some(Input::Press(fire)));
        assert_eq!(handover.key(KeyCode::Space, true), None);
        assert_eq!(Vec::from_iter(handover.end()), [Input::Release(fire)]);
    }

    #[test]
    fn slow_motion_adds_up() {
        let mut handover = Handover::new(false);
        let moves = (0..8).filter_map(|_| handover.motion(Vec2::new(-0.25, 0.0)));
        assert_eq!(Vec::from_iter(moves), [Input::MouseMove(-1, 0); 2]);
    }
}

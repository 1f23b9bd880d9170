//! Keyboard, mouse and joystick.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Something that the user does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Press(Button),
    Release(Button),
    /// In lores pixels, to the right and down.
    MouseMove(i16, i16),
}

/// Anything that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Button {
    Key(Key),
    MouseLeft,
    MouseRight,
    MouseMiddle,
    Joystick(Joystick),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Joystick {
    Up,
    Down,
    Left,
    Right,
    Fire,
}

/// A key, known by its place on a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key(u8);

const NONE: u8 = 0xff;

/// Each key's name, its Amiga raw key code, and its PC scan code of set 1.
#[rustfmt::skip]
const KEYS: &[(&str, u8, u8)] = &[
    ("esc", 0x45, 0x01), ("f1", 0x50, 0x3b), ("f2", 0x51, 0x3c), ("f3", 0x52, 0x3d),
    ("f4", 0x53, 0x3e), ("f5", 0x54, 0x3f), ("f6", 0x55, 0x40), ("f7", 0x56, 0x41),
    ("f8", 0x57, 0x42), ("f9", 0x58, 0x43), ("f10", 0x59, 0x44), ("help", 0x5f, NONE),

    ("`", 0x00, 0x29), ("1", 0x01, 0x02), ("2", 0x02, 0x03), ("3", 0x03, 0x04), ("4", 0x04, 0x05),
    ("5", 0x05, 0x06), ("6", 0x06, 0x07), ("7", 0x07, 0x08), ("8", 0x08, 0x09), ("9", 0x09, 0x0a),
    ("0", 0x0a, 0x0b), ("-", 0x0b, 0x0c), ("=", 0x0c, 0x0d), ("\\", 0x0d, 0x2b),
    ("backspace", 0x41, 0x0e),

    ("tab", 0x42, 0x0f), ("q", 0x10, 0x10), ("w", 0x11, 0x11), ("e", 0x12, 0x12), ("r", 0x13, 0x13),
    ("t", 0x14, 0x14), ("y", 0x15, 0x15), ("u", 0x16, 0x16), ("i", 0x17, 0x17), ("o", 0x18, 0x18),
    ("p", 0x19, 0x19), ("[", 0x1a, 0x1a), ("]", 0x1b, 0x1b), ("enter", 0x44, 0x1c),

    ("caps-lock", 0x62, 0x3a), ("a", 0x20, 0x1e), ("s", 0x21, 0x1f), ("d", 0x22, 0x20),
    ("f", 0x23, 0x21), ("g", 0x24, 0x22), ("h", 0x25, 0x23), ("j", 0x26, 0x24), ("k", 0x27, 0x25),
    ("l", 0x28, 0x26), (";", 0x29, 0x27), ("'", 0x2a, 0x28),

    ("shift", 0x60, 0x2a), ("z", 0x31, 0x2c), ("x", 0x32, 0x2d), ("c", 0x33, 0x2e),
    ("v", 0x34, 0x2f), ("b", 0x35, 0x30), ("n", 0x36, 0x31), ("m", 0x37, 0x32), (",", 0x38, 0x33),
    (".", 0x39, 0x34), ("/", 0x3a, 0x35), ("right-shift", 0x61, 0x36),

    ("ctrl", 0x63, 0x1d), ("alt", 0x64, 0x38), ("amiga", 0x66, NONE), ("space", 0x40, 0x39),
    ("right-amiga", 0x67, NONE), ("right-alt", 0x65, 0x38),

    ("up", 0x4c, 0x48), ("down", 0x4d, 0x50), ("right", 0x4e, 0x4d), ("left", 0x4f, 0x4b),
    ("insert", NONE, 0x52), ("delete", 0x46, 0x53), ("home", NONE, 0x47), ("end", NONE, 0x4f),
    ("page-up", NONE, 0x49), ("page-down", NONE, 0x51),
    ("pad-plus", 0x5e, 0x4e), ("pad-minus", 0x4a, 0x4a), ("pad-times", 0x5d, 0x37),
];

const OTHER_BUTTONS: [(&str, Button); 8] = [
    ("mouse-left", Button::MouseLeft),
    ("mouse-right", Button::MouseRight),
    ("mouse-middle", Button::MouseMiddle),
    ("joy-up", Button::Joystick(Joystick::Up)),
    ("joy-down", Button::Joystick(Joystick::Down)),
    ("joy-left", Button::Joystick(Joystick::Left)),
    ("joy-right", Button::Joystick(Joystick::Right)),
    ("joy-fire", Button::Joystick(Joystick::Fire)),
];

impl Key {
    /// The raw key code, if an Amiga has this key.
    pub fn amiga_code(self) -> Option<u8> {
        Some(KEYS[usize::from(self.0)].1).filter(|&code| code != NONE)
    }

    /// The scan code, if a PC has this key.
    pub fn pc_code(self) -> Option<u8> {
        Some(KEYS[usize::from(self.0)].2).filter(|&code| code != NONE)
    }
}

impl Button {
    /// Every button, with its name.
    pub fn all() -> impl Iterator<Item = (&'static str, Button)> {
        let keys = KEYS.iter().zip(0..).map(|(key, index)| (key.0, Button::Key(Key(index))));
        keys.chain(OTHER_BUTTONS)
    }
}

impl FromStr for Button {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = match text.to_lowercase().as_str() {
            "escape" => "esc",
            "return" => "enter",
            "lmb" => "mouse-left",
            "rmb" => "mouse-right",
            "fire" => "joy-fire",
            _ => text,
        };
        let found = Button::all().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, button)| button).ok_or_else(|| {
            let hint = bus::suggestion(text, Button::all().map(|(name, _)| name));
            format!(
                "no key is called `{text}`: keys have names like a, 1, space, esc, f1, up, \
                 mouse-left and joy-fire{hint}"
            )
        })
    }
}

impl fmt::Display for Button {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Button::all().find(|(_, button)| button == self).map_or("", |(name, _)| name))
    }
}

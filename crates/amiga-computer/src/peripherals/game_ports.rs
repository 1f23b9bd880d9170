//! A mouse in the first game port, and a joystick in the second.

use std::collections::BTreeSet;

use bus::custom::{JOY0DAT, JOY1DAT, JOYTEST, POT0DAT, POT1DAT, POTGO, POTGOR};
use guest::{Button, Joystick};

// In CIA-A's port A.
pub(crate) const FIR0: u8 = 0x40;
const FIR1: u8 = 0x80;

// In POTGO and POTGOR. The bit above each makes its pin an output.
const DATLX: u16 = 0x0100;
const DATLY: u16 = 0x0400;
const POT_PINS: u16 = 0x5500;

#[derive(Clone, Default)]
pub(super) struct GamePorts {
    held: BTreeSet<Button>,
    /// The mouse's counters, which wrap round.
    x: u8,
    y: u8,
    potgo: u16,
}

impl GamePorts {
    pub fn set(&mut self, button: Button, is_down: bool) {
        _ = if is_down { self.held.insert(button) } else { self.held.remove(&button) };
    }

    pub fn move_mouse(&mut self, right: i16, down: i16) {
        // A program takes a larger step for one in the other direction.
        let step = |distance: i16| distance.clamp(-127, 127) as i8;
        self.x = self.x.wrapping_add_signed(step(right));
        self.y = self.y.wrapping_add_signed(step(down));
    }

    /// The pins of CIA-A's port A that buttons pull low.
    pub fn pulled_low(&self) -> u8 {
        let pin = |button, bit| if self.held.contains(&button) { bit } else { 0 };
        pin(Button::MouseLeft, FIR0) | pin(Button::Joystick(Joystick::Fire), FIR1)
    }

    pub fn read(&self, offset: u16) -> Option<u16> {
        let is_held = |button| u16::from(self.held.contains(&button));
        match offset {
            JOY0DAT => Some(u16::from_be_bytes([self.y, self.x])),
            JOY1DAT => {
                // The switches are wired as a mouse's pulses, so they are read in Gray code.
                let [up, down, left, right] =
                    [Joystick::Up, Joystick::Down, Joystick::Left, Joystick::Right]
                        .map(|way| is_held(Button::Joystick(way)));
                Some(left << 9 | (left ^ up) << 8 | right << 1 | (right ^ down))
            }
            POT0DAT | POT1DAT => Some(0),
            POTGOR => {
                let driven_low = self.potgo >> 1 & !self.potgo;
                let right = is_held(Button::MouseRight) * DATLY;
                let middle = is_held(Button::MouseMiddle) * DATLX;
                Some(POT_PINS & !(driven_low | right | middle))
            }
            _ => None,
        }
    }

    pub fn write(&mut self, offset: u16, value: u16) {
        match offset {
            POTGO => self.potgo = value,
            JOYTEST => {
                let [y, x] = value.to_be_bytes();
                (self.x, self.y) = (x & !3 | self.x & 3, y & !3 | self.y & 3);
            }
            _ => {}
        }
    }
}

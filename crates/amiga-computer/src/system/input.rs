//! input.device: the events that its handlers get, with which a program that leaves the system
//! running learns of keys and the mouse.

use bus::custom;

use super::System;
use super::layout::*;
use crate::peripherals::{CIA_A, FIR0};

/// In the device's base, as in `rom.s`.
const ID_HANDLERS: u32 = LIB_SIZE;
/// The interrupt of a key can itself be interrupted, so each kind of event has its own place.
const KEY_EVENT: u32 = ID_HANDLERS + LH_SIZE;
const MOUSE_EVENT: u32 = KEY_EVENT + IE_SIZE;
const IE_SIZE: u32 = 22;

const IECLASS_RAWKEY: u16 = 0x0100;
const IECLASS_RAWMOUSE: u16 = 0x0200;
const IECODE_UP_PREFIX: u8 = 0x80;
const IECODE_LBUTTON: u16 = 0x68;
const IECODE_NOBUTTON: u16 = 0xff;
const IEQUALIFIER_LEFTBUTTON: u16 = 0x4000;
const IEQUALIFIER_RELATIVEMOUSE: u16 = 0x8000;
/// Shift, Ctrl, Alt and the Amiga keys have eight codes from here, in the qualifiers' order.
const FIRST_QUALIFIER_KEY: u8 = 0x60;
/// In POTGOR.
const RIGHT_BUTTON: u16 = 0x0400;

#[derive(Clone, Default)]
pub(super) struct InputDevice {
    /// A bit for each raw key code, set while it is held.
    pub keys: u128,
    /// The left and the right one.
    buttons: [bool; 2],
    /// JOY0DAT at the last look.
    counters: u16,
}

impl System {
    pub(super) fn start_input(&mut self) -> Option<()> {
        const PRIORITY: u8 = 10;
        self.bases.input = self.open(DEVICE_LIST, "input.device")?;
        self.new_list(self.input_handlers());
        self.hardware.write_custom(custom::POTGO, 0xff00);
        let server = self.new_interrupt("frame_server", self.bases.input, PRIORITY)?;
        self.add_server(INTB_VERTB, server);
        Some(())
    }

    pub(super) fn input_handlers(&self) -> u32 {
        self.bases.input + ID_HANDLERS
    }

    pub(super) fn key_event(&mut self, code: u8) -> u32 {
        let key = 1 << (code & !IECODE_UP_PREFIX);
        let keys = &mut self.input.keys;
        *keys = if code & IECODE_UP_PREFIX == 0 { *keys | key } else { *keys & !key };
        self.event(KEY_EVENT, [IECLASS_RAWKEY, code.into(), self.qualifiers(), 0, 0])
    }

    /// 0 if the mouse has done nothing since the last frame.
    pub(super) fn mouse_event(&mut self) -> u32 {
        let (peripherals, chips) = (&mut self.hardware.peripherals, &mut self.hardware.chips);
        let left = peripherals.read_cia(CIA_A, chips) & FIR0 == 0;
        let [pots, counters] = [custom::POTGOR, custom::JOY0DAT]
            .map(|it| peripherals.read_register(it, chips).unwrap_or(0));
        let buttons = [left, pots & RIGHT_BUTTON == 0];
        let before = std::mem::replace(&mut self.input.counters, counters);
        let code = match (0..2).find(|&button| buttons[button] != self.input.buttons[button]) {
            Some(button) => {
                self.input.buttons[button] = buttons[button];
                let up = if buttons[button] { 0 } else { IECODE_UP_PREFIX };
                IECODE_LBUTTON + button as u16 + u16::from(up)
            }
            None if counters != before => IECODE_NOBUTTON,
            None => return 0,
        };
        let [x, y] =
            [0, 8].map(|shift| (counters >> shift).wrapping_sub(before >> shift) as i8 as u16);
        let qualifiers = self.qualifiers() | IEQUALIFIER_RELATIVEMOUSE;
        self.event(MOUSE_EVENT, [IECLASS_RAWMOUSE, code, qualifiers, x, y])
    }

    fn qualifiers(&self) -> u16 {
        let [left, right] =
            self.input.buttons.map(|is_held| u16::from(is_held) * IEQUALIFIER_LEFTBUTTON);
        u16::from((self.input.keys >> FIRST_QUALIFIER_KEY) as u8) | left | right >> 1
    }

    fn event(&mut self, place: u32, fields: [u16; 5]) -> u32 {
        let event = self.bases.input + place;
        self.set_long(event, 0);
        self.set_words(event + 4, &fields);
        event
    }
}

//! The mouse driver, `int 33h`. Its positions are on a screen 640 wide, whatever the mode.

use guest::{Button, Input};
use x86::Register::{Ax, Bx, Cx, Di, Dx, Es, Si};

use super::Call;
use super::video::Format;

const MOVED: u16 = 1;

/// In mode 13h: `#` is white and `.` black.
const ARROW: [&str; 11] = [
    "..", ".#.", ".##.", ".###.", ".####.", ".#####.", ".######.", ".###....", ".#..#.", "..  .#.",
    "    ..",
];

#[derive(Clone, Copy, Default)]
struct Clicks {
    count: u16,
    position: [i16; 2],
}

#[derive(Clone)]
pub struct Mouse {
    position: [i16; 2],
    range: [(i16, i16); 2],
    /// How far it has moved since the program last asked, in its own steps.
    mickeys: [i16; 2],
    buttons: u16,
    /// The presses and the releases of each button.
    clicks: [[Clicks; 2]; 3],
    /// The program's routine, the events that it wants, and those since it was last called.
    routine: (u16, u16),
    wanted: u16,
    events: u16,
    /// The pointer shows when this is 0.
    times_hidden: u16,
    /// The addresses that it covers, and what they held.
    covered: Vec<(u32, u8)>,
}

impl Default for Mouse {
    fn default() -> Self {
        let (mickeys, buttons, clicks, routine, wanted, events, covered) = Default::default();
        let (position, range, times_hidden) = ([320, 100], [(0, 639), (0, 199)], 1);
        Mouse {
            position,
            range,
            mickeys,
            buttons,
            clicks,
            routine,
            wanted,
            events,
            times_hidden,
            covered,
        }
    }
}

impl Mouse {
    /// Returns whether that calls for an interrupt.
    pub fn input(&mut self, input: Input) -> bool {
        const BUTTONS: [Button; 3] = [Button::MouseLeft, Button::MouseRight, Button::MouseMiddle];
        let event = match input {
            Input::MouseMove(x, y) => {
                let steps = [x, y].map(|it| it.saturating_mul(2));
                self.mickeys = [0, 1].map(|axis| self.mickeys[axis].wrapping_add(steps[axis]));
                self.move_to([
                    self.position[0].saturating_add(steps[0]),
                    self.position[1].saturating_add(y),
                ]);
                MOVED
            }
            Input::Press(button) | Input::Release(button) => {
                let Some(number) = BUTTONS.iter().position(|&it| it == button) else {
                    return false;
                };
                let is_release = matches!(input, Input::Release(_));
                self.buttons = self.buttons & !(1 << number) | u16::from(!is_release) << number;
                let clicks = &mut self.clicks[number][usize::from(is_release)];
                *clicks = Clicks { count: clicks.count.wrapping_add(1), position: self.position };
                2 << (2 * number + usize::from(is_release))
            }
        };
        self.events |= event & self.wanted;
        self.events != 0 || self.times_hidden == 0
    }

    fn move_to(&mut self, position: [i16; 2]) {
        self.position = [0, 1].map(|it| position[it].clamp(self.range[it].0, self.range[it].1));
    }

    /// The mode has changed to one with so many lines, and the pointer is gone.
    pub(super) fn enter_mode(&mut self, lines: i16) {
        (self.range, self.times_hidden) = ([(0, 639), (0, lines - 1)], 1);
        self.position = [320, lines / 2];
        self.covered.clear();
    }
}

impl Call<'_> {
    pub(super) fn mouse_service(&mut self) -> Option<()> {
        let (function, bx, pair) = (self[Ax], self[Bx], [self[Cx] as i16, self[Dx] as i16]);
        let routine = (self[Es], self[Dx]);
        let mouse = &mut self.system.mouse;
        match function {
            0x00 | 0x21 => {
                let (buttons, covered) = (mouse.buttons, std::mem::take(&mut mouse.covered));
                *mouse = Mouse { buttons, ..Mouse::default() };
                let lines = self.mode().mouse_lines();
                self.system.mouse.enter_mode(lines);
                self.system.mouse.covered = covered;
                (self[Ax], self[Bx]) = (0xffff, 3);
            }
            0x01 => mouse.times_hidden = mouse.times_hidden.saturating_sub(1),
            0x02 => mouse.times_hidden = mouse.times_hidden.saturating_add(1),
            0x03 => self.return_mouse_state(),
            0x04 => mouse.move_to(pair),
            0x05 | 0x06 => {
                let clicks = &mut mouse.clicks[usize::from(bx.min(2))][usize::from(function - 5)];
                let (count, position) = (std::mem::take(&mut clicks.count), clicks.position);
                (self[Ax], self[Bx]) = (mouse.buttons, count);
                self.return_position(position);
            }
            0x07 | 0x08 => {
                mouse.range[usize::from(function - 7)] =
                    (pair[0].min(pair[1]), pair[0].max(pair[1]));
                mouse.move_to(mouse.position);
            }
            0x0b => [self[Cx], self[Dx]] = std::mem::take(&mut mouse.mickeys).map(|it| it as u16),
            0x0c | 0x14 => {
                let old = (mouse.wanted, mouse.routine);
                (mouse.wanted, mouse.routine, mouse.events) = (pair[0] as u16, routine, 0);
                if function == 0x14 {
                    (self[Cx], (self[Es], self[Dx])) = old;
                }
            }
            0x1b => (self[Bx], self[Cx], self[Dx]) = (50, 50, 50),
            0x24 => (self[Bx], self[Cx]) = (0x0805, 0x0400),
            // The pointer's shape and speed, which stay as they are.
            0x09 | 0x0a | 0x0d..=0x10 | 0x13 | 0x1a | 0x1c | 0x1d | 0x1f | 0x20 => {}
            0x11..=0x34 => return None,
            // No driver has these, and each passes over them.
            _ => {}
        }
        if matches!(function, 0x00..=0x02 | 0x04 | 0x07 | 0x08 | 0x21) {
            self.draw_pointer();
        }
        Some(())
    }

    pub(super) fn mouse_interrupt(&mut self) {
        self.draw_pointer();
        self.end_interrupt();
        let Mouse { routine, mickeys, .. } = self.system.mouse;
        let events = std::mem::take(&mut self.system.mouse.events);
        if events != 0 {
            self.return_mouse_state();
            (self[Ax], self[Si], self[Di]) = (events, mickeys[0] as u16, mickeys[1] as u16);
            self.call_far(routine);
        }
    }

    fn return_mouse_state(&mut self) {
        self[Bx] = self.system.mouse.buttons;
        self.return_position(self.system.mouse.position);
    }

    /// To a whole character or pixel.
    fn return_position(&mut self, [x, y]: [i16; 2]) {
        let mode = self.mode();
        let (x_mask, y_mask) = match mode.format {
            Format::Text => (!7, !7),
            _ => (if mode.columns == 40 { !1 } else { !0 }, !0),
        };
        (self[Cx], self[Dx]) = (x as u16 & x_mask, y as u16 & y_mask);
    }

    fn draw_pointer(&mut self) {
        for (address, byte) in std::mem::take(&mut self.system.mouse.covered) {
            self.set_byte(address, byte);
        }
        let (mode, [x, y]) = (self.mode(), self.system.mouse.position.map(|it| it as u16 as u32));
        if self.system.mouse.times_hidden > 0 || x >= 640 || y >= 200 {
            return;
        }
        if mode.format == Format::Text {
            let columns = u32::from(mode.columns);
            let address = mode.base() + (y / 8 * columns + x * columns / 640) * 2 + 1;
            self.cover(address, |colours| colours ^ 0x77);
        } else if mode.format == Format::Bytes {
            for (y, row) in (y..200).zip(ARROW) {
                for (x, dot) in (x / 2..320).zip(row.chars()).filter(|&(_, dot)| dot != ' ') {
                    self.cover(mode.base() + y * 320 + x, |_| if dot == '#' { 15 } else { 0 });
                }
            }
        }
    }

    fn cover(&mut self, address: u32, paint: impl Fn(u8) -> u8) {
        let byte = self.byte(address);
        self.system.mouse.covered.push((address, byte));
        self.set_byte(address, paint(byte));
    }
}

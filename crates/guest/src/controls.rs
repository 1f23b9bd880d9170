//! Keyboard, mouse and joystick as a script sees them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use crate::{Button, Input};

/// What the input so far has come to. Clones share it: the machine feeds one, a program reads one.
#[derive(Clone, Debug, Default)]
pub struct Controls(Rc<RefCell<State>>);

#[derive(Debug, Default)]
struct State {
    held: BTreeSet<Button>,
    pressed: BTreeSet<Button>,
    mouse_move: (i32, i32),
    mouse_travel: (i64, i64),
}

impl Controls {
    /// Takes in all that happens as a frame starts.
    pub fn start_frame(&self, inputs: impl IntoIterator<Item = Input>) {
        let State { held, pressed, mouse_move, mouse_travel } = &mut *self.0.borrow_mut();
        pressed.clear();
        *mouse_move = (0, 0);
        for input in inputs {
            match input {
                Input::Press(button) => pressed.extend(held.insert(button).then_some(button)),
                Input::Release(button) => _ = held.remove(&button),
                Input::MouseMove(x, y) => {
                    *mouse_move = (mouse_move.0 + i32::from(x), mouse_move.1 + i32::from(y));
                }
            }
        }
        mouse_travel.0 += i64::from(mouse_move.0);
        mouse_travel.1 += i64::from(mouse_move.1);
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.0.borrow().held.contains(&button)
    }

    /// Whether it went down as this frame started.
    pub fn was_pressed(&self, button: Button) -> bool {
        self.0.borrow().pressed.contains(&button)
    }

    /// How far the mouse went as this frame started, to the right and down.
    pub fn mouse_move(&self) -> (i32, i32) {
        self.0.borrow().mouse_move
    }

    /// The sum of all its moves.
    pub fn mouse_travel(&self) -> (i64, i64) {
        self.0.borrow().mouse_travel
    }
}

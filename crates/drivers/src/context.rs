//! What a program is handed as it starts.

use std::cell::Cell;
use std::rc::Rc;

use bus::AnyCpu;
use guest::Controls;
use music::Music;

/// The CPU, and what the program shares with whoever runs it.
#[derive(Clone)]
pub struct Context {
    pub cpu: AnyCpu,
    pub controls: Controls,
    pub music: Music,
    pub(crate) veil: Rc<Cell<Veil>>,
}

impl Context {
    pub fn new(cpu: AnyCpu, controls: Controls, music: Music) -> Self {
        Context { cpu, controls, music, veil: Rc::default() }
    }
}

/// A program that nobody controls.
impl From<AnyCpu> for Context {
    fn from(cpu: AnyCpu) -> Self {
        Context::new(cpu, Controls::default(), Music::default())
    }
}

/// What a playlist asks the chunky screen to put over its picture. Both go from 0, which changes
/// nothing, to 1, which leaves black.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Veil {
    pub(crate) fade: f64,
    pub(crate) fold: f64,
}

impl Veil {
    /// Both at once, for a playlist inside another.
    pub(crate) fn and(self, other: Veil) -> Veil {
        Veil { fade: self.fade.max(other.fade), fold: self.fold.max(other.fold) }
    }
}

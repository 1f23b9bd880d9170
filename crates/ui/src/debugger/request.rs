//! What a pane can ask for.

use debug::{Breakpoint, Change, Debugger, Edit, Entry, Moment, Place};

use super::action::Action;
use super::pane::Pane;

pub enum Request {
    Action(Action),
    GoTo(Moment),
    GoToFrame(u64),
    RunUntil(Breakpoint),
    Ask {
        x: usize,
        y: usize,
    },
    Change(Vec<Change>),
    Revert(Edit),
    PickColour(Target),
    /// Removes it if it is there, and otherwise adds it.
    Toggle(Breakpoint),
    /// Starts a breakpoint with this text, for the user to finish.
    TypeBreakpoint(String),
    ShowPlanes(Planes),
    ShowPlaneMemory(u8),
    ShowBytes(u32),
    /// Marks it in the source, or else in the disassembly, and brings that to the front.
    Show(Place),
    /// Goes to a moment, and shows the place that acted then.
    Visit(Moment, Option<Place>),
    /// The list's cursor has been put on a row.
    FollowCursor,
    Save(Pane),
}

/// Which planes the picture shows, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Planes {
    pub hidden: u8,
    /// Their bits make a grey, whatever the palette is.
    pub in_greys: bool,
}

impl Planes {
    pub fn alone(plane: u8) -> Self {
        Planes { hidden: !(1 << plane), in_greys: true }
    }
}

/// What a picked colour changes.
#[derive(Clone, Copy)]
pub enum Target {
    /// The copper MOVE in the event with this index.
    Move(usize),
    /// A palette entry, whoever sets it.
    Palette(u8),
}

impl Target {
    pub fn of(entry: &Entry, model: &Debugger) -> Option<Target> {
        Target::of_event(entry.run?.0, model)
    }

    pub fn of_event(index: usize, model: &Debugger) -> Option<Target> {
        let event = &model.log().events[index];
        let number = event.write?.colour?.number;
        Some(if event.ran().is_some() { Target::Move(index) } else { Target::Palette(number) })
    }
}

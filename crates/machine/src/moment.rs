//! A place in emulated time, fine enough to tell any two events apart.

use std::fmt;

use amiga::LINE_CLOCKS;
use bus::Beam;

/// An ideal CPU's accesses take no time, so many can share a clock, as can the starts of a real
/// one's instructions. They all come before that clock's DMA slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    pub frame: u64,
    /// Clocks since the frame began.
    pub clock: u32,
    /// How many of those there have been in this clock, or [`SLOT_DONE`](Self::SLOT_DONE).
    pub phase: u32,
}

impl Moment {
    pub const SLOT_DONE: u32 = u32::MAX;

    pub fn start_of(frame: u64) -> Self {
        Moment { frame, clock: 0, phase: 0 }
    }

    /// Just after an Amiga's DMA slot.
    pub fn after_slot(beam: Beam) -> Self {
        let clock = u32::from(beam.line) * u32::from(LINE_CLOCKS) + u32::from(beam.clock);
        Moment { frame: beam.frame, clock, phase: Self::SLOT_DONE }
    }

    pub fn is_start_of_frame(self) -> bool {
        self == Moment::start_of(self.frame)
    }

    /// Returns how many clocks of the frame have then run.
    pub(crate) fn pass(&mut self, clocks: u32, has_frame_ended: bool) -> u32 {
        let done = self.clock + clocks;
        if has_frame_ended {
            *self = Moment::start_of(self.frame + 1);
        } else if clocks > 0 {
            (self.clock, self.phase) = (done, 0);
        }
        done
    }

    /// How many clocks of the frame have run.
    pub fn clocks_done(self) -> u32 {
        self.clock + u32::from(self.phase == Self::SLOT_DONE)
    }
}

/// A beam position for people: in hexadecimal, as copper lists have it, and in decimal.
#[derive(Clone, Copy, Debug)]
pub struct Position(pub Beam);

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Beam { frame, line, clock } = self.0;
        write!(f, "frame {frame}, line ${line:02x} ({line}), clock ${clock:02x} ({clock})")
    }
}

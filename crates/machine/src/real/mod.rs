//! Chips driven by a real CPU. All of it is plain state, so going back is running again.

mod computer;
mod stage;
mod tap;

use crate::{Change, InputLog, Moment, Watcher};
pub use computer::{AnyComputer, is_rom};
pub use stage::Stage;
use tap::Tap;

#[derive(Clone)]
pub(crate) struct Real {
    pub computer: AnyComputer,
    has_frame_begun: bool,
    /// The CPU stands before an instruction which the moment's phase already counts.
    is_paused: bool,
    /// The last instruction outside the system.
    site: u32,
}

impl Real {
    pub fn new(computer: AnyComputer) -> Self {
        Real { computer, has_frame_begun: false, is_paused: false, site: 0 }
    }

    /// Runs to `goal` or the end of the frame, and returns how many clocks of the frame have run.
    pub fn run(
        &mut self,
        now: &mut Moment,
        goal: Moment,
        inputs: &InputLog,
        changes: &[Change],
        watcher: &mut impl Watcher,
    ) -> u32 {
        let (frame, mut clocks) = (now.frame, now.clock);
        if !self.has_frame_begun {
            changes.iter().for_each(|&change| self.apply(change));
        }
        while *now < goal && now.frame == frame {
            if !std::mem::replace(&mut self.has_frame_begun, true) {
                inputs.at(frame).for_each(|input| self.computer.input(input));
                self.site = self.computer.pc();
            }
            clocks = self.advance(now, goal, changes, watcher);
        }
        self.has_frame_begun &= now.frame == frame;
        clocks
    }

    fn advance<W: Watcher>(
        &mut self,
        now: &mut Moment,
        goal: Moment,
        changes: &[Change],
        watcher: &mut W,
    ) -> u32 {
        let limit = if goal.frame == now.frame { goal.clock - now.clock } else { u32::MAX };
        let (chips, beam) = (self.computer.chips(), self.computer.chips().bus().beam());
        // Only the VGA can tell how long its lines are.
        let rest_of_line = chips.vga().map(|vga| vga.clocks_a_line().saturating_sub(beam.clock));
        let mut last_start = *now;
        let clocks = if W::IS_WATCHING || !changes.is_empty() || limit == 0 {
            let limit = limit.min(rest_of_line.map_or(u32::MAX, u32::from)).max(1);
            let mut tap = Tap::new(self, *now, goal, changes, watcher);
            let clocks = self.computer.run_observed(limit, &mut tap);
            (last_start, self.is_paused, self.site) = (tap.last_start, tap.is_paused, tap.site);
            tap.overwritten.into_iter().for_each(|change| self.apply(change));
            clocks
        } else {
            self.is_paused = false;
            self.computer.run(limit)
        };
        let new_beam = self.computer.chips().bus().beam();
        let has_frame_ended = new_beam.frame != beam.frame;
        let done = now.pass(clocks, has_frame_ended);
        *now = last_start.max(*now);
        if rest_of_line.is_some() && clocks > 0 && new_beam.clock == 0 && !has_frame_ended {
            watcher.line_started(now.clock, new_beam.line);
        }
        done
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Byte { address, value } if self.computer.peek(address) != Some(value) => {
                self.computer.poke(address, value);
            }
            Change::Byte { .. } => {}
            _ => change.apply(self.computer.chips_mut()),
        }
    }
}

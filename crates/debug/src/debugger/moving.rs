//! Stepping and running, forwards and backwards.
//!
//! Every kind of move is the same walk over a different set of marks, which a frame's log gives.

use scene::Error;

use super::Debugger;
use crate::{Breakpoint, Log, Moment, SourceMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forwards,
    Backwards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    /// A copper instruction, or a VGA's port write.
    Instruction,
    /// To the start of a scan line.
    Line,
    /// To the start of a frame.
    Frame,
}

/// Why a move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Arrived,
    /// At the breakpoint with this index.
    Breakpoint(usize),
    /// After this many frames.
    GaveUp(u32),
    /// There is nothing before this.
    PowerOn,
}

impl Debugger {
    pub fn go_to(&mut self, moment: Moment) -> Result<(), Error> {
        self.remember_registers();
        self.go_to_without_marking(moment)
    }

    /// Takes `count` strides, with no regard to breakpoints.
    pub fn step(&mut self, stride: Stride, way: Direction, count: u32) -> Result<Stop, Error> {
        if stride == Stride::Instruction && !self.log().stops().contains(&self.moment) {
            self.landmark = Some(self.moment);
        }
        let landmark = self.landmark;
        self.walk(way, count, self.patience, |log, _| match stride {
            Stride::Instruction => {
                let mut stops = log.stops();
                stops.extend(landmark.filter(|landmark| landmark.frame == log.frame));
                stops
            }
            Stride::Line => log.line_starts(),
            Stride::Frame => vec![Moment::start_of(log.frame)],
        })
    }

    /// Runs to a breakpoint, through at most `frames` starts of frames.
    pub fn run(&mut self, way: Direction, frames: u32) -> Result<Stop, Error> {
        let breakpoints = self.breakpoints.clone();
        let stop = self.walk(way, 1, frames, |log, sources| {
            breakpoints.iter().flat_map(|breakpoint| breakpoint.hits(log, sources)).collect()
        })?;
        let is_met = |it: &Breakpoint| it.hits(self.log(), &self.sources).contains(&self.moment);
        let met = breakpoints.iter().position(is_met);
        Ok(met.filter(|_| stop == Stop::Arrived).map_or(stop, Stop::Breakpoint))
    }

    /// Runs to the next time that `goal` is met, with no regard to the breakpoints.
    pub fn run_until(&mut self, goal: &Breakpoint) -> Result<Stop, Error> {
        self.walk(Direction::Forwards, 1, self.patience, |log, sources| goal.hits(log, sources))
    }

    /// Why a move ended, in words, unless it simply arrived.
    pub fn reason(&self, stop: Stop) -> Option<String> {
        Some(match stop {
            Stop::Arrived => return None,
            Stop::Breakpoint(index) => {
                format!("breakpoint {}, {}", index + 1, self.breakpoints[index])
            }
            Stop::GaveUp(frames) => format!("gave up after {frames} frames"),
            Stop::PowerOn => "this is power-on; there is nothing before it".into(),
        })
    }

    /// Goes to the `count`th mark from here.
    fn walk(
        &mut self,
        way: Direction,
        count: u32,
        most_frames: u32,
        marks: impl Fn(&Log, &SourceMap) -> Vec<Moment>,
    ) -> Result<Stop, Error> {
        let Some(mut to_pass) = (count as usize).checked_sub(1) else { return Ok(Stop::Arrived) };
        let (from, mut frames) = (self.moment, 0);
        let (goal, stop) = loop {
            let mut ahead = marks(self.log(), &self.sources);
            ahead.sort_unstable();
            ahead.dedup();
            match way {
                Direction::Forwards => ahead.retain(|&mark| mark > from),
                Direction::Backwards => {
                    ahead.retain(|&mark| mark < from);
                    ahead.reverse();
                }
            }
            let start = Moment::start_of(self.log().frame);
            // Giving up means stopping at the start of this frame, so marks on the way there count.
            let counts =
                |mark| frames < most_frames || mark == start || way == Direction::Backwards;
            match ahead.get(to_pass) {
                Some(&mark) if counts(mark) => break (mark, Stop::Arrived),
                _ if frames >= most_frames => break (start, Stop::GaveUp(frames)),
                _ => to_pass -= ahead.len(),
            }
            match way {
                Direction::Forwards => self.enter(start.frame + 1)?,
                Direction::Backwards if start.frame == 0 => break (start, Stop::PowerOn),
                Direction::Backwards => self.enter(start.frame - 1)?,
            }
            frames += 1;
        };
        self.go_to(goal)?;
        Ok(stop)
    }
}

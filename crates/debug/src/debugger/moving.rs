//! Stepping and running, forwards and backwards.
//!
//! Every kind of move is the same walk over a different set of marks, which a frame's log gives.

use scene::Error;

use super::{Debugger, Watched};
use crate::{Breakpoint, Event, Moment, Place, SourceMap};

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
    /// A real CPU's instruction.
    Cpu,
    /// The same, but through the subroutines and handlers on the way.
    Over,
    /// To the routine that called this one: forwards to just after the call, backwards to it.
    Out,
}

/// Why a move ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Arrived,
    /// At the breakpoint with this index.
    Breakpoint(usize),
    /// After this many frames.
    GaveUp(u32),
    /// At the instruction that stops a real program.
    Failure,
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
        let fine_marks = |Watched { log, .. }: &Watched| match stride {
            Stride::Cpu => log.code.executed.iter().map(|it| log.code.moment(it)).collect(),
            _ => log.stops(),
        };
        match stride {
            Stride::Line => self.walk(way, count, self.patience, |it, _| it.log.line_starts()),
            Stride::Frame => self.walk(way, count, self.patience, |it, _| vec![it.start.now()]),
            Stride::Over | Stride::Out => {
                let mut stop = Stop::Arrived;
                for _ in 0..count {
                    stop = self.leave_calls(way, i32::from(stride == Stride::Out))?;
                    if stop != Stop::Arrived {
                        break;
                    }
                }
                Ok(stop)
            }
            Stride::Instruction | Stride::Cpu => {
                if !fine_marks(&self.frame).contains(&self.moment) {
                    self.landmark = Some((stride, self.moment));
                }
                let landmark = self.landmark.filter(|it| it.0 == stride).map(|it| it.1);
                self.walk(way, count, self.patience, |frame, _| {
                    let mut marks = fine_marks(frame);
                    marks.extend(landmark.filter(|landmark| landmark.frame == frame.log.frame));
                    marks
                })
            }
        }
    }

    /// Goes to the nearest instruction that is at least `levels` calls further out than this one.
    fn leave_calls(&mut self, way: Direction, levels: i32) -> Result<Stop, Error> {
        let (code, first_frame) = (&self.log().code, self.moment.frame);
        let own = code.index_at(self.moment).map_or(0, |at| code.depth(&code.executed[at]));
        // Each frame counts depths from its own start.
        let mut deepest = own - levels;
        self.walk(way, 1, self.patience, |Watched { log, .. }, _| {
            let code = &log.code;
            if log.frame < first_frame {
                deepest += code.depth_at_end();
            }
            let outer = code.executed.iter().filter(|it| code.depth(it) <= deepest);
            let marks = outer.map(|it| code.moment(it)).collect();
            if way == Direction::Forwards {
                deepest -= code.depth_at_end();
            }
            marks
        })
    }

    /// Runs to a breakpoint, through at most `frames` starts of frames.
    pub fn run(&mut self, way: Direction, frames: u32) -> Result<Stop, Error> {
        let breakpoints = self.breakpoints.clone();
        // The marks of the frame that the walk ends in, each with its reason.
        let mut reasons = Vec::new();
        let stop = self.walk(way, 1, frames, |frame, sources| {
            reasons.clear();
            for (index, breakpoint) in breakpoints.iter().enumerate() {
                let hits = breakpoint.hits(&frame.log, &frame.start, sources);
                reasons.extend(hits.into_iter().map(|at| (at, Stop::Breakpoint(index))));
            }
            reasons.extend(frame.fatal_instruction().map(|at| (at, Stop::Failure)));
            reasons.iter().map(|&(at, _)| at).collect()
        })?;
        let met = reasons.iter().find(|&&(at, _)| at == self.moment && stop == Stop::Arrived);
        Ok(met.map_or(stop, |&(_, reason)| reason))
    }

    /// Runs to the next time that `goal` is met, with no regard to the breakpoints.
    pub fn run_until(&mut self, goal: &Breakpoint) -> Result<Stop, Error> {
        let hits = |frame: &Watched, sources: &_| goal.hits(&frame.log, &frame.start, sources);
        self.walk(Direction::Forwards, 1, self.patience, hits)
    }

    /// After a stop at a watchpoint: the instruction or line that wrote, or that started the blit.
    pub fn watched_write(&self, stop: Stop) -> Option<Place> {
        let Stop::Breakpoint(index) = stop else { return None };
        let (Breakpoint::Watch { .. }, log) =
            (self.breakpoints[index].without_condition(), self.log())
        else {
            return None;
        };
        match log.writes.iter().find(|write| write.at == self.moment).map(|write| write.site) {
            Some(Some(address)) => Some(Place::Code(address)),
            Some(None) => {
                let starts = log.blits.iter().map(|blit| &log.events[blit.event]);
                starts.take_while(|event| event.at <= self.moment).last().map(Event::place)
            }
            None => self.event().map(Event::place),
        }
    }

    /// Why a move ended, in words, unless it simply arrived.
    pub fn reason(&self, stop: Stop) -> Option<String> {
        Some(match stop {
            Stop::Arrived => return None,
            Stop::Breakpoint(index) => {
                format!("breakpoint {}, {}", index + 1, self.breakpoints[index])
            }
            Stop::GaveUp(frames) => format!("gave up after {frames} frames"),
            Stop::Failure => "the program cannot go on from here".into(),
            Stop::PowerOn => "this is power-on; there is nothing before it".into(),
        })
    }

    /// Goes to the `count`th mark from here.
    fn walk(
        &mut self,
        way: Direction,
        count: u32,
        most_frames: u32,
        mut marks: impl FnMut(&Watched, &SourceMap) -> Vec<Moment>,
    ) -> Result<Stop, Error> {
        let Some(mut to_pass) = (count as usize).checked_sub(1) else { return Ok(Stop::Arrived) };
        let (from, mut frames) = (self.moment, 0);
        let (goal, stop) = loop {
            let mut ahead = marks(&self.frame, &self.sources);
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

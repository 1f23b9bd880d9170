//! Breakpoints that are well formed, but look as if they would never be met.

use std::path::Path;

use machine::Site;

use super::Debugger;
use crate::{Actor, Breakpoint, Log};

/// Enough for both turns of a double-buffered program.
const FRAMES_AHEAD: u64 = 3;

impl Debugger {
    /// A script or trace can only be stopped at a line that makes an access. Which lines do is
    /// known only by running it.
    pub fn doubt(&self, breakpoint: &Breakpoint) -> Option<String> {
        let Breakpoint::Source { file, line } = breakpoint.without_condition() else { return None };
        if !breakpoint.addresses(self.sources()).is_empty() {
            return None;
        }
        let mut machine = self.frame.start.clone();
        let events = (0..FRAMES_AHEAD).flat_map(|_| Log::record(&mut machine).events);
        let lines = events.filter_map(|event| match event.actor {
            Actor::Cpu { site: Site::Line(it), .. } if Path::new(it.file()).ends_with(file) => {
                Some(it.line())
            }
            _ => None,
        });
        let nearest = match lines.min_by_key(|other| other.abs_diff(*line)) {
            Some(nearest) if nearest == *line => return None,
            Some(nearest) => format!("; the nearest that does is {nearest}"),
            None => String::new(),
        };
        Some(format!(
            "line {line} makes no access in this frame or the next two, and only a line that makes \
             one can stop the program{nearest}"
        ))
    }
}

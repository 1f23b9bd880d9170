//! Keeps track of `if`, `else` and `endc`.

use crate::diagnostic::Fault;
use crate::text::source::Location;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Branch {
    /// Its lines are assembled.
    Taken,
    /// No branch has been taken yet.
    Seeking,
    /// An earlier branch was taken, or the whole `if` lies in lines that are passed over.
    Done,
}

#[derive(Default)]
pub struct Conditions {
    open: Vec<(Branch, Location)>,
}

impl Conditions {
    pub fn is_active(&self) -> bool {
        self.open.last().is_none_or(|(branch, _)| *branch == Branch::Taken)
    }

    pub fn is_seeking(&self) -> bool {
        self.open.last().is_some_and(|(branch, _)| *branch == Branch::Seeking)
    }

    /// Starts an `if`. With no answer, none of its branches is taken.
    pub fn open(&mut self, holds: Option<bool>, location: &Location) {
        let branch = match holds {
            Some(true) => Branch::Taken,
            Some(false) => Branch::Seeking,
            None => Branch::Done,
        };
        self.open.push((branch, location.clone()));
    }

    pub fn next_branch(&mut self, holds: bool) -> Result<(), Fault> {
        let Some((branch, _)) = self.open.last_mut() else {
            return Fault::mistake("this `else` has no `if`");
        };
        *branch = match *branch {
            Branch::Seeking if holds => Branch::Taken,
            Branch::Seeking => Branch::Seeking,
            Branch::Taken | Branch::Done => Branch::Done,
        };
        Ok(())
    }

    pub fn close(&mut self) -> Result<(), Fault> {
        self.open.pop().map(drop).ok_or_else(|| Fault::Mistake("this `endc` has no `if`".into()))
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn unwind(&mut self, depth: usize) {
        self.open.truncate(depth);
    }

    pub fn innermost(&self) -> Option<&Location> {
        self.open.last().map(|(_, location)| location)
    }
}

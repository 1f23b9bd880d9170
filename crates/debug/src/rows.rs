//! A frame as rows to read: the copper list, or the CPU's accesses. Long runs of rows that do the
//! same thing can be folded.

use std::ops::Range;

use bus::custom::{BPLCON3, COLOR00, COLOR31};
use bus::{Step, port};
use copper::Instruction;
use machine::Site;

use crate::debugger::{Debugger, Direction};
use crate::listing::{Entry, Listing};
use crate::log::{Actor, Event};
use crate::registers::Register;

const SHORTEST_FOLD: usize = 12;

pub struct Rows {
    content: Content,
    /// In order.
    pub folds: Vec<Fold>,
}

enum Content {
    Copper(Listing),
    /// Indices of events.
    Cpu(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold {
    pub rows: Range<usize>,
    /// `512 MOVEs that set colours`.
    pub summary: String,
}

/// What the rows of a fold have in common.
#[derive(PartialEq)]
enum Theme<'a> {
    /// On AGA, BPLCON3 steers these.
    ColourMoves,
    MovesTo(u16),
    DacWrites,
    From(&'a Site),
}

impl Rows {
    /// The copper list, on a machine and in a frame that has one.
    pub fn of(debugger: &Debugger) -> Self {
        let listing = Listing::of(debugger);
        if listing.is_empty() {
            return Rows::of_cpu(debugger);
        }
        let mut themes: Vec<_> = (0..listing.len()).map(|_| None).collect();
        for event in &debugger.log().events {
            if let Some(row) = event.ran().and_then(|ran| listing.row_of(ran.address)) {
                themes[row] = Theme::of(event);
            }
        }
        Rows { content: Content::Copper(listing), folds: folds(&themes) }
    }

    pub fn of_cpu(debugger: &Debugger) -> Self {
        let by_cpu = debugger.log().events.iter().enumerate().filter(|it| it.1.step().is_some());
        let (events, themes): (Vec<_>, Vec<_>) = by_cpu.map(|(at, it)| (at, Theme::of(it))).unzip();
        // A colour for each scan line is a raster effect, not a long run.
        let line = |&event: &usize| debugger.log().beam(debugger.log().events[event].at).line;
        let mut folds = folds(&themes);
        folds.retain(|Fold { rows, .. }| {
            let lines = events[rows.clone()].chunk_by(|a, b| line(a) == line(b)).count();
            rows.len() >= SHORTEST_FOLD * lines
        });
        Rows { content: Content::Cpu(events), folds }
    }

    pub fn is_copper(&self) -> bool {
        matches!(self.content, Content::Copper(_))
    }

    pub fn len(&self) -> usize {
        match &self.content {
            Content::Copper(listing) => listing.len(),
            Content::Cpu(events) => events.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn entry(&self, row: usize, debugger: &Debugger) -> Entry {
        match &self.content {
            Content::Copper(listing) => listing.entry(row, debugger),
            Content::Cpu(events) => Entry::of_event(events[row], debugger),
        }
    }

    /// The row of the copper instruction that holds the word at `address`.
    pub fn row_of(&self, address: u32) -> Option<usize> {
        let Content::Copper(listing) = &self.content else { return None };
        listing.row_of(address).or(listing.row_of(address.wrapping_sub(2)))
    }

    pub fn current(&self, debugger: &Debugger) -> Option<usize> {
        let has_run = |&event: &usize| debugger.log().events[event].at <= debugger.moment();
        match &self.content {
            Content::Copper(listing) => listing.current(debugger),
            Content::Cpu(events) => events.partition_point(has_run).checked_sub(1),
        }
    }

    /// The first row from `from` on that [mentions](Entry::mentions) `text`, going round at the end.
    pub fn find(&self, text: &str, from: usize, way: Direction, at: &Debugger) -> Option<usize> {
        let row = |distance| match way {
            Direction::Forwards => (from + distance) % self.len(),
            Direction::Backwards => (from + self.len() - distance) % self.len(),
        };
        (0..self.len()).map(row).find(|&row| self.entry(row, at).mentions(text))
    }
}

impl Entry {
    /// Whether `text` is anywhere in the row, in any letter case and with any blanks.
    pub fn mentions(&self, text: &str) -> bool {
        let plain = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
        plain(&self.to_string()).contains(&plain(text))
    }
}

impl<'a> Theme<'a> {
    fn of(event: &'a Event) -> Option<Self> {
        Some(match &event.actor {
            Actor::Copper(ran) => match ran.instruction() {
                Instruction::Move { register: BPLCON3 | COLOR00..=COLOR31, .. } => {
                    Self::ColourMoves
                }
                Instruction::Move { register, .. } => Self::MovesTo(register),
                _ => return None,
            },
            Actor::Cpu {
                step: Step::Out { port: port::DAC_WRITE_INDEX | port::DAC_DATA, .. },
                ..
            } => Self::DacWrites,
            Actor::Cpu { site, .. } => Self::From(site),
            _ => return None,
        })
    }

    fn summary(&self, count: usize) -> String {
        match self {
            Self::ColourMoves => format!("{count} MOVEs that set colours"),
            Self::MovesTo(offset) => format!("{count} MOVEs to {}", Register::Custom(*offset)),
            Self::DacWrites => format!("{count} writes to the DAC"),
            Self::From(_) => format!("{count} accesses from one line"),
        }
    }
}

fn folds(themes: &[Option<Theme>]) -> Vec<Fold> {
    let mut end = 0;
    let fold = |run: &[Option<Theme>]| {
        let rows = end..end + run.len();
        end = rows.end;
        let theme = run[0].as_ref().filter(|_| run.len() >= SHORTEST_FOLD)?;
        Some(Fold { rows, summary: theme.summary(run.len()) })
    };
    themes.chunk_by(PartialEq::eq).filter_map(fold).collect()
}

//! The copper list as it runs in one frame, and events in words.

use std::collections::HashMap;
use std::fmt;

use amiga::CopperState;
use bus::custom::{COLOR00, COLOR31};
use bus::{Beam, Step};
use copper::Instruction;

use crate::{
    Actor, ColourWrite, Debugger, Event, Outcome, Register, RegisterWrite, SourceLine, SourceMap,
    widen_colour,
};
use machine::widen_levels;

/// How far to list what the copper never came to.
const MOST_UNREACHED: u32 = 256;

/// Each instruction once, in the order of first running, so a jump is followed by its target.
pub struct Listing {
    rows: Vec<Row>,
    by_address: HashMap<u32, usize>,
}

struct Row {
    address: u32,
    /// Indices of the events in which it ran.
    runs: Vec<usize>,
}

/// A line of a listing.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The address and words of a copper instruction.
    pub code: Option<(u32, [u16; 2])>,
    pub text: String,
    /// Bit fields in words, or what came of it.
    pub remark: String,
    pub swatch: Option<u32>,
    /// The index of its event, and when that was.
    pub run: Option<(usize, Beam)>,
    pub label: Option<String>,
    pub source: Option<SourceLine>,
}

impl Listing {
    pub fn of(debugger: &Debugger) -> Self {
        let mut listing = Listing { rows: Vec::new(), by_address: HashMap::new() };
        let Some(amiga) = debugger.chips().amiga() else { return listing };
        let mut last = None;
        for (index, event) in debugger.log().events.iter().enumerate() {
            if let Some(ran) = event.ran() {
                listing.row(ran.address).runs.push(index);
                last = Some(ran);
            }
        }
        if last.is_none_or(|ran| !ran.instruction().is_end()) {
            let next = last.map_or(amiga.copper_pc(), |ran| ran.address + 4);
            for address in (0..MOST_UNREACHED).map(|index| next + 4 * index) {
                let words = words_at(debugger, address);
                if words == [0, 0] {
                    break;
                }
                listing.row(address);
                if Instruction::decode(words).is_end() {
                    break;
                }
            }
        }
        listing
    }

    fn row(&mut self, address: u32) -> &mut Row {
        let index = *self.by_address.entry(address).or_insert_with(|| {
            self.rows.push(Row { address, runs: Vec::new() });
            self.rows.len() - 1
        });
        &mut self.rows[index]
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn row_of(&self, address: u32) -> Option<usize> {
        self.by_address.get(&address).copied()
    }

    /// The row of the instruction that has just run, or else the one that the copper is at.
    pub fn current(&self, debugger: &Debugger) -> Option<usize> {
        let just_ran = debugger.event().and_then(Event::ran).map(|ran| ran.address);
        self.row_of(just_ran.or(debugger.chips().amiga().map(|amiga| amiga.copper_pc()))?)
    }

    /// A row as it last ran, or will first run.
    pub fn entry(&self, row: usize, debugger: &Debugger) -> Entry {
        let Row { address, runs } = &self.rows[row];
        let events = &debugger.log().events;
        let done = runs.partition_point(|&index| events[index].at <= debugger.moment());
        let Some(&index) = runs.get(done.saturating_sub(1)) else {
            return Entry::in_memory(*address, debugger);
        };
        let mut entry = Entry::of_event(index, debugger);
        if runs.len() > 1 {
            let gap = if entry.remark.is_empty() { "" } else { "; " };
            entry.remark = format!("run {} of {}{gap}{}", done.max(1), runs.len(), entry.remark);
        }
        entry
    }
}

fn words_at(debugger: &Debugger, address: u32) -> [u16; 2] {
    [address, address + 2].map(|address| debugger.chips().word(address).unwrap_or_default())
}

impl Entry {
    /// What has just happened, or else what the copper is at, with a word on which it is.
    pub fn current(debugger: &Debugger) -> Option<(&'static str, Entry)> {
        let done = debugger.log().events_until(debugger.moment());
        if let Some(index) = debugger.event().and_then(|it| done.iter().rposition(|e| e == it)) {
            return Some(("", Entry::of_event(index, debugger)));
        }
        let Some(amiga) = debugger.chips().amiga() else {
            let has_next = done.len() < debugger.log().events.len();
            return has_next.then(|| ("next: ", Entry::of_event(done.len(), debugger)));
        };
        let next = debugger.log().events[done.len()..].iter().position(|it| it.ran().is_some());
        let at_pc = Entry::in_memory(amiga.copper_pc(), debugger);
        Some(match (amiga.copper_state(), next) {
            (CopperState::Waiting, _) => ("waiting at ", at_pc),
            (CopperState::Stopped, _) => ("stopped by ", at_pc),
            (_, Some(next)) => ("next: ", Entry::of_event(done.len() + next, debugger)),
            (CopperState::Off, None) => ("copper off at ", at_pc),
            (_, None) => ("next: ", at_pc),
        })
    }

    pub fn in_memory(address: u32, debugger: &Debugger) -> Self {
        Entry::of_words(address, words_at(debugger, address), debugger.sources())
    }

    pub fn of_event(index: usize, debugger: &Debugger) -> Self {
        let event = &debugger.log().events[index];
        let mut entry = match &event.actor {
            Actor::Copper(ran) => {
                let entry = Entry::of_words(ran.address, ran.words, debugger.sources());
                Entry { remark: outcome(ran.outcome).unwrap_or(entry.remark), ..entry }
            }
            Actor::Jump { target } => {
                Entry { text: format!("jump to ${target:06x}"), ..Entry::default() }
            }
            Actor::Cpu { step, site } => {
                let source = debugger.sources().line_of(&site.into());
                Entry { text: in_words(step), source, ..Entry::default() }
            }
        };
        if let Some(write) = event.write {
            entry.explain(write, index, debugger);
        }
        Entry { run: Some((index, debugger.log().beam(event.at))), ..entry }
    }

    /// Adds what only the machine's state tells about the write in an event.
    fn explain(&mut self, write: RegisterWrite, event: usize, debugger: &Debugger) {
        let RegisterWrite { register, value, colour, .. } = write;
        match (register, colour) {
            (Register::Custom(_), Some(ColourWrite { number, is_low })) => {
                self.swatch = debugger.colour_of_move(event).or(Some(widen_colour(value)));
                if is_low || number >= 32 {
                    let part = if is_low { ", low nibbles" } else { "" };
                    self.remark = format!("colour {number}{part}");
                }
            }
            (Register::Custom(offset), _) => self.remark = copper::describe(offset, value),
            (Register::Dac(number), _) => {
                // The levels of one colour follow each other, with the last three ending here.
                let writes = debugger.log().events[..=event].iter().rev().map(|event| event.write);
                let levels = writes.map_while(|it| it.filter(|it| it.register == register));
                let levels: Vec<u8> = levels.take(3).map(|it| it.value as u8 & 63).collect();
                let component = ["red", "green", "blue"][levels.len() - 1];
                self.remark = format!("colour {number}: {component} {}", levels[0]);
                if let [blue, green, red] = levels[..] {
                    self.swatch = Some(widen_levels([red, green, blue]));
                }
            }
            _ => self.remark = format!("{register} gets ${value:02x}"),
        }
    }

    fn of_words(address: u32, words: [u16; 2], sources: &SourceMap) -> Self {
        let instruction = Instruction::decode(words);
        let (remark, swatch) = match instruction {
            Instruction::Move { register, value } => {
                let is_colour = (COLOR00..=COLOR31).contains(&register);
                (copper::describe(register, value), is_colour.then(|| widen_colour(value)))
            }
            _ => Default::default(),
        };
        Entry {
            code: Some((address, words)),
            text: instruction.to_string(),
            remark,
            swatch,
            run: None,
            label: sources.label(address).map(str::to_owned),
            source: sources.line(address),
        }
    }
}

fn outcome(outcome: Outcome) -> Option<String> {
    Some(match outcome {
        Outcome::Plain => return None,
        Outcome::Skipped => "skipped".into(),
        Outcome::Forbidden => "protected: the copper stops".into(),
        Outcome::SkipTaken => "skips".into(),
        Outcome::Woke { waited: false, .. } => "no need to wait".into(),
        Outcome::Woke { at, .. } => format!("wakes at ${:02x},${:02x}", at.line, at.clock),
    })
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((address, [first, second])) = self.code {
            write!(f, "${address:06x}  {first:04x} {second:04x}  ")?;
        }
        f.write_str(&self.text)?;
        if !self.remark.is_empty() {
            write!(f, "  ; {}", self.remark)?;
        }
        match (&self.source, &self.label) {
            (Some(source), Some(label)) => write!(f, "  ({source}, {label})"),
            (Some(source), None) => write!(f, "  ({source})"),
            (None, _) => Ok(()),
        }
    }
}

/// An access of the CPU in words.
pub(crate) fn in_words(step: &Step) -> String {
    match *step {
        Step::Mem { address, ref bytes } => match bytes.len() {
            1 => format!("write 1 byte at ${address:06x}"),
            count => format!("write {count} bytes at ${address:06x}"),
        },
        Step::Fill { address, count, byte } => {
            format!("fill {count} bytes at ${address:06x} with ${byte:02x}")
        }
        Step::Reg { offset, value } => format!("set {}, ${value:04x}", Register::Custom(offset)),
        Step::Out { port, value } => format!("out ${port:03x}, ${value:02x}"),
        Step::OutW { port, value } => format!("outw ${port:03x}, ${value:04x}"),
        Step::In { port } => format!("in ${port:03x}"),
        Step::Peek { address } => format!("read ${address:06x}"),
        _ => step.to_string(),
    }
}

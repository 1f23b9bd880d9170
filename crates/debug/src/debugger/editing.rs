//! Changing instructions and colours. An edit holds from the start of the current frame on.

use std::path::Path;

use scene::Error;

use super::Debugger;
use crate::{Change, Edit, Event, Log, Ran};
use machine::colour_nibbles;

impl Debugger {
    /// Oldest frame first.
    pub fn edits(&self) -> &[Edit] {
        self.history.edits()
    }

    /// Makes changes, and draws the frame again.
    pub fn edit(&mut self, changes: impl IntoIterator<Item = Change>) -> Result<(), Error> {
        let (frame, mut edits) = (self.moment.frame, self.edits().to_vec());
        let changes: Vec<Change> = changes.into_iter().collect();
        for change in changes.iter().copied().chain(self.twins(&changes)) {
            edits.retain(|edit| edit.frame < frame || !edit.change.has_target_of(change));
            edits.push(Edit { frame, change });
        }
        self.set_edits(edits)
    }

    /// A program that swaps lists has the same instruction in the others too: at the same distance
    /// from where the copper enters them, with the same first word.
    fn twins(&self, changes: &[Change]) -> Vec<Change> {
        /// Enough for three lists that are swapped every second frame.
        const FRAMES_AHEAD: usize = 5;
        let own = stretches(self.log());
        let in_list = |change: &Change| {
            let Change::Word { address, value } = *change else { return None };
            own.iter().enumerate().find_map(|(index, stretch)| {
                let place = stretch
                    .iter()
                    .position(|it| (it.address..it.address + 4).contains(&address))?;
                Some((index, place, address - stretch[place].address, value))
            })
        };
        let edited: Vec<_> = changes.iter().filter_map(in_list).collect();
        let (mut machine, mut twins) = (self.frame.end.clone(), Vec::new());
        for _ in 0..if edited.is_empty() { 0 } else { FRAMES_AHEAD } {
            let other = stretches(&Log::record(&mut machine));
            for &(index, place, offset, value) in &edited {
                if let Some(twin) = other.get(index).and_then(|stretch| stretch.get(place))
                    && twin.words[0] == own[index][place].words[0]
                    && own.iter().flatten().all(|ran| ran.address != twin.address)
                {
                    twins.push(Change::Word { address: twin.address + offset, value });
                }
            }
        }
        twins
    }

    /// Takes back the edits for which `is_unwanted` holds.
    pub fn revert(&mut self, is_unwanted: impl Fn(&Edit) -> bool) -> Result<(), Error> {
        self.set_edits(self.edits().iter().copied().filter(|edit| !is_unwanted(edit)).collect())
    }

    fn set_edits(&mut self, edits: Vec<Edit>) -> Result<(), Error> {
        let moment = self.moment;
        self.now = self.history.set_edits(edits, moment.frame)?;
        self.watch(self.now.clone());
        self.moment = self.now.now();
        self.go_to_without_marking(moment)
    }

    /// The changes that put words at `address`, from the operands of a `dc.w`: `COLOR00,$f80`.
    pub fn assemble(&self, address: u32, operands: &str) -> Result<Vec<Change>, String> {
        const MOST_WORDS: usize = 64;
        if !self.model().is_amiga() {
            return Err("the VGA has no copper list to edit".into());
        }
        // An assembler would take a blank for the start of a comment.
        let parts = operands.split(|c: char| c == ',' || c.is_whitespace());
        let parts = parts.filter(|part| !part.is_empty() && !part.eq_ignore_ascii_case("dc.w"));
        let source = format!(" dc.w {}", parts.collect::<Vec<_>>().join(","));
        let assembly = copper::assemble("edit", &mut |_: &Path| Ok(source.clone().into_bytes()))
            .map_err(|error| error.diagnostic.message)?;
        let (words, _) = assembly.bytes().as_chunks();
        if words.len() > MOST_WORDS {
            return Err(format!("the limit for one edit is {MOST_WORDS} words"));
        }
        if !address.is_multiple_of(2) || !self.model().holds(address, 2 * words.len()) {
            return Err(format!("${address:06x} is not an even address in chip RAM"));
        }
        let change = |(index, word): (u32, &[u8; 2])| Change::Word {
            address: address + 2 * index,
            value: u16::from_be_bytes(*word),
        };
        Ok((0..).zip(words).map(change).collect())
    }

    /// The changes that put `bytes` at `address`.
    pub fn changes_of_bytes(&self, address: u32, bytes: &[u8]) -> Result<Vec<Change>, String> {
        if !self.model().is_amiga() || !self.model().holds(address, bytes.len()) {
            let change = |(address, &value): (u32, &u8)| match self.computer() {
                Some(it) if it.peek(address).is_some() && !self.sources().is_system(address) => {
                    Ok(Change::Byte { address, value })
                }
                Some(_) => Err(format!("${address:06x} is not in RAM")),
                None => Err(format!("${address:06x} is not in chip RAM")),
            };
            return (address..).zip(bytes).map(change).collect();
        }
        let byte = |at: u32| {
            let typed = bytes.get(at.wrapping_sub(address) as usize).copied();
            typed.or(self.chips().byte(at)).unwrap_or_default()
        };
        let value = |address| u16::from_be_bytes([byte(address), byte(address + 1)]);
        let words = (address & !1..address + bytes.len() as u32).step_by(2);
        Ok(words.map(|address| Change::Word { address, value: value(address) }).collect())
    }

    /// The changes that give a palette entry, as it stands now, the colour `rgb`.
    pub fn recolour(&self, number: u8, rgb: u32) -> Vec<Change> {
        let events = &self.log().events;
        let sets_it = |event: &Event| {
            event.write.and_then(|write| write.colour).is_some_and(|it| it.number == number)
        };
        let done = self.log().events_until(self.moment).len();
        // Before the frame's first write, the colour is left from the last of the frame before.
        let index = events[..done].iter().rposition(sets_it).or(events.iter().rposition(sets_it));
        let by_copper = index.map(|index| self.recolour_move(index, rgb)).unwrap_or_default();
        if by_copper.is_empty() { vec![Change::Colour { number, rgb }] } else { by_copper }
    }

    /// The changes that make the colour MOVE in an event set `rgb`. AGA sets a colour with two
    /// MOVEs, for the high nibbles and then the low ones, and both are changed.
    pub fn recolour_move(&self, event: usize, rgb: u32) -> Vec<Change> {
        let moves = self.colour_moves(event).into_iter();
        let change =
            |(address, is_low, _)| Change::Word { address, value: colour_nibbles(rgb, is_low) };
        moves.map(change).collect()
    }

    /// The colour that the MOVE in an event sets, together with its partner on AGA.
    pub fn colour_of_move(&self, event: usize) -> Option<u32> {
        let nibbles = |value| crate::widen_colour(value) & 0x0f0f0f;
        self.colour_moves(event).into_iter().fold(None, |rgb, (_, is_low, value)| match rgb {
            Some(high) if is_low => Some(high & 0xf0f0f0 | nibbles(value)),
            _ => Some(nibbles(value) * 17),
        })
    }

    /// For the MOVE in an event and its partner, high nibbles first: the address of the value,
    /// whether it has the low nibbles, and the value.
    fn colour_moves(&self, event: usize) -> Vec<(u32, bool, u16)> {
        let events = &self.log().events;
        let colour = |event: &Event| event.write?.colour;
        let Some(own) = events.get(event).and_then(colour) else { return Vec::new() };
        let is_same = |other: &&Event| colour(other).is_some_and(|it| it.number == own.number);
        let pair = match own.is_low {
            true => [events[..event].iter().rfind(is_same), events.get(event)],
            false => [events.get(event), events[event + 1..].iter().find(is_same)],
        };
        let as_move = |(event, is_low): (Option<&Event>, bool)| {
            let ran =
                event.filter(|event| colour(event).is_some_and(|it| it.is_low == is_low))?.ran()?;
            Some((ran.address + 2, is_low, ran.words[1]))
        };
        pair.into_iter().zip([false, true]).filter_map(as_move).collect()
    }
}

/// The copper instructions of a frame, in runs that each lie in one piece of memory.
fn stretches(log: &Log) -> Vec<Vec<Ran>> {
    let ran: Vec<Ran> = log.events.iter().filter_map(Event::ran).collect();
    ran.chunk_by(|a, b| a.address + 4 == b.address).map(<[Ran]>::to_vec).collect()
}

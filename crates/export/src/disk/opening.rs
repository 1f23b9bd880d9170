//! What a program does as a frame starts, before any time has passed.
//!
//! This is when a script patches its copper list and its sprites, and counts on the same frame
//! showing them. A real CPU would come too late, so it makes these writes in the frame before.

use bus::Bus;

use crate::Error;
use crate::changes::{Change, Changes, Event};
use crate::snapshot::Snapshot;

#[derive(Default)]
pub struct Opening {
    /// The writes to memory, which can be made early.
    pub memory: Vec<Event>,
    /// The rest, which stays in its frame.
    pub registers: Vec<Event>,
}

impl Opening {
    /// Runs up to the frame's first wait. Nothing can be early if a blit is still under way.
    pub fn take(run: &mut Changes) -> Result<Opening, Error> {
        let mut events = Vec::new();
        if !run.amiga().blitter_busy() {
            while run.next_wait().is_none() {
                events.push(run.advance()?);
            }
        }
        let is_memory = |event: &Event| matches!(event, Event::Memory { .. });
        let (memory, registers) = events.into_iter().partition(is_memory);
        Ok(Opening { memory, registers })
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.memory.iter().flat_map(|event| match event {
            Event::Memory { changes, .. } => &changes[..],
            _ => &[],
        })
    }

    /// Makes the early writes in the chips as they were before it.
    pub fn applied_to(&self, mut chips: Snapshot) -> Snapshot {
        self.changes().for_each(|change| chips.0.write(change.address, &change.new.to_be_bytes()));
        chips
    }
}

//! Agnus's sprite DMA. Each sprite has two slots in a line. They fetch its control words on the
//! line where it ends, its data on the lines where it shows, and otherwise nothing.

use std::ops::Range;

use bus::{Beam, custom};

use crate::denise::{Change, Denise};
use crate::format::{SSCAN2, fetch_bytes};
use crate::memory::{ChipRam, set_half};
use crate::observer::{Observer, Owner};
use crate::slots::Slots;

const FIRST_SLOT: u16 = 0x15;
pub(crate) const END_SLOT: u16 = FIRST_SLOT + 4 * 8;
/// The line after the vertical blank, on which every sprite fetches control words.
const FIRST_LINE: u16 = 0x19;

/// In SPRxPOS, while FMODE has SSCAN2.
const SCAN_DOUBLED: u16 = 0x0080;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Task {
    #[default]
    None,
    Control,
    Data,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Sprite {
    pub pointer: u32,
    pub pos: u16,
    pub ctl: u16,
    /// The beam is between the sprite's first and last line.
    showing: bool,
    task: Task,
}

impl Sprite {
    fn lines(&self, aga: bool) -> Range<u16> {
        let bit = |from: u16, to: u16| (self.ctl >> from & 1) << to;
        let (start, stop) = (self.pos >> 8 | bit(2, 8), self.ctl >> 8 | bit(1, 8));
        if aga { start | bit(6, 9)..stop | bit(5, 9) } else { start..stop }
    }

    fn choose_task(&mut self, line: u16, aga: bool, scan_doubling: bool) {
        let lines = self.lines(aga);
        let ends = line == FIRST_LINE || line == lines.end;
        self.showing = (self.showing || line == lines.start) && !ends && line > FIRST_LINE;
        let repeats =
            scan_doubling && self.pos & SCAN_DOUBLED != 0 && (line ^ lines.start) & 1 != 0;
        self.task = if ends && line >= FIRST_LINE {
            Task::Control
        } else if self.showing && !repeats {
            Task::Data
        } else {
            Task::None
        };
    }
}

#[derive(Clone, Default)]
pub(crate) struct Sprites {
    pub channels: [Sprite; 8],
    aga: bool,
    pub fmode: u16,
    /// The slots that this line fetches in.
    pub slots: Slots,
}

impl Sprites {
    pub fn new(aga: bool) -> Self {
        Sprites { aga, ..Sprites::default() }
    }

    /// Writes half of SPRxPT in slot `clock`.
    pub fn set_pointer(&mut self, offset: u16, value: u16, clock: u16) {
        let number = offset >> 2 & 7;
        // Agnus works out the second fetch in the slot before it, too soon for this write.
        let second = FIRST_SLOT + 4 * number + 2;
        if clock + 1 != second || !self.slots.contains(second) {
            set_half(&mut self.channels[usize::from(number)].pointer, offset, value);
        }
    }

    /// Writes SPRxPOS or SPRxCTL.
    pub fn set_control(&mut self, offset: u16, value: u16, line: u16) {
        let sprite = &mut self.channels[usize::from(offset >> 3 & 7)];
        *(if offset & 2 == 0 { &mut sprite.pos } else { &mut sprite.ctl }) = value;
        let lines = sprite.lines(self.aga);
        if line > FIRST_LINE {
            sprite.showing = (sprite.showing || line == lines.start) && line != lines.end;
        }
    }

    /// Decides what the sprites whose slots lie ahead of the beam will fetch. Those at or after
    /// `limit` are lost to the bitplanes.
    pub fn plan(&mut self, beam: Beam, dma_on: bool, limit: u16) {
        let mut wanted = 0;
        for (sprite, slot) in self.channels.iter_mut().zip((FIRST_SLOT..).step_by(4)) {
            if slot >= beam.clock {
                sprite.choose_task(beam.line, self.aga, self.fmode & SSCAN2 != 0);
            }
            if dma_on && sprite.task != Task::None {
                wanted |= 0b101 << slot;
            }
        }
        self.slots =
            self.slots.within(0..beam.clock) | Slots::early(wanted).within(beam.clock..limit);
    }

    /// Whether the rest of this line might read any of these addresses.
    pub fn may_read(&self, from: u16, addresses: &Range<u32>, ram: &ChipRam) -> bool {
        self.slots.next(from).is_some()
            && self.channels.iter().any(|sprite| ram.overlaps(sprite.pointer, 16, addresses))
    }

    /// Does the fetch of one of [`slots`](Self::slots).
    pub fn fetch(
        &mut self,
        beam: Beam,
        ram: &ChipRam,
        denise: &mut Denise,
        observer: &mut impl Observer,
    ) {
        let (number, second) = ((beam.clock - FIRST_SLOT) / 4, (beam.clock - FIRST_SLOT) & 2);
        let sprite = &mut self.channels[usize::from(number)];
        let (address, bytes) = (ram.wrap(sprite.pointer), fetch_bytes(self.fmode >> 2));
        observer.slot(beam, Owner::Sprite(number as u8), address);
        sprite.pointer = address + bytes;
        let data = ram.fetch(address, bytes);
        let mut offset = custom::SPR0POS + 8 * number + second;
        match sprite.task {
            Task::Control => self.set_control(offset, (data >> 48) as u16, beam.line),
            _ => offset += custom::SPR0DATA - custom::SPR0POS,
        }
        denise.schedule(4 * usize::from(beam.clock), Change::Sprite { offset, data });
    }
}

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

#[derive(Clone, Copy, Default)]
pub(crate) struct Sprite {
    pub pointer: u32,
    pub pos: u16,
    pub ctl: u16,
}

impl Sprite {
    fn lines(&self, aga: bool) -> Range<u16> {
        let bit = |from: u16, to: u16| (self.ctl >> from & 1) << to;
        let (start, stop) = (self.pos >> 8 | bit(2, 8), self.ctl >> 8 | bit(1, 8));
        if aga { start | bit(6, 9)..stop | bit(5, 9) } else { start..stop }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Sprites {
    pub channels: [Sprite; 8],
    aga: bool,
    pub fmode: u16,
    /// For each sprite, its first line and the one after its last.
    starts: [u16; 8],
    ends: [u16; 8],
    /// A bit for each sprite: the beam is between those lines.
    showing: u8,
    /// A bit for each sprite that fetches control words on this line, and for each that fetches data.
    wants_control: u8,
    wants_data: u8,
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
        let number = usize::from(offset >> 3 & 7);
        let sprite = &mut self.channels[number];
        *(if offset & 2 == 0 { &mut sprite.pos } else { &mut sprite.ctl }) = value;
        let Range { start, end } = sprite.lines(self.aga);
        (self.starts[number], self.ends[number]) = (start, end);
        if line > FIRST_LINE {
            self.showing |= u8::from(line == start) << number;
            self.showing &= !(u8::from(line == end) << number);
        }
    }

    /// Decides what the sprites whose slots lie ahead of the beam will fetch. Those at or after
    /// `limit` are lost to the bitplanes.
    #[inline]
    pub fn plan(&mut self, beam: Beam, dma_on: bool, limit: u16) {
        let line = beam.line;
        let ends = which(|number| self.ends[number] == line);
        let (showing, control) = match line {
            ..FIRST_LINE => (0, 0),
            FIRST_LINE => (0, u8::MAX),
            _ => ((self.showing | which(|number| self.starts[number] == line)) & !ends, ends),
        };
        let passed = beam.clock.saturating_sub(FIRST_SLOT).div_ceil(4);
        let ahead = u8::MAX.unbounded_shl(passed.into());
        let update = |old: u8, new: u8| old & !ahead | new & ahead;
        self.showing = update(self.showing, showing);
        self.wants_control = update(self.wants_control, control);
        self.wants_data = update(self.wants_data, showing & !self.repeating(line));

        let wanting = if dma_on { self.wants_control | self.wants_data } else { 0 };
        let wanted = Slots::early(slots_of(wanting));
        self.slots = self.slots.within(0..beam.clock) | wanted.within(beam.clock..limit);
    }

    /// The sprites that show the line before once more.
    fn repeating(&self, line: u16) -> u8 {
        if self.fmode & SSCAN2 == 0 {
            return 0;
        }
        which(|n| self.channels[n].pos & SCAN_DOUBLED != 0 && (line ^ self.starts[n]) & 1 != 0)
    }

    /// Whether the rest of this line might read any of these addresses.
    pub fn may_read(&self, from: u16, addresses: &Range<u32>, ram: &ChipRam) -> bool {
        self.slots.has_early_from(from)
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
        if self.wants_control >> number & 1 != 0 {
            self.set_control(offset, (data >> 48) as u16, beam.line);
        } else {
            offset += custom::SPR0DATA - custom::SPR0POS;
        }
        denise.schedule(4 * usize::from(beam.clock), Change::Sprite { offset, data });
    }
}

/// A bit for each sprite that passes a test.
#[inline(always)]
fn which(test: impl Fn(usize) -> bool) -> u8 {
    (0..8).fold(0, |bits, number| bits | u8::from(test(number)) << number)
}

/// A bit for each slot of these sprites.
fn slots_of(mut sprites: u8) -> u64 {
    let mut slots = 0;
    while sprites != 0 {
        slots |= 0b101 << (u32::from(FIRST_SLOT) + 4 * sprites.trailing_zeros());
        sprites &= sprites - 1;
    }
    slots
}

//! Agnus's bitplane DMA: which plane is fetched in which slot, and from where.
//!
//! From DDFSTRT on, the line is cut into blocks. A block fetches every plane once, plane 1 last,
//! and lasts as long as its data takes to show. Blocks come in units of at least 8 slots, and the
//! first unit that starts at or after DDFSTOP is the last. It adds the modulos.

use std::ops::Range;

use bus::{Beam, custom};

use crate::denise::Denise;
use crate::format::Format;
use crate::memory::{ChipRam, modulo, set_half};
use crate::observer::{Observer, Owner};
use crate::slots::Slots;

/// The fetch neither starts before the one nor stops after the other, whatever the registers say.
const HARD_START: u16 = 0x18;
const HARD_STOP: u16 = 0xd8;
/// Slots from a register write until the fetch can start, stop, change its format or be switched
/// off or on because of it.
const START_DELAY: u16 = 6;
const STOP_DELAY: u16 = 4;
const FORMAT_DELAY: u16 = 4;
const SWITCH_DELAY: u16 = 2;
/// A unit that runs into the refresh at the end of the line is cut short, modulo and all.
const END_SLOT: u16 = 0xe2;
/// No line reads more of a plane.
const MOST_BYTES_A_LINE: u32 = 256;

/// In FMODE.
const BSCAN2: u16 = 0x4000;

/// The plane for each slot of a block, counted from 0.
const ORDER: [u8; 8] = [7, 3, 5, 1, 6, 2, 4, 0];
const SHORT_ORDER: [u8; 4] = [3, 1, 2, 0];

fn order(format: Format) -> &'static [u8] {
    if format.block_slots() < 8 { &SHORT_ORDER } else { &ORDER }
}

/// What happens in a slot that fetches.
#[derive(Clone, Copy, Default)]
struct Fetch {
    plane: u8,
    adds_modulo: bool,
    /// The modulos, if they were changed too late for this fetch.
    old_modulos: Option<[i16; 2]>,
}

/// Where the fetch of a line starts and stops, and in what format.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    start: u16,
    stop: u16,
    format: Format,
}

impl Shape {
    /// The slot after the last unit.
    fn end(self) -> u16 {
        let unit = self.format.block_slots().max(8);
        self.start + self.stop.saturating_sub(self.start).next_multiple_of(unit) + unit
    }
}

#[derive(Clone)]
pub(crate) struct Bitplanes {
    aga: bool,
    pub pointers: [u32; 8],
    modulos: [i16; 2],
    ddfstrt: u16,
    ddfstop: u16,
    format: Format,
    scan_doubled: bool,
    /// The lines on which the display window opens and closes.
    window: Range<u16>,
    in_window: bool,
    /// The beam is in the window, and DMA is on.
    allowed: bool,
    /// This line's fetch, if it has one.
    shape: Option<Shape>,
    /// The shape has been the same since before the fetch started.
    regular: bool,
    /// The slots that this line fetches in.
    pub slots: Slots,
    plan: [Fetch; END_SLOT as usize],
}

impl Bitplanes {
    pub fn new(aga: bool) -> Self {
        Bitplanes {
            aga,
            pointers: [0; 8],
            modulos: [0; 2],
            ddfstrt: 0,
            ddfstop: 0,
            format: Format::new(0, 0, false),
            scan_doubled: false,
            window: 0..0x100,
            in_window: false,
            allowed: false,
            shape: None,
            regular: true,
            slots: Slots::NONE,
            plan: [Fetch::default(); _],
        }
    }

    /// Writes a pointer, a modulo, DDFSTRT or DDFSTOP in slot `clock`.
    pub fn write(&mut self, offset: u16, value: u16, clock: u16) {
        // Agnus works out each fetch in the slot before it, too soon for this write.
        let next = self.slots.contains(clock + 1).then(|| &mut self.plan[usize::from(clock + 1)]);
        let position = value & if self.aga { 0xfe } else { 0xfc };
        match offset {
            custom::DDFSTRT => self.ddfstrt = position,
            custom::DDFSTOP => self.ddfstop = position,
            custom::BPL1MOD | custom::BPL2MOD => {
                if let Some(fetch) = next.filter(|fetch| fetch.adds_modulo) {
                    fetch.old_modulos.get_or_insert(self.modulos);
                    self.regular = false;
                }
                self.modulos[usize::from(offset == custom::BPL2MOD)] = modulo(value);
            }
            _ => {
                let plane = (offset >> 2 & 7) as u8;
                if next.is_none_or(|fetch| fetch.plane != plane) {
                    set_half(&mut self.pointers[usize::from(plane)], offset, value);
                }
            }
        }
    }

    pub fn set_format(&mut self, format: Format, fmode: u16) {
        self.format = format;
        self.scan_doubled = fmode & BSCAN2 != 0;
    }

    pub fn set_window(&mut self, lines: Range<u16>, line: u16) {
        self.window = lines;
        self.compare_line(line);
    }

    /// The window is a flip-flop: only meeting its first or last line changes it.
    fn compare_line(&mut self, line: u16) {
        self.in_window = (self.in_window || line == self.window.start) && line != self.window.end;
    }

    /// The slot from which sprites get no DMA on this line. OCS takes one more than it needs.
    pub fn first_slot(&self) -> u16 {
        self.shape
            .filter(|shape| shape.format.fetched > 0)
            .map_or(u16::MAX, |shape| shape.start - u16::from(!self.aga))
    }

    pub fn start_line(&mut self, line: u16, dma_on: bool) {
        self.in_window &= line != 0;
        self.compare_line(line);
        let shape = self.next_shape(0, None, dma_on);
        if shape != self.shape || !self.regular {
            (self.shape, self.regular) = (shape, true);
            self.plan_from(0);
        }
    }

    /// Follows a register write in slot `clock`.
    pub fn replan(&mut self, clock: u16, dma_on: bool) {
        let begun = self.shape.filter(|shape| shape.start < clock + START_DELAY);
        let shape = self.next_shape(clock, begun, dma_on);
        if shape != self.shape && begun.is_none_or(|begun| clock < begun.end()) {
            self.regular &= self.slots.next(0).is_none_or(|first| first >= clock + START_DELAY)
                && begun.is_none();
            self.shape = shape;
            let switched = shape.is_none() || begun.is_none();
            self.plan_from(clock + if switched { SWITCH_DELAY } else { FORMAT_DELAY });
        }
    }

    /// DDFSTRT and DDFSTOP act when the beam meets them, so a position behind it is missed. Only
    /// AGA remembers having met DDFSTRT while the fetch was not allowed.
    fn next_shape(&mut self, clock: u16, begun: Option<Shape>, dma_on: bool) -> Option<Shape> {
        let was_allowed = std::mem::replace(&mut self.allowed, dma_on && self.in_window);
        let asked = self.ddfstrt.max(HARD_START);
        let start = match begun {
            _ if !self.allowed => return None,
            Some(shape) => shape.start,
            None if asked >= clock + START_DELAY => asked,
            None if self.aga && !was_allowed && clock < self.ddfstop => {
                asked.max(clock + SWITCH_DELAY)
            }
            None => return None,
        };
        let stop_is_ahead = self.ddfstop > start || self.ddfstop == start && self.aga;
        let stop = match begun {
            Some(shape) if shape.stop < clock + STOP_DELAY => shape.stop,
            _ if stop_is_ahead && self.ddfstop >= clock + STOP_DELAY => self.ddfstop.min(HARD_STOP),
            _ => HARD_STOP,
        };
        (start <= HARD_STOP).then_some(Shape { start, stop, format: self.format })
    }

    fn plan_from(&mut self, from: u16) {
        self.slots = self.slots.within(0..from);
        let Some(shape) = self.shape else { return };
        let (length, end) = (shape.format.block_slots(), shape.end());
        for block in (shape.start..end).step_by(length.into()) {
            for (slot, &plane) in (block..END_SLOT).zip(order(shape.format)) {
                if slot >= from && plane < shape.format.fetched {
                    self.slots = self.slots.with(slot);
                    self.plan[usize::from(slot)] =
                        Fetch { plane, adds_modulo: block + length == end, old_modulos: None };
                }
            }
        }
    }

    /// Whether the rest of this line might read any of these addresses.
    pub fn may_read(&self, from: u16, addresses: &Range<u32>, ram: &ChipRam) -> bool {
        let planes = if self.regular { self.format.fetched.into() } else { 8 };
        self.slots.has_from(from)
            && (!self.regular
                || self.pointers[..planes]
                    .iter()
                    .any(|&pointer| ram.overlaps(pointer, MOST_BYTES_A_LINE, addresses)))
    }

    /// Does the fetch of one of [`slots`](Self::slots).
    pub fn fetch(
        &mut self,
        beam: Beam,
        ram: &ChipRam,
        denise: &mut Denise,
        observer: &mut impl Observer,
    ) {
        let Fetch { plane, adds_modulo, old_modulos } = self.plan[usize::from(beam.clock)];
        let address = ram.wrap(self.pointers[usize::from(plane)]);
        observer.slot(beam, Owner::Bitplane(plane), address);
        let data = ram.fetch(address, self.format.bytes);
        denise.planes.latch(plane.into(), data, Some(address));
        if plane == 0 {
            denise.planes.load_latches(4 * usize::from(beam.clock), self.format);
        }
        let modulos = if adds_modulo { old_modulos.unwrap_or(self.modulos) } else { [0; 2] };
        self.advance(plane.into(), self.format.bytes, modulos, beam.line);
    }

    /// Does all fetches from the beam to `end`, with whole blocks in one go.
    pub fn fetch_until(&mut self, mut beam: Beam, end: u16, ram: &ChipRam, denise: &mut Denise) {
        while let Some(slot) = self.slots.next(beam.clock).filter(|&slot| slot < end) {
            beam.clock = slot;
            beam.clock = self.fetch_blocks(beam, end, ram, denise).unwrap_or_else(|| {
                self.fetch(beam, ram, denise, &mut ());
                slot + 1
            });
        }
    }

    /// If the beam is on the first fetch of a block, does every block that is complete before
    /// `end` and returns the slot after the last fetch.
    fn fetch_blocks(
        &mut self,
        beam: Beam,
        end: u16,
        ram: &ChipRam,
        denise: &mut Denise,
    ) -> Option<u16> {
        let format = self.format;
        let shape = self.shape.filter(|shape| self.regular && shape.format == format)?;
        let length = format.block_slots();
        let first = beam.clock - (beam.clock - shape.start) % length;
        if self.slots.next(first) != Some(beam.clock) || format.depth != format.fetched {
            return None;
        }
        let first_load = first + order(format).len() as u16 - 1;
        let blocks = end.min(shape.end()).min(END_SLOT).saturating_sub(first_load).div_ceil(length);
        if blocks == 0 {
            return None;
        }
        let bytes = u32::from(blocks) * format.bytes;
        let addresses = self.pointers.map(|pointer| ram.wrap(pointer));
        let mut rows = [&[][..]; 8];
        for (row, &address) in rows.iter_mut().zip(&addresses).take(format.depth.into()) {
            *row = ram.bytes().get(address as usize..(address + bytes) as usize)?;
        }
        denise.planes.load_rows(4 * usize::from(first_load), format, &rows, addresses);
        let modulos = if first + blocks * length == shape.end() { self.modulos } else { [0; 2] };
        for plane in 0..format.depth.into() {
            self.advance(plane, bytes, modulos, beam.line);
        }
        Some(first_load + (blocks - 1) * length + 1)
    }

    fn advance(&mut self, plane: usize, bytes: u32, modulos: [i16; 2], line: u16) {
        let which = if self.scan_doubled { usize::from(line ^ self.window.start) } else { plane };

        let pointer = &mut self.pointers[plane];
        *pointer = pointer.wrapping_add(bytes).wrapping_add_signed(modulos[which % 2].into());
    }
}

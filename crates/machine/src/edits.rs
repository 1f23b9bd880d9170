//! The user's changes. They are put back whenever the program writes over them.

use amiga::{Blit, CopperEvent, Observer, Owner, Pixel};
use bus::custom::bplcon3::{BANK, BANK_SHIFT, LOCT};
use bus::custom::{self, BPLCON3};
use bus::{AmigaBus, Beam, Bus, Model, VgaBus, port};

use crate::chips::{Chips, ChipsMut, widen_levels};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A word of chip RAM, held against the CPU and the blitter.
    Word { address: u32, value: u16 },
    /// A byte of a real CPU's RAM or of chip RAM, held likewise.
    Byte { address: u32, value: u8 },
    /// A colour register or DAC entry, held against the CPU. The copper can still set it.
    Colour { number: u8, rgb: u32 },
}

impl Change {
    pub fn has_target_of(self, other: Change) -> bool {
        match (self, other) {
            (Change::Word { address: a, .. }, Change::Word { address: b, .. }) => a == b,
            (Change::Byte { address: a, .. }, Change::Byte { address: b, .. }) => a == b,
            (Change::Colour { number: a, .. }, Change::Colour { number: b, .. }) => a == b,
            _ => false,
        }
    }

    /// Each byte of memory that it holds, with its address.
    pub fn bytes(self) -> impl Iterator<Item = (u32, u8)> {
        let (address, bytes) = match self {
            Change::Word { address, value } => (address, value.to_be_bytes().map(Some)),
            Change::Byte { address, value } => (address, [Some(value), None]),
            Change::Colour { .. } => (0, [None; 2]),
        };
        (address..=u32::MAX).zip(bytes.into_iter().flatten())
    }

    /// What its target holds.
    pub(crate) fn found_in(self, chips: Chips) -> Option<u32> {
        match (self, chips) {
            (Change::Word { address, .. }, _) => chips.word(address).map(u32::from),
            (Change::Byte { address, .. }, _) => chips.byte(address).map(u32::from),
            (Change::Colour { number, .. }, Chips::Amiga(amiga)) => {
                Some(amiga.palette()[usize::from(number)])
            }
            (Change::Colour { number, .. }, Chips::Vga(vga)) => {
                Some(widen_levels(vga.dac_colour(number)))
            }
        }
    }

    pub(crate) fn apply(self, chips: ChipsMut) {
        match (self, chips) {
            (Change::Word { address, value }, ChipsMut::Amiga(amiga)) => {
                amiga.write(address, &value.to_be_bytes());
            }
            (Change::Byte { address, value }, ChipsMut::Amiga(amiga)) => {
                amiga.write(address, &[value]);
            }
            (Change::Word { .. } | Change::Byte { .. }, ChipsMut::Vga(_)) => {}
            (Change::Colour { number, rgb }, ChipsMut::Amiga(amiga)) => {
                let register = custom::color(number.into());
                if amiga.model() != Model::Aga {
                    return amiga.write_register(register, colour_nibbles(rgb, false));
                }
                let bplcon3 = amiga.register(BPLCON3);
                let banked = bplcon3 & !(BANK | LOCT) | u16::from(number / 32) << BANK_SHIFT;
                for (steering, is_low) in [(banked, false), (banked | LOCT, true)] {
                    amiga.write_register(BPLCON3, steering);
                    amiga.write_register(register, colour_nibbles(rgb, is_low));
                }
                amiga.write_register(BPLCON3, bplcon3);
            }
            (Change::Colour { number, rgb }, ChipsMut::Vga(vga)) => {
                let [_, levels @ ..] = rgb.to_be_bytes().map(|level| level >> 2);
                // The DAC takes a colour whole, so this is never in the middle of the program's.
                if vga.dac_colour(number) != levels {
                    let address = vga.dac_address();
                    vga.out(port::DAC_WRITE_INDEX, number);
                    for level in levels {
                        vga.out(port::DAC_DATA, level);
                    }
                    vga.out(port::DAC_WRITE_INDEX, address);
                }
            }
        }
    }
}

/// A change that holds from the start of a frame on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    pub frame: u64,
    pub change: Change,
}

/// The changes that hold in `frame`. Of two to one place, the later counts.
pub(crate) fn in_force(edits: &[Edit], frame: u64) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for edit in edits.iter().filter(|edit| edit.frame <= frame) {
        changes.retain(|earlier| !earlier.has_target_of(edit.change));
        changes.push(edit.change);
    }
    changes
}

/// The high or the low nibbles of `0x00RRGGBB`, as `$RGB`.
pub fn colour_nibbles(rgb: u32, is_low: bool) -> u16 {
    let rgb = if is_low { rgb } else { rgb >> 4 };
    (rgb >> 8 & 0xf00 | rgb >> 4 & 0x0f0 | rgb & 0x00f) as u16
}

/// Notes the changes that a write undoes, and says whether they hide all of it.
pub(crate) fn guard(
    changes: &[Change],
    address: u32,
    bytes: &[u8],
    undone: &mut Vec<Change>,
) -> bool {
    let mut hidden = 0;
    for &change in changes {
        for (at, held) in change.bytes() {
            let Some(&byte) = bytes.get(at.wrapping_sub(address) as usize) else { continue };
            hidden += 1;
            undone.extend((byte != held).then_some(change));
        }
    }
    hidden >= bytes.len()
}

/// Stops the chips as soon as the blitter writes over an edit, so that it can be put back.
pub(crate) struct Guard<'a, W> {
    pub watcher: &'a mut W,
    pub changes: &'a [Change],
    pub overwritten: Vec<Change>,
}

impl<W: Observer> Observer for Guard<'_, W> {
    fn blit_wrote(&mut self, beam: Beam, address: u32, value: u16) {
        if !guard(self.changes, address, &value.to_be_bytes(), &mut self.overwritten) {
            self.watcher.blit_wrote(beam, address, value);
        }
    }

    fn should_stop(&mut self) -> bool {
        !self.overwritten.is_empty()
    }

    fn slot(&mut self, beam: Beam, owner: Owner, address: u32) {
        self.watcher.slot(beam, owner, address);
    }

    fn copper(&mut self, beam: Beam, event: CopperEvent) {
        self.watcher.copper(beam, event);
    }

    fn register_written(&mut self, beam: Beam, address: u32, offset: u16, value: u16) {
        self.watcher.register_written(beam, address, offset, value);
    }

    fn blit_started(&mut self, beam: Beam, blit: &Blit) {
        self.watcher.blit_started(beam, blit);
    }

    fn blit_ended(&mut self, beam: Beam) {
        self.watcher.blit_ended(beam);
    }

    fn probe(&self) -> Option<(usize, usize)> {
        self.watcher.probe()
    }

    fn pixel(&mut self, beam: Beam, pixel: &Pixel) {
        self.watcher.pixel(beam, pixel);
    }
}

//! The user's changes. They are put back whenever the program writes over them.

use bus::custom::{self, BPLCON3};
use bus::{AmigaBus, Model, VgaBus, port};

use crate::registers::{BANK_SHIFT, LOCT, colour_nibbles};
use crate::{Action, Chips};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// A word of chip RAM, held against the CPU and the blitter.
    Word { address: u32, value: u16 },
    /// A colour register or DAC entry, held against the CPU. The copper can still set it.
    Colour { number: u8, rgb: u32 },
}

impl Change {
    pub(crate) fn has_target_of(self, other: Change) -> bool {
        match (self, other) {
            (Change::Word { address: a, .. }, Change::Word { address: b, .. }) => a == b,
            (Change::Colour { number: a, .. }, Change::Colour { number: b, .. }) => a == b,
            _ => false,
        }
    }

    /// Whether the CPU may just have undone it. `colour` is the palette entry that it wrote.
    pub(super) fn is_hit_by(self, action: Action, colour: Option<u8>) -> bool {
        match self {
            Change::Word { address: word, .. } => {
                action.memory().is_some_and(|(address, count)| {
                    address < word + 2 && word < address.saturating_add(count)
                })
            }
            Change::Colour { number, .. } => colour == Some(number),
        }
    }

    pub(super) fn apply(self, chips: &mut Chips) {
        let model = chips.model();
        match (self, chips) {
            (Change::Word { address, value }, chips) => {
                chips.bus_mut().write(address, &value.to_be_bytes());
            }
            (Change::Colour { number, rgb }, Chips::Amiga(amiga)) => {
                let register = custom::color(number.into());
                if model != Model::Aga {
                    return amiga.write_register(register, colour_nibbles(rgb, false));
                }
                let bplcon3 = amiga.register(BPLCON3);
                let banked = bplcon3 & 0x1fff & !LOCT | u16::from(number / 32) << BANK_SHIFT;
                for (steering, is_low) in [(banked, false), (banked | LOCT, true)] {
                    amiga.write_register(BPLCON3, steering);
                    amiga.write_register(register, colour_nibbles(rgb, is_low));
                }
                amiga.write_register(BPLCON3, bplcon3);
            }
            (Change::Colour { number, rgb }, Chips::Vga(vga)) => {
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
pub(super) fn in_force(edits: &[Edit], frame: u64) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for edit in edits.iter().filter(|edit| edit.frame <= frame) {
        changes.retain(|earlier| !earlier.has_target_of(edit.change));
        changes.push(edit.change);
    }
    changes
}

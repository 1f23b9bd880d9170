//! Turns bytes into commented source that assembles to the same bytes.

use std::collections::BTreeSet;

use bus::custom::{COP1LCH, COP1LCL, COP2LCH, COP2LCL};

use crate::instruction::{is_likely, split};
use crate::{Instruction, Listing};

/// Fewer than the names that the assembler takes.
const MOST_LABELS: usize = 100_000;

/// Source for `bytes`, taken to lie at address 0.
///
/// A list starts at 0 and wherever a list points COP1LC or COP2LC. What follows a list's end is
/// shown as data, unless it reads as another list.
///
/// ```
/// let source = rasterbox_copper::disassemble(&[0x01, 0x80, 0x0f, 0x00]);
/// assert!(source.contains("dc.w    COLOR00,$0f00"));
/// ```
pub fn disassemble(bytes: &[u8]) -> String {
    let starts = list_starts(bytes);
    let (mut listing, mut address) = (Listing::default(), 0);
    let mut labels_left = MOST_LABELS;
    let mut label = |listing: &mut Listing, kind: &str, address: usize| {
        if labels_left > 0 {
            labels_left -= 1;
            listing.label(&format!("{kind}_{address:06x}"));
        }
    };
    while address < bytes.len() {
        let limit = starts.range(address + 1..).next().map_or(bytes.len(), |&next| next);
        label(&mut listing, "list", address);
        address += listing.list(&bytes[address..limit], address);
        while let Some(length) = following_list(&bytes[address..limit]) {
            label(&mut listing, "list", address);
            address += listing.list(&bytes[address..address + length], address);
        }
        if address < limit {
            label(&mut listing, "data", address);
            listing.data(&bytes[address..limit], address);
        }
        address = limit;
    }
    listing.into_text()
}

fn instructions(bytes: &[u8]) -> impl Iterator<Item = Instruction> {
    (0..).step_by(4).map_while(|address| Instruction::read(bytes, address))
}

fn list_starts(bytes: &[u8]) -> BTreeSet<usize> {
    let (mut starts, mut pending) = (BTreeSet::new(), vec![0]);
    let mut seen = vec![false; bytes.len()];
    while let Some(start) = pending.pop() {
        if start >= bytes.len() || !starts.insert(start) {
            continue;
        }
        let mut high_words = [0; 2];
        for (address, instruction) in (start..).step_by(4).zip(instructions(&bytes[start..])) {
            if std::mem::replace(&mut seen[address], true) || instruction.is_end() {
                break;
            }
            let Instruction::Move { register, value } = instruction else { continue };
            let which = usize::from(register >= COP2LCH);
            match register {
                COP1LCH | COP2LCH => high_words[which] = usize::from(value),
                COP1LCL | COP2LCL => {
                    pending.push(high_words[which] << 16 | usize::from(value & !1))
                }
                _ => {}
            }
        }
    }
    starts
}

/// The length of the list that `bytes` start with, if they surely start with one.
fn following_list(bytes: &[u8]) -> Option<usize> {
    let mut words = bytes.as_chunks().0.iter().map(|&long| split(long));
    let count = words.position(|words| words == Instruction::END.encode() || !is_likely(words))?;
    (Instruction::read(bytes, 4 * count as u32) == Some(Instruction::END)).then_some(4 * count + 4)
}

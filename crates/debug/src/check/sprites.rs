//! Sprites that are pointed at but never fetched.

use amiga::Owner;
use bus::custom::{DMACON, SPR0PTH, SPR7PTL, dmacon};
use machine::Chips;

use super::{Findings, Rule, START_UP_FRAMES, Suspect};
use crate::{Event, Log, Register};

/// `at_end` is the chips as the frame ends.
pub(super) fn check(events: &[&Event], log: &Log, at_end: Chips, findings: &mut Findings) {
    let is_fetched = log.slots.iter().flatten().any(|slot| matches!(slot.0, Owner::Sprite(_)));
    let is_on = Register::Custom(DMACON).value(at_end) & u32::from(dmacon::SPREN) != 0;
    if is_fetched || is_on || log.frame < START_UP_FRAMES {
        return;
    }
    let mut pointers = [0; 8];
    let mut last_writes = [None; 8];
    for &event in events {
        if let Some((offset @ SPR0PTH..=SPR7PTL, value)) = event.custom_write() {
            let (sprite, shift) =
                (usize::from(offset - SPR0PTH) / 4, if offset % 4 == 0 { 16 } else { 0 });
            pointers[sprite] = pointers[sprite] & !(0xffff << shift) | u32::from(value) << shift;
            last_writes[sprite] = Some(event);
        }
    }
    // Lists park the sprites that they do not use at address 0, or together on an empty one.
    let is_parked = |&pointer: &u32| {
        let is_shared = pointers.iter().filter(|&&other| other == pointer).count() > 1;
        pointer == 0 || is_shared && at_end.word(pointer) == Some(0)
    };
    let shown = pointers.iter().position(|pointer| !is_parked(pointer));
    if let Some((sprite, event)) = shown.and_then(|sprite| Some((sprite, last_writes[sprite]?))) {
        findings.add(Rule::SpriteDmaOff, Suspect::new(event, log), || {
            format!(
                "SPR{sprite}PT is set, but sprite DMA is off, so the sprite is never read; write \
                 $8020 to DMACON"
            )
        });
    }
}

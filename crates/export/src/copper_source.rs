//! One frame's copper list as commented source.

use std::collections::{BTreeMap, BTreeSet};

use amiga::{CopperEvent, Observer};
use bus::{AmigaBus, Beam};
use copper::{Instruction, Listing};
use machine::Watcher;
use scene::Scene;

use crate::changes::Changes;
use crate::{Error, survey};

/// Each instruction as it was when the copper first came to it, by address.
#[derive(Default)]
struct Visits {
    instructions: BTreeMap<u32, ([u16; 2], Beam)>,
    first: Option<u32>,
    jump_targets: BTreeSet<u32>,
}

impl Watcher for Visits {}

impl Observer for Visits {
    fn copper(&mut self, beam: Beam, event: CopperEvent) {
        match event {
            CopperEvent::Executed { address, words }
            | CopperEvent::Skipped { address, words }
            | CopperEvent::Forbidden { address, words } => {
                self.first.get_or_insert(address);
                self.instructions.entry(address).or_insert((words, beam));
            }
            CopperEvent::Jumped { target, restart: false, .. } if self.first.is_some() => {
                self.jump_targets.insert(target);
            }
            _ => {}
        }
    }
}

/// What the copper runs in the last of `frames` frames, or else once the scene has settled.
pub fn copper_source(scene: &Scene, frames: Option<u32>) -> Result<String, Error> {
    let mut run = Changes::of(scene)?;
    let frame = match frames {
        Some(frames) => frames.saturating_sub(1),
        None => survey::first_steady_frame(scene)?,
    };
    run.run_to_frame(frame)?;
    let mut visits = Visits::default();
    run.session.finish_frame(&mut visits);
    run.session.take_failure()?;
    let first = visits.first.ok_or(Error::NoList(frame))?;

    let mut listing = Listing::default();
    let title = host::printable_line(&scene.title());
    listing.comment(&format!("{title}: the copper list of frame {frame}, on {}.", scene.model()));
    listing.comment("Each comment gives the address, and the line and clock at which it was read.");
    listing.comment("The data that it points at, and whatever the CPU sets itself, are not here.");
    // A list that jumps names its own addresses, so it has to lie where it did.
    let is_fixed =
        !visits.jump_targets.is_empty() || visits.instructions.keys().next() != Some(&first);
    let (assembly, mut next) = (scene.assembly(), None);
    for (&address, &(words, beam)) in &visits.instructions {
        if next.is_some_and(|next| address < next) {
            continue;
        }
        if next != Some(address) && (is_fixed || next.is_some()) {
            listing.statement("org", &format!("${address:06x}"), "");
        }
        if address == first {
            listing.label("start");
        } else if visits.jump_targets.contains(&address) {
            listing.label(&format!("list_{address:06x}"));
        }
        if let Some((name, 0)) = assembly.as_ref().and_then(|source| source.label_before(address)) {
            listing.comment(name);
        }
        listing
            .instruction(words, &format!("{address:06x} {:03x},{:02x}  ", beam.line, beam.clock));
        next = Some(address + 4);
    }
    // The frame can end before the copper comes to the end of its list.
    let last = visits.instructions.values().last().map(|&(words, _)| Instruction::decode(words));
    let following = next.and_then(|next| Instruction::read(run.amiga().chip_ram(), next));
    if !last.is_some_and(Instruction::is_end) && (!is_fixed || following == Some(Instruction::END))
    {
        listing.instruction(Instruction::END.encode(), "not reached: ");
    }
    Ok(listing.into_text())
}

//! Finds the registers that an image relies on without setting them.
//!
//! The No-CPU Challenge defines a few registers at the start. The others are 0 here, but hold
//! anything on a real Amiga. So the image is run again with other values in them.

use std::hash::{DefaultHasher, Hash, Hasher};

use amiga::Amiga;
use bus::custom::*;
use bus::{AmigaBus, Bus};

const FRAMES: usize = 100;
/// Unlike 0 in every one of these registers, and still a place on the screen.
const OTHER_VALUE: u16 = 0x3a56;
/// The first and last of each range. The sprites' own registers are reloaded by their DMA.
const UNDEFINED: [(u16, u16); 14] = [
    (BLTCON0, BLTDPTL),
    (BLTCMOD, BLTDMOD),
    (BLTCDAT, BLTADAT),
    (COP2LCH, COP2LCL),
    (DIWSTRT, DDFSTOP),
    (AUD0LCH, AUD0VOL),
    (AUD1LCH, AUD1VOL),
    (AUD2LCH, AUD2VOL),
    (AUD3LCH, AUD3VOL),
    (BPL1PTH, BPL8PTL),
    (BPL1MOD, BPL2MOD),
    (SPR0PTH, SPR7PTL),
    (COLOR01, COLOR31),
    (BLTSIZV, BLTSIZV),
];

/// The names of the registers whose first value shows, or is heard, when `start` is run.
pub fn registers_relied_on(start: &Amiga) -> Vec<&'static str> {
    let all = UNDEFINED.into_iter().flat_map(|(first, last)| (first..=last).step_by(2));
    let expected: Vec<u64> = prints(start, &[]).collect();
    let (mut groups, mut names) = (vec![all.collect::<Vec<u16>>()], Vec::new());
    while let Some(mut group) = groups.pop() {
        if prints(start, &group).eq(expected.iter().copied()) {
            continue;
        }
        match group[..] {
            [register] => names.extend(name(register)),
            _ => groups.extend([group.split_off(group.len() / 2), group]),
        }
    }
    names
}

/// A fingerprint of each frame. The first is left out: a list may well take it to set things up.
fn prints(start: &Amiga, changed: &[u16]) -> impl Iterator<Item = u64> {
    let mut amiga = start.clone();
    changed.iter().for_each(|&register| amiga.write_register(register, OTHER_VALUE));
    amiga.enable_audio(8000);
    let frames = (0..FRAMES).map(move |_| {
        let mut print = DefaultHasher::new();
        amiga.run_frame().pixels().hash(&mut print);
        amiga.take_audio().hash(&mut print);
        print.finish()
    });
    frames.skip(1)
}

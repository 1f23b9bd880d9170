//! The chips through their public interface. Their pictures are checked against FS-UAE's by the
//! conformance cases at the top of the workspace.

mod audio;
mod blitter;
mod collisions;
mod cpu_port;
mod fast_path;
mod observer;
mod timing;

use bus::custom::{COP1LCH, COPJMP1};
use bus::{AmigaBus, Bus, Wait};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rasterbox_amiga::Amiga;

type Random = Xoshiro256PlusPlus;

/// Where [`start_copper`] puts the list.
const LIST: u32 = 0x1000;

/// A machine and a generator for a numbered case. Odd cases are AGA.
fn case(seed: u64) -> (Amiga, Random) {
    (if seed.is_multiple_of(2) { Amiga::ocs() } else { Amiga::aga() }, Random::seed_from_u64(seed))
}

fn set(amiga: &mut Amiga, writes: &[(u16, u16)]) {
    for &(offset, value) in writes {
        amiga.write_register(offset, value);
    }
}

fn set_pointer(amiga: &mut Amiga, offset: u16, address: u32) {
    set(amiga, &[(offset, (address >> 16) as u16), (offset + 2, address as u16)]);
}

fn write_words(amiga: &mut Amiga, address: u32, words: &[u16]) {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    amiga.write(address, &bytes);
}

fn start_copper(amiga: &mut Amiga, list: &[[u16; 2]]) {
    write_words(amiga, LIST, list.as_flattened());
    set_pointer(amiga, COP1LCH, LIST);
    amiga.write_register(COPJMP1, 0);
}

/// Runs until a wait is over, across frames, and returns the clocks that it took.
fn wait_for(amiga: &mut Amiga, wait: Wait) -> u32 {
    let (mut rest, mut clocks) = (Some(wait), 0);
    while let Some(wait) = rest {
        let progress = amiga.run(wait, u32::MAX);
        (rest, clocks) = (progress.rest, clocks + progress.clocks);
    }
    clocks
}

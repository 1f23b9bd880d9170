//! A chip RAM image that runs from the No-CPU Amiga Demo Challenge's start-up registers.

use bus::custom::*;
use bus::{AmigaBus, Bus};
use copper::List;
use scene::Scene;

use crate::changes::power_on;
use crate::snapshot::{DMA_SWITCHES, Snapshot};
use crate::survey::{self, StartUp};
use crate::{Error, undefined};

/// Three MOVEs at address 0 lead to the start-up list.
const JUMP_BYTES: usize = 12;

pub struct ChipImage {
    /// The `.dat` file.
    pub bytes: Vec<u8>,
    /// The registers that it takes to be 0, though the challenge leaves them undefined.
    pub undefined_registers: Vec<&'static str>,
}

/// The image of a scene whose CPU does nothing after its start-up, in the first `frames` frames.
pub fn chip_image(scene: &Scene, frames: Option<u32>) -> Result<ChipImage, Error> {
    let StartUp { snapshot, written_end, memory_use } =
        survey::start_up(scene, frames.unwrap_or_else(|| survey::frames_to_watch(scene)))?;
    let mut image = snapshot.0.chip_ram().to_vec();
    let mut undefined_registers = Vec::new();
    if starts_as_an_image_does(&snapshot)? {
        undefined_registers = undefined::registers_relied_on(&snapshot.0);
    } else {
        let size = JUMP_BYTES + 2 * start_up_list(&snapshot, 0).words().len();
        let gaps = memory_use.stretches(false).into_iter();
        let mut gaps = gaps.map(|gap| gap.start.max(JUMP_BYTES as u32)..gap.end);
        let gap = gaps.find(|gap| gap.len() >= size);
        let kept = gap.ok_or(Error::NoRoomForStartUp(size))?.start;
        let list = start_up_list(&snapshot, kept);
        let mut jump = List::at(0);
        jump.set_long(COP1LCH, list.address());
        jump.set(COPJMP1, 0);
        image.copy_within(..JUMP_BYTES, kept as usize);
        for list in [list, jump] {
            let bytes = list.words().iter().flat_map(|word| word.to_be_bytes());
            image[list.address() as usize..]
                .iter_mut()
                .zip(bytes)
                .for_each(|(to, byte)| *to = byte);
        }
    }
    let used = image.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    image.truncate(used.max(written_end as usize).max(2).next_multiple_of(2));
    Ok(ChipImage { bytes: image, undefined_registers })
}

fn starts_as_an_image_does(snapshot: &Snapshot) -> Result<bool, Error> {
    let mut amiga = power_on(snapshot.0.model())?;
    NO_CPU_START.into_iter().for_each(|(offset, value)| amiga.write_register(offset, value));
    let plain = Snapshot(amiga);
    Ok(snapshot.writes(Some(&plain)).is_empty()
        && (snapshot.first_list(), snapshot.dma()) == (plain.first_list(), plain.dma()))
}

/// A list that runs once and does what the CPU did. It lies after the scene's own first bytes,
/// which are kept at `kept` while the jump takes their place.
fn start_up_list(snapshot: &Snapshot, kept: u32) -> List {
    const COPY_A_TO_D: u32 = 0x09f0_0000;
    const ONE_ROW: u16 = 1 << 6;
    let mut list = List::at(kept + JUMP_BYTES as u32);
    list.set_long(BLTCON0, COPY_A_TO_D);
    list.set_long(BLTAFWM, u32::MAX);
    list.set_long(BLTAPTH, kept);
    list.set_long(BLTDPTH, 0);
    list.set(BLTSIZE, ONE_ROW | (JUMP_BYTES / 2) as u16);
    // The first Agnus can report an idle blitter just after the start, so ask twice.
    list.wait_blitter();
    list.wait_blitter();
    for (register, value) in snapshot.writes(None).into_iter().chain(snapshot.first_list()) {
        list.set(register, value);
    }
    // To the challenge's runner, clearing the blitter's priority means that the demo is over.
    let dma = snapshot.dma() | dmacon::BLTPRI;
    list.set(DMACON, dmacon::SET | dma);
    list.set(DMACON, DMA_SWITCHES & !dma);
    list.set(COPJMP1, 0);
    list.end();
    list
}

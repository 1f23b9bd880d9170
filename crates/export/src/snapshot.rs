//! The register writes that bring a real machine to the state of our chips.

use amiga::Amiga;
use bus::custom::*;
use bus::{Bus, Model, Wait};

/// Registers that just hold a value, as the first and last of each range. The blitter's control
/// comes before its data, which is shifted as it is written.
const PLAIN: [(u16, u16); 14] = [
    (BLTCON0, BLTDPTL),
    (BLTSIZV, BLTSIZV),
    (BLTCMOD, BLTDMOD),
    (BLTCDAT, BLTADAT),
    (COP2LCH, COP2LCL),
    (DIWSTRT, DDFSTOP),
    (AUD0LCH, AUD0VOL),
    (AUD1LCH, AUD1VOL),
    (AUD2LCH, AUD2VOL),
    (AUD3LCH, AUD3VOL),
    (BPL1PTH, BPLCON2),
    (BPL1MOD, BPLCON4),
    (SPR0PTH, SPR7PTL),
    (FMODE, FMODE),
];

const SET: u16 = dmacon::SET;
const ADKCON_AUDIO: u16 = 0x00ff;
/// All but the disk, which no scene has.
pub const DMA_SWITCHES: u16 = 0x07ef;

/// The chips at one moment, with no blit under way.
#[derive(Clone)]
pub struct Snapshot(pub Amiga);

impl Snapshot {
    pub fn of(amiga: &Amiga) -> Self {
        let mut amiga = amiga.clone();
        if amiga.blitter_busy() {
            amiga.run(Wait::Blit, u32::MAX);
        }
        Snapshot(amiga)
    }

    /// An OCS scene may run on an AGA machine, where the new registers must ask for the old ways.
    pub fn register(&self, offset: u16) -> u16 {
        match (self.0.model(), offset) {
            (Model::Ocs, BPLCON3) => 0x0c00,
            (Model::Ocs, BPLCON4) => 0x0011,
            _ => self.0.register(offset),
        }
    }

    pub fn dma(&self) -> u16 {
        self.register(DMACON) & DMA_SWITCHES
    }

    /// The two writes that set COP1LC.
    pub fn first_list(&self) -> [(u16, u16); 2] {
        [COP1LCH, COP1LCL].map(|offset| (offset, self.register(offset)))
    }

    /// What sets all else that a copper can: all but COPCON, COP1LC and DMACON. From a known state
    /// `old`, only what differs is written.
    pub fn writes(&self, old: Option<&Snapshot>) -> Vec<(u16, u16)> {
        let differs = |offset| old.is_none_or(|old| old.register(offset) != self.register(offset));
        let write = |offset| (offset, self.register(offset));
        let mut writes = self.colour_writes(old);
        if !writes.is_empty() || differs(BPLCON3) {
            writes.push(write(BPLCON3));
        }
        let plain = PLAIN.into_iter().flat_map(|(first, last)| (first..=last).step_by(2));
        writes.extend(plain.filter(|&offset| differs(offset)).map(write));
        // Unless it is written, DIWHIGH follows from DIWSTRT and DIWSTOP.
        if self.register(DIWHIGH) != 0 && [DIWSTRT, DIWSTOP, DIWHIGH].into_iter().any(differs) {
            writes.push(write(DIWHIGH));
        }
        for pos in (SPR0POS..=SPR7POS).step_by(8) {
            let [ctl, data, datb] = [pos + 2, pos + 4, pos + 6];
            // SPRxCTL disarms a sprite and SPRxDATA arms it, so the last of them decides.
            let is_armed = self.register(data) | self.register(datb) != 0;
            let order = if is_armed { [pos, ctl, datb, data] } else { [pos, datb, data, ctl] };
            if order.into_iter().any(differs) {
                writes.extend(order.map(write));
            }
        }
        if differs(ADKCON) {
            let bits = self.register(ADKCON) & ADKCON_AUDIO;
            writes.extend([(ADKCON, ADKCON_AUDIO & !bits), (ADKCON, SET | bits)]);
        }
        writes
    }

    fn colour_writes(&self, old: Option<&Snapshot>) -> Vec<(u16, u16)> {
        let (count, halves): (usize, &[u16]) = match self.0.model() {
            Model::Ocs => (32, &[0]),
            _ => (256, &[0, bplcon3::LOCT]),
        };
        let palette = self.0.palette();
        let differs =
            |&index: &usize| old.is_none_or(|old| old.0.palette()[index] != palette[index]);
        let (mut writes, mut selected) = (Vec::new(), None);
        for &half in halves {
            for index in (0..count).filter(differs) {
                let bplcon3 = (index as u16 / 32) << 13 | half;
                if selected.replace(bplcon3) != Some(bplcon3) {
                    writes.push((BPLCON3, bplcon3));
                }
                let rgb = palette[index] >> if half == 0 { 4 } else { 0 };
                let nibbles = rgb >> 8 & 0xf00 | rgb >> 4 & 0x0f0 | rgb & 0x00f;
                writes.push((color(index), nibbles as u16));
            }
        }
        writes
    }
}

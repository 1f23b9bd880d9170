//! Register writes that ask for more than this machine shows, remembered so that a user can be told.

use bus::custom::{self, bplcon3::BANK};

use crate::format::LACE;

// In BPLCON0.
const PLANES: u16 = 0x7010;
const SHRES: u16 = 0x0040;
const BPU3: u16 = 0x0010;
/// In BPLCON3.
const SUPERHIRES_SPRITES: u16 = 0x00c0;
// In BEAMCON0.
const VARBEAMEN: u16 = 0x0080;
const PAL: u16 = 0x0020;
/// In FMODE.
const WIDE_FETCHES: u16 = 0x000f;

/// The first write of each kind.
#[derive(Clone, Default)]
pub(crate) struct Notices {
    pub mode_not_shown: Option<&'static str>,
    pub aga_write: Option<u16>,
}

impl Notices {
    pub fn note(&mut self, offset: u16, value: u16, aga: bool, has_cpu: bool) {
        let has = |bits: u16| value & bits != 0;
        let mode = match offset {
            custom::BPLCON0 if has(PLANES) && has(SHRES) && aga => Some("superhires"),
            custom::BPLCON0 if has(PLANES) && has(LACE) && !has_cpu => Some("interlace"),
            _ if !aga => None,
            custom::BPLCON3 if !value & SUPERHIRES_SPRITES == 0 => Some("superhires sprites"),
            custom::BEAMCON0 if has(VARBEAMEN) => Some("programmable sync"),
            custom::BEAMCON0 if !has(PAL) => Some("NTSC"),
            _ => None,
        };
        let needs_aga = match offset {
            custom::BPLCON0 => value & PLANES == BPU3,
            custom::BPLCON3 => has(BANK),
            custom::FMODE => has(WIDE_FETCHES),
            custom::BLTSIZH => value != 0,
            _ => false,
        };
        self.mode_not_shown = self.mode_not_shown.or(mode);
        self.aga_write = self.aga_write.or((needs_aga && !aga).then_some(offset));
    }
}

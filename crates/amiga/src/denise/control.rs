//! BPLCON0, 2, 3 and 4 as Denise reads them.

use bus::custom;

use super::planar::GROUP;
use crate::format::Format;

// In BPLCON0.
const HOMOD: u16 = 0x0800;
const DBLPF: u16 = 0x0400;
pub(crate) const ECSENA: u16 = 0x0001;
// In BPLCON2.
const KILLEHB: u16 = 0x0200;
const PF2PRI: u16 = 0x0040;
// In BPLCON3.
const BRDRBLNK: u16 = 0x0020;
const BRDSPRT: u16 = 0x0002;

pub(super) const ODD_PLANES: u8 = 0x55;
pub(super) const EVEN_PLANES: u8 = 0xaa;

/// How the bits of the planes become a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Plain,
    HalfBrite,
    /// A set bit in plane 5 gives colour 16, whatever the other planes hold.
    Plane5Alone,
    Dual,
    Ham6,
    Ham8,
}

/// A test of the planes' bits for whether they hide a sprite.
#[derive(Clone, Copy)]
pub(super) struct Cover {
    any_of: u8,
    none_of: u8,
}

impl Cover {
    /// A quick test that is false only if none of these pixels hides the sprite.
    #[inline(always)]
    pub fn may_hide(self, group: &[u8; GROUP]) -> bool {
        u64::from_ne_bytes(*group) & u64::from_ne_bytes([self.any_of; GROUP]) != 0
    }

    #[inline(always)]
    pub fn hides(self, bits: u8) -> bool {
        (bits & self.any_of != 0) & (bits & self.none_of == 0)
    }
}

#[derive(Clone)]
pub(super) struct Control {
    pub aga: bool,
    bplcon0: u16,
    bplcon2: u16,
    bplcon3: u16,
    bplcon4: u16,
    pub fmode: u16,
    pub depth: u8,
    pub mode: Mode,
    /// All planes but those that a debugger hides.
    pub shown_planes: u8,
}

impl Control {
    /// OCS behaves as AGA does with BPLCON3 and BPLCON4 at these values.
    pub fn new(aga: bool) -> Self {
        Control {
            aga,
            bplcon0: 0,
            bplcon2: 0,
            bplcon3: 0x0c00,
            bplcon4: 0x0011,
            fmode: 0,
            depth: 0,
            mode: Mode::Plain,
            shown_planes: 0xff,
        }
    }

    pub fn write(&mut self, offset: u16, value: u16) {
        match offset {
            custom::BPLCON0 => self.bplcon0 = value,
            custom::BPLCON2 => self.bplcon2 = if self.aga { value } else { value & 0x7f },
            custom::BPLCON3 => self.bplcon3 = value,
            custom::BPLCON4 => self.bplcon4 = value,
            _ => self.fmode = value,
        }
        self.depth = Format::new(self.bplcon0, self.fmode, self.aga).depth;
        self.mode = match self.depth {
            7.. if self.bplcon0 & HOMOD != 0 => Mode::Ham8,
            5.. if self.bplcon0 & HOMOD != 0 => Mode::Ham6,
            _ if self.bplcon0 & DBLPF != 0 => Mode::Dual,
            5 if self.has_illegal_priority() => Mode::Plane5Alone,
            6 if self.bplcon2 & KILLEHB == 0 => Mode::HalfBrite,
            _ => Mode::Plain,
        };
    }

    /// On OCS, a priority above 5 for playfield 2 upsets the choice of colours. Some games rely on it.
    pub fn has_illegal_priority(&self) -> bool {
        !self.aga && self.bplcon2 >> 3 & 7 > 5
    }

    /// BPLAM, which is XORed into a playfield's colour number.
    pub fn xor(&self) -> u8 {
        (self.bplcon4 >> 8) as u8
    }

    /// Whether the bits of the planes are simply the number of a colour.
    pub fn is_plain(&self) -> bool {
        (self.mode, self.shown_planes, self.xor()) == (Mode::Plain, 0xff, 0)
    }

    pub fn blanks_border(&self) -> bool {
        self.bplcon0 & ECSENA != 0 && self.bplcon3 & BRDRBLNK != 0
    }

    pub fn sprites_in_border(&self) -> bool {
        self.bplcon0 & ECSENA != 0 && self.bplcon3 & BRDSPRT != 0 && !self.blanks_border()
    }

    pub fn has_special_border(&self) -> bool {
        self.blanks_border() || self.sprites_in_border()
    }

    pub fn playfield_2_in_front(&self) -> bool {
        self.bplcon2 & PF2PRI != 0
    }

    /// PF2OF: the first colour of playfield 2.
    pub fn playfield_2_colors(&self) -> u8 {
        [0, 2, 4, 8, 16, 32, 64, 128][usize::from(self.bplcon3 >> 10 & 7)]
    }

    /// Which of the planes' bits hide a pair of sprites. Where both playfields have a pixel, only
    /// the one in front counts.
    pub fn cover(&self, pair: usize) -> Cover {
        let covers =
            |priority: u16, planes| if pair >= usize::from(priority & 7) { planes } else { 0 };
        let odd_priority = if self.mode == Mode::Dual { self.bplcon2 } else { self.bplcon2 >> 3 };
        let planes = covers(odd_priority, ODD_PLANES) | covers(self.bplcon2 >> 3, EVEN_PLANES);
        let front = if self.playfield_2_in_front() { EVEN_PLANES } else { ODD_PLANES };
        Cover { any_of: planes & self.shown_planes, none_of: front & !planes & self.shown_planes }
    }

    /// ESPRM and OSPRM: the first colour of the even and of the odd sprites.
    pub fn sprite_colors(&self) -> [u8; 2] {
        [self.bplcon4 as u8 & 0xf0, (self.bplcon4 as u8) << 4]
    }

    /// SPRES.
    pub fn hires_sprites(&self) -> bool {
        self.bplcon3 >> 6 & 3 >= 2
    }
}

//! A look at either machine's chips.

use amiga::Amiga;
use bus::{AmigaBus, Bus, Model};
use vga::Vga;

#[derive(Clone, Copy)]
pub enum Chips<'a> {
    Vga(&'a Vga),
    Amiga(&'a Amiga),
}

pub(crate) enum ChipsMut<'a> {
    Vga(&'a mut Vga),
    Amiga(&'a mut Amiga),
}

impl<'a> Chips<'a> {
    pub fn bus(self) -> &'a dyn Bus {
        match self {
            Chips::Vga(vga) => vga,
            Chips::Amiga(amiga) => amiga,
        }
    }

    pub fn model(self) -> Model {
        self.bus().model()
    }

    pub fn amiga(self) -> Option<&'a Amiga> {
        if let Chips::Amiga(amiga) = self { Some(amiga) } else { None }
    }

    pub fn vga(self) -> Option<&'a Vga> {
        if let Chips::Vga(vga) = self { Some(vga) } else { None }
    }

    /// The word of chip RAM at `address`.
    pub fn word(self, address: u32) -> Option<u16> {
        let bytes = self.amiga()?.chip_ram().get(address as usize..)?.first_chunk()?;
        Some(u16::from_be_bytes(*bytes))
    }

    /// Chip RAM, or the VGA's four planes interleaved: plane `address % 4`, offset `address / 4`.
    pub fn byte(self, address: u32) -> Option<u8> {
        match self {
            Chips::Vga(vga) => {
                Some(vga.planes((address / 4).try_into().ok()?)[address as usize % 4])
            }
            Chips::Amiga(amiga) => amiga.chip_ram().get(address as usize).copied(),
        }
    }

    /// The colour registers or DAC entries, as `0x00RRGGBB`.
    pub fn palette(self) -> Vec<u32> {
        match (self, self.model()) {
            (Chips::Vga(vga), _) => {
                (0..=u8::MAX).map(|it| widen_levels(vga.dac_colour(it))).collect()
            }
            (Chips::Amiga(amiga), Model::Ocs) => amiga.palette()[..32].to_vec(),
            (Chips::Amiga(amiga), _) => amiga.palette().to_vec(),
        }
    }

    /// Roughly what a copy costs.
    pub(crate) fn size_in_bytes(self) -> usize {
        const VGA_MEMORY: usize = 256 << 10;
        let memory = self.amiga().map_or(VGA_MEMORY, |amiga| amiga.chip_ram().len());
        memory + size_of_val(self.bus().frame().pixels())
    }
}

/// A DAC's three levels as `0x00RRGGBB`.
pub fn widen_levels(levels: [u8; 3]) -> u32 {
    let [red, green, blue] = levels.map(|level| level << 2 | level >> 4);
    u32::from_be_bytes([0, red, green, blue])
}

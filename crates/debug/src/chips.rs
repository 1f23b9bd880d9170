//! Either machine, as plain state that can be copied.

use amiga::Amiga;
use bus::{AmigaBus, Bus, Model};
use scene::Machine;
use vga::Vga;

use crate::registers::widen_levels;

#[derive(Clone)]
pub enum Chips {
    Vga(Box<Vga>),
    Amiga(Box<Amiga>),
}

impl Chips {
    pub(crate) fn copy_of(machine: &Machine) -> Self {
        match machine {
            Machine::Vga(vga) => Chips::Vga(Box::new(vga.borrow().clone())),
            Machine::Amiga(amiga) => Chips::Amiga(Box::new(amiga.borrow().clone())),
        }
    }

    pub fn bus(&self) -> &dyn Bus {
        match self {
            Chips::Vga(vga) => &**vga,
            Chips::Amiga(amiga) => &**amiga,
        }
    }

    pub(crate) fn bus_mut(&mut self) -> &mut dyn Bus {
        match self {
            Chips::Vga(vga) => &mut **vga,
            Chips::Amiga(amiga) => &mut **amiga,
        }
    }

    pub fn model(&self) -> Model {
        self.bus().model()
    }

    pub fn amiga(&self) -> Option<&Amiga> {
        if let Chips::Amiga(amiga) = self { Some(amiga) } else { None }
    }

    pub fn vga(&self) -> Option<&Vga> {
        if let Chips::Vga(vga) = self { Some(vga) } else { None }
    }

    /// The word of chip RAM at `address`.
    pub fn word(&self, address: u32) -> Option<u16> {
        let bytes = self.amiga()?.chip_ram().get(address as usize..)?.first_chunk()?;
        Some(u16::from_be_bytes(*bytes))
    }

    /// Chip RAM, or the VGA's four planes interleaved: plane `address % 4`, offset `address / 4`.
    pub fn byte(&self, address: u32) -> Option<u8> {
        match self {
            Chips::Vga(vga) => {
                Some(vga.planes((address / 4).try_into().ok()?)[address as usize % 4])
            }
            Chips::Amiga(amiga) => amiga.chip_ram().get(address as usize).copied(),
        }
    }

    /// The colour registers or DAC entries, as `0x00RRGGBB`.
    pub fn palette(&self) -> Vec<u32> {
        match (self, self.model()) {
            (Chips::Vga(vga), _) => {
                (0..=u8::MAX).map(|it| widen_levels(vga.dac_colour(it))).collect()
            }
            (Chips::Amiga(amiga), Model::Ocs) => amiga.palette()[..32].to_vec(),
            (Chips::Amiga(amiga), _) => amiga.palette().to_vec(),
        }
    }

    /// Roughly what a copy costs.
    pub(crate) fn size_in_bytes(&self) -> usize {
        const VGA_MEMORY: usize = 256 << 10;
        let memory = self.amiga().map_or(VGA_MEMORY, |amiga| amiga.chip_ram().len());
        memory + size_of_val(self.bus().frame().pixels())
    }
}

//! Either computer.

use std::ops::{Deref, DerefMut};

use amiga_computer::AmigaComputer;
use bus::Model;
use guest::Computer;
use pc::Pc;

use super::tap::Tap;
use crate::chips::ChipsMut;
use crate::{Chips, Watcher};

#[derive(Clone)]
pub enum AnyComputer {
    Amiga(Box<AmigaComputer>),
    Pc(Box<Pc>),
}

impl AnyComputer {
    pub fn chips(&self) -> Chips<'_> {
        match self {
            AnyComputer::Amiga(amiga) => Chips::Amiga(amiga.chips()),
            AnyComputer::Pc(pc) => Chips::Vga(pc.chips()),
        }
    }

    pub(crate) fn chips_mut(&mut self) -> ChipsMut<'_> {
        match self {
            AnyComputer::Amiga(amiga) => ChipsMut::Amiga(amiga.chips_mut()),
            AnyComputer::Pc(pc) => ChipsMut::Vga(pc.chips_mut()),
        }
    }

    pub(super) fn run_observed(&mut self, limit: u32, tap: &mut Tap<impl Watcher>) -> u32 {
        match self {
            AnyComputer::Amiga(amiga) => amiga.run_observed(limit, tap),
            AnyComputer::Pc(pc) => pc.run_observed(limit, tap),
        }
    }
}

impl Deref for AnyComputer {
    type Target = dyn Computer;

    fn deref(&self) -> &Self::Target {
        match self {
            AnyComputer::Amiga(amiga) => &**amiga,
            AnyComputer::Pc(pc) => &**pc,
        }
    }
}

impl DerefMut for AnyComputer {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            AnyComputer::Amiga(amiga) => &mut **amiga,
            AnyComputer::Pc(pc) => &mut **pc,
        }
    }
}

/// Whether an address lies in the stand-in for the system.
pub fn is_rom(model: Model, address: u32) -> bool {
    if model.is_amiga() { amiga_computer::is_rom(address) } else { pc::is_rom(address) }
}

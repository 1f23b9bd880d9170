//! The machines that can be on the other end of the bus.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

/// An emulated machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Model {
    /// A PC's VGA, left in mode 13h by its BIOS.
    Vga,
    /// A PAL Amiga with the original chip set and 512 KiB of chip RAM.
    Ocs,
    /// A PAL Amiga with the AGA chip set and 2 MiB of chip RAM.
    Aga,
}

impl Model {
    /// Every model.
    pub const ALL: &[Model] = &[Model::Vga, Model::Ocs, Model::Aga];

    /// The name used in traces, scene files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Model::Vga => "vga",
            Model::Ocs => "ocs",
            Model::Aga => "aga",
        }
    }

    /// Whether this is one of the Amigas.
    pub const fn is_amiga(self) -> bool {
        matches!(self, Model::Ocs | Model::Aga)
    }

    /// The CPU addresses at which the chips' memory can appear.
    pub const fn memory(self) -> Range<u32> {
        match self {
            Model::Vga => 0xa_0000..0xc_0000,
            Model::Ocs => 0..0x8_0000,
            Model::Aga => 0..0x20_0000,
        }
    }

    /// Whether `count` bytes from `address` all lie in [`memory`](Self::memory).
    pub const fn holds(self, address: u32, count: usize) -> bool {
        let memory = self.memory();
        address >= memory.start && address < memory.end && count <= (memory.end - address) as usize
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is not one of [`Model::ALL`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "unknown machine `{name}`: the machines are vga, ocs and aga{hint}",
    hint = crate::suggestion(name, Model::ALL.iter().map(|model| model.name()))
)]
pub struct UnknownModel {
    name: String,
}

impl FromStr for Model {
    type Err = UnknownModel;

    /// Reads a name in any letter case.
    fn from_str(name: &str) -> Result<Self, UnknownModel> {
        let found = Model::ALL.iter().find(|model| model.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| UnknownModel { name: name.to_owned() })
    }
}

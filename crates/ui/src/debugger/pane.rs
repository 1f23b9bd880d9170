//! The kinds of pane.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Pane {
    Picture,
    /// The copper list, or on the VGA the CPU's accesses.
    List,
    Source,
    Disassembly,
    Cpu,
    Time,
    Why,
    Registers,
    Palette,
    Planes,
    Memory,
    Hex,
    Sprites,
    Audio,
    Blits,
    Accesses,
    Cost,
    Breakpoints,
    Check,
}

/// What decides which panes a scene has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind {
    pub is_amiga: bool,
    pub has_source: bool,
    /// It runs machine code.
    pub has_cpu: bool,
}

impl Kind {
    pub fn has(self, pane: Pane) -> bool {
        use Pane::*;
        match pane {
            Source => self.has_source,
            Disassembly | Cpu | Time => self.has_cpu,
            Planes | Sprites | Audio | Blits | Accesses => self.is_amiga,
            _ => true,
        }
    }

    /// Each kind has an arrangement of its own, saved under this name.
    pub fn name(self) -> String {
        let chips = if self.is_amiga { "amiga" } else { "vga" };
        let cpu = if self.has_cpu { "-cpu" } else { "" };
        format!("{chips}{cpu}{}", if self.has_source { "-source" } else { "" })
    }
}

//! One frame's steps, packed. A script that sets single pixels costs about 7 bytes a pixel.

use std::collections::HashMap;

use bus::{AmigaBus, Origin, Recorded, Step, VgaBus, Wait};
use serde::{Deserialize, Serialize};

use crate::Chips;

/// A [`Step`] without the bytes that it writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Write { address: u32, count: u32 },
    Fill { address: u32, count: u32, byte: u8 },
    Register { offset: u16, value: u16 },
    Out { port: u16, value: u8 },
    OutW { port: u16, value: u16 },
    In { port: u16 },
    Peek { address: u32 },
    WaitFrame,
    WaitLine(u16),
    WaitClocks(u32),
    WaitBlitter,
}

impl Action {
    fn of(step: &Step) -> Self {
        match *step {
            Step::Mem { address, ref bytes } => Self::Write { address, count: bytes.len() as u32 },
            Step::Fill { address, count, byte } => Self::Fill { address, count, byte },
            Step::Reg { offset, value } => Self::Register { offset, value },
            Step::Out { port, value } => Self::Out { port, value },
            Step::OutW { port, value } => Self::OutW { port, value },
            Step::In { port } => Self::In { port },
            Step::Peek { address } => Self::Peek { address },
            Step::Wait(Wait::Frame) => Self::WaitFrame,
            Step::Wait(Wait::Line(line)) => Self::WaitLine(line),
            Step::Wait(Wait::Delay(clocks)) => Self::WaitClocks(clocks),
            Step::Wait(Wait::Blit) => Self::WaitBlitter,
            _ => unreachable!("the tape must learn the step `{step}`"),
        }
    }

    pub(super) fn wait(self) -> Option<Wait> {
        match self {
            Self::WaitFrame => Some(Wait::Frame),
            Self::WaitLine(line) => Some(Wait::Line(line)),
            Self::WaitClocks(clocks) => Some(Wait::Delay(clocks)),
            Self::WaitBlitter => Some(Wait::Blit),
            _ => None,
        }
    }

    /// The first address and the number of bytes, if it writes memory.
    pub fn memory(self) -> Option<(u32, u32)> {
        match self {
            Self::Write { address, count } | Self::Fill { address, count, .. } => {
                Some((address, count))
            }
            _ => None,
        }
    }

    /// Whether it writes an Amiga register or a VGA port.
    pub fn is_register_write(self) -> bool {
        matches!(self, Self::Register { .. } | Self::Out { .. } | Self::OutW { .. })
    }

    pub(super) fn apply(self, bytes: &[u8], chips: &mut Chips) {
        match (self, chips) {
            (Self::Write { address, .. }, chips) => chips.bus_mut().write(address, bytes),
            (Self::Fill { address, count, byte }, chips) => {
                chips.bus_mut().fill(address, count, byte);
            }
            (Self::Register { offset, value }, Chips::Amiga(amiga)) => {
                amiga.write_register(offset, value);
            }
            (Self::Out { port, value }, Chips::Vga(vga)) => vga.out(port, value),
            (Self::OutW { port, value }, Chips::Vga(vga)) => vga.outw(port, value),
            (Self::In { port }, Chips::Vga(vga)) => _ = vga.input(port),
            (Self::Peek { address }, Chips::Vga(vga)) => _ = vga.peek(address),
            _ => {}
        }
    }
}

#[derive(Default)]
pub(super) struct Tape {
    /// For each step: its action, its place in `origins`, and the bytes that it writes.
    packed: Vec<u8>,
    origins: Vec<Origin>,
}

pub(super) struct Entry<'a> {
    pub action: Action,
    pub origin: &'a Origin,
    pub bytes: &'a [u8],
    /// Where the step after it starts.
    pub next: usize,
}

impl Tape {
    pub fn pack(steps: &[Recorded]) -> Self {
        let Tape { mut packed, mut origins } = Tape::default();
        let mut known = HashMap::new();
        let mut index = 0;
        for Recorded { step, origin, .. } in steps {
            if origins.get(index) != Some(origin) {
                index = *known.entry((origin.file(), origin.line())).or_insert_with(|| {
                    origins.push(origin.clone());
                    origins.len() - 1
                });
            }
            packed = postcard::to_extend(&(Action::of(step), index), packed)
                .expect("a vector takes any number of bytes");
            if let Step::Mem { bytes, .. } = step {
                packed.extend_from_slice(bytes);
            }
        }
        packed.shrink_to_fit();
        origins.shrink_to_fit();
        Tape { packed, origins }
    }

    /// The step that starts at `offset`, unless that is the end.
    pub fn entry(&self, offset: usize) -> Option<Entry<'_>> {
        let ((action, origin), rest): ((Action, usize), _) =
            postcard::take_from_bytes(&self.packed[offset..]).ok()?;
        let count = if let Action::Write { count, .. } = action { count as usize } else { 0 };
        let next = self.packed.len() - rest.len() + count;
        Some(Entry { action, origin: &self.origins[origin], bytes: &rest[..count], next })
    }

    pub fn size_in_bytes(&self) -> usize {
        self.packed.len() + size_of_val(&self.origins[..])
    }
}

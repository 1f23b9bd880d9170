//! One thing that a program does on the bus.

use std::fmt;

use crate::{AmigaBus, VgaBus};

/// Something to wait for. Only waits take emulated time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wait {
    /// The start of the next frame: line 0 on the Amiga, vertical retrace on the VGA.
    Frame,
    /// The next start of this scan line, a whole frame away if the beam is exactly there. VGA
    /// lines count from the first displayed one, and start in the horizontal blank before them.
    Line(u16),
    /// This many colour clocks (Amiga) or character clocks (VGA).
    Delay(u32),
    /// The Amiga's blitter being idle.
    Blit,
}

/// A bus access or a wait. It displays as its line in a [`trace`](crate::trace).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text explains its fields")]
pub enum Step {
    /// Writes `bytes` from `address` up.
    Mem { address: u32, bytes: Vec<u8> },
    /// Writes `byte` to `count` addresses from `address` up.
    Fill { address: u32, count: u32, byte: u8 },
    /// Writes the Amiga register at `$dff000 + offset`.
    Reg { offset: u16, value: u16 },
    /// Switches the Amiga's low-pass audio filter, as bit 1 of CIA A's port at `$bfe001` does.
    Filter { on: bool },
    /// Writes a VGA port.
    Out { port: u16, value: u8 },
    /// Writes two neighbouring VGA ports, low byte first.
    OutW { port: u16, value: u16 },
    /// Reads a VGA port for its side effect.
    In { port: u16 },
    /// Reads VGA memory, which loads the latches.
    Peek { address: u32 },
    /// Lets time pass.
    Wait(Wait),
}

impl Step {
    /// Makes this access on a VGA. A wait is returned instead, for [`Bus::run`](crate::Bus::run).
    pub fn apply_to_vga(&self, vga: &mut (impl VgaBus + ?Sized)) -> Option<Wait> {
        match *self {
            Step::Mem { address, ref bytes } => vga.write(address, bytes),
            Step::Fill { address, count, byte } => vga.fill(address, count, byte),
            Step::Out { port, value } => vga.out(port, value),
            Step::OutW { port, value } => vga.outw(port, value),
            Step::In { port } => _ = vga.input(port),
            Step::Peek { address } => _ = vga.peek(address),
            Step::Wait(wait) => return Some(wait),
            Step::Reg { .. } | Step::Filter { .. } => {}
        }
        None
    }

    /// Makes this access on an Amiga. A wait is returned instead, for [`Bus::run`](crate::Bus::run).
    pub fn apply_to_amiga(&self, amiga: &mut (impl AmigaBus + ?Sized)) -> Option<Wait> {
        match *self {
            Step::Mem { address, ref bytes } => amiga.write(address, bytes),
            Step::Fill { address, count, byte } => amiga.fill(address, count, byte),
            Step::Reg { offset, value } => amiga.write_register(offset, value),
            Step::Filter { on } => amiga.switch_filter(on),
            Step::Wait(wait) => return Some(wait),
            Step::Out { .. } | Step::OutW { .. } | Step::In { .. } | Step::Peek { .. } => {}
        }
        None
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Mem { address, bytes } => write!(f, "mem {address:06x} {}", hex::encode(bytes)),
            Step::Fill { address, count, byte } => {
                write!(f, "fill {address:06x} {count:x} {byte:02x}")
            }
            Step::Reg { offset, value } => write!(f, "reg {offset:03x} {value:04x}"),
            Step::Filter { on } => write!(f, "filter {}", u8::from(*on)),
            Step::Out { port, value } => write!(f, "out {port:03x} {value:02x}"),
            Step::OutW { port, value } => write!(f, "outw {port:03x} {value:04x}"),
            Step::In { port } => write!(f, "in {port:03x}"),
            Step::Peek { address } => write!(f, "peek {address:06x}"),
            Step::Wait(Wait::Frame) => f.write_str("frame"),
            Step::Wait(Wait::Line(line)) => write!(f, "line {line:x}"),
            Step::Wait(Wait::Delay(clocks)) => write!(f, "delay {clocks:x}"),
            Step::Wait(Wait::Blit) => f.write_str("blit"),
        }
    }
}

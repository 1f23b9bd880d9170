//! What the chips offer to the bus. Accesses take no emulated time; only [`Bus::run`] does.

use crate::{Frame, Model, Wait};

/// A moment in emulated time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Beam {
    /// Frames finished since power-on.
    pub frame: u64,
    /// The scan line, as [`Wait::Line`] counts it. A VGA frame starts at vertical retrace, so
    /// there the number falls back to 0 within a frame.
    pub line: u16,
    /// Colour clocks (Amiga) or character clocks (VGA) since the line started.
    pub clock: u16,
}

/// How far one call of [`Bus::run`] came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Clocks that passed.
    pub clocks: u32,
    /// What is left to wait for, or `None` if the wait is over.
    pub rest: Option<Wait>,
    /// The beam reached the start of a frame, so [`Bus::frame`] is a whole picture.
    pub frame_ended: bool,
}

/// What every machine does.
pub trait Bus {
    /// Which machine this is.
    fn model(&self) -> Model;

    /// Writes `bytes` from `address` up. Bytes outside the chips' memory are dropped.
    fn write(&mut self, address: u32, bytes: &[u8]);

    /// Writes `byte` to `count` addresses from `address` up, as [`write`](Self::write) would.
    fn fill(&mut self, address: u32, count: u32, byte: u8);

    /// Runs the chips until `wait` is over, the frame ends or `limit` clocks have passed,
    /// whichever is first. Calling again with [`Progress::rest`] goes on as if never stopped.
    fn run(&mut self, wait: Wait, limit: u32) -> Progress;

    /// Where the beam is.
    fn beam(&self) -> Beam;

    /// The raw picture. In mid-frame, what lies ahead of the beam is left from the frame before.
    fn frame(&self) -> &Frame;

    /// Frames a second, with the timing now in force.
    fn frame_rate(&self) -> f64;

    /// Runs the chips alone to the end of the frame and returns its picture.
    fn run_frame(&mut self) -> &Frame {
        self.run(Wait::Frame, u32::MAX);
        self.frame()
    }
}

/// A VGA: memory, and the I/O ports named in [`port`](crate::port).
pub trait VgaBus: Bus {
    /// Writes a port.
    fn out(&mut self, port: u16, value: u8);

    /// Writes the low byte to `port` and the high byte to the port after it.
    fn outw(&mut self, port: u16, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.out(port, low);
        self.out(port.wrapping_add(1), high);
    }

    /// Reads a port, with the side effects that has.
    fn input(&mut self, port: u16) -> u8;

    /// Reads video memory, which loads the latches.
    fn peek(&mut self, address: u32) -> u8;
}

/// An Amiga: chip RAM, and the registers named in [`custom`](crate::custom).
pub trait AmigaBus: Bus {
    /// Writes the register at `$dff000 + offset`, as the CPU.
    fn write_register(&mut self, offset: u16, value: u16);

    /// Reads the register at `$dff000 + offset`. That clears CLXDAT.
    fn read_register(&mut self, offset: u16) -> u16;

    /// All of chip RAM.
    fn chip_ram(&self) -> &[u8];

    /// Switches the low-pass audio filter, on chips that have one.
    fn switch_filter(&mut self, _on: bool) {}
}

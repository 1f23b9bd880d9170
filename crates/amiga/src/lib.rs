//! The Amiga's OCS and AGA chips, slot by slot: copper, blitter, playfields, sprites, audio.
#![warn(missing_docs)]
#![allow(unused_variables, missing_docs)]

mod observer;

use bus::{AmigaBus, Beam, Bus, Frame, Model, Progress, Wait};
pub use observer::{
    Blit, Channel, CopperEvent, CopperState, Layer, Observer, Owner, Pixel, PlaneBit,
};

/// Colour clocks, and so DMA slots, in a line.
pub const LINE_CLOCKS: u16 = 227;
/// Lines in a frame.
pub const FRAME_LINES: u16 = 313;
/// Colour clocks in a second.
pub const CLOCK_HZ: u32 = 3_546_895;
/// Columns of the raw picture.
pub const WIDTH: usize = 704;
/// Rows of the raw picture.
pub const HEIGHT: usize = 280;

/// The column and row at which a colour written in this slot first shows, if in the picture.
pub fn beam_to_pixel(line: u16, clock: u16) -> Option<(usize, usize)> {
    let at = (usize::from(line) * 227 + usize::from(clock)).checked_sub(0x1c * 227)? * 4;
    let at = at.checked_sub(226)?;
    Some((at % 908, at / 908)).filter(|&(x, y)| x < WIDTH && y < HEIGHT)
}

/// The line and clock of the last slot whose colour write reaches this pixel.
pub fn pixel_to_beam(column: usize, row: usize) -> (u16, u16) {
    let clock = (column + 226) / 4;
    ((row + 0x1c + clock / 227) as u16, (clock % 227) as u16)
}

#[derive(Clone)]
pub struct Amiga {
    model: Model,
    ram: Vec<u8>,
    frame: Frame,
    beam: Beam,
}

impl Amiga {
    pub fn ocs() -> Self {
        Self::new(Model::Ocs)
    }
    pub fn aga() -> Self {
        Self::new(Model::Aga)
    }
    fn new(model: Model) -> Self {
        Amiga {
            model,
            ram: vec![0; model.memory().end as usize],
            frame: Frame::new(WIDTH, HEIGHT),
            beam: Beam::default(),
        }
    }
    /// Starts mixing sound.
    pub fn enable_audio(&mut self, sample_rate: u32) {}
    /// The left and right samples since the last call.
    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        Vec::new()
    }
    /// As `Bus::run`, slot by slot. The picture is drawn up to the beam when it returns.
    pub fn run_observed(
        &mut self,
        wait: Wait,
        limit: u32,
        observer: &mut impl Observer,
    ) -> Progress {
        self.run(wait, limit)
    }
    /// The value last written to a register; pointers as DMA has moved them; set/clear registers as they stand.
    pub fn register(&self, offset: u16) -> u16 {
        0
    }
    /// The colour registers as `0x00RRGGBB`.
    pub fn palette(&self) -> &[u32; 256] {
        &[0; 256]
    }
    /// The address of the instruction that the copper is in, or will read next.
    pub fn copper_pc(&self) -> u32 {
        0
    }
    pub fn copper_state(&self) -> CopperState {
        CopperState::Off
    }
    pub fn blitter_busy(&self) -> bool {
        false
    }
    /// Draws the planes whose bits are set (bit 0 is the first) as zeros from now on.
    pub fn hide_planes(&mut self, mask: u8) {}
}

impl Bus for Amiga {
    fn model(&self) -> Model {
        self.model
    }
    fn write(&mut self, address: u32, bytes: &[u8]) {
        self.ram.iter_mut().skip(address as usize).zip(bytes).for_each(|(to, from)| *to = *from);
    }
    fn fill(&mut self, address: u32, count: u32, byte: u8) {
        self.ram.iter_mut().skip(address as usize).take(count as usize).for_each(|to| *to = byte);
    }
    fn run(&mut self, wait: Wait, limit: u32) -> Progress {
        self.beam.frame += 1;
        Progress { clocks: 227 * 313, rest: None, frame_ended: true }
    }
    fn beam(&self) -> Beam {
        self.beam
    }
    fn frame(&self) -> &Frame {
        &self.frame
    }
    fn frame_rate(&self) -> f64 {
        f64::from(CLOCK_HZ) / (227.0 * 313.0)
    }
}

impl AmigaBus for Amiga {
    fn write_register(&mut self, offset: u16, value: u16) {}
    fn read_register(&self, offset: u16) -> u16 {
        0
    }
    fn chip_ram(&self) -> &[u8] {
        &self.ram
    }
}

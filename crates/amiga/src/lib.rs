//! The Amiga's OCS and AGA chips, slot by slot: copper, blitter, playfields, sprites, audio.
//!
//! An [`Amiga`] is a PAL machine with no CPU. Write its memory and registers through
//! [`bus::Bus`] and [`bus::AmigaBus`], let it run, and read the picture. Any value is legal
//! anywhere, and a snapshot is a `clone()`.
//!
//! ```
//! use rasterbox_amiga::bus::custom::{COP1LCL, COPJMP1, DMACON, dmacon};
//! use rasterbox_amiga::bus::{AmigaBus, Bus};
//! use rasterbox_amiga::Amiga;
//!
//! let copper_list: [u16; 8] = [
//!     0x0180, 0x000f, // blue
//!     0x8007, 0xfffe, // wait for line $80, which is row 100
//!     0x0180, 0x0f00, // red
//!     0xffff, 0xfffe, // end
//! ];
//! let mut amiga = Amiga::ocs();
//! amiga.write(0x1000, copper_list.map(u16::to_be_bytes).as_flattened());
//! amiga.write_register(COP1LCL, 0x1000);
//! amiga.write_register(COPJMP1, 0);
//! amiga.write_register(DMACON, dmacon::SET | dmacon::DMAEN | dmacon::COPEN);
//!
//! let picture = amiga.run_frame();
//! assert_eq!(picture.pixel(0, 99), 0x0000ff);
//! assert_eq!(picture.pixel(0, 100), 0xff0000);
//! ```
//!
//! [`Amiga::run_observed`] tells an [`Observer`] what happens in every slot, and
//! [`Amiga::enable_audio`] turns on the sound.
#![warn(missing_docs)]

mod audio;
mod beam;
mod bitplanes;
mod blitter;
mod chips;
mod copper;
mod cpu_port;
mod denise;
mod disk;
mod fast;
mod fetches;
mod format;
mod interrupts;
mod memory;
mod notices;
mod observer;
mod registers;
mod schedule;
mod slots;
mod sprites;

use std::fmt;

use bus::custom::{self, dmacon};
use bus::{AmigaBus, Beam, Bus, Frame, Model, Progress, Wait};

pub use beam::{CLOCK_HZ, FRAME_LINES, HEIGHT, LINE_CLOCKS, WIDTH, beam_to_pixel, pixel_to_beam};
pub use bus;
pub use chips::Amiga;
pub use observer::{
    Blit, Channel, CopperEvent, CopperState, Layer, Observer, Owner, Pixel, PlaneBit,
};
#[doc(hidden)]
pub use {interrupts::InterruptLine, schedule::CpuRequest};

use schedule::Flow;

impl Amiga {
    /// The original chip set with 512 KiB, just switched on.
    pub fn ocs() -> Self {
        Self::new(Model::Ocs)
    }

    /// The AGA chip set with 2 MiB, just switched on.
    pub fn aga() -> Self {
        Self::new(Model::Aga)
    }

    fn new(model: Model) -> Self {
        let mut amiga = Self::blank(model);
        amiga.store(custom::BPLCON0, 0x0200);
        amiga.store(custom::BPLCON2, 0x0024);
        amiga.store(custom::BPLCON3, 0x0c00);
        amiga.store(custom::BPLCON4, 0x0011);
        amiga
    }

    /// Starts mixing the sound, at `sample_rate` samples a second. Until then that costs nothing.
    ///
    /// Channels 0 and 3 are on the left. A byte `s` at volume `v` comes out as `1.5 * s * v`,
    /// 16 samples late. Samples pile up until [`take_audio`](Self::take_audio) collects them.
    pub fn enable_audio(&mut self, sample_rate: u32) {
        self.audio.start_mixing(sample_rate.min(CLOCK_HZ), self.now());
    }

    /// The left and right samples since the last call. After `t` seconds of emulated time,
    /// `t * sample_rate` of them have been returned in all, rounded down.
    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        self.audio.take_samples(self.now())
    }

    /// The address and number of the words that an audio channel has yet to fetch before it goes
    /// back to AUDxLC, if its DMA is on.
    pub fn sample_left(&self, channel: usize) -> Option<(u32, u16)> {
        self.audio.sample_left(channel)
    }

    /// Does what [`Bus::run`] does, slot by slot, and tells `observer` about it. The picture is
    /// drawn exactly up to the beam when this returns.
    ///
    /// ```
    /// use rasterbox_amiga::bus::{Beam, Wait};
    /// use rasterbox_amiga::{Amiga, Observer, Owner};
    ///
    /// struct UsedSlots(u32);
    ///
    /// impl Observer for UsedSlots {
    ///     fn slot(&mut self, _: Beam, _: Owner, _: u32) {
    ///         self.0 += 1;
    ///     }
    /// }
    ///
    /// let mut used = UsedSlots(0);
    /// Amiga::ocs().run_observed(Wait::Line(10), u32::MAX, &mut used);
    /// assert_eq!(used.0, 10 * 4, "with DMA off there is only refresh");
    /// ```
    pub fn run_observed(
        &mut self,
        wait: Wait,
        limit: u32,
        observer: &mut impl Observer,
    ) -> Progress {
        self.run_with(wait, limit, |amiga, _| {
            amiga.run_slot(None, observer);
            if observer.should_stop() { Flow::Stop } else { Flow::Continue }
        })
    }

    /// The colour registers as `0x00RRGGBB`. OCS has the first 32.
    pub fn palette(&self) -> &[u32; 256] {
        &self.palette
    }

    /// The address of the instruction that the copper is in, or will read next.
    pub fn copper_pc(&self) -> u32 {
        self.ram.wrap(self.copper.pc)
    }

    /// What the copper is doing.
    pub fn copper_state(&self) -> CopperState {
        if self.dma_on(dmacon::COPEN) { self.copper.state() } else { CopperState::Off }
    }

    /// Whether a blit is under way.
    pub fn blitter_busy(&self) -> bool {
        self.blitter.is_busy()
    }

    /// Draws the planes whose bits are set in `mask` (bit 0 is the first) as zeros from the beam
    /// on. They are still fetched, so nothing but the picture changes.
    pub fn hide_planes(&mut self, mask: u8) {
        self.draw_to_beam();
        self.denise.hide_planes(mask);
    }

    /// From the beam on, draws each pixel as the number that its planes' bits make, and the
    /// border as 0.
    #[doc(hidden)]
    pub fn draw_plane_bits(&mut self) {
        self.draw_to_beam();
        self.denise.draws_bits = true;
    }

    /// The name of the first display mode that was selected and is not emulated.
    #[doc(hidden)]
    pub fn mode_not_shown(&self) -> Option<&'static str> {
        self.notices.mode_not_shown
    }

    /// On OCS, the first register that was given a value which only a later chip set obeys.
    #[doc(hidden)]
    pub fn aga_write(&self) -> Option<u16> {
        self.notices.aga_write
    }
}

impl fmt::Debug for Amiga {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Amiga");
        fields.field("model", &self.model()).field("beam", &self.beam).finish_non_exhaustive()
    }
}

impl Bus for Amiga {
    fn model(&self) -> Model {
        if self.aga { Model::Aga } else { Model::Ocs }
    }

    fn write(&mut self, address: u32, bytes: &[u8]) {
        let target = self.ram.bytes_mut(address, bytes.len());
        target.copy_from_slice(&bytes[..target.len()]);
    }

    fn fill(&mut self, address: u32, count: u32, byte: u8) {
        self.ram.bytes_mut(address, count as usize).fill(byte);
    }

    fn run(&mut self, wait: Wait, limit: u32) -> Progress {
        self.run_with(wait, limit, |amiga, end| {
            if amiga.beam.clock < amiga.disk.end_slot {
                amiga.run_slot(None, &mut ());
            } else {
                amiga.run_slots(end, wait == Wait::Blit);
            }
            Flow::Continue
        })
    }

    fn beam(&self) -> Beam {
        self.beam
    }

    fn frame(&self) -> &Frame {
        &self.denise.frame
    }

    fn frame_rate(&self) -> f64 {
        f64::from(CLOCK_HZ) / (f64::from(LINE_CLOCKS) * f64::from(FRAME_LINES))
    }
}

impl AmigaBus for Amiga {
    fn write_register(&mut self, offset: u16, value: u16) {
        self.store(offset & 0x1fe, value);
    }

    fn switch_filter(&mut self, on: bool) {
        self.set_audio_filter(on);
    }

    fn read_register(&mut self, offset: u16) -> u16 {
        let value = self.load(offset & 0x1fe);
        if offset & 0x1fe == custom::CLXDAT {
            self.denise.collisions.clear();
        }
        value
    }

    #[inline]
    fn chip_ram(&self) -> &[u8] {
        self.ram.bytes()
    }
}

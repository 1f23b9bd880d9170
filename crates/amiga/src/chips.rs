//! The state of all the chips. Each is a plain struct that knows nothing of this one.
//!
//! These files make them work together, and each uses only those before it: `fetches`,
//! `registers`, `schedule`, `fast`, `cpu_port`.

use bus::custom::{self, dmacon};
use bus::{Beam, Model};

use crate::audio::Audio;
use crate::beam::{FRAME_LINES, x_at};
use crate::bitplanes::Bitplanes;
use crate::blitter::Blitter;
use crate::copper::Copper;
use crate::denise::Denise;
use crate::disk::Disk;
use crate::interrupts::Interrupts;
use crate::memory::ChipRam;
use crate::notices::Notices;
use crate::slots::Slots;
use crate::sprites::Sprites;

/// The chips and their RAM.
#[derive(Clone)]
pub struct Amiga {
    pub(crate) aga: bool,
    pub(crate) has_cpu: bool,
    pub(crate) ram: ChipRam,
    pub(crate) registers: Registers,
    /// The colour registers at the beam. Denise, which paints behind it, has its own copy.
    pub(crate) palette: Box<[u32; 256]>,
    /// The next slot to run.
    pub(crate) beam: Beam,
    /// Colour clocks from power-on to this line.
    pub(crate) line_start: u64,
    /// LOF, which interlace flips in every frame. Without it a frame is one line short.
    pub(crate) long_frame: bool,
    pub(crate) frame_lines: u16,
    /// Audio, sprites and bitplanes have fetched in the slots of this line before this one.
    pub(crate) fetched_until: u16,
    /// The slots of this line that those and refresh leave, and the ones that the copper may use.
    pub(crate) free_slots: Slots,
    pub(crate) copper_slots: Slots,
    /// Between a real CPU's accesses: the copper does nothing, and no line or row starts, before
    /// this slot. It is 0 when unknown.
    pub(crate) copper_due: u16,
    pub(crate) copper: Copper,
    pub(crate) blitter: Blitter,
    pub(crate) rivalry: Rivalry,
    pub(crate) bitplanes: Bitplanes,
    pub(crate) sprites: Sprites,
    pub(crate) audio: Audio,
    pub(crate) disk: Disk,
    pub(crate) interrupts: Interrupts,
    pub(crate) denise: Box<Denise>,
    pub(crate) notices: Notices,
}

/// How many slots both the blitter and the CPU's request from `since` have wanted.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rivalry {
    pub since: u64,
    pub slots: u16,
}

/// The value last written to each register.
#[derive(Clone)]
pub(crate) struct Registers([u16; 256]);

impl std::ops::Index<u16> for Registers {
    type Output = u16;

    fn index(&self, offset: u16) -> &u16 {
        &self.0[usize::from(offset / 2) % 256]
    }
}

impl std::ops::IndexMut<u16> for Registers {
    fn index_mut(&mut self, offset: u16) -> &mut u16 {
        &mut self.0[usize::from(offset / 2) % 256]
    }
}

impl Amiga {
    /// With every register at 0.
    pub(crate) fn blank(model: Model) -> Self {
        let aga = model == Model::Aga;
        Amiga {
            aga,
            has_cpu: false,
            ram: ChipRam::new(model.memory().end),
            registers: Registers([0; 256]),
            palette: Box::new([0; 256]),
            beam: Beam::default(),
            line_start: 0,
            long_frame: true,
            frame_lines: FRAME_LINES,
            fetched_until: 0,
            free_slots: Slots::NONE,
            copper_slots: Slots::NONE,
            copper_due: 0,
            copper: Copper::new(),
            blitter: Blitter::default(),
            rivalry: Rivalry::default(),
            bitplanes: Bitplanes::new(aga),
            sprites: Sprites::new(aga),
            audio: Audio::default(),
            disk: Disk::default(),
            interrupts: Interrupts::default(),
            denise: Box::new(Denise::new(aga)),
            notices: Notices::default(),
        }
    }

    /// Colour clocks since power-on.
    #[doc(hidden)]
    #[inline]
    pub fn now(&self) -> u64 {
        self.line_start + u64::from(self.beam.clock)
    }

    /// Whether DMACON lets a channel run.
    #[inline]
    pub(crate) fn dma_on(&self, channel: u16) -> bool {
        let needed = dmacon::DMAEN | channel;
        self.registers[custom::DMACON] & needed == needed
    }

    #[inline]
    pub(crate) fn blitter_runs(&self) -> bool {
        self.blitter.is_busy() && self.dma_on(dmacon::BLTEN) && !self.blitter.frozen
    }

    /// Paints the picture up to the beam.
    pub(crate) fn draw_to_beam(&mut self) {
        self.denise.draw_to(x_at(self.beam.clock));
    }

    /// Plays the audio channels up to the beam.
    pub(crate) fn play_audio(&mut self) {
        self.audio.play_until(self.now(), &mut self.interrupts);
    }
}

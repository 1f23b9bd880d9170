//! What the chips tell a debugger while they run.

use bus::Beam;

/// Watches [`Amiga::run_observed`](crate::Amiga::run_observed). Every method does nothing unless
/// it is overridden, and `beam` is the slot in which the thing happened.
///
/// Writes made through the bus traits are not reported: whoever makes them knows them.
#[expect(unused_variables, reason = "the names document the default methods")]
pub trait Observer {
    /// A DMA slot was used, to read or write at `address` (0 for refresh).
    fn slot(&mut self, beam: Beam, owner: Owner, address: u32) {}

    /// The copper did something.
    fn copper(&mut self, beam: Beam, event: CopperEvent) {}

    /// The copper's MOVE at `address` is writing `value` to the register at `offset`.
    fn register_written(&mut self, beam: Beam, address: u32, offset: u16, value: u16) {}

    /// A blit began. One that the CPU starts is reported in the next slot that is run.
    fn blit_started(&mut self, beam: Beam, blit: &Blit) {}

    /// The blitter wrote `value` to the word at `address`.
    fn blit_wrote(&mut self, beam: Beam, address: u32, value: u16) {}

    /// A blit made its last write, or would have with channel D on.
    fn blit_ended(&mut self, beam: Beam) {}

    /// The column and row of the raw picture that [`pixel`](Self::pixel) should explain.
    fn probe(&self) -> Option<(usize, usize)> {
        None
    }

    /// The pixel named by [`probe`](Self::probe) was drawn. Every register write reported so
    /// far came in time for it, and none reported later did.
    fn pixel(&mut self, beam: Beam, pixel: &Pixel) {}

    /// Asked after each slot: `true` ends the run there, as a `limit` would.
    fn should_stop(&mut self) -> bool {
        false
    }
}

/// Watches nothing, but the chips still go slot by slot.
impl Observer for () {}

/// Who used a DMA slot. Planes, sprites and audio channels count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Owner {
    /// Memory refresh.
    Refresh,
    /// An audio channel.
    Audio(u8),
    /// A sprite.
    Sprite(u8),
    /// A bitplane.
    Bitplane(u8),
    /// The copper.
    Copper,
    /// A blitter channel.
    Blitter(Channel),
    /// The disk controller, which only a real CPU can start.
    Disk,
    /// A real CPU, at chip RAM, slow RAM or a register.
    Cpu,
}

/// One of the blitter's DMA channels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// The source with masks and a shift.
    A,
    /// The source with a shift.
    B,
    /// The plain source.
    C,
    /// The destination.
    D,
}

/// A step of the copper. `address` is that of the instruction's first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's text explains its fields")]
pub enum CopperEvent {
    /// The first word of an instruction was read.
    Fetched { address: u32 },
    /// The second word was read: a MOVE writes now, and a WAIT or SKIP starts to compare.
    /// Every instruction gives exactly one of `Executed`, `Skipped` and `Forbidden`.
    Executed { address: u32, words: [u16; 2] },
    /// A MOVE was read and ignored, because of the SKIP before it.
    Skipped { address: u32, words: [u16; 2] },
    /// A MOVE named a protected register, which stops the copper until it next jumps.
    Forbidden { address: u32, words: [u16; 2] },
    /// A WAIT is over. `waited` is false if its condition held when it was first tested.
    Woke { address: u32, waited: bool },
    /// A SKIP found its condition true.
    SkipTaken { address: u32 },
    /// The copper went to `target`, the address in COP1LC or COP2LC (`list` is 1 or 2), after a
    /// strobe or, if `restart`, because a frame began.
    Jumped { target: u32, list: u8, restart: bool },
}

/// What the copper is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CopperState {
    /// Its DMA is off.
    Off,
    /// It reads instructions whenever it gets a slot.
    Running,
    /// It is in a WAIT.
    Waiting,
    /// It met a forbidden MOVE.
    Stopped,
}

/// The blitter's registers as a blit starts. Arrays are in the order A, B, C, D.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blit {
    /// BLTCON0: the A shift, the channels in use and the minterms.
    pub con0: u16,
    /// BLTCON1: the B shift and the mode.
    pub con1: u16,
    /// BLTAFWM.
    pub first_mask: u16,
    /// BLTALWM.
    pub last_mask: u16,
    /// BLTxPT.
    pub pointers: [u32; 4],
    /// BLTxMOD, in bytes.
    pub modulos: [i16; 4],
    /// BLTxDAT of the three sources.
    pub data: [u16; 3],
    /// Words in a row.
    pub width: u16,
    /// Rows, or the dots of a line.
    pub height: u16,
}

/// Why a pixel of the raw picture has its colour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pixel {
    /// The colour drawn, as `0x00RRGGBB`.
    pub rgb: u32,
    /// What is in front here.
    pub layer: Layer,
    /// The colour register, from 0 to 255. There is none in a blanked border, or where
    /// hold-and-modify changes the pixel before.
    pub register: Option<u8>,
    /// The register's colour is shown at half brightness.
    pub half_brite: bool,
    /// The bit of each plane that is on, from the first.
    pub planes: Vec<PlaneBit>,
}

/// What a pixel shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// It lies outside the display window, or before the line's first bitplane data.
    Border,
    /// Nothing covers the background.
    Background,
    /// Playfield 1 or 2. A single playfield is 1.
    Playfield(u8),
    /// A sprite, counted from 0. An attached pair has its even number.
    Sprite(u8),
}

/// One plane's share of a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlaneBit {
    /// Whether the bit is 1.
    pub set: bool,
    /// The address of the word that it was fetched in, and its bit number there (15 is the
    /// leftmost), unless no fetch supplied it.
    pub source: Option<(u32, u8)>,
}

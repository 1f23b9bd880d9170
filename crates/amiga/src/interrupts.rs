//! Paula's interrupt controller: INTREQ, INTENA, and the level that the CPU is shown.
//!
//! The CPU looks at the level a few clocks before it acts on it, so each source keeps the time
//! from which it counts. Times are colour clocks since power-on.

use bus::custom::dmacon::SET;

// In INTREQ and INTENA.
pub(crate) const DSKBLK: u16 = 0x0002;
const PORTS: u16 = 0x0008;
pub(crate) const VERTB: u16 = 0x0020;
pub(crate) const BLIT: u16 = 0x0040;
pub(crate) const AUD0: u16 = 0x0080;
pub(crate) const AUDIO: u16 = 0x0780;
pub(crate) const DSKSYN: u16 = 0x1000;
const EXTER: u16 = 0x2000;
const INTEN: u16 = 0x4000;

/// The level of each bit. INTEN can be requested too, which gives level 6.
const LEVELS: [u8; 15] = [1, 1, 1, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6];

/// A pin by which another chip asks for an interrupt.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InterruptLine {
    /// Level 2, from CIA-A.
    Ports,
    /// Level 6, from CIA-B.
    External,
}

/// Bit 15 says whether the other bits that are 1 get set or cleared.
pub(crate) fn set_or_clear(old: u16, value: u16) -> u16 {
    if value & SET != 0 { old | value & !SET } else { old & !value }
}

/// The sources whose level is above the CPU's `mask`.
pub(crate) fn sources_above(mask: u8) -> u16 {
    const ABOVE: [u16; 8] = [0x7fff, 0x7ff8, 0x7ff0, 0x7f80, 0x7800, 0x6000, 0, 0];
    ABOVE[usize::from(mask & 7)]
}

#[derive(Clone, Default)]
pub(crate) struct Interrupts {
    pub intena: u16,
    pub intreq: u16,
    /// The bits of INTREQ that a pin holds set.
    held: u16,
    /// When each source was last requested or enabled.
    since: [u64; LEVELS.len()],
}

impl Interrupts {
    pub fn enabled(&self) -> u16 {
        if self.intena & INTEN != 0 { self.intena } else { 0 }
    }

    pub fn pending(&self) -> u16 {
        self.enabled() & self.intreq
    }

    pub fn request(&mut self, sources: u16, time: u64) {
        self.stamp(sources & !self.intreq, time);
        self.intreq |= sources;
    }

    pub fn write_intreq(&mut self, value: u16, time: u64) {
        let requests = set_or_clear(self.intreq, value) | self.held;
        self.request(requests, time);
        self.intreq = requests;
    }

    pub fn write_intena(&mut self, value: u16, time: u64) {
        let before = self.enabled();
        self.intena = set_or_clear(self.intena, value);
        self.stamp(self.enabled() & !before, time);
    }

    pub fn set_line(&mut self, line: InterruptLine, active: bool, time: u64) {
        let source = if line == InterruptLine::Ports { PORTS } else { EXTER };
        self.held = if active { self.held | source } else { self.held & !source };
        self.request(self.held, time);
    }

    /// The highest level that has been pending since `time` or before, or 0.
    pub fn level_at(&self, time: u64) -> u8 {
        let due = bits(self.pending()).filter(|&bit| self.since[bit] <= time);
        due.last().map_or(0, |bit| LEVELS[bit])
    }

    fn stamp(&mut self, sources: u16, time: u64) {
        for bit in bits(sources) {
            self.since[bit] = self.since[bit].max(time);
        }
    }
}

/// The numbers of the bits that are set, from the lowest.
fn bits(mut word: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

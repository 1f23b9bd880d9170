//! Paula's four audio channels, as they are at the beam.

use amiga::{CLOCK_HZ, Owner};
use bus::custom::{ADKCON, AUD0LCH, AUD0LCL, AUD0LEN, AUD0PER, AUD0VOL, DMACON, dmacon};

use crate::debugger::Debugger;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Voice {
    pub is_left: bool,
    pub has_dma: bool,
    /// It is silent, and sets the next channel's volume or period.
    pub modulates: bool,
    /// AUDxLC and AUDxLEN, in bytes: the sample that it plays when the present one ends.
    pub location: u32,
    pub length: u32,
    pub period: u16,
    pub volume: u8,
    /// All that it fetches in this frame.
    pub samples: Vec<i8>,
    /// How many of those it has fetched, and the address of the last.
    pub fetched: usize,
    pub pointer: Option<u32>,
}

impl Voice {
    /// None on the VGA.
    pub fn all(debugger: &Debugger) -> Vec<Voice> {
        (0..4).filter_map(|number| Voice::of(number, debugger)).collect()
    }

    fn of(number: u8, debugger: &Debugger) -> Option<Voice> {
        let (chips, amiga) = (debugger.chips(), debugger.chips().amiga()?);
        let own = |first: u16| amiga.register(first + 0x10 * u16::from(number));
        let slots = (0..).zip(&debugger.log().slots);
        let fetches: Vec<(u32, u32)> = slots
            .filter_map(|(clock, slot)| slot.map(|(owner, address)| (clock, owner, address)))
            .filter(|&(_, owner, _)| owner == Owner::Audio(number))
            .map(|(clock, _, address)| (clock, address))
            .collect();
        let done = fetches.partition_point(|&(clock, _)| clock < debugger.moment().clocks_done());
        let words = fetches.iter().filter_map(|&(_, address)| chips.word(address));
        let dma = dmacon::DMAEN | 1 << number;
        Some(Voice {
            is_left: matches!(number, 0 | 3),
            has_dma: amiga.register(DMACON) & dma == dma,
            modulates: amiga.register(ADKCON) & 0x11 << number != 0,
            location: u32::from(own(AUD0LCH)) << 16 | u32::from(own(AUD0LCL) & !1),
            // A length of 0 counts down through all 65536 words.
            length: 2 * (u32::from(own(AUD0LEN).wrapping_sub(1)) + 1),
            period: own(AUD0PER),
            volume: (own(AUD0VOL) & 0x7f).min(64) as u8,
            samples: words.flat_map(u16::to_be_bytes).map(u8::cast_signed).collect(),
            fetched: 2 * done,
            pointer: fetches[..done].last().map(|&(_, address)| address),
        })
    }

    pub fn samples_a_second(&self) -> u32 {
        CLOCK_HZ / (u32::from(self.period.wrapping_sub(1)) + 1)
    }
}

//! Plays voices through the Amiga's audio registers.
//!
//! A channel reads its location and length when its DMA starts, and again each time that it runs
//! out. So a note takes three steps, with pauses in between:
//!
//! 1. DMA off, and the registers are given the sample.
//! 2. DMA on, once the channel has noticed that it was off.
//! 3. The registers are given the repeat, once the channel has read them.

use bus::AmigaCpu;
use bus::custom::{AUD0LCH, AUD0LEN, AUD0PER, AUD0VOL, DMACON, dmacon};

use crate::CHANNELS;
use crate::voice::{Span, Voice};

pub(crate) const LINE_CLOCKS: u32 = 227;

/// Remembers what the registers hold, so as to write only those that change.
#[derive(Default)]
pub(crate) struct Paula {
    held: [Voice; CHANNELS],
    is_filter_on: bool,
}

impl Paula {
    /// The pause before step 3. The first word is fetched in the line after DMA comes on.
    pub(crate) const START_CLOCKS: u32 = 3 * LINE_CLOCKS;

    /// Step 1, and all that the other channels need. Gives the pause before step 2, if there is a
    /// note to start: a channel finishes the two bytes of its word before it looks at DMACON.
    pub(crate) fn prepare(&mut self, cpu: &AmigaCpu, voices: &[Voice; CHANNELS]) -> Option<u32> {
        let starting = starting(voices);
        if starting != 0 {
            cpu.set(DMACON, starting);
        }
        let mut longest_period = 0;
        for (offset, (voice, held)) in (0..).step_by(16).zip(voices.iter().zip(&mut self.held)) {
            let starts = voice.start.is_some();
            if starts {
                longest_period = longest_period.max(held.period).max(voice.period);
            } else if held.period == 0 {
                // It has never played, and is the program's to use.
                continue;
            }
            if starts || voice.repeat != held.repeat {
                point(cpu, offset, voice.start.unwrap_or(voice.repeat));
            }
            if starts || (voice.period != held.period && voice.period != 0) {
                cpu.set(AUD0PER + offset, voice.period);
            }
            if starts || voice.volume != held.volume {
                cpu.set(AUD0VOL + offset, voice.volume.into());
            }
            *held = *voice;
        }
        (starting != 0).then_some(2 * u32::from(longest_period) + LINE_CLOCKS)
    }

    /// Step 2.
    pub(crate) fn start(&self, cpu: &AmigaCpu, voices: &[Voice; CHANNELS]) {
        cpu.set(DMACON, dmacon::SET | dmacon::DMAEN | starting(voices));
    }

    /// Step 3.
    pub(crate) fn set_repeats(&self, cpu: &AmigaCpu, voices: &[Voice; CHANNELS]) {
        for (offset, voice) in (0..).step_by(16).zip(voices) {
            if voice.start.is_some_and(|start| start != voice.repeat) {
                point(cpu, offset, voice.repeat);
            }
        }
    }

    pub(crate) fn switch_filter(&mut self, cpu: &AmigaCpu, on: bool) {
        if std::mem::replace(&mut self.is_filter_on, on) != on {
            cpu.switch_filter(on);
        }
    }

    pub(crate) fn silence(&mut self, cpu: &AmigaCpu) {
        self.switch_filter(cpu, false);
        cpu.set(DMACON, dmacon::AUDEN);
        for offset in (0..).step_by(16).take(CHANNELS) {
            cpu.set(AUD0VOL + offset, 0);
        }
        self.held = self.held.map(|held| Voice { volume: 0, ..held });
    }
}

/// The bits in DMACON of the channels that start a sample.
fn starting(voices: &[Voice; CHANNELS]) -> u16 {
    (0..).zip(voices).map(|(bit, voice)| u16::from(voice.start.is_some()) << bit).sum()
}

fn point(cpu: &AmigaCpu, offset: u16, span: Span) {
    cpu.set_long(AUD0LCH + offset, span.address);
    cpu.set(AUD0LEN + offset, span.words);
}

//! Paula's four audio channels, after the state diagram in the hardware manual.
//!
//! A channel plays the two bytes of a word, each for one period, and asks for another word as it
//! starts on one. Agnus hears of that at the start of the next line, and answers in the channel's
//! slot. Times are colour clocks since power-on.

mod filter;
mod mixer;

use std::ops::Range;

use bus::Beam;

use crate::interrupts::{AUD0, Interrupts};
use crate::memory::{ChipRam, set_half};
use crate::observer::{Observer, Owner};
use crate::slots::Slots;
use mixer::Mixer;

const FIRST_SLOT: u16 = 0x0d;
/// Clocks from a write to AUDxPER until a playing channel goes by it.
const PERIOD_DELAY: u64 = 2;
/// The side of each channel, 0 being the left.
const SIDES: [usize; 4] = [0, 1, 1, 0];
// In ADKCON, the bits of channel 0.
const MODULATES_VOLUME: u16 = 0x0001;
const MODULATES_PERIOD: u16 = 0x0010;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle,
    /// DMA is on. The first word fetched only serves to reset the pointer.
    Starting,
    /// The next word is the first to be played.
    Priming,
    HighByte,
    LowByte,
}

#[derive(Clone, Copy, Default)]
struct Channel {
    location: u32,
    length: u16,
    period: u16,
    /// Bytes that start before this time still get the period from before the last write.
    period_from: u64,
    old_period: u16,
    volume: u16,
    /// AUDxDAT.
    data: u16,
    dma_on: bool,
    pointer: u32,
    words_left: u16,
    wants_word: bool,
    /// The pointer has gone back to the start, which interrupts when the last word starts to play.
    looped: bool,
    state: State,
    /// The word being played, and when its current byte ends.
    playing: u16,
    byte_ends: u64,
    /// The byte on the output, and what the mixer has been told of it.
    sample: i8,
    level: i32,
}

impl Channel {
    fn is_playing(&self) -> bool {
        matches!(self.state, State::HighByte | State::LowByte)
    }

    fn next_change(&self) -> u64 {
        if self.is_playing() { self.byte_ends } else { u64::MAX }
    }

    fn period_at(&self, time: u64) -> u16 {
        if time < self.period_from && self.is_playing() { self.old_period } else { self.period }
    }

    fn rewind(&mut self) {
        (self.pointer, self.words_left) = (self.location, self.length);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Audio {
    channels: [Channel; 4],
    adkcon: u16,
    pub filter_on: bool,
    /// The slots that this line fetches in.
    pub slots: Slots,
    mixer: Option<Mixer>,
}

impl Audio {
    pub fn start_mixing(&mut self, sample_rate: u32, now: u64) {
        self.mixer = Some(Mixer::new(sample_rate, now));
        self.set_filter(self.filter_on, now);
        for number in 0..4 {
            self.channels[number].level = 0;
            self.update_output(number, now);
        }
    }

    pub fn set_filter(&mut self, on: bool, now: u64) {
        self.filter_on = on;
        if let Some(mixer) = &mut self.mixer {
            mixer.set_filter(on, now);
        }
    }

    pub fn take_samples(&mut self, now: u64) -> Vec<[i16; 2]> {
        self.mixer.as_mut().map(|mixer| mixer.take(now)).unwrap_or_default()
    }

    pub fn sample_left(&self, number: usize) -> Option<(u32, u16)> {
        let channel = self.channels.get(number).filter(|channel| channel.dma_on)?;
        Some(match channel.state {
            State::Starting => (channel.location, channel.length),
            _ => (channel.pointer, channel.words_left),
        })
    }

    /// Writes a register from AUD0LCH to AUD3DAT.
    pub fn write(&mut self, offset: u16, value: u16, now: u64, interrupts: &mut Interrupts) {
        let number = usize::from(offset >> 4) - 0xa;
        let channel = &mut self.channels[number];
        match offset & 0xe {
            0 | 2 => set_half(&mut channel.location, offset, value),
            4 => channel.length = value,
            6 => {
                channel.old_period = channel.period_at(now);
                (channel.period, channel.period_from) = (value, now + PERIOD_DELAY);
            }
            8 => self.set_volume(number, value, now),
            0xa => {
                channel.data = value;
                let idle = channel.state == State::Idle;
                if idle && interrupts.intreq & AUD0 << number == 0 {
                    self.start_word(number, now, interrupts);
                }
            }
            _ => {}
        }
    }

    pub fn set_adkcon(&mut self, adkcon: u16, now: u64) {
        self.adkcon = adkcon;
        (0..4).for_each(|number| self.update_output(number, now));
    }

    /// Switches DMA, with channel 0 in bit 0. A channel that is switched off finishes its word,
    /// and carries on as if nothing had happened if it is on again by then.
    pub fn set_dma(&mut self, on: u16) {
        for (number, channel) in self.channels.iter_mut().enumerate() {
            channel.dma_on = on >> number & 1 != 0;
            if channel.dma_on && channel.state == State::Idle {
                (channel.state, channel.wants_word) = (State::Starting, true);
            } else if !channel.dma_on && !channel.is_playing() {
                (channel.state, channel.wants_word) = (State::Idle, false);
            }
        }
    }

    pub fn start_line(&mut self, now: u64, interrupts: &mut Interrupts) {
        self.play_until(now, interrupts);
        self.slots = Slots::NONE;
        for (channel, slot) in self.channels.iter_mut().zip((FIRST_SLOT..).step_by(2)) {
            if std::mem::take(&mut channel.wants_word) {
                self.slots = self.slots.with(slot);
            }
        }
    }

    /// Whether the rest of this line might read any of these addresses.
    pub fn may_read(&self, from: u16, addresses: &Range<u32>, ram: &ChipRam) -> bool {
        self.slots.has_early_from(from)
            && self.channels.iter().any(|channel| ram.overlaps(channel.pointer, 2, addresses))
    }

    /// Does the fetch of one of [`slots`](Self::slots).
    pub fn fetch(
        &mut self,
        beam: Beam,
        now: u64,
        ram: &ChipRam,
        interrupts: &mut Interrupts,
        observer: &mut impl Observer,
    ) {
        self.play_until(now, interrupts);
        let number = usize::from(beam.clock - FIRST_SLOT) / 2;
        let channel = &mut self.channels[number];
        observer.slot(beam, Owner::Audio(number as u8), ram.wrap(channel.pointer));
        channel.data = ram.word(channel.pointer);
        if channel.state == State::Starting {
            channel.rewind();
            (channel.state, channel.wants_word, channel.looped) = (State::Priming, true, false);
            interrupts.request(AUD0 << number, now);
            return;
        }
        channel.pointer = channel.pointer.wrapping_add(2);
        channel.words_left = channel.words_left.wrapping_sub(1);
        if channel.words_left == 0 {
            channel.rewind();
            channel.looped = true;
        }
        if channel.state == State::Priming {
            self.start_word(number, now, interrupts);
            // The first period counts from the clock before the fetch.
            self.channels[number].byte_ends -= 1;
        }
    }

    /// When a channel next starts a byte.
    pub fn next_change(&self) -> u64 {
        self.channels.iter().map(Channel::next_change).fold(u64::MAX, u64::min)
    }

    /// Plays every byte that starts before `end`.
    #[inline]
    pub fn play_until(&mut self, end: u64, interrupts: &mut Interrupts) {
        for number in 0..self.channels.len() {
            if self.channels[number].next_change() < end {
                self.play_channel(number, end, interrupts);
            }
        }
    }

    fn play_channel(&mut self, number: usize, end: u64, interrupts: &mut Interrupts) {
        while self.channels[number].next_change() < end {
            let time = self.channels[number].byte_ends;
            if self.modulates(number) && number < 3 {
                self.play_channel(number + 1, time, interrupts);
            }
            let channel = &mut self.channels[number];
            if channel.state == State::HighByte {
                self.start_low_byte(number, time, interrupts);
            } else if channel.dma_on || interrupts.intreq & AUD0 << number == 0 {
                self.start_word(number, time, interrupts);
            } else {
                channel.state = State::Idle;
            }
        }
    }

    /// Whether a channel is attached to the next.
    fn modulates(&self, number: usize) -> bool {
        self.adkcon >> number & (MODULATES_VOLUME | MODULATES_PERIOD) != 0
    }

    #[inline(always)]
    fn start_word(&mut self, number: usize, time: u64, interrupts: &mut Interrupts) {
        let modes = self.adkcon >> number;
        let word = self.channels[number].data;
        self.channels[number].playing = word;
        if modes & MODULATES_VOLUME != 0 && number < 3 {
            self.set_volume(number + 1, word, time);
        }
        if modes & MODULATES_VOLUME != 0 || modes & MODULATES_PERIOD == 0 {
            self.ask_for_word(number, time, interrupts);
        }
        self.start_byte(number, State::HighByte, (word >> 8) as i8, time);
    }

    fn start_low_byte(&mut self, number: usize, time: u64, interrupts: &mut Interrupts) {
        if self.adkcon >> number & MODULATES_PERIOD != 0 {
            if number < 3 {
                self.channels[number + 1].period = self.channels[number].data;
            }
            self.ask_for_word(number, time, interrupts);
        }
        self.start_byte(number, State::LowByte, self.channels[number].playing as i8, time);
    }

    /// Asks Agnus or, without DMA, interrupts the CPU.
    fn ask_for_word(&mut self, number: usize, time: u64, interrupts: &mut Interrupts) {
        let channel = &mut self.channels[number];
        channel.wants_word |= channel.dma_on;
        if !channel.dma_on || std::mem::take(&mut channel.looped) {
            interrupts.request(AUD0 << number, time);
        }
    }

    fn start_byte(&mut self, number: usize, state: State, sample: i8, time: u64) {
        let channel = &mut self.channels[number];
        // A period of 0 is the longest.
        channel.byte_ends = time + u64::from(channel.period_at(time).wrapping_sub(1)) + 1;
        (channel.state, channel.sample) = (state, sample);
        self.update_output(number, time);
    }

    fn set_volume(&mut self, number: usize, value: u16, time: u64) {
        self.channels[number].volume = (value & 0x7f).min(64);
        self.update_output(number, time);
    }

    #[inline]
    fn update_output(&mut self, number: usize, time: u64) {
        let modulates = self.modulates(number);
        let Some(mixer) = &mut self.mixer else { return };
        let channel = &mut self.channels[number];
        let level =
            if modulates { 0 } else { i32::from(channel.sample) * i32::from(channel.volume) };
        if level != channel.level {
            mixer.step(time, SIDES[number], level - channel.level);
            channel.level = level;
        }
    }
}

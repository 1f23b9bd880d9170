//! The PC's sound card. Like a Gravis UltraSound it has memory of its own for samples, and
//! interpolates between their bytes. Its sides and levels are the Amiga's.
//!
//! It is told a frame's ticks as that frame starts, and mixes them when it has ended.

use std::collections::VecDeque;

use crate::voice::{Span, Voice};
use crate::{CHANNELS, CLOCK_HZ};

/// The side of each channel, 0 being the left.
const SIDES: [usize; CHANNELS] = [0, 1, 1, 0];
/// Places in a sample count 2^32ths of a byte.
const ONE_BYTE: u64 = 1 << 32;

#[derive(Default)]
pub(crate) struct Card {
    memory: Vec<u8>,
    players: [Player; CHANNELS],
    /// Each with its seconds from the start of the frame.
    ticks: VecDeque<(f64, [Voice; CHANNELS])>,
    /// The part of a sample that the frames so far have lasted beyond those mixed.
    owed: f64,
}

#[derive(Clone, Copy, Default)]
struct Player {
    voice: Voice,
    playing: Span,
    place: u64,
}

impl Card {
    pub(crate) const MEMORY_BYTES: u32 = 8 << 20;

    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) {
        if self.memory.is_empty() {
            self.memory = vec![0; Card::MEMORY_BYTES as usize];
        }
        self.memory[address as usize..][..bytes.len()].copy_from_slice(bytes);
    }

    pub(crate) fn queue(&mut self, seconds: f64, voices: [Voice; CHANNELS]) {
        self.ticks.push_back((seconds, voices));
    }

    pub(crate) fn silence(&mut self) {
        self.ticks.clear();
        self.players = Default::default();
    }

    /// The sound of a frame that has lasted so many `seconds`.
    pub(crate) fn mix(&mut self, seconds: f64, sample_rate: u32) -> Vec<[i16; 2]> {
        let wanted = self.owed + seconds * f64::from(sample_rate);
        self.owed = wanted.fract();
        let mut samples = vec![[0; 2]; wanted as usize];
        let mut done = 0;
        while let Some((due, voices)) = self.ticks.pop_front() {
            let due = ((due * f64::from(sample_rate)) as usize).clamp(done, samples.len());
            self.play(&mut samples[done..due], sample_rate);
            done = due;
            for (player, voice) in self.players.iter_mut().zip(voices) {
                player.voice = voice;
                if let Some(start) = voice.start {
                    (player.playing, player.place) = (start, 0);
                } else if player.playing.words == 0 {
                    // The note began before the card was mixing.
                    player.playing = voice.repeat;
                }
            }
        }
        self.play(&mut samples[done..], sample_rate);
        samples
    }

    fn play(&mut self, samples: &mut [[i16; 2]], sample_rate: u32) {
        for (player, side) in self.players.iter_mut().zip(SIDES) {
            let Voice { repeat, period, volume, .. } = player.voice;
            if player.playing.words == 0 || repeat.words == 0 || period == 0 {
                continue;
            }
            let step = ONE_BYTE * u64::from(CLOCK_HZ) / u64::from(period) / u64::from(sample_rate);
            for sample in samples.iter_mut() {
                let level = player.level(&self.memory);
                sample[side] += ((level * i32::from(volume) * 3) >> 9) as i16;
                player.place += step;
                if let Some(over) = player.place.checked_sub(length(player.playing)) {
                    (player.playing, player.place) = (repeat, over % length(repeat));
                }
            }
        }
    }
}

impl Player {
    /// In 256ths, on the line between this byte and the next.
    fn level(&self, memory: &[u8]) -> i32 {
        let (index, part) = ((self.place / ONE_BYTE) as u32, (self.place >> 24 & 0xff) as i32);
        let here = self.playing.address + index;
        let next =
            if index + 1 < self.playing.bytes() { here + 1 } else { self.voice.repeat.address };
        let [here, next] = [here, next].map(|address| i32::from(memory[address as usize] as i8));
        here * 256 + (next - here) * part
    }
}

fn length(span: Span) -> u64 {
    ONE_BYTE * u64::from(span.bytes())
}

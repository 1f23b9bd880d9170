//! Paula's disk controller. It cuts the bits that a drive reads into words, looks for the sync
//! word among them, and has Agnus write them to memory.
//!
//! A bit takes two microseconds, which makes two words a line. Those that have passed the head
//! during one line are written in the disk slots of the next.

use std::sync::Arc;

use bus::{Beam, custom};

use crate::beam::LINE_CLOCKS;
use crate::interrupts::{DSKBLK, DSKSYN, Interrupts};
use crate::memory::{ChipRam, set_half};
use crate::observer::{Observer, Owner};
use crate::slots::Slots;

/// In DMACON.
pub(crate) const DSKEN: u16 = 0x0010;
const FIRST_SLOT: u16 = 0x07;
const WORDS_A_LINE: u64 = 2;
// In DSKLEN.
const DMAEN: u16 = 0x8000;
const WRITE: u16 = 0x4000;
/// In ADKCON.
const WORDSYNC: u16 = 0x0400;
// In DSKBYTR.
const DSKBYT: u16 = 0x8000;
const DMAON: u16 = 0x4000;
const DISKWRITE: u16 = 0x2000;
const WORDEQUAL: u16 = 0x1000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Off,
    AwaitingSync,
    Transferring,
}

#[derive(Clone, Default)]
pub(crate) struct Disk {
    /// The MFM words that turn under the head.
    pub track: Option<Arc<[u16]>>,
    pub pointer: u32,
    pub adkcon: u16,
    dsklen: u16,
    sync: u16,
    state: State,
    words_left: u16,
    /// The last 16 bits read, and how many of them belong to the next word.
    shifter: u16,
    bits_in_word: u8,
    /// The words for this line's slots.
    words: [u16; WORDS_A_LINE as usize],
    /// The number of the byte that DSKBYTR last gave, counted from power-on.
    byte_taken: u64,
    pub slots: Slots,
    /// The slot after the last of those, or 0.
    pub end_slot: u16,
}

impl Disk {
    /// Writes DSKPT, DSKLEN or DSKSYNC.
    pub fn write(&mut self, offset: u16, value: u16) {
        match offset {
            custom::DSKSYNC => self.sync = value,
            custom::DSKLEN => {
                // To guard against accidents, DMA starts on the second write that asks for it.
                let confirmed = std::mem::replace(&mut self.dsklen, value) & value & DMAEN != 0;
                self.words_left = value & !(DMAEN | WRITE);
                self.state = match confirmed {
                    false => State::Off,
                    true if self.adkcon & WORDSYNC != 0 && !self.writes() => State::AwaitingSync,
                    true => State::Transferring,
                };
            }
            _ => set_half(&mut self.pointer, offset, value),
        }
    }

    /// Whether it might interrupt before a register is next written.
    pub fn is_active(&self) -> bool {
        self.track.is_some() || self.state != State::Off || self.end_slot != 0
    }

    /// Takes in the bits of the line that has ended at `now`.
    pub fn start_line(&mut self, now: u64, dma_on: bool, interrupts: &mut Interrupts) {
        (self.slots, self.end_slot) = (Slots::NONE, 0);
        if self.state == State::Transferring && self.words_left == 0 {
            self.finish(now, interrupts);
        }
        let end = now / u64::from(LINE_CLOCKS) * WORDS_A_LINE;
        for number in end - WORDS_A_LINE..end {
            let word = self.word(number);
            for bit in (0..16).rev() {
                self.shifter = self.shifter << 1 | word >> bit & 1;
                self.bits_in_word = (self.bits_in_word + 1) % 16;
                if self.bits_in_word == 0 && self.state == State::Transferring && dma_on {
                    self.ask_for_slot();
                }
                if self.shifter == self.sync && self.track.is_some() {
                    interrupts.request(DSKSYN, now);
                    self.synchronise();
                }
            }
        }
    }

    fn ask_for_slot(&mut self) {
        let index = self.slots.count() as u16;
        self.words[usize::from(index)] = self.shifter;
        self.slots = self.slots.with(FIRST_SLOT + 2 * index);
        self.end_slot = FIRST_SLOT + 2 * index + 1;
    }

    fn synchronise(&mut self) {
        if self.adkcon & WORDSYNC != 0 && !self.writes() {
            self.bits_in_word = 0;
            if self.state == State::AwaitingSync {
                self.state = State::Transferring;
            }
        }
    }

    /// Does the transfer of one of [`slots`](Self::slots). What is written to the disk is lost.
    pub fn transfer(
        &mut self,
        beam: Beam,
        now: u64,
        ram: &mut ChipRam,
        interrupts: &mut Interrupts,
        observer: &mut impl Observer,
    ) {
        if self.state != State::Transferring || self.words_left == 0 {
            return;
        }
        observer.slot(beam, Owner::Disk, ram.wrap(self.pointer));
        if !self.writes() {
            ram.set_word(self.pointer, self.words[usize::from(beam.clock - FIRST_SLOT) / 2]);
        }
        self.pointer = self.pointer.wrapping_add(2);
        self.words_left -= 1;
        if self.words_left == 0 {
            self.finish(now, interrupts);
        }
    }

    fn finish(&mut self, now: u64, interrupts: &mut Interrupts) {
        self.state = State::Off;
        interrupts.request(DSKBLK, now);
    }

    /// Reads DSKBYTR: the last whole byte, and whether it is new.
    pub fn take_byte(&mut self, now: u64, dma_on: bool) -> u16 {
        let number = now * 2 * WORDS_A_LINE / u64::from(LINE_CLOCKS);
        let is_new = std::mem::replace(&mut self.byte_taken, number) != number;
        let last = number.saturating_sub(1);
        let (word, half) = (self.word(last / 2), last as usize % 2);
        let flag = |on: bool, bit: u16| if on { bit } else { 0 };
        u16::from(word.to_be_bytes()[half])
            | flag(is_new && self.track.is_some(), DSKBYT)
            | flag(dma_on && self.state != State::Off, DMAON)
            | flag(self.writes(), DISKWRITE)
            | flag(half == 1 && word == self.sync && self.track.is_some(), WORDEQUAL)
    }

    /// A word that passes the head, counted from power-on.
    fn word(&self, number: u64) -> u16 {
        let track = self.track.as_deref().unwrap_or_default();
        number.checked_rem(track.len() as u64).map_or(0, |index| track[index as usize])
    }

    fn writes(&self) -> bool {
        self.dsklen & WRITE != 0
    }
}

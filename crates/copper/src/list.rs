//! Builds a copper list, and patches it afterwards.

use bus::AmigaCpu;
use bus::custom::{self, BPLCON3, COP1LCH, NOOP};

use crate::{Condition, Instruction};

const CLOCKS_A_LINE: u32 = 227;
const CLOCKS_A_MOVE: u32 = 4;
/// Where [`Instruction::WRAP`] ends, in clocks from line 0.
const END_OF_LINE_255: u32 = 255 * CLOCKS_A_LINE + 0xde;

const BPLCON3_AT_POWER_ON: u16 = 0x0c00;
const BPLCON3_BANK: u16 = 0xe000;

/// A value in a [`List`] that can be changed later. It counts from the start of the list, so it
/// also fits another list that was built by the same calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(Place);

/// Indices into the list's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Word(usize),
    Long { high: usize, low: usize },
    Color { high: usize, low: usize },
    Position(usize),
}

impl Handle {
    /// The words that hold `value`, each with its index in the list.
    fn words(self, value: u32) -> [Option<(usize, u16)>; 2] {
        match self.0 {
            Place::Word(index) => [Some((index, value as u16)), None],
            Place::Position(index) => [Some((index, value as u16 | 1)), None],
            Place::Long { high, low } => {
                [Some((high, (value >> 16) as u16)), Some((low, value as u16))]
            }
            Place::Color { high, low } => {
                [Some((high, nibbles(value >> 4))), Some((low, nibbles(value)))]
            }
        }
    }
}

/// Gathers the low four bits of each component of `0xRRGGBB` into `0xRGB`.
fn nibbles(rgb: u32) -> u16 {
    (rgb >> 8 & 0xf00 | rgb >> 4 & 0x0f0 | rgb & 0x00f) as u16
}

/// The handles of a run of 24-bit colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    first: usize,
    count: usize,
    high: usize,
    low: usize,
}

impl Colors {
    /// The handle of the run's colour `n`, counted from 0.
    pub fn get(&self, n: usize) -> Option<Handle> {
        (n < self.count).then(|| self.handle(n))
    }

    fn handle(&self, n: usize) -> Handle {
        let bank_switches = (self.first % 32 + n) / 32;
        let offset = 2 * (n + bank_switches);
        Handle(Place::Color { high: self.high + offset, low: self.low + offset })
    }
}

/// A copper list in the making, and its place in chip RAM.
///
/// Build it, [`upload`](Self::upload) it and [`install`](Self::install) it. Then each frame,
/// either [`poke`](Self::poke) single values, or [`clear`](Self::clear) it and build it again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    address: u32,
    words: Vec<u16>,
    /// The earliest that the copper can come to the next instruction, in clocks from line 0.
    earliest: u32,
    /// What the list last put in BPLCON3.
    bplcon3: Option<u16>,
}

impl List {
    /// An empty list that will lie at `address` in chip RAM.
    pub fn at(address: u32) -> Self {
        List { address, ..List::default() }
    }

    /// Where the list lies.
    pub fn address(&self) -> u32 {
        self.address
    }

    /// Names another place for the list, such as the other half of a double buffer.
    pub fn set_address(&mut self, address: u32) {
        self.address = address;
    }

    /// The list so far.
    pub fn words(&self) -> &[u16] {
        &self.words
    }

    /// Empties the list and keeps its memory, so that building it again allocates nothing.
    pub fn clear(&mut self) {
        self.words.clear();
        self.earliest = 0;
        self.bplcon3 = None;
    }

    /// Adds an instruction just as it is. The handle patches the value of a MOVE, or the position
    /// of a WAIT or SKIP as `line << 8 | clock`.
    pub fn push(&mut self, instruction: Instruction) -> Handle {
        let index = self.words.len();
        self.words.extend(instruction.encode());
        self.earliest = self.earliest.saturating_add(CLOCKS_A_MOVE);
        match instruction {
            Instruction::Move { register, value } => {
                if register == BPLCON3 {
                    self.bplcon3 = Some(value);
                }
                return Handle(Place::Word(index + 1));
            }
            Instruction::Wait(until) if !until.is_masked() => {
                let page = if self.is_past_line_255() { 256 } else { 0 };
                self.reach(page + u16::from(until.line), until.clock);
            }
            _ => {}
        }
        Handle(Place::Position(index))
    }

    /// MOVE `value` to a register.
    pub fn set(&mut self, register: u16, value: u16) -> Handle {
        self.push(Instruction::Move { register, value })
    }

    /// Two MOVEs to a pair of registers, such as a pointer, named by its high half.
    pub fn set_long(&mut self, register: u16, value: u32) -> Handle {
        let high = self.words.len() + 1;
        self.set(register, (value >> 16) as u16);
        self.set(register.wrapping_add(2), value as u16);
        Handle(Place::Long { high, low: high + 2 })
    }

    /// Sets one of AGA's 256 colours to `0xRRGGBB`. See [`colors24`](Self::colors24).
    pub fn color24(&mut self, index: u8, rgb: u32) -> Handle {
        self.colors24(index, &[rgb]).handle(0)
    }

    /// Sets AGA's colours from `first` up, each `0xRRGGBB`: all high nibbles, then all low ones.
    ///
    /// BPLCON3 ends as the list last set it, or as at power-on if it never did.
    pub fn colors24(&mut self, first: u8, rgbs: &[u32]) -> Colors {
        let resting = self.bplcon3.unwrap_or(BPLCON3_AT_POWER_ON);
        let other_bits = resting & !(BPLCON3_BANK | custom::bplcon3::LOCT);
        let [high, low] = [(0, 4), (custom::bplcon3::LOCT, 0)].map(|(loct, shift)| {
            let mut start = None;
            for (index, rgb) in (usize::from(first)..).zip(rgbs) {
                self.select(other_bits | loct | ((index / 32 % 8) as u16) << 13);
                start.get_or_insert(self.words.len() + 1);
                self.set(custom::color(index), nibbles(rgb >> shift));
            }
            start.unwrap_or_default()
        });
        self.select(resting);
        Colors { first: first.into(), count: rgbs.len(), high, low }
    }

    /// WAIT for a beam position, on any line of the frame.
    ///
    /// The copper compares only 8 bits of the line, so before the first WAIT for a line past 255
    /// this adds one for the end of line 255. The handle patches the position as
    /// `line << 8 | clock`, which must stay on its side of that line.
    ///
    /// The list reckons that the copper gets all its slots. If many bitplanes or a wait for the
    /// blitter delay it past line 255, the added WAIT never ends: [`push`](Self::push) your own.
    pub fn wait(&mut self, line: u16, clock: u8) -> Handle {
        if line > 255 {
            self.leave_line_255();
        }
        self.push(Instruction::Wait(Condition::at(line as u8, clock)))
    }

    /// WAIT until the blitter is idle.
    pub fn wait_blitter(&mut self) {
        self.push(Instruction::Wait(Condition::BLITTER_IDLE));
    }

    /// SKIP the next MOVE if the beam has reached a position. Only 8 bits of the line count.
    pub fn skip(&mut self, line: u16, clock: u8) -> Handle {
        self.push(Instruction::Skip(Condition::at(line as u8, clock)))
    }

    /// Ends the list.
    pub fn end(&mut self) {
        self.push(Instruction::END);
    }

    /// Changes a value here, and returns the chip RAM address of each word that holds it, with
    /// the word. A handle from beyond the end of the list changes nothing.
    pub fn patch(
        &mut self,
        handle: Handle,
        value: u32,
    ) -> impl Iterator<Item = (u32, u16)> + use<> {
        let changes = handle.words(value).map(|change| {
            let (index, word) = change?;
            *self.words.get_mut(index)? = word;
            Some((self.address_of(index), word))
        });
        changes.into_iter().flatten()
    }

    /// Changes a value, both here and in chip RAM.
    #[track_caller]
    pub fn poke(&mut self, cpu: &AmigaCpu, handle: Handle, value: u32) {
        for (address, word) in self.patch(handle, value) {
            cpu.write(address, &word.to_be_bytes());
        }
    }

    /// Writes the whole list to chip RAM.
    #[track_caller]
    pub fn upload(&self, cpu: &AmigaCpu) {
        cpu.write_words(self.address, &self.words);
    }

    /// Points COP1LC at the list, so that the copper runs it from the next frame on.
    #[track_caller]
    pub fn install(&self, cpu: &AmigaCpu) {
        cpu.set_long(COP1LCH, self.address);
    }

    fn address_of(&self, index: usize) -> u32 {
        self.address.wrapping_add(2 * index as u32)
    }

    fn select(&mut self, bplcon3: u16) {
        if self.bplcon3 != Some(bplcon3) {
            self.set(BPLCON3, bplcon3);
        }
    }

    fn reach(&mut self, line: u16, clock: u8) {
        self.earliest = self.earliest.max(u32::from(line) * CLOCKS_A_LINE + u32::from(clock));
    }

    fn is_past_line_255(&self) -> bool {
        self.earliest >= END_OF_LINE_255
    }

    /// A WAIT for the end of line 255 that is fetched too late sees line 0, and never ends. So
    /// when the copper is nearly there already, idle MOVEs carry it over instead.
    fn leave_line_255(&mut self) {
        if self.earliest < END_OF_LINE_255 - 4 * CLOCKS_A_MOVE {
            self.push(Instruction::WRAP);
        }
        while !self.is_past_line_255() {
            self.set(NOOP, 0);
        }
    }
}

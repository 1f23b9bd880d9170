//! The blitter: its registers, and the sequence of cycles that it goes through for each word.
//!
//! Every cycle needs a slot that nobody else uses, even a cycle that leaves the bus idle.

mod area;
mod line;
mod logic;
mod strip;

use bus::{Beam, custom};

use crate::beam::later;
use crate::memory::{ChipRam, modulo, set_half};
use crate::observer::{Blit, Channel, Observer, Owner};
use logic::Minterms;

const A: usize = Channel::A as usize;
const B: usize = Channel::B as usize;
const C: usize = Channel::C as usize;
const D: usize = Channel::D as usize;

/// In BLTCON1.
const LINE: u16 = 0x0001;

/// Slots from the write to the size register until the first cycle.
const START_DELAY: u16 = 2;
/// Slots from the last word's cycles until it can be written.
const DRAIN_DELAY: u16 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Idle,
    /// Two idle cycles, in slot `from` or later, come before the first word.
    Starting {
        from: Beam,
        cycles_left: u8,
    },
    Running,
    /// The last word is on its way through the pipeline to D, which writes it in the last cycle.
    Draining {
        from: Beam,
        cycles_left: u8,
    },
}

/// The cycles of one word or dot: the channel that each serves, if any.
#[derive(Clone, Copy, Default)]
struct Sequence {
    cycles: [Option<Channel>; 4],
    length: u8,
}

const LINE_SEQUENCE: Sequence =
    Sequence { cycles: [None, Some(Channel::C), None, Some(Channel::D)], length: 4 };
const LINE_CYCLES_BEFORE_WRITE: u8 = 3;

impl Sequence {
    fn push(&mut self, cycle: Option<Channel>) {
        self.cycles[usize::from(self.length)] = cycle;
        self.length += 1;
    }
}

#[derive(Clone, Default)]
pub(crate) struct Blitter {
    /// The registers, which change as the blit goes on.
    pub registers: Blit,
    /// BLTSIZV, which waits for BLTSIZH.
    next_height: u16,
    minterms: Minterms,
    stage: Stage,
    sequence: Sequence,
    /// The idle cycle of a fill was taken away in mid-blit, which stops the blitter.
    pub frozen: bool,
    /// The next cycle of the sequence.
    phase: u8,
    column: u16,
    rows_left: u16,
    /// The words that went through the A and B shifters last.
    previous: [u16; 2],
    /// B is shifted as it is loaded, and A as it is used.
    shifted_b: u16,
    fill_carry: bool,
    /// In one-dot mode, this row of the line has its dot.
    row_has_dot: bool,
    /// An address and a word that wait for the next D cycle.
    output: Option<(u32, u16)>,
    /// All results of this blit, ORed together.
    ones: u64,
    /// The start has yet to be reported to an observer.
    unannounced: bool,
    /// The slot from which the copper takes the blit for done, unless that is still open.
    releases_copper: Option<Beam>,
}

impl Blitter {
    #[inline]
    pub fn is_busy(&self) -> bool {
        self.stage != Stage::Idle
    }

    pub fn is_draining(&self) -> bool {
        matches!(self.stage, Stage::Draining { .. })
    }

    /// Whether the next cycle moves data. As in FS-UAE, all those of a line count as if they did.
    #[inline]
    pub fn wants_bus(&self) -> bool {
        match self.stage {
            Stage::Running if self.draws_line() => true,
            Stage::Running => match self.sequence.cycles[usize::from(self.phase)] {
                Some(Channel::D) => self.output.is_some(),
                source => source.is_some_and(|source| self.uses(source as usize)),
            },
            _ => self.next_write().is_some(),
        }
    }

    /// Whether it is still open when the copper will take the blit for done.
    pub fn blocks_copper(&self) -> bool {
        self.is_busy() && self.releases_copper.is_none()
    }

    /// Whether the copper finds the blitter busy in this slot.
    #[inline(always)]
    pub fn holds_copper(&self, beam: Beam) -> bool {
        self.releases_copper.map_or(self.is_busy(), |from| beam < from)
    }

    /// BZERO.
    pub fn all_zero(&self) -> bool {
        self.ones == 0
    }

    pub fn write(&mut self, offset: u16, value: u16, beam: Beam) {
        // The registers of the channels are in the order C, B, A, D.
        let channel = |first: u16, size: u16| [C, B, A, D][usize::from((offset - first) / size)];
        let had_fill_cycle = self.has_fill_cycle();
        let registers = &mut self.registers;
        match offset {
            custom::BLTCON0 => registers.con0 = value,
            custom::BLTCON0L => registers.con0 = registers.con0 & 0xff00 | value & 0xff,
            custom::BLTCON1 => registers.con1 = value,
            custom::BLTAFWM => registers.first_mask = value,
            custom::BLTALWM => registers.last_mask = value,
            custom::BLTCPTH..=custom::BLTDPTL => {
                set_half(&mut registers.pointers[channel(custom::BLTCPTH, 4)], offset, value);
            }
            custom::BLTCMOD..=custom::BLTDMOD => {
                registers.modulos[channel(custom::BLTCMOD, 2)] = modulo(value);
            }
            custom::BLTADAT => registers.data[A] = value,
            custom::BLTBDAT => self.write_b(value),
            custom::BLTCDAT => registers.data[C] = value,
            custom::BLTSIZE => {
                self.next_height = count(value >> 6, 1024);
                self.start(count(value, 64), beam);
            }
            custom::BLTSIZV => self.next_height = count(value, 32768),
            custom::BLTSIZH => self.start(count(value, 2048), beam),
            _ => {}
        }
        if self.is_busy() && matches!(offset, custom::BLTCON0 | custom::BLTCON0L | custom::BLTCON1)
        {
            let running = self.stage == Stage::Running;
            self.frozen = (self.frozen || running && had_fill_cycle) && !self.has_fill_cycle();
            self.decode();
            self.phase = self.phase.min(self.sequence.length - 1);
        }
    }

    fn start(&mut self, width: u16, beam: Beam) {
        self.registers.width = width;
        self.registers.height = self.next_height.max(1);
        self.rows_left = self.registers.height;
        self.stage = Stage::Starting { from: later(beam, START_DELAY), cycles_left: 2 };
        self.decode();
        (self.phase, self.frozen) = (0, false);
        self.previous = [0; 2];
        self.start_row();
        self.row_has_dot = false;
        self.output = None;
        self.ones = 0;
        self.unannounced = true;
        self.releases_copper = None;
    }

    /// The size that has just been written was on the bus in the slot before `beam`.
    pub fn started_a_slot_before(&mut self, beam: Beam) {
        self.stage = Stage::Starting { from: later(beam, START_DELAY - 1), cycles_left: 2 };
    }

    /// Follows BLTCON0 and BLTCON1.
    fn decode(&mut self) {
        self.minterms = Minterms::new(self.registers.con0);
        self.sequence = if self.draws_line() { LINE_SEQUENCE } else { self.area_sequence() };
    }

    /// The registers of a blit that has just been started, once.
    pub fn take_started(&mut self) -> Option<Blit> {
        std::mem::take(&mut self.unannounced).then_some(self.registers)
    }

    /// Where the word that waits for a D cycle will go.
    pub fn pending_write(&self) -> Option<u32> {
        self.output.map(|(address, _)| address)
    }

    /// Where the next cycle may write.
    #[inline]
    pub fn next_write(&self) -> Option<u32> {
        let writes = match self.stage {
            Stage::Running => self.sequence.cycles[usize::from(self.phase)] == Some(Channel::D),
            stage => matches!(stage, Stage::Draining { cycles_left: 1, .. }),
        };
        self.pending_write().filter(|_| writes)
    }

    /// Runs one cycle, and says whether it used the bus.
    #[inline(always)]
    pub fn step(&mut self, beam: Beam, ram: &mut ChipRam, observer: &mut impl Observer) -> bool {
        self.unannounced = false;
        let mut used = false;
        match &mut self.stage {
            Stage::Idle => return false,
            Stage::Running => used = self.run_cycle(beam, ram, observer),
            Stage::Starting { from, .. } | Stage::Draining { from, .. } if beam < *from => {
                return false;
            }
            Stage::Starting { cycles_left: 1, .. } => self.stage = Stage::Running,
            Stage::Draining { cycles_left: 1, .. } => {
                used = self.store(beam, ram, observer);
                self.finish(beam, observer);
            }
            Stage::Starting { cycles_left, .. } | Stage::Draining { cycles_left, .. } => {
                *cycles_left -= 1;
            }
        }
        if self.rows_left <= 1 && self.releases_copper.is_none() {
            self.releases_copper = self.last_cycle_due(later(beam, 1));
        }
        used
    }

    /// If only one cycle is left, the first slot from `next` on that it could have. The copper
    /// takes the blit for done from then on, because a waiting copper leaves its own slot free.
    fn last_cycle_due(&self, next: Beam) -> Option<Beam> {
        match self.stage {
            Stage::Idle => Some(next),
            Stage::Running if self.is_last_read() => Some(next),
            Stage::Draining { from, cycles_left: 1 } if from > next => Some(from),
            Stage::Draining { cycles_left: 1, .. } => Some(next),
            _ => None,
        }
    }

    #[inline(always)]
    fn run_cycle(&mut self, beam: Beam, ram: &mut ChipRam, observer: &mut impl Observer) -> bool {
        let used = match self.sequence.cycles[usize::from(self.phase)] {
            Some(Channel::D) => self.store(beam, ram, observer),
            Some(source) if self.uses(source as usize) => {
                let address = ram.wrap(self.registers.pointers[source as usize]);
                observer.slot(beam, Owner::Blitter(source), address);
                self.load(source as usize, ram.word(address));
                true
            }
            _ => false,
        };
        let ends_blit = self.is_last_read();
        self.phase += 1;
        if self.draws_line() && self.phase == LINE_CYCLES_BEFORE_WRITE {
            self.plot();
        }
        if self.phase < self.sequence.length && !ends_blit {
            return used;
        }
        self.phase = 0;
        if self.draws_line() {
            self.rows_left -= 1;
        } else {
            self.combine();
        }
        if self.rows_left == 0 {
            if self.output.is_some() || self.draws_line() {
                self.drain(beam);
            } else {
                self.finish(beam, observer);
            }
        }
        used
    }

    /// After the idle cycle of a fill, the way to D takes a free slot, not just time.
    fn drain(&mut self, beam: Beam) {
        self.stage = match self.sequence.cycles[usize::from(self.sequence.length - 1)] {
            Some(_) => Stage::Draining { from: later(beam, DRAIN_DELAY), cycles_left: 1 },
            None => Stage::Draining { from: beam, cycles_left: 2 },
        };
    }

    fn load(&mut self, source: usize, word: u16) {
        match source {
            B => self.load_b(word),
            _ => self.registers.data[source] = word,
        }
        if !self.draws_line() {
            self.advance(source);
        }
    }

    #[inline(always)]
    fn store(&mut self, beam: Beam, ram: &mut ChipRam, observer: &mut impl Observer) -> bool {
        let Some((pointer, word)) = self.output.take() else { return false };
        observer.slot(beam, Owner::Blitter(Channel::D), ram.wrap(pointer));
        observer.blit_wrote(beam, ram.wrap(pointer), word);
        ram.set_word(pointer, word);
        true
    }

    fn finish(&mut self, beam: Beam, observer: &mut impl Observer) {
        self.stage = Stage::Idle;
        observer.blit_ended(beam);
    }

    /// How many whole words or dots [`run_batch`](Self::run_batch) can do in `cycles`, and the
    /// cycles that they take. The last two of a blit are left to [`step`](Self::step).
    pub fn batch_size(&self, cycles: u32) -> (u32, u32) {
        let width = if self.draws_line() { 1 } else { u32::from(self.registers.width) };
        let done = u32::from(self.column).min(width - 1);
        let left = u32::from(self.rows_left) * width - done;
        let length = u32::from(self.sequence.length);
        let count = (cycles / length).min(left.saturating_sub(2));
        (count, count * length)
    }

    /// The blit neither ends nor lets the copper go on in fewer cycles than this.
    pub fn fewest_cycles_left(&self) -> u32 {
        if self.stage == Stage::Running { self.batch_size(u32::MAX).1 } else { 0 }
    }

    /// Bounds on the addresses that the next `count` words or dots write, as a pointer and a
    /// number of bytes.
    pub fn batch_writes(&self, count: u32) -> (u32, u32) {
        if self.draws_line() { self.line_writes(count) } else { self.area_writes(count) }
    }

    /// Does `count` whole words or dots at once, just as their cycles would.
    pub fn run_batch(&mut self, count: u32, ram: &mut ChipRam) {
        if self.draws_line() { self.run_dots(count, ram) } else { self.run_words(count, ram) }
    }

    /// Whether the blit is between two words or dots, with no write left from another mode.
    pub fn can_batch(&self) -> bool {
        let stray_write = self.output.is_some() && (self.draws_line() || !self.uses(D));
        self.stage == Stage::Running && self.phase == 0 && !stray_write
    }

    fn draws_line(&self) -> bool {
        self.registers.con1 & LINE != 0
    }

    fn uses(&self, channel: usize) -> bool {
        self.registers.con0 & 0x0800 >> channel != 0
    }
}

/// A size field, in which 0 stands for the `largest` value.
fn count(field: u16, largest: u16) -> u16 {
    (field.wrapping_sub(1) & (largest - 1)) + 1
}

//! The copper. It takes a step in every second slot, unless a bitplane is fetched there.
//!
//! | instruction | steps (those in brackets leave the bus to the blitter) |
//! | --- | --- |
//! | MOVE | first word, second word and write |
//! | WAIT, SKIP | first word, second word, (pause), (compare, for as long as it takes) |
//! | MOVE to COPJMP | as a MOVE, then two reads that are thrown away |
//!
//! The second of those reads does not wait for a slot: it comes two clocks after the first,
//! or never.

use bus::Beam;

use crate::blitter::Blitter;
use crate::memory::{ChipRam, set_half};
use crate::observer::{CopperEvent, CopperState, Observer, Owner};
use crate::slots::Slots;

/// A line has an odd number of slots, so the last step comes one slot late.
const LAST_SLOT: u16 = 0xe1;
/// If that step reads, the slot in which it would have come is lost to the blitter too.
pub(crate) const LOST_SLOT: u16 = 0xe0;
pub(crate) const SLOTS: Slots = Slots::even_up_to(0xde).with(LAST_SLOT);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Jump {
        steps_left: u8,
        list: u8,
        restart: bool,
    },
    FirstWord,
    /// As `FirstWord`, after a jump whose second read fell on [`LOST_SLOT`].
    LateFirstWord,
    SecondWord,
    Pause,
    Compare,
    Waiting,
    Stopped,
}

/// What a step did with its slot.
pub(crate) enum Step {
    Idle,
    Read,
    Move { offset: u16, value: u16 },
}

#[derive(Clone)]
pub(crate) struct Copper {
    /// COP1LC and COP2LC.
    locations: [u32; 2],
    /// MOVEs to offsets below this are forbidden.
    pub lowest_register: u16,
    /// The address of the current instruction.
    pub pc: u32,
    words: [u16; 2],
    skip_move: bool,
    state: State,
}

impl Copper {
    pub fn new() -> Self {
        Copper {
            locations: [0; 2],
            lowest_register: 0x80,
            pc: 0,
            words: [0; 2],
            skip_move: false,
            state: State::Jump { steps_left: 1, list: 1, restart: true },
        }
    }

    pub fn state(&self) -> CopperState {
        match self.state {
            State::Waiting => CopperState::Waiting,
            State::Stopped => CopperState::Stopped,
            _ => CopperState::Running,
        }
    }

    /// Writes half of COP1LC or COP2LC.
    pub fn set_location(&mut self, offset: u16, value: u16, dma_on: bool) {
        set_half(&mut self.locations[usize::from(offset >> 2 & 1)], offset, value);
        // Without DMA a jump is held up, and goes wherever the register points in the end.
        if let State::Jump { list, .. } = self.state
            && !dma_on
        {
            self.pc = self.locations[usize::from(list - 1)];
        }
    }

    /// Goes to list 1 or 2, after a strobe or to `restart` at the top of a frame.
    pub fn jump(&mut self, list: u8, restart: bool) {
        self.pc = self.locations[usize::from(list - 1)];
        self.skip_move = false;
        self.state = State::Jump { steps_left: if restart { 1 } else { 2 }, list, restart };
    }

    /// Whether it is in a WAIT that lasts until the blitter is done.
    pub fn waits_for_blitter(&self) -> bool {
        self.state == State::Waiting && self.held_by(true)
    }

    /// Whether the copper keeps the blitter out of [`LOST_SLOT`], if that is the next to come.
    pub fn claims_lost_slot(&self, slots: &Slots) -> bool {
        slots.contains(LAST_SLOT)
            && matches!(self.state, State::FirstWord | State::SecondWord | State::Jump { .. })
    }

    /// The first of `slots`, from `clock` on, in which a step might change anything.
    #[inline(always)]
    pub fn next_step(&self, line: u16, clock: u16, slots: &Slots, blocked: bool) -> Option<u16> {
        match self.state {
            State::Stopped => None,
            State::Waiting if self.held_by(blocked) => None,
            State::Waiting => self.wake_slot(line, clock, slots),
            _ => slots.next(clock),
        }
    }

    fn wake_slot(&self, line: u16, clock: u16, slots: &Slots) -> Option<u16> {
        // Masking never makes a position greater, so no earlier slot can reach the target.
        let target = self.words[0] & self.mask();
        let earliest = target.saturating_sub(line << 8 & self.mask()).saturating_sub(2);
        slots.iter(clock.max(earliest)..LAST_SLOT + 1).find(|&slot| self.has_reached(line, slot))
    }

    #[inline(always)]
    pub fn step(
        &mut self,
        beam: Beam,
        slots: &Slots,
        ram: &ChipRam,
        blitter: &Blitter,
        observer: &mut impl Observer,
    ) -> Step {
        let address = ram.wrap(self.pc);
        match self.state {
            State::FirstWord | State::LateFirstWord => {
                observer.slot(beam, Owner::Copper, address);
                observer.copper(beam, CopperEvent::Fetched { address });
                self.words[0] = ram.word(address);
                self.state = State::SecondWord;
                Step::Read
            }
            State::SecondWord => {
                observer.slot(beam, Owner::Copper, ram.wrap(address + 2));
                self.words[1] = ram.word(address + 2);
                self.decode(beam, address, observer)
            }
            State::Pause => {
                self.state = State::Compare;
                Step::Idle
            }
            State::Compare | State::Waiting => {
                // The last step of a line is decided in the even slot before it.
                let busy = blitter.holds_copper(Beam { clock: beam.clock & !1, ..beam });
                self.compare(beam, address, busy, observer);
                Step::Idle
            }
            State::Jump { steps_left, list, restart } => {
                observer.slot(beam, Owner::Copper, address);
                self.state = State::Jump { steps_left: steps_left - 1, list, restart };
                let next = beam.clock + 2;
                if steps_left == 1 || !slots.contains(next) {
                    observer.copper(beam, CopperEvent::Jumped { target: address, list, restart });
                    let late = steps_left > 1 && next == LOST_SLOT;
                    self.state = if late { State::LateFirstWord } else { State::FirstWord };
                }
                Step::Read
            }
            State::Stopped => Step::Idle,
        }
    }

    #[inline(always)]
    fn decode(&mut self, beam: Beam, address: u32, observer: &mut impl Observer) -> Step {
        let words = self.words;
        let skipped = std::mem::take(&mut self.skip_move);
        if words[0] & 1 != 0 {
            observer.copper(beam, CopperEvent::Executed { address, words });
            self.state = State::Pause;
            return Step::Read;
        }
        // The register is checked even if the MOVE is skipped.
        let offset = words[0] & 0x1fe;
        if offset < self.lowest_register {
            observer.copper(beam, CopperEvent::Forbidden { address, words });
            self.state = State::Stopped;
            return Step::Read;
        }
        self.go_on();
        if skipped {
            observer.copper(beam, CopperEvent::Skipped { address, words });
            return Step::Read;
        }
        observer.copper(beam, CopperEvent::Executed { address, words });
        observer.register_written(beam, address, offset, words[1]);
        Step::Move { offset, value: words[1] }
    }

    #[inline(always)]
    fn compare(&mut self, beam: Beam, address: u32, busy: bool, observer: &mut impl Observer) {
        let holds = self.has_reached(beam.line, beam.clock) && !self.held_by(busy);
        if self.is_skip() {
            if holds {
                observer.copper(beam, CopperEvent::SkipTaken { address });
            }
            self.skip_move = holds;
            self.go_on();
        } else if holds {
            let waited = self.state == State::Waiting;
            observer.copper(beam, CopperEvent::Woke { address, waited });
            self.go_on();
        } else {
            self.state = State::Waiting;
        }
    }

    fn go_on(&mut self) {
        self.pc = self.pc.wrapping_add(4);
        self.state = State::FirstWord;
    }

    /// The bits of the position that are compared. The top bit cannot be masked.
    fn mask(&self) -> u16 {
        (self.words[1] | 0x8000) & !1
    }

    fn held_by(&self, blitter_busy: bool) -> bool {
        blitter_busy && self.words[1] & 0x8000 == 0
    }

    fn is_skip(&self) -> bool {
        self.words[1] & 1 != 0
    }

    /// The comparison sees the clock of the next step. For a WAIT, that wraps before the line
    /// number does.
    fn has_reached(&self, line: u16, slot: u16) -> bool {
        let clock = if slot == LAST_SLOT && !self.is_skip() { 0 } else { slot + 2 };
        (line << 8 | clock) & self.mask() >= self.words[0] & self.mask()
    }
}

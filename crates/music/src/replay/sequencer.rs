//! The song's clock: which tick of which row is playing, and the effects that change that.

use std::collections::HashSet;

use crate::{CHANNELS, CLOCK_HZ, Effect, Module, ROWS};

/// ProTracker loads a CIA timer with this over the tempo. At 125 that is 50 ticks a second.
const TIMER_AT_TEMPO_1: u32 = 1_773_447;
const CLOCKS_A_TIMER_COUNT: u32 = 5;
/// Pattern loops can go round for ever, so looking ahead gives up after this.
const LONGEST_SECONDS: f64 = 3600.0;

/// A moment of a song.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// In the order of patterns, from 0.
    pub position: usize,
    pub row: usize,
    pub tick: u8,
    /// Ticks in a row.
    pub speed: u8,
    pub tempo: u8,
}

#[derive(Clone, Copy, Default)]
struct Loop {
    start: usize,
    rounds_left: u8,
}

/// What the row's effects have asked to follow it.
#[derive(Clone, Copy, Default)]
struct Next {
    position: Option<usize>,
    break_row: Option<usize>,
    loop_row: Option<usize>,
    holds: u8,
}

#[derive(Clone)]
pub struct Sequencer {
    place: Place,
    /// The timer has already been reloaded when a tick sets the tempo, so that counts a tick late.
    timer_tempo: u8,
    loops: [Loop; CHANNELS],
    next: Next,
    /// The row is being held: its ticks come again, but not its notes.
    is_held: bool,
    is_new_pattern: bool,
    has_stopped: bool,
    wants_filter: bool,
}

impl Sequencer {
    /// At the first tick of a position.
    pub fn new(module: &Module, position: usize) -> Self {
        let mut sequencer = Sequencer {
            place: Place { position, row: 0, tick: 0, speed: 6, tempo: 125 },
            timer_tempo: 125,
            loops: Default::default(),
            next: Next::default(),
            is_held: false,
            is_new_pattern: true,
            has_stopped: false,
            wants_filter: false,
        };
        sequencer.read_row(module);
        sequencer
    }

    /// Seconds until the song stops or repeats itself.
    pub fn song_seconds(module: &Module) -> f64 {
        let (mut sequencer, mut seen, mut seconds) =
            (Sequencer::new(module, 0), HashSet::new(), 0.0);
        while !sequencer.has_stopped && seconds < LONGEST_SECONDS {
            let Place { position, row, .. } = sequencer.place;
            let rounds = sequencer.loops.map(|each| each.rounds_left);
            if sequencer.is_new_row() && !seen.insert((position, row, rounds)) {
                break;
            }
            seconds += sequencer.tick_seconds();
            sequencer.advance(module);
        }
        seconds
    }

    /// The seconds from the start of this tick to that of each pattern to come, and to a stop.
    pub fn pattern_starts(mut self, module: &Module) -> impl Iterator<Item = f64> {
        let mut seconds = 0.0;
        std::iter::from_fn(move || {
            let give_up = seconds + LONGEST_SECONDS;
            while !self.has_stopped && seconds < give_up {
                seconds += self.tick_seconds();
                self.advance(module);
                if self.is_new_pattern || self.has_stopped {
                    return Some(seconds);
                }
            }
            None
        })
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    pub(crate) fn is_new_row(&self) -> bool {
        self.place.tick == 0 && !self.is_held
    }

    pub(crate) fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    pub(crate) fn wants_filter(&self) -> bool {
        self.wants_filter
    }

    /// How long this tick lasts.
    pub(crate) fn tick_clocks(&self) -> u32 {
        CLOCKS_A_TIMER_COUNT * (TIMER_AT_TEMPO_1 / u32::from(self.timer_tempo) + 1)
    }

    fn tick_seconds(&self) -> f64 {
        f64::from(self.tick_clocks()) / f64::from(CLOCK_HZ)
    }

    pub(crate) fn advance(&mut self, module: &Module) {
        (self.timer_tempo, self.is_new_pattern) = (self.place.tempo, false);
        self.place.tick = (self.place.tick + 1) % self.place.speed;
        if self.place.tick != 0 {
            return;
        }
        if self.next.holds > 0 {
            (self.next.holds, self.is_held) = (self.next.holds - 1, true);
        } else {
            self.leave_row(module);
            self.read_row(module);
        }
    }

    fn leave_row(&mut self, module: &Module) {
        let Next { position, break_row, loop_row, .. } = std::mem::take(&mut self.next);
        let was_held = std::mem::take(&mut self.is_held);
        if position.is_some() || break_row.is_some() {
            self.enter(position.unwrap_or(self.place.position + 1), module);
            // ProTracker breaks before it holds, and so the hold uses up the row that it breaks to.
            self.place.row = break_row.unwrap_or(0) + usize::from(was_held);
        } else {
            self.place.row = loop_row.unwrap_or(self.place.row + 1);
        }
        if self.place.row == ROWS {
            self.enter(self.place.position + 1, module);
        }
    }

    fn enter(&mut self, position: usize, module: &Module) {
        let position = if position < module.order.len() { position } else { module.restart.into() };
        (self.place.position, self.place.row, self.is_new_pattern) = (position, 0, true);
    }

    fn read_row(&mut self, module: &Module) {
        let Sequencer { place, next, .. } = self;
        let cells = module.pattern_at(place.position)[place.row];
        for (cell, own_loop) in cells.iter().zip(&mut self.loops) {
            match cell.effect() {
                Effect::JumpToPosition(to) => {
                    (next.position, next.break_row) = (Some(usize::from(to & 0x7f)), None);
                }
                Effect::BreakToRow(row) => {
                    next.break_row = Some(if usize::from(row) < ROWS { row.into() } else { 0 });
                }
                Effect::LoopStart => own_loop.start = place.row,
                Effect::Loop(rounds) => {
                    own_loop.rounds_left = own_loop.rounds_left.checked_sub(1).unwrap_or(rounds);
                    if own_loop.rounds_left > 0 {
                        next.loop_row = Some(own_loop.start);
                    }
                }
                Effect::HoldRow(rows) => next.holds = rows,
                Effect::Filter(on) => self.wants_filter = on,
                Effect::Stop => self.has_stopped = true,
                Effect::Speed(speed) => place.speed = speed,
                Effect::Tempo(tempo) => place.tempo = tempo,
                _ => {}
            }
        }
    }
}

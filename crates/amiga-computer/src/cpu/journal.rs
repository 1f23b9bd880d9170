//! Stopping in the middle of an instruction.
//!
//! The interpreter cannot pause, so when time runs out it finishes the instruction on a dead bus
//! and its registers are put back. The next run starts the instruction again. The bus cycles that
//! were done before are answered from this journal, in no time, and the rest happen for real.

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Live,
    Repeating,
    CutOff,
}

#[derive(Clone)]
pub(super) struct Journal {
    mode: Mode,
    /// The data of the instruction's bus cycles so far. None has as many as 256.
    cycles: [u32; 256],
    length: u8,
    repeated: u8,
}

impl Journal {
    pub fn new() -> Self {
        Journal { mode: Mode::Live, cycles: [0; _], length: 0, repeated: 0 }
    }

    /// Whether what the interpreter does now takes time.
    #[inline(always)]
    pub fn is_live(&self) -> bool {
        self.mode == Mode::Live
    }

    /// The data of the next bus cycle, unless it is to happen for real.
    #[inline(always)]
    pub fn answer(&mut self) -> Option<u32> {
        if self.is_live() { None } else { self.repeat() }
    }

    #[cold]
    fn repeat(&mut self) -> Option<u32> {
        if self.mode == Mode::CutOff {
            return Some(0);
        }
        if self.repeated == self.length {
            self.mode = Mode::Live;
            return None;
        }
        self.repeated += 1;
        Some(self.cycles[usize::from(self.repeated - 1)])
    }

    #[inline(always)]
    pub fn record(&mut self, data: u32) -> u32 {
        self.cycles[usize::from(self.length)] = data;
        self.length = self.length.wrapping_add(1);
        data
    }

    /// There is no time left for this bus cycle.
    #[cold]
    pub fn cut_off(&mut self) -> u32 {
        self.mode = Mode::CutOff;
        0
    }

    /// Called when the interpreter returns. Says whether its work counts.
    #[inline(always)]
    pub fn close(&mut self) -> bool {
        let finished = self.mode != Mode::CutOff;
        if finished {
            (self.mode, self.length) = (Mode::Live, 0);
        } else {
            (self.mode, self.repeated) = (Mode::Repeating, 0);
        }
        finished
    }
}

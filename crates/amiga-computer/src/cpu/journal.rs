//! Stopping in the middle of an instruction.
//!
//! The interpreter cannot pause, so when time runs out it finishes the instruction on a dead bus
//! and its registers are put back. The next run starts the instruction again. The bus cycles that
//! were done before are answered from this journal, in no time, and the rest happen for real.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mode {
    #[default]
    Live,
    Repeating,
    CutOff,
}

#[derive(Clone, Default)]
pub(super) struct Journal {
    mode: Mode,
    /// The data of the instruction's bus cycles so far.
    cycles: Vec<u32>,
    repeated: usize,
}

impl Journal {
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
        let data = self.cycles.get(self.repeated).copied();
        self.repeated += 1;
        if data.is_none() {
            self.mode = Mode::Live;
        }
        data
    }

    #[inline(always)]
    pub fn record(&mut self, data: u32) -> u32 {
        self.cycles.push(data);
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
            self.cycles.clear();
            self.mode = Mode::Live;
        } else {
            (self.mode, self.repeated) = (Mode::Repeating, 0);
        }
        finished
    }
}

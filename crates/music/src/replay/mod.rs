//! The replay routine: turns a module into four voices, tick by tick.

mod bank;
mod channel;
mod oscillator;
mod sequencer;

use std::rc::Rc;

use crate::voice::Voice;
use crate::{CHANNELS, Module};
pub(crate) use bank::Bank;
use channel::Channel;
pub use channel::Heard;
pub use sequencer::{Place, Sequencer};

pub(crate) struct Replay {
    pub(crate) module: Rc<Module>,
    pub(crate) bank: Bank,
    pub(crate) sequencer: Sequencer,
    pub(crate) channels: [Channel; CHANNELS],
}

impl Replay {
    pub(crate) fn new(module: &Rc<Module>, bank: Bank, position: usize) -> Self {
        let channel = Channel::new(module.has_three_octaves(), bank.silence());
        let sequencer = Sequencer::new(module, position);
        Replay { module: Rc::clone(module), bank, sequencer, channels: [channel; CHANNELS] }
    }

    /// The voices for the tick that the sequencer is at.
    pub(crate) fn voices(&mut self) -> [Voice; CHANNELS] {
        let Replay { module, bank, sequencer, channels } = self;
        let Place { position, row, tick, .. } = sequencer.place();
        let cells = module.pattern_at(position)[row];
        std::array::from_fn(|number| {
            let channel = &mut channels[number];
            if sequencer.is_new_row() {
                channel.start_row(cells[number], module, bank);
            } else {
                channel.go_on(tick);
            }
            channel.end_tick(bank, sequencer.tick_clocks())
        })
    }
}

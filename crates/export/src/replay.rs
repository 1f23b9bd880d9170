//! Runs a scene a step at a time, on chips that can be looked at between any two steps.

use std::collections::VecDeque;

use amiga::Amiga;
use bus::{AmigaBus, Bus, Model, Recorded, Step, Wait};
use scene::{Scene, Session};

use crate::Error;
use crate::memory_use::MemoryUse;

/// What one call of [`Replay::advance`] did.
pub enum Event {
    /// A write to memory, with the address and new value of each word that it changed.
    Memory {
        changes: Vec<(u32, u16)>,
        step: Recorded,
    },
    Register {
        offset: u16,
        value: u16,
        old: u16,
        step: Recorded,
    },
    /// The chips ran until the wait was over or the frame ended.
    Waited {
        wait: Wait,
        frame_ended: bool,
    },
}

pub struct Replay {
    /// The program runs here, up to a frame ahead.
    session: Session,
    steps: VecDeque<Recorded>,
    waiting: Option<Wait>,
    pub amiga: Amiga,
    /// Kept up only while it is there, because watching the chips slows them.
    pub memory_use: Option<MemoryUse>,
}

pub fn power_on(model: Model) -> Result<Amiga, Error> {
    match model {
        Model::Ocs => Ok(Amiga::ocs()),
        Model::Aga => Ok(Amiga::aga()),
        _ => Err(Error::NotAmiga),
    }
}

impl Replay {
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let amiga = power_on(scene.model())?;
        let mut session = scene.start()?;
        session.record();
        Ok(Replay { session, steps: VecDeque::new(), waiting: None, amiga, memory_use: None })
    }

    /// The number of the frame that the beam is in.
    pub fn frame(&self) -> u32 {
        self.amiga.beam().frame as u32
    }

    /// Whether the program will never do anything again.
    pub fn is_finished(&self) -> bool {
        self.session.is_finished() && self.steps.is_empty()
    }

    pub fn run_to_frame(&mut self, frame: u32) -> Result<(), Error> {
        while self.frame() < frame {
            self.advance()?;
        }
        Ok(())
    }

    /// The wait that [`advance`](Self::advance) would run, unless a write comes first.
    pub fn next_wait(&mut self) -> Result<Option<Wait>, Error> {
        if self.session.frames_done() <= self.amiga.beam().frame {
            self.session.run_frame()?;
            self.steps.extend(self.session.take_steps());
        }
        if self.waiting.is_none() {
            self.waiting = match self.steps.front() {
                None => Some(Wait::Frame),
                Some(&Recorded { step: Step::Wait(wait), .. }) => {
                    self.steps.pop_front();
                    Some(wait)
                }
                Some(_) => None,
            };
        }
        Ok(self.waiting)
    }

    pub fn advance(&mut self) -> Result<Event, Error> {
        self.advance_with(None::<&mut ()>)
    }

    pub fn advance_with(
        &mut self,
        observer: Option<&mut impl amiga::Observer>,
    ) -> Result<Event, Error> {
        let Some(wait) = self.next_wait()? else {
            let step = self.steps.pop_front().expect("with no wait next, a write is");
            return Ok(self.write(step));
        };
        let progress = match (observer, &mut self.memory_use) {
            (Some(observer), _) => self.amiga.run_observed(wait, u32::MAX, observer),
            (None, Some(memory_use)) => self.amiga.run_observed(wait, u32::MAX, memory_use),
            (None, None) => self.amiga.run(wait, u32::MAX),
        };
        self.waiting = progress.rest;
        Ok(Event::Waited { wait, frame_ended: progress.frame_ended })
    }

    fn write(&mut self, step: Recorded) -> Event {
        let (address, length) = match step.step {
            Step::Reg { offset, value } => {
                let (offset, old) = (offset & 0x1fe, self.amiga.register(offset));
                self.amiga.write_register(offset, value);
                return Event::Register { offset, value, old, step };
            }
            Step::Mem { address, ref bytes } => (address as usize, bytes.len()),
            Step::Fill { address, count, .. } => (address as usize, count as usize),
            _ => (0, 0),
        };
        let size = self.amiga.chip_ram().len();
        let words = (address & !1).min(size)..(address + length).next_multiple_of(2).min(size);
        let before = self.amiga.chip_ram()[words.clone()].to_vec();
        step.step.apply_to_amiga(&mut self.amiga);
        let changes = differences(words.start as u32, &before, &self.amiga.chip_ram()[words]);
        if let Some(memory_use) = &mut self.memory_use {
            changes.iter().for_each(|&(address, _)| memory_use.mark(address));
        }
        Event::Memory { changes, step }
    }
}

/// The address and new value of each word that differs between two stretches from `start` on.
pub fn differences(start: u32, old: &[u8], new: &[u8]) -> Vec<(u32, u16)> {
    let pairs = (start..).step_by(2).zip(old.as_chunks::<2>().0.iter().zip(new.as_chunks().0));
    let changed = pairs.filter(|(_, (old, new))| old != new);
    changed.map(|(address, (_, new))| (address, u16::from_be_bytes(*new))).collect()
}

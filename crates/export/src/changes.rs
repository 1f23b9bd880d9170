//! What each step of a scene changes.

use amiga::Amiga;
use bus::{AmigaBus, Model, Origin, Step, Wait};
use machine::memory_written;
use scene::{Scene, Session};

use crate::Error;
use crate::memory_use::MemoryUse;

/// What one call of [`Changes::advance`] did.
pub enum Event {
    /// A write to memory, with each word that it changed.
    Memory {
        changes: Vec<Change>,
        step: Step,
        origin: Origin,
    },
    Register {
        offset: u16,
        value: u16,
        old: u16,
        origin: Origin,
    },
    /// The low-pass filter was switched.
    Filter {
        on: bool,
        origin: Origin,
    },
    /// The chips ran until the wait was over or the frame ended.
    Waited {
        wait: Wait,
        frame_ended: bool,
    },
}

#[derive(Clone, Copy)]
pub struct Change {
    pub address: u32,
    pub old: u16,
    pub new: u16,
}

pub struct Changes {
    pub session: Session,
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

impl Changes {
    pub fn of(scene: &Scene) -> Result<Self, Error> {
        if !scene.model().is_amiga() {
            return Err(Error::NotAmiga);
        }
        Ok(Changes { session: scene.start()?, memory_use: None })
    }

    pub fn amiga(&self) -> &Amiga {
        self.session.chips().amiga().expect("only an Amiga's scene gets this far")
    }

    /// The number of the frame that the beam is in.
    pub fn frame(&self) -> u32 {
        self.session.frames_done() as u32
    }

    pub fn run_to_frame(&mut self, frame: u32) -> Result<(), Error> {
        while self.frame() < frame {
            self.session.run_frame()?;
        }
        Ok(())
    }

    /// The wait that [`advance`](Self::advance) would run, unless a write comes first.
    pub fn next_wait(&mut self) -> Option<Wait> {
        if let (Step::Wait(wait), _) = self.session.next_step() { Some(wait) } else { None }
    }

    pub fn advance(&mut self) -> Result<Event, Error> {
        let event = match self.session.next_step() {
            (Step::Wait(wait), _) => {
                let frame = self.frame();
                match &mut self.memory_use {
                    Some(memory_use) => self.session.take_step(memory_use),
                    None => self.session.take_step(&mut ()),
                }
                Event::Waited { wait, frame_ended: self.frame() > frame }
            }
            (step, origin) => self.write(step, origin.expect("an access has an origin")),
        };
        self.session.take_failure()?;
        Ok(event)
    }

    fn write(&mut self, step: Step, origin: Origin) -> Event {
        if let Step::Reg { offset, value } = step {
            let (offset, old) = (offset & 0x1fe, self.amiga().register(offset));
            self.session.take_step(&mut ());
            return Event::Register { offset, value, old, origin };
        }
        if let Step::Filter { on } = step {
            self.session.take_step(&mut ());
            return Event::Filter { on, origin };
        }
        let (address, length) = memory_written(&step).unwrap_or_default();
        let (start, size) = (address as usize, self.amiga().chip_ram().len());
        let words = (start & !1).min(size)..(start + length as usize).next_multiple_of(2).min(size);
        let before = self.amiga().chip_ram()[words.clone()].to_vec();
        self.session.take_step(&mut ());
        let changes = differences(words.start as u32, &before, &self.amiga().chip_ram()[words]);
        if let Some(memory_use) = &mut self.memory_use {
            changes.iter().for_each(|change| memory_use.mark(change.address));
        }
        Event::Memory { changes, step, origin }
    }
}

/// Each word that differs between two stretches from `start` on.
pub fn differences(start: u32, old: &[u8], new: &[u8]) -> Vec<Change> {
    let pairs = (start..).step_by(2).zip(old.as_chunks::<2>().0.iter().zip(new.as_chunks().0));
    let changed = pairs.filter(|(_, (old, new))| old != new);
    let word = |bytes: &[u8; 2]| u16::from_be_bytes(*bytes);
    changed
        .map(|(address, (old, new))| Change { address, old: word(old), new: word(new) })
        .collect()
}

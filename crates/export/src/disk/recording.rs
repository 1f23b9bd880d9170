//! Turns a stretch of a scene into a loop of [`Action`]s for a CPU that is not ideal.
//!
//! Our CPU takes no time, so it may count on a blit being over after some delay. A real one
//! cannot, so each wait becomes what it came to: a place of the beam, and an idle blitter.

use std::collections::BTreeMap;

use amiga::FRAME_LINES;
use bus::custom::{BLTSIZE, BLTSIZH, COPCON, COPJMP1, DMACON, DSKLEN, INTENA, dmacon};
use bus::{AmigaBus, Bus, Model, Wait};
use scene::Scene;

use super::action::{Action, write_words};
use crate::Error;
use crate::changes::{Changes, Event, differences};
use crate::memory_use::MemoryUse;
use crate::snapshot::{DMA_SWITCHES, Snapshot};
use crate::survey::{self, StartUp};

/// Which frames to loop.
#[derive(Clone, Copy)]
pub enum Stretch {
    /// So many from the first, but for the black ones of the start-up.
    First(u32),
    /// One whole turn of so many, once the scene has settled.
    Turn(u32),
}

pub struct Recording {
    /// The chips as the loop starts.
    pub start: Snapshot,
    /// The loop, which ends by bringing the chips back to `start`.
    pub actions: Vec<Action>,
    /// Known only on AGA, where the player shares chip RAM with the scene.
    pub memory_use: Option<MemoryUse>,
}

/// The recording grew past its limit after this many frames.
pub struct Overflow(pub u32);

impl Recording {
    /// For a scene that the chips run alone.
    pub fn idle(StartUp { snapshot, memory_use, .. }: StartUp) -> Self {
        Recording {
            start: snapshot,
            actions: vec![Action::WaitFrame],
            memory_use: Some(memory_use),
        }
    }

    pub fn of(
        scene: &Scene,
        stretch: Stretch,
        byte_limit: usize,
    ) -> Result<Result<Self, Overflow>, Error> {
        let mut run = Changes::of(scene)?;
        let end = match stretch {
            Stretch::Turn(frames) => {
                run.run_to_frame(survey::first_steady_frame(scene)?)?;
                run.frame() + frames
            }
            Stretch::First(frames) => {
                run.run_to_frame(survey::first_picture(scene)?.min(frames - 1))?;
                let frame = run.frame();
                // What the CPU does at once is part of the start-up, and need not be repeated.
                while run.frame() == frame && matches!(run.next_wait(), None | Some(Wait::Blit)) {
                    run.advance()?;
                }
                frames
            }
        };
        let start = Snapshot::of(run.amiga());
        if scene.model() == Model::Aga {
            run.memory_use = Some(MemoryUse::of(start.0.chip_ram()));
        }
        let mut recorder = Recorder::default();
        while run.frame() < end {
            let event = run.advance()?;
            recorder.note(event, &run);
            if recorder.bytes > byte_limit {
                return Ok(Err(Overflow(run.frame())));
            }
        }
        let mut actions = recorder.finish();
        actions.extend(rewind(&Snapshot::of(run.amiga()), &start));
        Ok(Ok(Recording { start, actions, memory_use: run.memory_use }))
    }
}

#[derive(Default)]
struct Recorder {
    actions: Vec<Action>,
    bytes: usize,
    /// Words written since the last action. Only the last value of each matters.
    words: BTreeMap<u32, u16>,
    /// The CPU started a blit, and has not waited for it.
    is_blitting: bool,
}

impl Recorder {
    fn note(&mut self, event: Event, run: &Changes) {
        match event {
            Event::Memory { changes, .. } => self.words.extend(changes),
            // These do nothing in our machine, and on a real one could write to the disk.
            Event::Register { offset: DSKLEN | INTENA, .. } => {}
            Event::Register { offset, value, .. } => {
                self.is_blitting |= matches!(offset, BLTSIZE | BLTSIZH);
                self.push(Action::Register { offset, value });
            }
            Event::Waited { wait, frame_ended } => {
                let (beam, is_idle) = (run.amiga().beam(), !run.amiga().blitter_busy());
                if is_idle && std::mem::take(&mut self.is_blitting) {
                    self.push(Action::WaitBlitter);
                }
                match wait {
                    Wait::Blit => {}
                    _ if frame_ended => self.push(Action::WaitFrame),
                    // A polling loop could miss the very end of the frame.
                    _ if beam.line == FRAME_LINES - 1 => self.wait_beam(beam.line, 0),
                    _ => self.wait_beam(beam.line, beam.clock as u8),
                }
            }
        }
    }

    fn wait_beam(&mut self, line: u16, clock: u8) {
        if self.words.is_empty() {
            self.actions.pop_if(|last| matches!(last, Action::WaitBeam { .. }));
        }
        self.push(Action::WaitBeam { line, clock });
    }

    fn push(&mut self, action: Action) {
        for action in write_words(&std::mem::take(&mut self.words)).into_iter().chain([action]) {
            self.bytes += action.least_bytes();
            self.actions.push(action);
        }
    }

    /// All but the wait for the end of the last frame, which is left to [`rewind`].
    fn finish(mut self) -> Vec<Action> {
        if self.actions.pop_if(|last| *last == Action::WaitFrame).is_none() {
            self.push(Action::WaitBlitter);
        }
        self.actions
    }
}

/// Waits out the last frame, and takes the chips from its end back to the loop's start.
fn rewind(end: &Snapshot, start: &Snapshot) -> Vec<Action> {
    /// The first line below the picture.
    const BOTTOM: u16 = 308;
    /// About as many words as a 68000 can write before the next picture starts.
    const QUICK_WORDS: usize = 800;
    let words = differences(0, end.0.chip_ram(), start.0.chip_ram());
    let mut writes = start.writes(Some(end));
    let switches = |chips: &Snapshot| (chips.first_list(), chips.dma(), chips.register(COPCON));
    if words.is_empty() && writes.is_empty() && switches(start) == switches(end) {
        return vec![Action::WaitFrame];
    }
    let is_quick = words.len() + writes.len() <= QUICK_WORDS;
    let paused =
        if is_quick { dmacon::COPEN } else { dmacon::COPEN | dmacon::BPLEN | dmacon::SPREN };
    let mut actions = vec![
        Action::WaitBeam { line: BOTTOM, clock: 0 },
        Action::register((DMACON, paused)),
        Action::WaitBlitter,
    ];
    actions.extend(write_words(&words.into_iter().collect()));
    writes.push((DMACON, DMA_SWITCHES & !start.dma()));
    actions.extend(writes.into_iter().map(Action::register));
    actions.extend(set_going(start, if is_quick { Action::WaitTop } else { Action::WaitFrame }));
    actions
}

/// Starts the copper and the other DMA, after `wait` has found the top of a frame.
pub fn set_going(chips: &Snapshot, wait: Action) -> Vec<Action> {
    let [high, low] = chips.first_list();
    let before = [(COPCON, chips.register(COPCON)), high, low].map(Action::register);
    let after = [(COPJMP1, 0), (DMACON, dmacon::SET | chips.dma())].map(Action::register);
    before.into_iter().chain([wait]).chain(after).collect()
}

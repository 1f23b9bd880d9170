//! Watches a scene to learn where its start-up ends and when it repeats.

use std::hash::{DefaultHasher, Hash, Hasher};

use bus::custom::{COP1LCH, COP1LCL};
use bus::{AmigaBus, Bus, Step, Wait};
use scene::Scene;

use crate::changes::{Changes, Event};
use crate::memory_use::MemoryUse;
use crate::snapshot::Snapshot;
use crate::{Error, MAX_FRAMES};

/// How long a scene that does not say when it repeats is watched: half a minute.
const WATCHED_FRAMES: u32 = 1500;
/// A scene that stays black for longer is taken to start with that.
const LONGEST_START_UP: u32 = 100;
/// Both buffers of a double-buffered scene have been filled this long after its first picture.
const SETTLING_FRAMES: u32 = 2;

/// The first frame that shows anything. The start-up ends in it.
pub fn first_picture(scene: &Scene) -> Result<u32, Error> {
    let mut session = scene.start()?;
    for frame in 0..LONGEST_START_UP {
        session.run_frame()?;
        if session.is_finished() || session.frame().pixels().iter().any(|&pixel| pixel != 0) {
            return Ok(frame);
        }
    }
    Ok(0)
}

/// The first frame that is like the later ones.
pub fn first_steady_frame(scene: &Scene) -> Result<u32, Error> {
    Ok(first_picture(scene)? + SETTLING_FRAMES)
}

/// How long the CPU must be idle to be taken for done. In a playlist it wakes for the next entry.
pub fn frames_to_watch(scene: &Scene) -> u32 {
    scene.period().unwrap_or_default().clamp(WATCHED_FRAMES, MAX_FRAMES)
}

/// A scene that the chips can run alone.
pub struct StartUp {
    /// The chips after the CPU's last write.
    pub snapshot: Snapshot,
    /// The address after the last byte that the CPU wrote.
    pub written_end: u32,
    pub memory_use: MemoryUse,
}

/// Fails with [`Error::NeedsCpu`] if the CPU does anything after its start-up, within `frames`.
pub fn start_up(scene: &Scene, frames: u32) -> Result<StartUp, Error> {
    const FRAMES_FOR_MEMORY_USE: u32 = 50;
    let (mut run, last_frame) = (Changes::of(scene)?, first_picture(scene)?);
    let (mut snapshot, mut is_stale, mut written_end) = (Snapshot::of(run.amiga()), false, 0);
    while run.frame() < frames.max(last_frame + 1) && (is_stale || !run.session.is_finished()) {
        if is_stale && run.next_wait().is_some_and(|wait| wait != Wait::Blit) {
            (snapshot, is_stale) = (Snapshot::of(run.amiga()), false);
        }
        let (step, origin, matters) = match run.advance()? {
            Event::Memory { changes, step, origin } => (step, origin, !changes.is_empty()),
            Event::Register { offset, value, old, origin } => {
                let matters = value != old || !matches!(offset, COP1LCH | COP1LCL);
                (Step::Reg { offset, value }, origin, matters)
            }
            Event::Filter { on, origin } => (Step::Filter { on }, origin, true),
            Event::Waited { .. } => continue,
        };
        if run.frame() <= last_frame {
            is_stale = true;
            if let Step::Mem { address, bytes } = &step {
                written_end = address.saturating_add(bytes.len() as u32).max(written_end);
            }
        } else if matters {
            let step = format!("{:.40}", step.to_string());
            return Err(Error::NeedsCpu { frame: run.frame(), step, origin: origin.to_string() });
        }
    }
    let mut alone = snapshot.0.clone();
    let mut memory_use = MemoryUse::of(alone.chip_ram());
    for _ in 0..FRAMES_FOR_MEMORY_USE {
        alone.run_observed(Wait::Frame, u32::MAX, &mut memory_use);
    }
    let written_end = written_end.min(alone.model().memory().end);
    Ok(StartUp { snapshot, written_end, memory_use })
}

/// How a scene goes on.
pub enum Course {
    /// Its frames repeat after this many.
    Repeats(u32),
    /// Its program ends in the last of this many frames.
    Ends(u32),
    Unknown,
}

pub fn course(scene: &Scene) -> Result<Course, Error> {
    /// Many times what a disk holds, so that there is no use in watching on.
    const MOST_BYTES: usize = 32 << 20;
    if let Some(period) = scene.period() {
        return Ok(Course::Repeats(period));
    }
    let mut session = scene.start()?;
    session.record();
    let (mut prints, mut bytes_written) = (Vec::new(), 0);
    for frame in 0..WATCHED_FRAMES {
        session.run_frame()?;
        let steps = session.take_steps();
        if session.is_finished() {
            return Ok(Course::Ends(frame + u32::from(!steps.is_empty())));
        }
        // Register writes count too: they may be music under a still picture.
        let mut print = DefaultHasher::new();
        session.frame().pixels().hash(&mut print);
        for recorded in steps {
            match recorded.step {
                Step::Reg { offset, value } => (offset, value).hash(&mut print),
                Step::Mem { bytes, .. } => bytes_written += bytes.len(),
                _ => {}
            }
        }
        prints.push(print.finish());
        if bytes_written > MOST_BYTES {
            return Ok(Course::Unknown);
        }
    }
    let steady = &prints[first_steady_frame(scene)? as usize..];
    let repeats = |&period: &usize| steady[period..] == steady[..steady.len() - period];
    let period = (1..=steady.len() * 2 / 3).find(repeats);
    Ok(period.map_or(Course::Unknown, |period| Course::Repeats(period as u32)))
}

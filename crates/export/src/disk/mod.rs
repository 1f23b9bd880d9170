//! A bootable disk that plays a scene's frames in a loop.
//!
//! ```text
//! track 0      boot block: takes over the machine, and reads the rest
//! track 1 on   the player with its stream, then chip RAM as the loop starts; all packed
//! ```

mod action;
mod boot;
mod loader;
mod m68000;
mod player;
mod recording;
#[cfg(test)]
mod tests;

use std::ops::Range;

use bus::custom::{BEAMCON0, VPOSW};
use bus::{AmigaBus, Bus, Model};
use scene::Scene;

use self::action::Action;
use self::boot::{BOOT_BLOCK_BYTES, EXTRA_RAM_BYTES, PLAYER, Workspace};
use self::loader::{MFM_BUFFER_BYTES, TRACK_BYTES};
use self::m68000::Code;
use self::recording::{Overflow, Recording, Stretch};
use crate::memory_use::MemoryUse;
use crate::survey::{self, Course};
use crate::{Error, MAX_FRAMES};

const DISK_BYTES: usize = 160 * TRACK_BYTES;
/// For a scene that is not seen to repeat: ten seconds.
const DEFAULT_FRAMES: u32 = 500;

pub struct Disk {
    /// The `.adf` file.
    pub image: Vec<u8>,
    /// How many frames the loop has, or `None` if the chips run alone and need no loop.
    pub frames: Option<u32>,
    /// Whether the frames are a whole turn, so that the loop has no jump.
    pub is_whole_turn: bool,
    /// How much of the disk is used.
    pub bytes_used: usize,
}

/// The disk with the first `frames` frames, or else with one whole turn.
pub fn disk(scene: &Scene, frames: Option<u32>) -> Result<Disk, Error> {
    let stretch = match frames {
        Some(frames) => Stretch::First(frames.clamp(1, MAX_FRAMES)),
        None => match survey::start_up(scene, survey::frames_to_watch(scene)) {
            Ok(start_up) => {
                return lay_out(&Recording::idle(start_up)).map_err(|excess| excess.error(1, 0));
            }
            Err(Error::NeedsCpu { .. }) => match survey::course(scene)? {
                Course::Repeats(frames) if frames > MAX_FRAMES => Stretch::First(MAX_FRAMES),
                Course::Repeats(frames) => Stretch::Turn(frames.max(1)),
                Course::Ends(frames) => Stretch::First(frames),
                Course::Unknown => Stretch::First(DEFAULT_FRAMES),
            },
            Err(other) => return Err(other),
        },
    };
    let (Stretch::First(frames) | Stretch::Turn(frames)) = stretch;
    match attempt(scene, stretch)? {
        Ok(disk) => {
            let is_whole_turn = matches!(stretch, Stretch::Turn(_));
            Ok(Disk { frames: Some(frames), is_whole_turn, ..disk })
        }
        Err(excess) => Err(excess.error(frames, most_frames(scene, frames.min(excess.frames))?)),
    }
}

/// What was too small, and a number of frames that is surely too many.
#[derive(Clone, Copy)]
struct Excess {
    place: &'static str,
    frames: u32,
}

impl Excess {
    fn of_memory(model: Model, frames: u32) -> Self {
        let place = match model {
            Model::Ocs => "an A500's 512 KiB of extra RAM",
            _ => "the chip RAM that the scene leaves free on an A1200",
        };
        Excess { place, frames }
    }

    fn error(self, frames: u32, would_fit: u32) -> Error {
        match would_fit {
            0 => Error::TooLarge { place: self.place },
            _ => Error::TooManyFrames { frames, place: self.place, would_fit },
        }
    }
}

fn attempt(scene: &Scene, stretch: Stretch) -> Result<Result<Disk, Excess>, Error> {
    Ok(match Recording::of(scene, stretch, scene.model().memory().len())? {
        Ok(recording) => lay_out(&recording),
        Err(Overflow(frame)) => Err(Excess::of_memory(scene.model(), frame + 1)),
    })
}

/// Finds by halving the most frames that fit.
fn most_frames(scene: &Scene, mut too_many: u32) -> Result<u32, Error> {
    let mut fitting = 0;
    while too_many - fitting > 1 {
        let middle = fitting.midpoint(too_many);
        match attempt(scene, Stretch::First(middle))? {
            Ok(_) => fitting = middle,
            Err(_) => too_many = middle,
        }
    }
    Ok(fitting)
}

fn lay_out(recording: &Recording) -> Result<Disk, Excess> {
    let (model, ram) = (recording.start.0.model(), recording.start.0.chip_ram());
    let mfm_buffer = ram.len() as u32 - MFM_BUFFER_BYTES;
    let room = match (model, &recording.memory_use) {
        (Model::Aga, Some(memory_use)) => {
            Some(memory_use.largest_gap(BOOT_BLOCK_BYTES as u32..mfm_buffer))
        }
        _ => None,
    };
    let parts = MemoryUse::of(&ram[..mfm_buffer as usize]).stretches(true);
    let build = |taken: Range<u32>| {
        let workspace = room.as_ref().map_or(Workspace::ExtraRam, |_| Workspace::Chip(taken.start));
        let mut code = Code::default();
        let loader = boot::write(&mut code, workspace, mfm_buffer);
        player::finish(code, &loader, &intro(recording, &parts, taken), &recording.actions)
    };
    // A first build gives the size, but for the few more actions that clear around the workspace.
    // In chip RAM it then goes as high as it can, furthest from what the scene may grow into.
    const SLACK: usize = 256;
    let mut workspace = build(0..0);
    let size = (workspace.len() + SLACK).next_multiple_of(4) as u32;
    match &room {
        Some(room) if size as usize <= room.len() => workspace = build(room.end - size..room.end),
        None if size <= EXTRA_RAM_BYTES => {}
        _ => return Err(Excess::of_memory(model, u32::MAX)),
    }

    let mut image = workspace[..BOOT_BLOCK_BYTES].to_vec();
    boot::seal(&mut image);
    image.resize(TRACK_BYTES, 0);
    image.extend(loader::pack(&workspace[PLAYER..]));
    for part in parts {
        image.extend(loader::pack(&ram[part.start as usize..part.end as usize]));
    }
    let bytes_used = image.len();
    // The loader reads a track ahead, and the head must not go past the last one.
    if bytes_used > DISK_BYTES - TRACK_BYTES {
        return Err(Excess { place: "an 880 KiB disk", frames: u32::MAX });
    }
    image.resize(DISK_BYTES, 0);
    Ok(Disk { image, frames: None, is_whole_turn: false, bytes_used })
}

/// Brings a machine in any state to the loop's start. `parts` are the stretches of chip RAM that
/// the disk holds, and `workspace` is one that must be left alone.
fn intro(recording: &Recording, parts: &[Range<u32>], workspace: Range<u32>) -> Vec<Action> {
    const PAL: u16 = 0x0020;
    const LONG_FRAME: u16 = 0x8000;
    let (start, ram) = (&recording.start, recording.start.0.chip_ram());
    let mfm_buffer = ram.len() as u32 - MFM_BUFFER_BYTES;
    let mut actions: Vec<Action> = action::clear(0, workspace.start).collect();
    actions.extend(action::clear(workspace.end, mfm_buffer));
    actions.extend(parts.iter().map(|part| Action::Load { address: part.start }));
    actions.push(Action::StopDrive);
    // Only now is the top of chip RAM free of the disk's raw data.
    let top = ram[mfm_buffer as usize..].as_chunks().0.iter().map(|&word| u16::from_be_bytes(word));
    actions.extend(action::write_words(&(mfm_buffer..).step_by(2).zip(top).collect()));

    // VPOSW also sets bit 8 of the line, so it is written where that is 0 already.
    actions.extend([Action::register((BEAMCON0, PAL)), Action::WaitFrame]);
    actions
        .extend([Action::WaitBeam { line: 32, clock: 0 }, Action::register((VPOSW, LONG_FRAME))]);
    actions.extend(start.writes(None).into_iter().map(Action::register));
    actions.extend(recording::set_going(start, Action::WaitFrame));
    actions
}

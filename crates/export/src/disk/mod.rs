//! A bootable disk that plays a scene's frames in a loop.
//!
//! ```text
//! scene -> recorder -> tape of actions -> repeats -> stream -> layout -> .adf
//!                         rewind _/                player _/
//! ```

mod action;
mod layout;
mod opening;
mod player;
mod recorder;
mod recording;
mod repeats;
mod rewind;
mod sound;
mod stream;
mod tape;

use scene::Scene;

use self::layout::{DISK_BYTES, Excess, lay_out};
use self::recording::{Recording, Stretch};
use crate::survey::{self, Course};
use crate::{Error, MAX_FRAMES};

/// For a scene that is not seen to repeat: a minute.
const DEFAULT_FRAMES: u32 = 3000;

pub struct Disk {
    /// The `.adf` file.
    pub image: Vec<u8>,
    /// How many frames the loop has, or `None` if the chips run alone and need no loop.
    pub frames: Option<u32>,
    /// Whether the frames are a whole turn, so that the loop has no jump.
    pub is_whole_turn: bool,
    /// How much of the disk is used.
    pub bytes_used: usize,
    /// Why it has fewer frames than it should, if it does.
    pub warning: Option<String>,
}

impl Disk {
    fn new(mut image: Vec<u8>, frames: Option<u32>) -> Disk {
        let bytes_used = image.len();
        image.resize(DISK_BYTES, 0);
        Disk { image, frames, is_whole_turn: false, bytes_used, warning: None }
    }
}

/// The disk with the first `frames` frames, or else with one whole turn, or with as many as fit.
pub fn disk(scene: &Scene, frames: Option<u32>) -> Result<Disk, Error> {
    let stretch = match frames {
        Some(frames) => Stretch::First(frames.clamp(1, MAX_FRAMES)),
        None => match survey::start_up(scene, survey::frames_to_watch(scene)) {
            Ok(start_up) => return Ok(Disk::new(lay_out(&Recording::idle(start_up), 1)?, None)),
            Err(Error::NeedsCpu { .. }) => usual_stretch(scene)?,
            Err(other) => return Err(other),
        },
    };
    let (Stretch::First(wanted) | Stretch::Turn(wanted)) = stretch;
    let recording = Recording::of(scene, stretch)?;
    let excess = match lay_out(&recording, recording.frames()) {
        Ok(image) if recording.is_whole => {
            let is_whole_turn = matches!(stretch, Stretch::Turn(_));
            return Ok(Disk { is_whole_turn, ..Disk::new(image, Some(wanted)) });
        }
        Ok(_) => Excess { place: "the limit of 4 million steps", lines: Vec::new() },
        Err(excess) => excess,
    };
    let (excess, frames, image) = shorten(scene, &recording, excess)?;
    let mut warning = format!("only {frames} of {wanted} frames fit {}", excess.place);
    let lines = excess.lines.iter().map(|(line, percent)| format!("{line} ({percent}%)"));
    if !excess.lines.is_empty() {
        warning += &format!("; the room goes to {}", lines.collect::<Vec<_>>().join(", "));
    }
    Ok(Disk { warning: Some(warning), ..Disk::new(image, Some(frames)) })
}

fn usual_stretch(scene: &Scene) -> Result<Stretch, Error> {
    let from_first_picture = |frames: u32| -> Result<Stretch, Error> {
        Ok(Stretch::First(survey::first_picture(scene)?.saturating_add(frames).min(MAX_FRAMES)))
    };
    if let Some(tune) = scene.music_frames() {
        return from_first_picture(DEFAULT_FRAMES.next_multiple_of(tune));
    }
    Ok(match survey::course(scene)? {
        Course::Repeats(frames) if frames > MAX_FRAMES => Stretch::First(MAX_FRAMES),
        Course::Repeats(frames) => Stretch::Turn(frames.max(1)),
        Course::Ends(frames) => Stretch::First(frames.max(1)),
        Course::Unknown => from_first_picture(DEFAULT_FRAMES)?,
    })
}

/// Nearly the most frames that fit, their disk, and what keeps out more.
fn shorten(
    scene: &Scene,
    long: &Recording,
    mut excess: Excess,
) -> Result<(Excess, u32, Vec<u8>), Error> {
    let (mut fitting, mut too_many) = (0, long.frames());
    while too_many - fitting > (fitting / 32).max(1) {
        let middle = fitting.midpoint(too_many);
        match lay_out(long, middle) {
            Ok(_) => fitting = middle,
            Err(nearer) => (too_many, excess) = (middle, nearer),
        }
    }
    // A shorter loop has another way back to its start, so it is recorded anew.
    let (mut frames, mut step) =
        (long.first_frame + fitting.max(1) as u32, 1 + fitting as u32 / 64);
    loop {
        let short = Recording::of(scene, Stretch::First(frames))?;
        match lay_out(&short, short.frames()) {
            Ok(image) => return Ok((excess, short.first_frame + short.frames() as u32, image)),
            Err(nearer) if short.frames() == 1 => return Err(nearer.into()),
            Err(_) => (frames, step) = (frames.saturating_sub(step).max(1), 2 * step),
        }
    }
}

impl From<Excess> for Error {
    fn from(excess: Excess) -> Error {
        Error::TooLarge { place: excess.place }
    }
}

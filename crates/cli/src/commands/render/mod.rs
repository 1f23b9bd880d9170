//! `rasterbox render`: frames or sound to a file, with no display.

mod gif;
mod png;
mod reel;
mod video;
mod wav;
mod y4m;

use std::ops::Range;
use std::path::{Path, PathBuf};

use scene::{Request, Scene};

use crate::arguments::{self, SceneArgs, number};
use crate::failure::{Failure, Outcome};
use crate::output;
use png::Numbered;
use reel::Reel;
use video::Container;

/// Late enough for an effect to have built up.
const DEFAULT_FRAME: u32 = 100;
/// For a scene that has no period: five seconds on the Amiga.
const DEFAULT_LENGTH: u32 = 250;
/// A program's first frames are black, and would flash in a loop.
const LOOP_START: u32 = 4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// One frame, counted from 0 [default for a PNG: 100]
    #[arg(long, value_name = "N", value_parser = one_frame, conflicts_with = "frames")]
    frame: Option<Range<u32>>,
    /// From frame A up to, and without, frame B [default otherwise: the tune, one period,
    /// or 0..250]
    #[arg(long, value_name = "A..B", value_parser = frame_range)]
    frames: Option<Range<u32>>,
    /// The machine's raw picture, neither cropped nor scaled
    #[arg(long)]
    raw: bool,
    /// X.png, X-%04d.png, X.gif, X.mp4, X.webm, X.y4m, X.wav, or - for Y4M on standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

enum Format {
    Png,
    NumberedPngs(Numbered),
    Gif,
    Video(Container),
    Y4m,
    Wav,
}

pub fn run(args: &Args) -> Outcome {
    let wanted = args.frame.clone().or(args.frames.clone());
    write(&args.scene.request(), wanted, args.raw, &args.output)
}

pub fn write(request: &Request, wanted: Option<Range<u32>>, raw: bool, path: &Path) -> Outcome {
    let has_several_frames = wanted.as_ref().is_some_and(|frames| frames.len() > 1);
    let format = match output::extension(path).as_str() {
        "png" => {
            Numbered::parse(path, has_several_frames).map_or(Format::Png, Format::NumberedPngs)
        }
        "gif" => Format::Gif,
        "mp4" => Format::Video(video::MP4),
        "webm" => Format::Video(video::WEBM),
        "wav" => Format::Wav,
        "y4m" => Format::Y4m,
        _ if path.as_os_str() == "-" => Format::Y4m,
        _ => {
            return Err(Failure::wrong_call(format!(
                "cannot tell what to write to {}: the name must end in .png, .gif, .mp4, .webm, \
                 .y4m or .wav, or be - for Y4M on standard output",
                path.display()
            )));
        }
    };
    let scene = arguments::load(request)?;
    output::spare(&scene.files(), path)?;
    let reel = Reel::new(&scene, frames(wanted, &format, &scene)?, raw, path)?;
    match format {
        Format::Png => png::write_one(reel, path),
        Format::NumberedPngs(names) => png::write_numbered(reel, &names),
        Format::Gif => gif::write(reel, path),
        Format::Video(container) => video::write(reel, path, &container),
        Format::Y4m => y4m::write(reel, path),
        Format::Wav => wav::write(reel, path),
    }
}

fn frames(wanted: Option<Range<u32>>, format: &Format, scene: &Scene) -> Outcome<Range<u32>> {
    match (wanted, format) {
        (Some(frames), Format::Png) if frames.len() > 1 => Err(Failure::wrong_call(format!(
            "{} frames do not fit one PNG: put %04d in its name for numbered files, \
             or write a .gif",
            frames.len()
        ))),
        (Some(frames), _) => Ok(frames),
        (None, Format::Png) => Ok(DEFAULT_FRAME..DEFAULT_FRAME + 1),
        (None, Format::Gif) => Ok(match scene.period() {
            Some(period) => LOOP_START..period.saturating_add(LOOP_START),
            None => 0..DEFAULT_LENGTH,
        }),
        (None, _) => Ok(0..scene.music_frames().or(scene.period()).unwrap_or(DEFAULT_LENGTH)),
    }
}

fn one_frame(text: &str) -> Result<Range<u32>, String> {
    let frame: u32 = number(text)?;
    Ok(frame..frame.checked_add(1).ok_or("the number is out of range")?)
}

fn frame_range(text: &str) -> Result<Range<u32>, String> {
    let (first, end) = text.split_once("..").ok_or("expected A..B, such as 0..100")?;
    let frames = number(first)?..number(end)?;
    if frames.is_empty() {
        Err("B must be greater than A, as it is left out".into())
    } else {
        Ok(frames)
    }
}

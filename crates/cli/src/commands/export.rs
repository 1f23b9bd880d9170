//! `rasterbox export`: takes an Amiga scene to real hardware.

use std::path::{Path, PathBuf};

use export::{Format, MAX_FRAMES};
use scene::Request;

use crate::arguments::{self, SceneArgs, count, number};
use crate::failure::{Failure, Outcome};
use crate::{library, output, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// For a disk, how many frames to loop [default: one whole turn]; for an image, how many must
    /// need no CPU; for source, the last of them is the frame
    #[arg(long, value_name = "N", value_parser = frame_count)]
    frames: Option<u32>,
    /// For source, the frame whose list to write, counted from 0
    #[arg(long, value_name = "N", value_parser = frame_number, conflicts_with = "frames")]
    frame: Option<u32>,
    /// OUT.adf for a bootable disk, OUT.dat for a no-CPU chip RAM image, OUT.s for a copper list
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

fn frame_count(text: &str) -> Result<u32, String> {
    let frames = Some(count(text)?).filter(|&frames| frames <= MAX_FRAMES);
    frames.ok_or_else(|| format!("the limit is {MAX_FRAMES}"))
}

fn frame_number(text: &str) -> Result<u32, String> {
    let frame = Some(number(text)?).filter(|&frame| frame < MAX_FRAMES);
    frame.ok_or_else(|| format!("the limit is {}", MAX_FRAMES - 1))
}

pub fn run(args: &Args) -> Outcome {
    write(&args.scene.request(), args.frame, args.frames, &args.output)
}

pub fn write(request: &Request, frame: Option<u32>, frames: Option<u32>, path: &Path) -> Outcome {
    let name = path.display();
    let format = Format::of_extension(&output::extension(path)).ok_or_else(|| {
        Failure::wrong_call(format!("{name}: the name must end in .adf, .dat or .s"))
    })?;
    if frame.is_some() && format != Format::Source {
        return Err(Failure::wrong_call("--frame is for copper source; use --frames"));
    }
    let scene = arguments::load(&format.request(request, &library())?)?;
    let frames = frame.map(|frame| frame + 1).or(frames);
    let file = format.write(&scene, frames).map_err(|error| match error {
        export::Error::Scene(error) => error.into(),
        error => Failure::new(format!("{}: {error}", request.scene.display())),
    })?;
    output::spare(&scene.files(), path)?;
    output::write(path, &file.bytes)?;
    file.warning.into_iter().for_each(terminal::warn);
    file.summary.into_iter().for_each(|summary| terminal::note(format_args!("{name}: {summary}")));
    Ok(())
}

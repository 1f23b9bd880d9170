//! `rasterbox export`: takes an Amiga scene to real hardware.

use std::path::{Path, PathBuf};

use bus::Model;
use export::{Disk, MAX_FRAMES};
use scene::{Request, Scene};

use crate::arguments::{self, SceneArgs, count, number};
use crate::failure::{Failure, Outcome};
use crate::{library, output, terminal};

const FRAME_OF_A_PROGRAM: u32 = 100;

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
    let (format, name) = (output::extension(path), path.display());
    if !["adf", "dat", "s", "asm"].contains(&format.as_str()) {
        return Err(Failure::wrong_call(format!("{name}: the name must end in .adf, .dat or .s")));
    }
    if frame.is_some() && ["adf", "dat"].contains(&format.as_str()) {
        return Err(Failure::wrong_call("--frame is for copper source; use --frames"));
    }
    let scene = load_for_amiga(Request { skips_code: format == "dat", ..request.clone() })?;
    let write = |bytes: &[u8]| {
        output::spare(&scene.files(), path)?;
        output::write(path, bytes)
    };
    let refuse = |error| match error {
        export::Error::Scene(error) => error.into(),
        error => Failure::new(format!("{}: {error}", request.scene.display())),
    };
    match format.as_str() {
        "adf" if let Some(executable) = scene.executable() => {
            if frames.is_some() {
                terminal::warn("the disk holds the program itself, so --frames changes nothing");
            }
            let disk = export::program_disk(&scene.name(), executable).map_err(refuse)?;
            write(&disk.image)?;
            let used = disk.bytes_used.div_ceil(1024);
            terminal::note(format_args!("{name}: the program, in {used} of 880 KiB"));
            Ok(())
        }
        "adf" | "dat" if scene.has_real_cpu() => Err(Failure::new(format!(
            "{}: only an executable or a 68000 source can be taken to a disk with its code, and \
             only a copper list to an image",
            request.scene.display()
        ))),
        "adf" => {
            let disk = export::disk(&scene, frames).map_err(refuse)?;
            write(&disk.image)?;
            if let Some(warning) = &disk.warning {
                terminal::warn(format_args!("{}: {warning}", request.scene.display()));
            }
            terminal::note(format_args!("{name}: {}", summary(&disk, scene.model())));
            Ok(())
        }
        "dat" => {
            let image = export::chip_image(&scene, frames).map_err(refuse)?;
            if !image.undefined_registers.is_empty() {
                terminal::warn(format_args!(
                    "{}: it relies on {} being 0, which the No-CPU Challenge leaves undefined: \
                     set each in the list",
                    request.scene.display(),
                    image.undefined_registers.join(", ")
                ));
            }
            write(&image.bytes)
        }
        _ => {
            let frames = frame.map(|frame| frame + 1).or(frames);
            // Its first picture is the system's, so that does not show when it has started.
            let frames = frames.or(scene.has_real_cpu().then_some(FRAME_OF_A_PROGRAM + 1));
            write(export::copper_source(&scene, frames).map_err(refuse)?.as_bytes())
        }
    }
}

/// A scene for both kinds of machine may name the VGA first.
fn load_for_amiga(mut request: Request) -> Outcome<Scene> {
    if request.machine.is_none() {
        let scene = Scene::load(&request, &library())?;
        request.machine = scene.machines().iter().copied().find(|model| model.is_amiga());
    }
    arguments::load(&request)
}

fn summary(disk: &Disk, model: Model) -> String {
    let content = match disk.frames {
        None => "the chips run alone".to_owned(),
        Some(frames) if disk.is_whole_turn => format!("one whole turn of {frames} frames"),
        Some(frames) => format!("a loop of {frames} frames"),
    };
    let machine = if model == Model::Ocs { "an A500 with 1 MiB" } else { "an A1200" };
    format!("{content}, in {} of 880 KiB, for {machine}", disk.bytes_used.div_ceil(1024))
}

//! `rasterbox trace`: records a scene's steps on the bus.

use std::io::{self, Write};
use std::path::PathBuf;

use bus::trace::Writer;
use flate2::Compression;
use flate2::write::GzEncoder;
use scene::Scene;

use crate::arguments::{SceneArgs, count, run_frame};
use crate::failure::{Failure, Outcome};
use crate::output::{self, Output};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// How many frames to record
    #[arg(long, value_name = "N", value_parser = count)]
    frames: u32,
    /// OUT.trace, OUT.trace.gz, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Outcome {
    let scene = args.scene.load()?;
    if scene.has_real_cpu() {
        return Err(Failure::new(format!(
            "{}: a trace holds accesses that take no time, so it cannot record a real CPU; \
             `rasterbox debug` and `rasterbox profile` show what this program does",
            scene.location()
        )));
    }
    if args.output.as_os_str() == "-" {
        let failed = |cause| Failure::unwritable("standard output", &cause);
        return record(&scene, args.frames, io::stdout().lock(), failed).map(drop);
    }
    output::spare(&scene.files(), &args.output)?;
    let mut output = Output::create(&args.output)?;
    let (file, failed) = output.writer();
    if output::extension(&args.output) == "gz" {
        let packer = GzEncoder::new(file, Compression::fast());
        record(&scene, args.frames, packer, failed)?.finish().map_err(failed)?;
    } else {
        record(&scene, args.frames, file, failed)?;
    }
    // A script may have read more files as it ran.
    output::spare(&scene.files(), &args.output)?;
    output.finish()
}

fn record<W: Write>(
    scene: &Scene,
    frames: u32,
    out: W,
    failed: impl Fn(io::Error) -> Failure + Copy,
) -> Outcome<W> {
    let mut session = scene.start()?;
    session.record();
    let mut writer = Writer::new(out, scene.model()).map_err(failed)?;
    for _ in terminal::progress(frames.into()).wrap_iter(0..frames) {
        run_frame(&mut session)?;
        for recorded in session.take_steps() {
            writer.step(&recorded.step).map_err(failed)?;
        }
    }
    Ok(writer.into_inner())
}

//! `rasterbox bench`: runs a scene unpaced, producing every RGB frame.

use std::hint::black_box;
use std::time::Instant;

use crate::arguments::{SceneArgs, count, run_frame};
use crate::failure::Outcome;
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// How many frames to run
    #[arg(long, value_name = "N", value_parser = count, default_value = "1000")]
    frames: u32,
}

pub fn run(args: &Args) -> Outcome {
    let mut session = args.scene.load()?.start()?;
    let start = Instant::now();
    for _ in 0..args.frames {
        run_frame(&mut session)?;
        black_box(session.frame().pixels());
    }
    let seconds = start.elapsed().as_secs_f64();
    let speed = f64::from(args.frames) / seconds;
    terminal::print(format_args!(
        "{speed:.0} frames a second ({} frames in {seconds:.3} s, {:.1} times real time)",
        args.frames,
        speed / session.frame_rate()
    ))
}

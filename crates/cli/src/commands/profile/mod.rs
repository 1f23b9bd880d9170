//! `rasterbox profile`: what one frame costs on the bus.

use crate::arguments::{SceneArgs, number};
use crate::failure::{Failure, Outcome};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// The frame to measure, counted from 0; the first few hold a program's start-up
    #[arg(long, value_name = "N", value_parser = number::<u32>, default_value = "10")]
    frame: u32,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let profile = debug::profile(&args.scene.load()?, args.frame.into())?;
    if args.json {
        return terminal::print(serde_json::to_string_pretty(&profile).map_err(Failure::new)?);
    }
    terminal::print(profile)
}

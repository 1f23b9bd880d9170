//! `rasterbox profile`: what one frame costs on the bus.

mod cache;
mod chart;

use std::path::PathBuf;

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
    /// For a rotozoom: a Pentium's cache misses at each angle, for each drawing order
    #[arg(long, conflicts_with_all = ["json", "frame"])]
    cache: bool,
    /// Plot those misses too, as .png or .svg
    #[arg(short, long, value_name = "OUT", requires = "cache")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Outcome {
    if args.cache {
        return cache::run(&args.scene.load()?, args.output.as_deref());
    }
    let profile = debug::profile(&args.scene.load()?, args.frame.into())?;
    if args.json {
        return terminal::print(serde_json::to_string_pretty(&profile).map_err(Failure::new)?);
    }
    terminal::print(profile)
}

//! `rasterbox check`: runs a scene and reports hardware mistakes.

use debug::{Check, Finding, Place, Position, SourceMap};

use crate::arguments::{SceneArgs, count};
use crate::failure::{Failure, Outcome};
use crate::terminal;

/// A mistake in a macro or a generated list is made in many places. A few tell the story.
const PLACES_SHOWN: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// How many frames to run [default: one period, or 250]
    #[arg(long, value_name = "N", value_parser = count)]
    frames: Option<u32>,
    /// Show every place at which a mistake is made, not only the first three of each kind
    #[arg(long)]
    all: bool,
}

pub fn run(args: &Args) -> Outcome {
    let scene = args.scene.load()?;
    let frames = args.frames.map_or_else(|| Check::usual_frames(&scene), u64::from);
    let mut check = Check::new(&scene, &[], 0..frames)?;
    let ran =
        terminal::progress(frames).wrap_iter(0..frames).try_for_each(|_| check.advance().map(drop));
    std::iter::from_fn(|| check.take_warning()).for_each(terminal::warn);
    print(check.findings(), check.sources(), args.all)?;
    ran?;
    let span = format!("frames 0 to {} on {}", frames - 1, scene.model());
    match check.findings().len() {
        0 => terminal::print(format_args!("no mistakes in {span}")),
        1 => Err(Failure::new(format!("1 mistake in {span}"))),
        count => Err(Failure::new(format!("{count} mistakes in {span}"))),
    }
}

fn print(findings: &[Finding], sources: &SourceMap, shows_all: bool) -> Outcome {
    for (index, finding) in findings.iter().enumerate() {
        let is_alike = |other: &&Finding| other.rule == finding.rule;
        let earlier = findings[..index].iter().filter(is_alike).count();
        if shows_all || earlier < PLACES_SHOWN {
            print_one(finding, sources)?;
        }
        let later = findings[index + 1..].iter().filter(is_alike).count();
        if !shows_all && earlier + 1 == PLACES_SHOWN && later > 0 {
            terminal::print(format_args!("    and {later} more like it; --all shows them"))?;
        }
    }
    Ok(())
}

fn print_one(finding: &Finding, sources: &SourceMap) -> Outcome {
    let Finding { place, beam, frames, .. } = finding;
    terminal::print(finding.headline(sources))?;
    if let Place::Copper(address) | Place::Code(address) = place
        && let Some(line) = sources.line(*address).filter(|line| !line.text.is_empty())
    {
        terminal::print(format_args!("    {}", line.text))?;
    }
    let again = if *frames > 1 { format!(", and in {} more", frames - 1) } else { String::new() };
    terminal::print(format_args!("    in {}{again}", Position(*beam)))
}

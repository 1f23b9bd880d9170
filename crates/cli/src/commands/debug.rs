//! `rasterbox debug`: a scene in the debugger's view, or in its console.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use debug::{Console, Debugger, Reply};
use scene::Scene;

use crate::arguments::{SceneArgs, count, number};
use crate::failure::{Failure, Outcome};
use crate::{output, terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    scene: SceneArgs,
    /// The frame at whose start to stop, counted from 0
    #[arg(long, value_name = "N", value_parser = number::<u32>, default_value = "0")]
    frame: u32,
    /// Read commands from standard input instead of opening a window; `help` lists them
    #[arg(long)]
    console: bool,
    /// After how many frames the console's `continue` gives up
    #[arg(long, value_name = "N", value_parser = count, requires = "console")]
    #[arg(default_value_t = Debugger::USUAL_PATIENCE)]
    give_up: u32,
}

pub fn run(args: &Args) -> Outcome {
    let scene = args.scene.load()?;
    if !args.console {
        return super::run::open(&scene, Some(args.frame.into()));
    }
    let mut debugger = Debugger::new(&scene, args.frame.into())?;
    debugger.patience = args.give_up;
    converse(Console::new(debugger), &scene)
}

/// A mistyped command is reported and passed over. A picture that could not be saved is too, but
/// then the exit status is 1, so that a script notices.
fn converse(mut console: Console, scene: &Scene) -> Outcome {
    let save = |path: &Path, png: &[u8]| {
        output::spare(&scene.files(), path).and_then(|()| output::write(path, png))
    };
    let mut outcome = Ok(());
    terminal::print(console.position())?;
    while let Some(line) =
        next_line().map_err(|cause| Failure::new(format!("cannot read standard input: {cause}")))?
    {
        match console.execute(&line) {
            Ok(Reply::Quit) => break,
            Ok(Reply::Text(text)) if text.is_empty() => {}
            Ok(Reply::Text(text)) => terminal::print(text)?,
            Ok(Reply::Shot { path, png, text }) => match save(&path, &png) {
                Ok(()) => terminal::print(text)?,
                Err(failure) => {
                    failure.report();
                    outcome = Err(Failure::new("not every picture was saved"));
                }
            },
            Err(message) => terminal::note(format_args!("error: {message}")),
        }
    }
    outcome
}

/// Of a line that is too long, only enough for the console to refuse it is kept.
fn next_line() -> io::Result<Option<String>> {
    let mut input = io::stdin().lock();
    if input.is_terminal() {
        write!(io::stderr(), "(rasterbox) ")?;
    }
    let mut line = Vec::new();
    input.by_ref().take(Console::LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)?;
    if line.len() > Console::LONGEST_LINE && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let text = String::from_utf8_lossy(&line);
    Ok((!line.is_empty()).then(|| text.trim_start_matches('\u{feff}').to_owned()))
}

//! `rasterbox asm`: 68000 source to an Amiga executable.

use std::path::PathBuf;

use clap::ValueHint;
use scene::Location;

use crate::arguments::SourceArgs;
use crate::failure::Outcome;
use crate::{library, output, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The source
    #[arg(value_hint = ValueHint::FilePath)]
    source: PathBuf,
    #[command(flatten)]
    options: SourceArgs,
    /// Leave out the symbols and line numbers
    #[arg(long)]
    strip: bool,
    /// The executable to write, or - for standard output
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Outcome {
    let location = Location::new(&args.source);
    let program = scene::assemble_program(&location, &args.options.options(), &library())?;
    program.warnings().iter().for_each(terminal::warn);
    if !program.has_code() {
        terminal::warn(format_args!(
            "{location}: the source has no instruction, so the executable will not run; \
             `rasterbox copper asm` gives a copper list's bytes"
        ));
    }
    let executable = match location {
        _ if args.strip => program.stripped_executable(),
        // A debugger then finds the sources from any folder.
        Location::Disk(_) => program.executable_from(&std::env::current_dir().unwrap_or_default()),
        Location::BuiltIn(_) => program.executable(),
    };
    output::write_or_print(program.files(), &args.output, &executable)
}

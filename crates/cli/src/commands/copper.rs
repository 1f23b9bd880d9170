//! `rasterbox copper asm` and `rasterbox copper disasm`.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use copper::{Disk, Files};
use scene::Location;

use crate::arguments::SourceArgs;
use crate::failure::{Failure, Outcome};
use crate::{library, output, terminal};

/// The largest chip RAM. The listing of a longer file might not assemble again.
const MAX_BINARY_BYTES: usize = 2 << 20;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Assemble copper source to its big-endian words
    Asm {
        /// The source
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        #[command(flatten)]
        options: SourceArgs,
        /// The binary file to write, or - for standard output
        #[arg(short, long, value_name = "OUT.bin")]
        output: PathBuf,
    },
    /// Turn a binary copper list into commented source that assembles to the same bytes
    Disasm {
        /// The binary file
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Write here instead of to standard output
        #[arg(short, long, value_name = "OUT.s")]
        output: Option<PathBuf>,
    },
}

pub fn run(command: &Command) -> Outcome {
    match command {
        Command::Asm { file, options, output } => assemble(file, options, output),
        Command::Disasm { file, output } => disassemble(file, output.as_deref()),
    }
}

fn assemble(file: &Path, options: &SourceArgs, target: &Path) -> Outcome {
    let assembly = scene::assemble_data(&Location::new(file), &options.options(), &library())?;
    assembly.warnings().iter().for_each(terminal::warn);
    if assembly.bytes().is_empty() {
        terminal::warn(format_args!("{}: the source has no data", file.display()));
    }
    output::write_or_print(assembly.files(), target, assembly.bytes())
}

fn disassemble(file: &Path, target: Option<&Path>) -> Outcome {
    let name = file.display();
    let bytes =
        Disk.read(file).map_err(|why| Failure::new(format!("cannot read {name}: {why}")))?;
    if bytes.len() > MAX_BINARY_BYTES {
        let limit = MAX_BINARY_BYTES >> 20;
        return Err(Failure::new(format!("{name}: too large: the limit is {limit} MiB")));
    }
    let source = copper::disassemble(&bytes);
    match target.filter(|&target| target != "-") {
        Some(target) => {
            output::spare(&[file.to_owned()], target)?;
            output::write(target, source.as_bytes())
        }
        None => terminal::print(source.trim_end()),
    }
}

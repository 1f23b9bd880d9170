//! The commands, a file each.

mod asm;
mod bench;
mod check;
mod convert;
mod copper;
mod debug;
mod editor;
mod export;
mod list;
mod new;
mod profile;
mod render;
mod run;
mod trace;

use clap::{Parser, Subcommand};

use crate::failure::Outcome;

/// Demo effects and your own programs on an emulated Amiga and PC, with a debugger.
#[derive(Parser)]
#[command(
    name = "rasterbox",
    version,
    after_help = "Numbers are decimal, or hexadecimal after $ or 0x.\n\
                  Exit status: 0, 1 for a failure, 2 for a wrong call."
)]
pub struct Call {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a scene in a window; a bare `rasterbox` does this too
    Run(run::Args),
    /// List the built-in scenes, or one scene's settings
    List(list::Args),
    /// Write frames as PNG, GIF, MP4, WebM or Y4M, or the sound as WAV
    Render(render::Args),
    /// Step a scene in the debugger, in a window or a console
    Debug(debug::Args),
    /// Report a scene's hardware mistakes
    Check(check::Args),
    /// Measure what one frame costs in DMA slots and CPU writes
    Profile(profile::Args),
    /// Record what a scene does on the bus
    Trace(trace::Args),
    /// Assemble 68000 source to an Amiga executable
    Asm(asm::Args),
    /// Assemble and disassemble copper lists
    #[command(subcommand)]
    Copper(copper::Command),
    /// Make a disk, a no-CPU image or copper source for a real Amiga
    Export(export::Args),
    /// Measure how many frames a second a scene can run at
    Bench(bench::Args),
    /// Start a project of your own from a small working example
    New(new::Args),
    /// Write a picture as PNG, or as Amiga bitplanes with their palette
    Convert(convert::Args),
    /// Print the JSON Schema of scene files, for editors
    Schema,
    /// Print a completion script for a shell
    Completions(editor::CompletionArgs),
}

impl Call {
    pub fn run(self) -> Outcome {
        match self.command.unwrap_or(Command::Run(run::Args::default())) {
            Command::Run(args) => run::run(&args),
            Command::List(args) => list::run(&args),
            Command::Render(args) => render::run(&args),
            Command::Debug(args) => debug::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Profile(args) => profile::run(&args),
            Command::Trace(args) => trace::run(&args),
            Command::Asm(args) => asm::run(&args),
            Command::Copper(command) => copper::run(&command),
            Command::Export(args) => export::run(&args),
            Command::Bench(args) => bench::run(&args),
            Command::New(args) => new::run(&args),
            Command::Convert(args) => convert::run(&args),
            Command::Schema => editor::schema(),
            Command::Completions(args) => editor::completions(&args),
        }
    }
}

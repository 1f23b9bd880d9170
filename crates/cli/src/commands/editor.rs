//! `rasterbox schema` and `rasterbox completions`: what editors and shells complete from.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Call;
use crate::failure::Outcome;
use crate::terminal;

#[derive(clap::Args)]
pub struct CompletionArgs {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn schema() -> Outcome {
    terminal::print(scene::schema().trim_end())
}

pub fn completions(args: &CompletionArgs) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Call::command(), "rasterbox", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end())
}

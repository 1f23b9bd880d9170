//! `rasterbox list`: the built-in scenes, or one scene's description and settings.

use std::path::PathBuf;

use host::printable_line;
use scene::{Request, Scene, Template};

use crate::arguments::{Changes, load};
use crate::failure::{Failure, Outcome};
use crate::library;
use crate::terminal::print;

const COLUMNS: usize = 80;

#[derive(clap::Args)]
pub struct Args {
    /// Show this scene's credit, method and settings
    #[arg(value_hint = clap::ValueHint::FilePath)]
    scene: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
}

pub fn run(args: &Args) -> Outcome {
    match &args.scene {
        Some(scene) => settings(&load(&args.changes.request(scene))?),
        None => scenes(&args.changes),
    }
}

fn scenes(changes: &Changes) -> Outcome {
    if changes.seed.is_some() || changes.entry.is_some() || !changes.settings.is_empty() {
        return Err(Failure::wrong_call("--seed, --set and --entry need a SCENE to change"));
    }
    if changes.source.options() != assembler::Options::default() {
        return Err(Failure::wrong_call("-I and -D need a source"));
    }
    let library = library();
    let names: Vec<&str> = library.groups().into_iter().flat_map(|(_, names)| names).collect();
    let width = names.iter().map(|name| name.len()).max().unwrap_or_default();
    for name in names {
        let scene = Scene::load(&Request::new(name), &library)?;
        if changes.machine.is_none_or(|wanted| scene.machines().contains(&wanted)) {
            print(format_args!("{name:width$}  {:8}  {}", machines(&scene), scene.title()))?;
        }
    }
    Ok(())
}

fn settings(scene: &Scene) -> Outcome {
    print(printable_line(&format!("{}  {}  {}", scene.name(), machines(scene), scene.title())))?;
    print(format_args!("on {}, with seed {}", scene.model(), scene.settings().seed))?;
    if let Some(about) = scene.about() {
        print(format_args!("\n{}", textwrap::fill(&about, COLUMNS)))?;
    }
    if let Some(Template { name, .. }) = scene.template() {
        print(format_args!("\nFor a version to change: rasterbox new NAME --template {name}"))?;
    }
    if scene.settings().values.is_empty() {
        return print("\nIt has no settings.");
    }
    for (setting, value) in &scene.settings().values {
        print(format_args!("\n{} = {value}\n    {}", setting.name, setting.help))?;
        let default = if setting.default.is_empty() { "none" } else { &setting.default };
        print(format_args!("    {}; default {default}", setting.range()))?;
    }
    Ok(())
}

fn machines(scene: &Scene) -> String {
    scene.machines().iter().map(|model| model.name()).collect::<Vec<_>>().join(",")
}

//! Arguments that several commands take.

use std::path::PathBuf;

use bus::Model;
use clap::ValueHint;
use drivers::settings::parse_integer;
use scene::{Request, Scene, Session};

use crate::failure::Outcome;
use crate::presses::{self, Press};
use crate::{library, terminal};

/// A scene and the changes to it.
#[derive(clap::Args)]
pub struct SceneArgs {
    /// A built-in scene's name, a scene file, or a program file
    #[arg(value_hint = ValueHint::FilePath)]
    pub scene: PathBuf,
    #[command(flatten)]
    pub changes: Changes,
}

/// What can be changed about any scene.
#[derive(clap::Args, Default)]
pub struct Changes {
    /// The machine, instead of the scene's first
    #[arg(long, value_name = "vga|ocs|aga")]
    pub machine: Option<Model>,
    /// The seed of the random numbers
    #[arg(long, value_name = "N", value_parser = number::<u64>)]
    pub seed: Option<u64>,
    /// Change a setting; `rasterbox list SCENE` names them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = key_and_value)]
    pub settings: Vec<(String, String)>,
    /// Skip a source's instructions, and start the copper at this label
    #[arg(long, value_name = "LABEL")]
    pub entry: Option<String>,
    /// Press a key or button as a frame starts: 50:space, 90:mouse-left, or 10..60:joy-up to hold it
    #[arg(long = "press", value_name = "FRAME:KEY")]
    pub presses: Vec<Press>,
    #[command(flatten)]
    pub source: SourceArgs,
}

/// What a Makefile would tell an assembler.
#[derive(clap::Args, Default)]
pub struct SourceArgs {
    /// Look here too for the files that a source includes
    #[arg(short = 'I', long = "include", value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    folders: Vec<PathBuf>,
    /// Define a name before a source's first line; with no value it is 1
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
}

impl SourceArgs {
    /// The last value of a name counts.
    pub fn options(&self) -> assembler::Options {
        let mut defines: Vec<(String, String)> = Vec::new();
        for define in &self.defines {
            let (name, value) = define.split_once('=').unwrap_or((define, "1"));
            defines.retain(|(known, _)| known != name.trim());
            defines.push((name.trim().to_owned(), value.trim().to_owned()));
        }
        assembler::Options { include_folders: self.folders.clone(), defines }
    }
}

impl Changes {
    pub fn request(&self, scene: impl Into<PathBuf>) -> Request {
        let entry = self.entry.iter().map(|label| ("entry".to_owned(), label.clone()));
        let settings = self.settings.iter().cloned().chain(entry).collect();
        let inputs = presses::log(&self.presses);
        let (machine, seed, assembler) = (self.machine, self.seed, self.source.options());
        Request { machine, seed, settings, inputs, assembler, ..Request::new(scene) }
    }
}

impl SceneArgs {
    pub fn request(&self) -> Request {
        self.changes.request(&self.scene)
    }

    pub fn load(&self) -> Outcome<Scene> {
        load(&self.request())
    }
}

/// Loads a scene and prints its warnings.
pub fn load(request: &Request) -> Outcome<Scene> {
    let scene = Scene::load(request, &library())?;
    scene.warnings().iter().for_each(terminal::warn);
    Ok(scene)
}

/// Runs a frame, and prints what the program and the machine have to say.
pub fn run_frame(session: &mut Session) -> Outcome {
    let outcome = session.run_frame();
    terminal::pass_on(&session.take_printed());
    std::iter::from_fn(|| session.take_warning()).for_each(terminal::warn);
    session.take_note().into_iter().for_each(terminal::note);
    Ok(outcome?)
}

/// For `value_parser`: decimal, or hexadecimal after `$` or `0x`.
pub fn number<T: TryFrom<i128>>(text: &str) -> Result<T, String> {
    parse_integer(text).ok_or_else(|| match parse_integer::<i128>(text) {
        Some(_) => "the number is out of range".to_owned(),
        None => "expected a whole number: decimal, or hexadecimal after $ or 0x".to_owned(),
    })
}

/// For `value_parser`: a [`number`] from 1 up.
pub fn count(text: &str) -> Result<u32, String> {
    Some(number(text)?).filter(|&count| count > 0).ok_or_else(|| "it must be at least 1".to_owned())
}

fn key_and_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

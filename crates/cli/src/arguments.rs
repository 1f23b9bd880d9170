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
    /// The label at which a copper source starts
    #[arg(long, value_name = "LABEL")]
    pub entry: Option<String>,
    /// Press a key or button as a frame starts: 50:space, 90:mouse-left, or 10..60:joy-up to hold it
    #[arg(long = "press", value_name = "FRAME:KEY")]
    pub presses: Vec<Press>,
}

impl Changes {
    pub fn request(&self, scene: impl Into<PathBuf>) -> Request {
        let entry = self.entry.iter().map(|label| ("entry".to_owned(), label.clone()));
        let settings = self.settings.iter().cloned().chain(entry).collect();
        let inputs = presses::log(&self.presses);
        Request { scene: scene.into(), machine: self.machine, seed: self.seed, settings, inputs }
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

/// Runs a frame and prints its warning.
pub fn run_frame(session: &mut Session) -> Outcome {
    let outcome = session.run_frame();
    std::iter::from_fn(|| session.take_warning()).for_each(terminal::warn);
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

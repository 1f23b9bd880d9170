//! From what the user asked for to a checked [`Scene`].

use std::path::PathBuf;
use std::rc::Rc;

use bus::Model;
use drivers::settings::Settings;
use machine::InputLog;
use serde::{Deserialize, Serialize};

use crate::document::{Document, either};
use crate::files::Files;
use crate::programs;
use crate::values::values;
use crate::{Error, Library, Location, Scene};

/// A scene, and what to change about it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// A built-in scene's name, or the path of a scene file or program file.
    pub scene: PathBuf,
    pub machine: Option<Model>,
    pub seed: Option<u64>,
    /// Names and values as text, as after `--set`. The last of a name counts.
    pub settings: Vec<(String, String)>,
    /// What the user will do, as after `--press`.
    pub inputs: InputLog,
    /// For a source, as after `-I` and `-D`.
    pub assembler: assembler::Options,
    /// A bare source's instructions are skipped, and its copper list runs alone.
    pub skips_code: bool,
}

impl Request {
    pub fn new(scene: impl Into<PathBuf>) -> Self {
        Request { scene: scene.into(), ..Request::default() }
    }

    pub fn on(self, machine: Model) -> Self {
        Request { machine: Some(machine), ..self }
    }

    pub fn set(mut self, name: &str, value: impl ToString) -> Self {
        self.settings.retain(|(known, _)| known != name);
        self.settings.push((name.to_owned(), value.to_string()));
        self
    }
}

impl Scene {
    /// Reads and checks everything that the scene needs.
    pub fn load(request: &Request, library: &Library) -> Result<Scene, Error> {
        let files = Files::new(library);
        let loaded = locate(Location::new(&request.scene), library)
            .and_then(|location| load(location, request, &files));
        // Some refusals, such as an image too large for the machine, come only on starting.
        let checked = loaded.and_then(|scene| scene.power_on().map(|_| scene));
        checked.map_err(|error| error.with_files(files.touched()))
    }

    /// The same scene, set up for another of its machines.
    pub(crate) fn on(&self, model: Model) -> Result<Scene, Error> {
        if model == self.model() {
            return Ok(self.clone());
        }
        let Scene { source, program_key, document, request, files, .. } = self;
        let values = values(&**source, model, program_key, document, request, files)?;
        Ok(Scene { settings: Settings { model, values, ..self.settings.clone() }, ..self.clone() })
    }
}

/// A bare word is a built-in scene, or else a file. Anything with a dot or a folder is a path.
pub(crate) fn locate(location: Location, library: &Library) -> Result<Location, Error> {
    let name = location.to_string();
    if name.contains(['.', '/', '\\']) {
        return Ok(location);
    }
    let names = library.scene_names();
    match names.iter().find(|known| known.eq_ignore_ascii_case(&name)) {
        Some(known) => Ok(Location::BuiltIn(format!("scenes/{known}.toml"))),
        None if library.host().open(location.path()).is_ok() => Ok(location),
        None => Err(Error::new(format!(
            "no built-in scene is called `{name}` (`rasterbox list` names them){}",
            bus::suggestion(&name, names)
        ))),
    }
}

pub(crate) fn load(location: Location, request: &Request, files: &Files) -> Result<Scene, Error> {
    let asked = request.assembler.clone();
    let (document, (key, source)) = if location.has_extension("toml") {
        let document = Document { asked, ..Document::read(location, files)? };
        let program = programs::of_scene_file(&document, files)?;
        (document, program)
    } else {
        let document = Document { asked, ..Document::bare(location) };
        let program = programs::of_bare_file(&document, request, files)?;
        (document, program)
    };
    if let Some(label) = document.keys.pointers.iter().flat_map(|table| table.keys()).next()
        && source.assembly().is_none()
    {
        return Err(document.error(label.span(), "`[pointers]` is only for a copper source"));
    }
    if !source.is_assembled() {
        programs::assembly::refuse_options(&document, request)?;
    }
    let machines = document.machines(&source.machines())?;
    let model = request.machine.unwrap_or(machines[0]);
    if !machines.contains(&model) {
        let (name, machines) = (request.scene.display(), either(&machines));
        return Err(Error::wrong_call(format!("{name} runs on {machines}, not on {model}")));
    }
    let values = values(&*source, model, key, &document, request, files)?;
    let seed = request.seed.or(document.keys.seed).unwrap_or_default();
    let music = programs::module::of_scene_file(&document, files)?.or_else(|| source.music());
    Ok(Scene {
        request: request.clone(),
        machines,
        settings: Settings { model, seed, values },
        program_key: key,
        source: source.into(),
        music,
        document: Rc::new(document),
        files: files.clone(),
        inputs: request.inputs.clone(),
    })
}

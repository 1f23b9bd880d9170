//! From what the user asked for to a checked [`Scene`].

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use bus::Model;
use effects::settings::{Kind, Setting, Settings, Value};
use picture::Picture;

use crate::document::{Document, either};
use crate::files::Files;
use crate::programs::{self, Source};
use crate::{Error, Library, Location, Scene};

/// A scene, and what to change about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    /// A built-in scene's name, or the path of a scene file or program file.
    pub scene: PathBuf,
    pub machine: Option<Model>,
    pub seed: Option<u64>,
    /// Names and values as text, as after `--set`. The last of a name counts.
    pub settings: Vec<(String, String)>,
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
        let checked = loaded.and_then(|scene| scene.start().map(|_| scene));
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

/// A bare word is a built-in scene; anything with an extension or a folder is a path.
pub(crate) fn locate(location: Location, library: &Library) -> Result<Location, Error> {
    let name = location.to_string();
    if name.contains(['.', '/', '\\']) {
        return Ok(location);
    }
    let names = library.scene_names();
    match names.iter().find(|known| known.eq_ignore_ascii_case(&name)) {
        Some(known) => Ok(Location::BuiltIn(format!("scenes/{known}.toml"))),
        None => Err(Error::new(format!(
            "no built-in scene is called `{name}` (`rasterbox list` names them){}",
            bus::suggestion(&name, names)
        ))),
    }
}

pub(crate) fn load(location: Location, request: &Request, files: &Files) -> Result<Scene, Error> {
    let (document, (key, source)) = if location.has_extension("toml") {
        let document = Document::read(location, files)?;
        let program = programs::of_scene_file(&document, files)?;
        (document, program)
    } else {
        let document = Document::bare(location);
        let program = programs::of_bare_file(&document, files)?;
        (document, program)
    };
    if let Some(label) = document.keys.pointers.iter().flat_map(|table| table.keys()).next()
        && source.assembly().is_none()
    {
        return Err(document.error(label.span(), "`[pointers]` is only for a copper source"));
    }
    let machines = document.machines(&source.machines())?;
    let model = request.machine.unwrap_or(machines[0]);
    if !machines.contains(&model) {
        let (name, machines) = (request.scene.display(), either(&machines));
        return Err(Error::wrong_call(format!("{name} runs on {machines}, not on {model}")));
    }
    let values = values(&*source, model, key, &document, request, files)?;
    let seed = request.seed.or(document.keys.seed).unwrap_or_default();
    Ok(Scene {
        request: request.clone(),
        machines,
        settings: Settings { model, seed, values },
        program_key: key,
        source: source.into(),
        document: Rc::new(document),
        files: files.clone(),
    })
}

/// Each setting's value: from the request, or else the file, or else its default. A wrong value
/// in the file is refused even where the request replaces it.
fn values(
    source: &dyn Source,
    model: Model,
    program_key: &str,
    document: &Document,
    request: &Request,
    files: &Files,
) -> Result<Vec<(Setting, Value)>, Error> {
    let declared = source.settings(model);
    let mut values: Vec<Option<Value>> = vec![None; declared.len()];
    let beside_scene = |name: &str| load_picture(name, document.location.sibling(name), files);

    for (key, value) in document.program().filter(|(key, _)| key.get_ref() != program_key) {
        let index =
            find(&declared, key.get_ref()).map_err(|why| document.error(key.span(), why))?;
        let setting = &declared[index];
        if values[index].is_some() {
            let why = format!("`{}` is set twice: letter case does not matter", setting.name);
            return Err(document.error(key.span(), why));
        }
        let parsed = setting.parse(&as_text(setting, value.get_ref()), beside_scene);
        values[index] = Some(parsed.map_err(|why| document.error(value.span(), why))?);
    }
    for (name, text) in &request.settings {
        let quote = |why| format!("--set {name}={text}: {why}");
        let index = find(&declared, name).map_err(|why| Error::wrong_call(quote(why)))?;
        let setting = &declared[index];
        let parsed = setting.parse(text, |name| load_picture(name, Location::new(name), files));
        values[index] = Some(parsed.map_err(|why| match setting.kind {
            // A missing or damaged file is a failure, however it was named.
            Kind::Picture => Error::new(quote(why)),
            _ => Error::wrong_call(quote(why)),
        })?);
    }
    let with_default = |(setting, value): (Setting, Option<Value>)| {
        let value = value.map_or_else(|| setting.parse(&setting.default, beside_scene), Ok);
        Ok((setting, value.map_err(|why| Error::new(format!("{}: {why}", document.location)))?))
    };
    declared.into_iter().zip(values).map(with_default).collect()
}

pub(crate) fn find(declared: &[Setting], name: &str) -> Result<usize, String> {
    declared.iter().position(|setting| setting.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = declared.iter().map(|setting| setting.name.as_str()).collect();
        let hint = bus::suggestion(name, names.iter().copied());
        if names.is_empty() {
            format!("unknown setting `{name}`: this program has no settings")
        } else {
            format!("unknown setting `{name}`: the settings are {}{hint}", names.join(", "))
        }
    })
}

/// A value of a scene file, as it would be written after `--set`.
pub(crate) fn as_text(setting: &Setting, value: &toml::Value) -> String {
    match (value, &setting.kind) {
        (toml::Value::String(text), _) => text.clone(),
        (toml::Value::Integer(colour), Kind::Colour) => format!("#{colour:06x}"),
        _ => value.to_string(),
    }
}

/// The built-in picture called `name`, or else the file at `location`.
pub(crate) fn load_picture(
    name: &str,
    location: Location,
    files: &Files,
) -> Result<Arc<Picture>, String> {
    let built_in = files.library.picture_names();
    let location = match built_in.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Location::BuiltIn(format!("roms/pictures/{known}.png")),
        None => location,
    };
    let bytes = files.bytes(&location);
    let bytes = bytes.map_err(|error| format!("{error}{}", bus::suggestion(name, built_in)))?;
    Picture::decode(&bytes).map(Arc::new).map_err(|error| format!("{location}: {error}"))
}

//! A Lua script as a scene's program, and the files that it may read.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use bus::{Model, Program, ProgramError};
use drivers::Context;
use drivers::settings::{Kind, Setting, Settings};
use host::Host;
use script::{Declaration, Script};

use super::{FileKind, Loaded, Refusal, Source};
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Location};

pub(super) const KIND: FileKind =
    FileKind { key: "script", help: "A Lua program.", extensions: &["lua"], load };

struct Declared {
    script: Script,
    /// A script may look at `machine` before it declares itself, so each machine has its own.
    declarations: Vec<(Model, Declaration)>,
}

fn load(location: &Location, document: &Document, files: &Files) -> Loaded {
    let main = script::File { name: location.to_string(), bytes: files.bytes(location)? };
    let assets =
        Assets { script: location.clone(), scene: document.location.clone(), files: files.clone() };
    let library = files.library.clone();
    let clock = Rc::new(move || library.host().elapsed());
    let mut script = Script::new(main, Rc::new(move |path| assets.read(path)), clock);
    // A built-in script is known to end, however slow the host is.
    if let Location::Disk(_) = location {
        script.limits.time = files.library.host().patience();
    }

    let declare = |model| script.declaration(model).map_err(|error| place(&error, location, files));
    let first = declare(Model::Vga)?;
    let mut declarations = Vec::new();
    for &model in &first.machines {
        let is_same = model == Model::Vga || first == Declaration::default();
        let mut declaration = if is_same { first.clone() } else { declare(model)? };
        for setting in declaration.settings.iter_mut().filter(|each| each.kind == Kind::Picture) {
            setting.default =
                seen_from(&document.location, &locate(location, &setting.default, files));
        }
        declarations.push((model, declaration));
    }
    Ok(Box::new(Declared { script, declarations }))
}

fn place(error: &ProgramError, script: &Location, files: &Files) -> Error {
    let Some(origin) = &error.origin else { return Error::new(format!("{script}: {error}")) };
    let is_on_disk = files.touched().iter().any(|path| path == Path::new(origin.file()));
    let location = match is_on_disk {
        true => Location::Disk(origin.file().into()),
        false => Location::BuiltIn(origin.file().into()),
    };
    let text = files.text(&location).unwrap_or_default();
    Error::at_line(origin.file(), &text, origin.line(), &error.message)
}

/// A built-in picture's name, or else a path from the script's folder.
fn locate(script: &Location, path: &str, files: &Files) -> Location {
    let built_in = files.library.picture_names().contains(&path);
    if built_in { Location::new(format!("rom:pictures/{path}.png")) } else { script.sibling(path) }
}

/// The path by which the scene file would name `file`.
fn seen_from(scene: &Location, file: &Location) -> String {
    match file {
        Location::BuiltIn(path) => path.replacen("roms/", "rom:", 1),
        Location::Disk(path) => {
            let relative = path.strip_prefix(scene.path().with_file_name(""));
            relative.unwrap_or(path).display().to_string()
        }
    }
}

impl Source for Declared {
    fn machines(&self) -> Vec<Model> {
        self.declarations.iter().map(|&(model, _)| model).collect()
    }

    fn may_be_chunky(&self) -> bool {
        true
    }

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal> {
        Ok(self.script.start(context, settings))
    }

    fn settings(&self, model: Model) -> Vec<Setting> {
        self.on(model).settings.clone()
    }

    fn period(&self, settings: &Settings) -> Option<u32> {
        self.on(settings.model).period
    }

    fn title(&self) -> Option<String> {
        self.declarations[0].1.title.clone()
    }

    fn music(&self) -> Option<Rc<music::Module>> {
        self.declarations[0].1.music.clone()
    }

    fn uses_overscan(&self) -> bool {
        self.declarations[0].1.overscan
    }
}

impl Declared {
    fn on(&self, model: Model) -> &Declaration {
        let found = self.declarations.iter().find(|&&(known, _)| known == model);
        &found.unwrap_or(&self.declarations[0]).1
    }
}

/// A script's paths start at its own folder, and must stay in the scene's folder or below.
struct Assets {
    script: Location,
    scene: Location,
    files: Files,
}

impl Assets {
    fn read(&self, path: &str) -> Result<script::File, String> {
        let location = locate(&self.script, path, &self.files);
        if let Location::Disk(file) = &location
            && (may_name_a_server(path) || !self.allows(file))
        {
            return Err(format!(
                "`{path}` is outside the scene's folder: a script may read only there and below"
            ));
        }
        let bytes = self.files.bytes(&location).map_err(|error| error.to_string())?;
        Ok(script::File { name: location.to_string(), bytes })
    }

    fn allows(&self, file: &Path) -> bool {
        let Location::Disk(scene) = &self.scene else { return false };
        let host = &**self.files.library.host();
        let folder = host.resolve(&scene.with_file_name(".")).ok();
        resolve(file, host).zip(folder).is_some_and(|(file, folder)| file.starts_with(folder))
    }
}

/// Windows contacts the server of `\\server\share` merely to resolve the path, so such a path is
/// refused by its text, and alike on every host.
fn may_name_a_server(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', b'/' | b'\\', ..] | [b'/' | b'\\', b'?', b'?', ..])
}

/// Where `path` really leads, through links and `..`. It need not exist: the answer to a script
/// must not tell which files there are outside its folder.
fn resolve(path: &Path, host: &dyn Host) -> Option<PathBuf> {
    let path = Path::new(".").join(path);
    let (existing, real) =
        path.ancestors().find_map(|part| Some((part, host.resolve(part).ok()?)))?;
    let missing = path.strip_prefix(existing).ok()?;
    let is_plain = missing.components().all(|part| matches!(part, Component::Normal(_)));
    let is_broken_link = missing.iter().next().is_some_and(|name| {
        host.list(&real).unwrap_or_default().iter().any(|listed| {
            name.eq_ignore_ascii_case(listed) && host.resolve(&real.join(listed)).is_err()
        })
    });
    (is_plain && !is_broken_link).then(|| real.join(missing))
}

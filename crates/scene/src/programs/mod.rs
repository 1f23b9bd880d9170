//! The kinds of program that a scene can have, a file each.

pub(crate) mod assembly;
mod chip;
pub(crate) mod copper;
mod effect;
mod executable;
pub(crate) mod module;
mod picture;
pub(crate) mod playlist;
mod script;
mod trace;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use ::copper::Assembly;
use bus::{Model, Program};
use drivers::Context;
use drivers::settings::{Setting, SettingError, Settings};
use effects::Effect;
use machine::AnyComputer;
use music::Module;

use self::assembly::Bare;
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Location, Request};

pub use picture::read_picture;

/// A program that has been read and can be started.
pub(crate) trait Source {
    /// The machines that it can run on, the default first. Never empty.
    fn machines(&self) -> Vec<Model>;

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal>;

    /// Just switched on, if the program is machine code.
    fn computer(&self, _settings: &Settings) -> Option<Result<AnyComputer, Error>> {
        None
    }

    /// Whether it is machine code, or a playlist with some.
    fn has_real_cpu(&self) -> bool {
        false
    }

    /// Those that a real program has read as it ran.
    fn files_read(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The text of a source file that its line numbers name.
    fn source_text(&self, _name: &str) -> Option<String> {
        None
    }

    fn settings(&self, _model: Model) -> Vec<Setting> {
        Vec::new()
    }

    fn period(&self, _settings: &Settings) -> Option<u32> {
        None
    }

    fn title(&self) -> Option<String> {
        None
    }

    /// The tune that goes with it, unless its scene file names another.
    fn music(&self) -> Option<Rc<Module>> {
        None
    }

    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether it may draw in the Amiga's border, unless its scene file says.
    fn uses_overscan(&self) -> bool {
        false
    }

    /// Whether it may show through the chunky screen, which a playlist can fade and fold.
    fn may_be_chunky(&self) -> bool {
        false
    }

    fn assembly(&self) -> Option<Arc<Assembly>> {
        None
    }

    /// Whether it came from assembler source, and so takes `-I` and `-D`.
    fn is_assembled(&self) -> bool {
        self.assembly().is_some()
    }

    /// The Amiga executable, if it is one or was assembled into one.
    fn executable(&self) -> Option<&[u8]> {
        None
    }

    fn effect(&self) -> Option<&'static Effect> {
        None
    }
}

/// Why a program will not start.
pub(crate) enum Refusal {
    Setting(SettingError),
    Other(Error),
}

type Loaded = Result<Box<dyn Source>, Error>;

/// A kind of program that lives in a file of its own.
pub(crate) struct FileKind {
    /// Its key in `[program]`.
    pub(crate) key: &'static str,
    pub(crate) help: &'static str,
    extensions: &'static [&'static str],
    /// Reads the file at the location, for the scene in the document.
    load: fn(&Location, &Document, &Files) -> Loaded,
}

impl FileKind {
    fn fits(&self, location: &Location) -> bool {
        self.extensions.iter().any(|extension| location.has_extension(extension))
    }
}

/// A key counts only if no earlier one is there, so a later one can also be a setting's name.
pub(crate) const FILE_KINDS: &[FileKind] = &[
    trace::KIND, //
    chip::KIND,
    copper::KIND,
    executable::KIND,
    script::KIND,
    picture::KIND,
    module::KIND,
];

/// The program that a scene file names, and the key that names it.
pub(crate) fn of_scene_file(
    document: &Document,
    files: &Files,
) -> Result<(&'static str, Box<dyn Source>), Error> {
    if let Some(list) = &document.keys.playlist {
        return Ok(("playlist", playlist::load(list, document, files)?));
    }
    let named = |wanted: &str| {
        let (_, value) = document.program().find(|(key, _)| key.get_ref() == wanted)?;
        let not_text = || document.error(value.span(), format!("`{wanted}` must be in quotes"));
        Some(value.get_ref().as_str().map(|name| (name, value.span())).ok_or_else(not_text))
    };
    if let Some((name, span)) = named("effect").transpose()? {
        return Ok(("effect", effect::load(name).map_err(|why| document.error(span, why))?));
    }
    for kind in FILE_KINDS {
        if let Some((path, span)) = named(kind.key).transpose()? {
            let loaded = (kind.load)(&document.location.sibling(path), document, files);
            return Ok((kind.key, loaded.map_err(|error| document.blame(span, error))?));
        }
    }
    Err(no_program(document))
}

/// The program in a file that is run without a scene file, known by its extension.
pub(crate) fn of_bare_file(
    document: &Document,
    request: &Request,
    files: &Files,
) -> Result<(&'static str, Box<dyn Source>), Error> {
    let location = &document.location;
    if copper::KIND.fits(location) {
        return match assembly::of_bare_file(document, request, files)? {
            Bare::List(list) => Ok((copper::KIND.key, list)),
            Bare::Program(built) => {
                Ok((executable::KIND.key, executable::of_source(built, location, files)))
            }
        };
    }
    let by_name = FILE_KINDS.iter().find(|kind| kind.fits(location));
    let by_content = || executable::is_one(location, files).then_some(&executable::KIND);
    let by_prefix = module::has_amiga_name(location).then_some(&module::KIND);
    if let Some(kind) = by_name.or_else(by_content).or(by_prefix) {
        return Ok((kind.key, (kind.load)(location, document, files)?));
    }
    files.open(location)?;
    let known: Vec<&str> = FILE_KINDS.iter().flat_map(|kind| kind.extensions).copied().collect();
    Err(Error::new(format!(
        "{location}: cannot tell what this is: unless it is an executable, the name must end in .toml, .{}",
        known.join(", .")
    )))
}

fn no_program(document: &Document) -> Error {
    let keys: Vec<&str> = ["effect"].into_iter().chain(FILE_KINDS.iter().map(|k| k.key)).collect();
    for (key, _) in document.program() {
        let hint = bus::suggestion(key.get_ref(), keys.iter().copied());
        if !hint.is_empty() {
            return document.error(key.span(), format!("unknown key `{key}`{hint}"));
        }
    }
    let span = document.keys.program.as_ref().map(|table| table.span()).unwrap_or_default();
    document.error(span, format!("a scene needs a `[program]` with one of: {}", keys.join(", ")))
}

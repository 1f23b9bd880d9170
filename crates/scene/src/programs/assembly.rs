//! Assembles a scene's source: as a program, or only its data, for the copper alone.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use assembler::{Diagnostic, OnHost, Options, Program};
use copper::{Assembly, EntryError};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Source, copper as list};
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Library, Location, Request};

/// A scene file's `[define]`.
pub(crate) type Defines = BTreeMap<String, Define>;

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a name's value is a whole number, `true`, `false` or an expression in quotes"
)]
pub(crate) enum Define {
    Number(i64),
    Switch(bool),
    Expression(String),
}

/// The schemas of `include` and `[define]`.
pub(crate) fn schemas() -> [Value; 2] {
    let include = json!({
        "description": "For an assembler source: more folders in which to look for its files.",
        "type": "array",
        "items": { "type": "string" },
    });
    let define = json!({
        "description": "For an assembler source: names that are defined before its first line.",
        "type": "object",
        "additionalProperties": { "type": ["integer", "boolean", "string"] },
    });
    [include, define]
}

/// The scene file's folders and names after those that were asked for, which win.
fn options(document: &Document) -> Options {
    let mut options = document.asked.clone();
    let folders = document.keys.include.iter().flat_map(|folders| folders.get_ref());
    options.include_folders.extend(folders.map(|it| document.location.sibling(it).path().into()));
    for (name, value) in document.keys.define.iter().flat_map(|table| table.get_ref()) {
        if options.defines.iter().all(|(asked, _)| asked != name) {
            let value = match value {
                Define::Number(number) => number.to_string(),
                Define::Switch(on) => u8::from(*on).to_string(),
                Define::Expression(text) => text.clone(),
            };
            options.defines.push((name.clone(), value));
        }
    }
    options
}

/// Refuses folders and names for a scene that has no source to use them.
pub(crate) fn refuse_options(document: &Document, request: &Request) -> Result<(), Error> {
    let keys = &document.keys;
    if let Some(span) = keys.include.as_ref().map(|it| it.span()) {
        return Err(document.error(span, "`include` is only for an assembler source"));
    }
    if let Some(span) = keys.define.as_ref().map(|it| it.span()) {
        return Err(document.error(span, "`[define]` is only for an assembler source"));
    }
    if request.assembler != Options::default() {
        let scene = request.scene.display();
        return Err(Error::wrong_call(format!("-I and -D are for a source, and {scene} has none")));
    }
    Ok(())
}

/// Assembles the data of a source on disk or among the built-in files.
pub fn assemble_data(
    location: &Location,
    options: &Options,
    library: &Library,
) -> Result<Assembly, Error> {
    let (location, options) = (location.clone(), options.clone());
    SourceFile { location, options, files: &Files::new(library) }.data()
}

/// Assembles the whole of a source on disk or among the built-in files.
pub fn assemble_program(
    location: &Location,
    options: &Options,
    library: &Library,
) -> Result<Program, Error> {
    let (location, options) = (location.clone(), options.clone());
    let source = SourceFile { location, options, files: &Files::new(library) };
    source.program().map_err(|error| explain(&error))
}

/// A source that has become an executable.
pub(super) struct Built {
    /// With symbols and line numbers.
    pub(super) executable: Vec<u8>,
    /// Without them, as a disk holds it.
    pub(super) stripped: Vec<u8>,
    pub(super) warnings: Vec<String>,
    /// An A500 would not do.
    pub(super) needs_aga: bool,
}

/// The program of a source that a scene file names as its `executable`.
pub(super) fn build(
    location: &Location,
    document: &Document,
    files: &Files,
) -> Result<Built, Error> {
    let source = SourceFile::of(location, document, files);
    let program = source.program().map_err(|error| explain(&error))?;
    if !program.has_code() {
        let why = "the source has no instruction: name a copper list with the key `copper`";
        return Err(Error::new(format!("{location}: {why}")));
    }
    Ok(source.built(&program))
}

/// What a source turns out to be when no scene file says.
pub(super) enum Bare {
    Program(Built),
    List(Box<dyn Source>),
}

/// A source with instructions is a program. If that lacks a file or a linker, its list is shown.
pub(super) fn of_bare_file(
    document: &Document,
    request: &Request,
    files: &Files,
) -> Result<Bare, Error> {
    let source = SourceFile::of(&document.location, document, files);
    let show = |assembly, excuse| {
        list::of_assembly(assembly, excuse, &document.location, document, files).map(Bare::List)
    };
    let names_entry = request.settings.iter().any(|(name, _)| name.eq_ignore_ascii_case("entry"));
    if request.skips_code || names_entry {
        return show(source.data()?, None);
    }
    let error = match source.program() {
        Ok(program) if program.has_code() => return Ok(Bare::Program(source.built(&program))),
        Err(error) if error.has_code => error,
        _ => return show(source.data()?, None),
    };
    match error.is_incomplete.then(|| source.data()) {
        Some(Ok(assembly)) => match assembly.entry(None) {
            Ok(_) => show(assembly, Some(format!("{error}; so only the copper list is shown"))),
            Err(EntryError::Unclear { candidates, .. }) if !candidates.is_empty() => {
                let lists = candidates.join(", ");
                let hint = format!("`--entry LABEL` shows a copper list alone: {lists}");
                Err(explain(&error).followed_by([Error::new(hint)]))
            }
            Err(_) => Err(explain(&error)),
        },
        _ => Err(explain(&error)),
    }
}

/// A source, and the files around it. A built-in source's includes are built in too.
pub(super) struct SourceFile<'a> {
    location: Location,
    options: Options,
    files: &'a Files,
}

impl<'a> SourceFile<'a> {
    pub(super) fn of(location: &Location, document: &Document, files: &'a Files) -> Self {
        SourceFile { location: location.clone(), options: options(document), files }
    }

    pub(super) fn data(&self) -> Result<Assembly, Error> {
        let data = assembler::assemble_data(self.location.path(), &mut &*self, &self.options);
        data.map(Assembly::new).map_err(|error| explain(&error))
    }

    fn built(&self, program: &Program) -> Built {
        let stripped = program.stripped_executable();
        // Finding the list takes another assembly.
        let has_aga_list = || {
            list::might_use_aga(&stripped) && self.data().is_ok_and(|data| list::uses_aga(&data))
        };
        Built {
            executable: program.executable(),
            warnings: program.warnings().iter().map(ToString::to_string).collect(),
            needs_aga: program.first_68020_line().is_some()
                || !fits_an_a500(program)
                || has_aga_list(),
            stripped,
        }
    }

    fn program(&self) -> Result<Program, assembler::Error> {
        assembler::assemble(self.location.path(), &mut &*self, &self.options)
    }
}

impl assembler::Files for &SourceFile<'_> {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let library = &self.files.library;
        if let Location::BuiltIn(_) = self.location {
            // `sibling` takes out each `..`.
            let path = path.to_string_lossy().replace('\\', "/");
            let path = Location::BuiltIn(String::new()).sibling(&path).to_string();
            return library.file(&path).map(Vec::from).ok_or(io::ErrorKind::NotFound.into());
        }
        self.files.touch(path);
        OnHost(&**library.host()).read(path)
    }

    fn list(&mut self, folder: &Path) -> Vec<String> {
        match self.location {
            Location::BuiltIn(_) => Vec::new(),
            Location::Disk(_) => OnHost(&**self.files.library.host()).list(folder),
        }
    }
}

/// It has 512 KiB of chip RAM and as much slow RAM, and the system keeps a little of each.
fn fits_an_a500(program: &Program) -> bool {
    const FREE: usize = 500 << 10;
    let sizes = program.sizes().map(|(bytes, _)| bytes);
    let chip: usize = program.sizes().filter(|&(_, is_chip)| is_chip).map(|(bytes, _)| bytes).sum();
    chip <= FREE && sizes.clone().all(|bytes| bytes <= FREE) && sizes.sum::<usize>() <= 2 * FREE
}

/// Each of the assembler's errors, with its line quoted.
fn explain(error: &assembler::Error) -> Error {
    let quote = |diagnostic: &Diagnostic| {
        let whole = diagnostic.to_string();
        let Some(place) = &diagnostic.location else { return Error::new(whole) };
        let cause = whole.strip_prefix(&format!("{place}: ")).unwrap_or(&whole);
        let above = place.text_above().map(|line| line + "\n").unwrap_or_default();
        let text = "\n".repeat((place.line() as usize).saturating_sub(2)) + &above + &place.text();
        Error::at_line(place.file().display(), &text, place.line(), cause)
    };
    quote(&error.diagnostic).followed_by(error.more.iter().map(quote))
}

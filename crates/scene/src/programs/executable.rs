//! Machine code as a scene's program: an Amiga's executable or disk, or a DOS program.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use amiga_computer::AmigaComputer;
use bus::{Model, Program};
use drivers::Context;
use drivers::settings::{Setting, Settings};
use guest::Folder;
use host::InMemory;
use machine::AnyComputer;
use pc::Pc;

use super::assembly::{self, Built};
use super::{FileKind, Loaded, Refusal, Source, copper};
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Location};

pub(super) const KIND: FileKind = FileKind {
    key: "executable",
    help: "An Amiga executable or disk, a 68000 source, or a DOS .COM or .EXE file.",
    extensions: &["exe", "com", "adf", "adz"],
    load,
};

/// Enough to tell the formats apart.
const HEAD_BYTES: u64 = 1024;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Amiga(amiga_computer::Kind),
    Dos,
}

struct Executable {
    location: Location,
    format: Format,
    bytes: Vec<u8>,
    /// What its source gave besides the bytes, if it has one.
    built: Option<Built>,
    folder: Folder,
    files: Files,
}

/// Whether a file starts as a program does. Most of the Amiga's have no extension.
pub(super) fn is_one(location: &Location, files: &Files) -> bool {
    matches!(format(location, files), Ok(Some(_)))
}

fn format(location: &Location, files: &Files) -> Result<Option<Format>, Error> {
    let mut head = Vec::new();
    let read = files.open(location)?.take(HEAD_BYTES).read_to_end(&mut head);
    read.map_err(|cause| Error::unreadable(location, &cause))?;
    let is_disk = location.has_extension("adf") || location.has_extension("adz");
    let amiga = amiga_computer::Kind::of(&head).or(is_disk.then_some(amiga_computer::Kind::Disk));
    Ok(amiga.map(Format::Amiga).or(pc::Kind::of(&head, &location.to_string()).map(|_| Format::Dos)))
}

fn load(location: &Location, document: &Document, files: &Files) -> Loaded {
    if copper::KIND.fits(location) {
        return Ok(of_source(assembly::build(location, document, files)?, location, files));
    }
    let Some(format) = format(location, files)? else {
        return Err(Error::new(format!(
            "{location}: this is no Amiga executable or disk and no DOS .EXE file, and only a \
             name that ends in .com makes a .COM file"
        )));
    };
    let most = if format == Format::Dos { pc::MOST_BYTES } else { amiga_computer::MOST_BYTES };
    let bytes = files.bytes_within(location, most)?;
    let (location, folder, files) = (location.clone(), folder(location, files), files.clone());
    Ok(Box::new(Executable { location, format, bytes, built: None, folder, files }))
}

pub(super) fn of_source(mut built: Built, location: &Location, files: &Files) -> Box<dyn Source> {
    Box::new(Executable {
        location: location.clone(),
        format: Format::Amiga(amiga_computer::Kind::Executable),
        bytes: std::mem::take(&mut built.executable),
        built: Some(built),
        folder: folder(location, files),
        files: files.clone(),
    })
}

/// A built-in program's folder has just its NASM listing and source.
fn folder(program: &Location, files: &Files) -> Folder {
    let root = program.path().with_file_name(".");
    if let Location::Disk(_) = program {
        return Folder::new(Arc::clone(files.library.host()), root);
    }
    let paths = ["lst", "asm"].map(|extension| program.path().with_extension(extension));
    let found = paths.iter().filter_map(|it| Some((it, files.library.file(it.to_str()?)?)));
    Folder::new(
        Arc::new(found.fold(InMemory::default(), |host, (path, bytes)| host.with(path, bytes))),
        root,
    )
}

impl Executable {
    fn switch_on(&self, settings: &Settings) -> Result<AnyComputer, Error> {
        let (bytes, folder) = (&self.bytes, self.folder.clone());
        let computer = if self.format == Format::Dos {
            let config = pc::Config { cycles: settings.integer("cycles") };
            Pc::load(bytes, &self.location.to_string(), config, folder)
                .map(|pc| AnyComputer::Pc(pc.into()))
        } else {
            let (model, fast_kib) = (settings.model, settings.integer("fast"));
            let name = self.location.path().file_name().unwrap_or_default().to_string_lossy();
            AmigaComputer::load(bytes, &name, amiga_computer::Config { model, fast_kib }, folder)
                .map(|amiga| AnyComputer::Amiga(amiga.into()))
        };
        computer.map_err(|cause| Error::new(format!("{}: {cause}", self.location)))
    }
}

impl Source for Executable {
    fn machines(&self) -> Vec<Model> {
        match self.format {
            Format::Dos => vec![Model::Vga],
            _ if self.built.as_ref().is_some_and(|it| it.needs_aga) => {
                vec![Model::Aga, Model::Ocs]
            }
            Format::Amiga(_) => vec![Model::Ocs, Model::Aga],
        }
    }

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal> {
        Ok(self.files.stage.show(self.switch_on(settings).map_err(Refusal::Other)?, context.cpu))
    }

    fn computer(&self, settings: &Settings) -> Option<Result<AnyComputer, Error>> {
        Some(self.switch_on(settings))
    }

    fn has_real_cpu(&self) -> bool {
        true
    }

    fn settings(&self, _: Model) -> Vec<Setting> {
        vec![if self.format == Format::Dos {
            let (least, most) = pc::Config::CYCLES.into_inner();
            let (usual, help) = (pc::Config::default().cycles, "Instructions a millisecond.");
            Setting::integer("cycles", usual.into(), least.into()..=most.into(), help)
        } else {
            let most = amiga_computer::MOST_FAST_KIB.into();
            Setting::integer("fast", 0, 0..=most, "KiB of fast RAM.")
        }]
    }

    fn warnings(&self) -> Vec<String> {
        self.built.iter().flat_map(|built| built.warnings.clone()).collect()
    }

    fn uses_overscan(&self) -> bool {
        self.format != Format::Dos
    }

    fn is_assembled(&self) -> bool {
        self.built.is_some()
    }

    fn executable(&self) -> Option<&[u8]> {
        let bytes = self.built.as_ref().map_or(&self.bytes, |built| &built.stripped);
        (self.format == Format::Amiga(amiga_computer::Kind::Executable)).then_some(bytes)
    }

    fn files_read(&self) -> Vec<PathBuf> {
        self.folder.paths_read()
    }

    /// Line numbers name files as they lay where the program was built. The longest end of that
    /// path is looked for beside the program, and in the two folders above it.
    fn source_text(&self, name: &str) -> Option<String> {
        let names: Vec<&str> = name.split(['/', '\\', ':']).filter(|it| !it.is_empty()).collect();
        let ends = (0..names.len()).map(|first| names[first..].join("/"));
        let mut paths = ends.flat_map(|end| ["", "../", "../../"].map(|up| format!("{up}{end}")));
        let files = Files::new(&self.files.library);
        let is_whole =
            Path::new(name).is_absolute() && !name.starts_with(r"\\") && !name.starts_with("//");
        let whole = is_whole.then(|| files.text(&Location::Disk(name.into())).ok()).flatten();
        whole.or_else(|| paths.find_map(|path| files.text(&self.location.sibling(&path)).ok()))
    }
}

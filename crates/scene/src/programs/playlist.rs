//! A list of other scenes as a scene's program. [`drivers::playlist`] plays it.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use bus::{Model, Program, ProgramError};
use drivers::Context;
use drivers::chunky::Mode;
use drivers::playlist::{self, Length, Part, Transition};
use drivers::settings::Settings;
use machine::Socket;
use music::Module;
use serde::Deserialize;
use serde_json::{Value, json};
use toml::Spanned;

use super::{Loaded, Refusal, Source, module};
use crate::document::{Document, Table, either};
use crate::files::Files;
use crate::values::written_values;
use crate::{Error, Location, Request, Scene, load, soundtrack};

const MAX_DEPTH: usize = 8;
/// Counting those of the playlists inside, each time that they are named.
const MAX_ENTRIES: usize = 1000;
const SECONDS: RangeInclusive<f64> = 0.1..=3600.0;
const PATTERNS: RangeInclusive<usize> = 1..=128;
const DEFAULT_SECONDS: f64 = 10.0;

/// One `[[playlist]]` of a scene file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EntryKeys {
    scene: Spanned<String>,
    seconds: Option<Spanned<f64>>,
    patterns: Option<Spanned<usize>>,
    transition: Option<Spanned<String>>,
    #[serde(default)]
    set: Table,
}

pub(crate) fn schema() -> Value {
    json!({
        "description": "Instead of a program: scenes to play one after another, for ever.",
        "type": "array",
        "minItems": 1,
        "items": {
            "type": "object",
            "required": ["scene"],
            "additionalProperties": false,
            "properties": {
                "scene": { "description": "A built-in scene, or a file.", "type": "string" },
                "seconds": {
                    "description": format!("How long it plays. (default: {DEFAULT_SECONDS})"),
                    "type": "number",
                    "minimum": SECONDS.start(),
                    "maximum": SECONDS.end(),
                },
                "patterns": {
                    "description": "Instead of seconds: for how many patterns of the music it plays.",
                    "type": "integer",
                    "minimum": PATTERNS.start(),
                    "maximum": PATTERNS.end(),
                },
                "transition": {
                    "description": "How it takes over from the scene before. (default: cut)",
                    "enum": Transition::NAMES.map(|(name, _)| name),
                },
                "set": { "description": "Settings to change.", "type": "object" },
            },
        },
    })
}

/// The playlists that are being read, the outermost first, and a count of all their entries.
#[derive(Clone, Default)]
pub(crate) struct Nesting {
    open: Vec<Location>,
    entries: Rc<Cell<usize>>,
}

struct Entry {
    scene: Scene,
    seconds: f64,
    /// They count instead of the seconds.
    patterns: Option<usize>,
    transition: Transition,
}

impl Entry {
    fn length(&self) -> Length {
        let frames = self.seconds * f64::from(Mode::of(self.scene.model()).rate);
        self.patterns.map_or(Length::Frames(frames.round() as u32), Length::Patterns)
    }
}

struct Playlist {
    /// The entries as set up for each machine that runs them all, the default machine first.
    versions: Vec<(Model, Vec<Entry>)>,
    music: Option<Rc<Module>>,
}

pub(super) fn load(list: &Spanned<Vec<EntryKeys>>, document: &Document, files: &Files) -> Loaded {
    if let Some(program) = &document.keys.program {
        let why = "a scene has a `[program]` or a playlist, not both";
        return Err(document.error(program.span(), why));
    }
    let keys = list.get_ref();
    if keys.is_empty() {
        return Err(document.error(list.span(), "the playlist is empty"));
    }
    let mut files = files.clone();
    files.nesting.open.push(identity(&document.location, &files));
    let entries: Vec<Entry> =
        keys.iter().map(|keys| read(keys, document, &files)).collect::<Result<_, _>>()?;
    check_transitions(keys, &entries, document)?;

    let mut shared = entries[0].scene.machines.clone();
    for (keys, Entry { scene, .. }) in keys.iter().zip(&entries) {
        if !shared.iter().any(|model| scene.machines.contains(model)) {
            let (own, others) = (either(&scene.machines), either(&shared));
            let why = format!("this scene runs on {own}, but those before it only on {others}");
            return Err(document.error(keys.scene.span(), why));
        }
        shared.retain(|model| scene.machines.contains(model));
    }

    // Settings that suit one machine may not suit another. That is a mistake only if the file asks
    // for that machine, or if none is left.
    let (mut versions, mut refusals) = (Vec::new(), Vec::new());
    for model in document.machines(&shared)? {
        let pairs = keys.iter().zip(&entries);
        match pairs.map(|(keys, entry)| set_up(entry, model, keys, document, &files)).collect() {
            Ok(entries) => versions.push((model, entries)),
            Err(refusal) => refusals.push(refusal),
        }
    }
    match refusals.into_iter().next() {
        Some(refusal) if versions.is_empty() || document.keys.machines.is_some() => Err(refusal),
        _ => Ok(Box::new(Playlist { versions, music: module::of_scene_file(document, &files)? })),
    }
}

/// The same for every path that leads to one file.
fn identity(location: &Location, files: &Files) -> Location {
    match location {
        Location::Disk(path) => {
            Location::Disk(files.library.host().resolve(path).unwrap_or_else(|_| path.clone()))
        }
        Location::BuiltIn(_) => location.clone(),
    }
}

fn read(keys: &EntryKeys, document: &Document, files: &Files) -> Result<Entry, Error> {
    let seconds = match &keys.seconds {
        None => DEFAULT_SECONDS,
        Some(seconds) if SECONDS.contains(seconds.get_ref()) => *seconds.get_ref(),
        Some(seconds) => {
            let (least, most) = SECONDS.into_inner();
            let why =
                format!("`seconds` must be from {least} to {most}, not {}", seconds.get_ref());
            return Err(document.error(seconds.span(), why));
        }
    };
    let transition = keys.transition.as_ref().map_or(Ok(Transition::Cut), |word| {
        let text = word.get_ref();
        let found = Transition::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        found.map(|&(_, transition)| transition).ok_or_else(|| {
            let hint = bus::suggestion(text, Transition::NAMES.map(|(name, _)| name));
            let why = format!("`transition` must be cut, fade or fold, not `{text}`{hint}");
            document.error(word.span(), why)
        })
    })?;
    let scene = read_scene(keys.scene.get_ref(), document, files);
    let scene = scene.map_err(|error| document.blame(keys.scene.span(), error))?;
    let patterns = keys.patterns.as_ref().map(|count| read_patterns(count, keys, document));
    Ok(Entry { scene, seconds, patterns: patterns.transpose()?, transition })
}

fn read_patterns(
    count: &Spanned<usize>,
    keys: &EntryKeys,
    document: &Document,
) -> Result<usize, Error> {
    let why = if keys.seconds.is_some() {
        "an entry has `seconds` or `patterns`, not both".to_owned()
    } else if document.keys.music.is_none() {
        "`patterns` needs a tune: put `music = \"tune.mod\"` at the top of this file".to_owned()
    } else if !PATTERNS.contains(count.get_ref()) {
        let (least, most) = PATTERNS.into_inner();
        format!("`patterns` must be from {least} to {most}, not {count}")
    } else {
        return Ok(*count.get_ref());
    };
    Err(document.error(count.span(), why))
}

fn read_scene(name: &str, document: &Document, files: &Files) -> Result<Scene, Error> {
    let location = match load::locate(Location::new(name), &files.library)? {
        Location::Disk(_) => document.location.sibling(name),
        built_in => built_in,
    };
    let Nesting { open, entries } = &files.nesting;
    entries.update(|count| count + 1);
    let refusal = if open.contains(&identity(&location, files)) {
        format!("the playlist {location} contains itself")
    } else if open.len() > MAX_DEPTH {
        format!("playlists lie too deep in one another: the limit is {MAX_DEPTH}")
    } else if entries.get() > MAX_ENTRIES {
        format!("too many entries: the limit is {MAX_ENTRIES}, with those of inner playlists")
    } else {
        return load::load(location, &Request::new(name), files);
    };
    Err(Error::new(refusal))
}

fn check_transitions(
    keys: &[EntryKeys],
    entries: &[Entry],
    document: &Document,
) -> Result<(), Error> {
    let earlier = entries.iter().cycle().skip(entries.len() - 1);
    for ((keys, entry), before) in keys.iter().zip(entries).zip(earlier) {
        if let Some(word) = &keys.transition
            && entry.transition != Transition::Cut
            && let Some(other) =
                [entry, before].iter().find(|side| !side.scene.source.may_be_chunky())
        {
            let (transition, other) = (word.get_ref(), other.scene.name());
            let why = format!(
                "a {transition} joins two chunky scenes, and {other} is not one: use a cut"
            );
            return Err(document.error(word.span(), why));
        }
    }
    Ok(())
}

/// The entry on one machine, with its `set` applied and checked.
fn set_up(
    entry: &Entry,
    model: Model,
    keys: &EntryKeys,
    document: &Document,
    files: &Files,
) -> Result<Entry, Error> {
    let blame = |error| document.blame(keys.scene.span(), error);
    let mut scene = entry.scene.on(model).map_err(blame)?;
    let declared = scene.source.settings(model);
    let changes = written_values(&declared, &keys.set, document, files)?;
    for ((_, value), change) in scene.settings.values.iter_mut().zip(changes) {
        if let Some(change) = change {
            *value = change;
        }
    }
    match scene.source.start(Socket::new(model).cpu.into(), &scene.settings) {
        Ok(_) => Ok(Entry { scene, ..*entry }),
        Err(Refusal::Other(error)) => Err(blame(error)),
        Err(Refusal::Setting(error)) => {
            let own =
                keys.set.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(&error.setting));
            Err(document
                .error(own.map_or(keys.scene.span(), |(_, value)| value.span()), error.reason))
        }
    }
}

impl Playlist {
    fn entries(&self, model: Model) -> impl Iterator<Item = &Entry> {
        self.versions.iter().filter(move |(own, _)| *own == model).flat_map(|(_, entries)| entries)
    }

    fn scenes(&self) -> impl Iterator<Item = &Scene> {
        self.versions[0].1.iter().map(|entry| &entry.scene)
    }
}

impl Source for Playlist {
    fn machines(&self) -> Vec<Model> {
        self.versions.iter().map(|&(model, _)| model).collect()
    }

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal> {
        let part = |entry: &Entry| {
            let mut scene = entry.scene.clone();
            scene.settings.seed = scene.settings.seed.wrapping_add(settings.seed);
            let start = move |context| {
                scene.program(context).map_err(|error| ProgramError::new(error.to_string()))
            };
            Part { start: Box::new(start), length: entry.length(), transition: entry.transition }
        };
        Ok(Box::pin(playlist::play(context, self.entries(settings.model).map(part).collect())))
    }

    fn period(&self, settings: &Settings) -> Option<u32> {
        let lengths = self.entries(settings.model).map(Entry::length);
        Some(soundtrack::frames_of(lengths, self.music.as_deref(), settings.model))
    }

    fn warnings(&self) -> Vec<String> {
        self.scenes().flat_map(Scene::warnings).collect()
    }

    fn uses_overscan(&self) -> bool {
        self.scenes()
            .any(|scene| scene.document.keys.overscan.unwrap_or(scene.source.uses_overscan()))
    }

    fn has_real_cpu(&self) -> bool {
        self.scenes().any(Scene::has_real_cpu)
    }

    fn may_be_chunky(&self) -> bool {
        self.scenes().any(|scene| scene.source.may_be_chunky())
    }
}

//! Reads and checks the scenes that a playlist names, one at a time, and keeps only an outline.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use bus::Model;
use drivers::settings::Kind;
use machine::Socket;

use super::keys::{EntryKeys, Timing};
use crate::document::Document;
use crate::files::Files;
use crate::programs::Refusal;
use crate::values::written_values;
use crate::{Error, Location, Request, Scene, load};

const MAX_DEPTH: usize = 8;
/// Counting those of the playlists inside, each time that they are named.
const MAX_ENTRIES: usize = 1000;

/// The playlists that are being read, the outermost first, and a count of all their entries.
#[derive(Clone, Default)]
pub(crate) struct Nesting {
    open: Vec<Location>,
    entries: Rc<Cell<usize>>,
}

/// What is known of a scene while it is not in memory.
pub(super) struct Outline {
    location: Location,
    pub(super) name: String,
    pub(super) machines: Vec<Model>,
    pub(super) warnings: Vec<String>,
    pub(super) has_real_cpu: bool,
    pub(super) may_be_chunky: bool,
    pub(super) uses_overscan: bool,
    /// A playlist is kept: it is small, and reading it again would read all its entries.
    playlist: Option<Scene>,
}

pub(super) struct Entry {
    pub(super) keys: EntryKeys,
    pub(super) timing: Timing,
    pub(super) outline: Rc<Outline>,
}

/// For each machine that some entry's settings do not suit, the first such entry and the reason.
pub(super) type Refusals = BTreeMap<&'static str, (usize, Error)>;

/// The files for the entries of the playlist in `document`.
pub(super) fn files_inside(document: &Document, files: &Files) -> Files {
    let mut files = files.clone();
    files.nesting.open.push(identity(&document.location, &files));
    files
}

/// A scene is read once, however many entries name it.
pub(super) fn read_all(
    list: &[EntryKeys],
    document: &Document,
    files: &Files,
) -> Result<(Vec<Entry>, Refusals), Error> {
    let (mut entries, mut refusals) = (BTreeMap::new(), Refusals::new());
    for (first, keys) in list.iter().enumerate() {
        if entries.contains_key(&first) {
            continue;
        }
        let alike = (first..).zip(&list[first..]).filter(|(_, other)| other.scene == keys.scene);
        let alike: Vec<(usize, &EntryKeys)> = alike.take(MAX_ENTRIES + 1).collect();
        let scene = read_scene(keys.scene.get_ref(), alike.len(), document, files);
        let scene = scene.map_err(|error| document.blame(keys.scene.span(), error))?;
        let outline = Rc::new(Outline::of(&scene));
        for &(place, keys) in &alike {
            let (timing, outline) = (Timing::read(keys, document)?, Rc::clone(&outline));
            entries.insert(place, Entry { keys: keys.clone(), timing, outline });
        }
        for &model in &scene.machines {
            if let Err(refusal) = try_on(&scene, model, &alike, document, files)
                && refusals.get(model.name()).is_none_or(|known| refusal.0 < known.0)
            {
                refusals.insert(model.name(), refusal);
            }
        }
    }
    Ok((entries.into_values().collect(), refusals))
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

fn read_scene(name: &str, uses: usize, document: &Document, files: &Files) -> Result<Scene, Error> {
    let location = match load::locate(Location::new(name), &files.library)? {
        Location::Disk(_) => document.location.sibling(name),
        built_in => built_in,
    };
    let Nesting { open, entries } = &files.nesting;
    if open.contains(&identity(&location, files)) {
        return Err(Error::new(format!("the playlist {location} contains itself")));
    }
    if open.len() > MAX_DEPTH {
        let why = format!("playlists lie too deep in one another: the limit is {MAX_DEPTH}");
        return Err(Error::new(why));
    }
    let before = entries.get();
    let scene = load::load(location, &Request::new(name), files)?;
    entries.update(|count| before + uses * (1 + count - before));
    if entries.get() > MAX_ENTRIES {
        let why =
            format!("too many entries: the limit is {MAX_ENTRIES}, with those of inner playlists");
        return Err(Error::new(why));
    }
    Ok(scene)
}

/// Starts the scene with each entry's settings. The same settings are tried once.
fn try_on(
    scene: &Scene,
    model: Model,
    entries: &[(usize, &EntryKeys)],
    document: &Document,
    files: &Files,
) -> Result<(), (usize, Error)> {
    let (first, keys) = entries[0];
    let scene = scene.on(model).map_err(|why| (first, document.blame(keys.scene.span(), why)))?;
    let mut tried = BTreeSet::new();
    for &(place, keys) in entries {
        let written = keys.set.iter().map(|(key, value)| (key, &document.text[value.span()]));
        if tried.insert(written.collect::<Vec<_>>()) {
            try_with(scene.clone(), keys, document, files).map_err(|why| (place, why))?;
        }
    }
    Ok(())
}

fn try_with(
    mut scene: Scene,
    keys: &EntryKeys,
    document: &Document,
    files: &Files,
) -> Result<(), Error> {
    apply(&mut scene, keys, document, files)?;
    match scene.source.start(Socket::new(scene.model()).cpu.into(), &scene.settings) {
        Ok(_) => Ok(()),
        Err(Refusal::Other(error)) => Err(document.blame(keys.scene.span(), error)),
        Err(Refusal::Setting(error)) => {
            let own =
                keys.set.iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(&error.setting));
            let span = own.map_or(keys.scene.span(), |(_, value)| value.span());
            Err(document.error(span, error.reason))
        }
    }
}

/// Makes the changes of an entry's `set`, also in the request that would load the scene alone.
fn apply(
    scene: &mut Scene,
    keys: &EntryKeys,
    document: &Document,
    files: &Files,
) -> Result<(), Error> {
    let declared = scene.source.settings(scene.model());
    let changes = written_values(&declared, &keys.set, document, files)?;
    for ((setting, value), change) in scene.settings.values.iter_mut().zip(changes) {
        let Some(change) = change else { continue };
        // A request names a picture from the current folder, not from the playlist's.
        let file = document.location.sibling(&change.to_string()).path().to_owned();
        let is_file = setting.kind == Kind::Picture && files.touched().contains(&file);
        let text = if is_file { file.display().to_string() } else { change.to_string() };
        scene.request.settings.push((setting.name.clone(), text));
        *value = change;
    }
    Ok(())
}

impl Outline {
    fn of(scene: &Scene) -> Outline {
        Outline {
            location: scene.location().clone(),
            name: scene.name(),
            has_real_cpu: scene.has_real_cpu(),
            machines: scene.machines.clone(),
            warnings: scene.warnings(),
            may_be_chunky: scene.source.may_be_chunky(),
            uses_overscan: scene.document.keys.overscan.unwrap_or(scene.source.uses_overscan()),
            playlist: (scene.program_key == "playlist").then(|| scene.clone()),
        }
    }
}

impl Entry {
    /// Reads the scene again, now that its turn has come.
    pub(super) fn load(
        &self,
        model: Model,
        document: &Document,
        files: &Files,
    ) -> Result<Scene, Error> {
        let request = Request::new(self.keys.scene.get_ref()).on(model);
        let mut scene = match &self.outline.playlist {
            Some(playlist) => playlist.on(model)?,
            None => load::load(self.outline.location.clone(), &request, files)?,
        };
        apply(&mut scene, &self.keys, document, files)?;
        Ok(scene)
    }
}

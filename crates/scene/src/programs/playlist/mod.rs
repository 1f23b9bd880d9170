//! A list of other scenes as a scene's program. [`drivers::playlist`] plays it.
//!
//! Every entry is checked as the list is read, and read again when its turn comes. So mistakes are
//! found before it plays, and only one entry is in memory at a time.

mod entry;
mod keys;

use std::rc::Rc;

use bus::{Model, Program, ProgramError};
use drivers::Context;
use drivers::playlist::{self, Part, Transition};
use drivers::settings::Settings;
use toml::Spanned;

use self::entry::Entry;
pub(crate) use self::entry::Nesting;
pub(crate) use self::keys::{EntryKeys, schema};
use super::{Loaded, Refusal, Source, module};
use crate::document::{Document, either};
use crate::files::Files;
use crate::{Error, soundtrack};

#[derive(Clone)]
struct Playlist {
    entries: Rc<[Entry]>,
    /// The machines that run them all, the default first, and the frames of a round on each.
    versions: Vec<(Model, u32)>,
    /// Only its place and text, for the entries' paths and errors.
    document: Rc<Document>,
    files: Files,
}

pub(super) fn load(list: &Spanned<Vec<EntryKeys>>, document: &Document, files: &Files) -> Loaded {
    if let Some(program) = &document.keys.program {
        let why = "a scene has a `[program]` or a playlist, not both";
        return Err(document.error(program.span(), why));
    }
    if list.get_ref().is_empty() {
        return Err(document.error(list.span(), "the playlist is empty"));
    }
    let files = entry::files_inside(document, files);
    let (entries, mut refusals) = entry::read_all(list.get_ref(), document, &files)?;
    check_transitions(&entries, document)?;

    // Settings that suit one machine may not suit another. That is a mistake only if the file asks
    // for that machine, or if none is left.
    let mut machines = document.machines(&shared_machines(&entries, document)?)?;
    let refused = machines.iter().map(|model| model.name()).find(|it| refusals.contains_key(it));
    machines.retain(|model| !refusals.contains_key(model.name()));
    if let Some((_, refusal)) = refused.and_then(|name| refusals.remove(name))
        && (machines.is_empty() || document.keys.machines.is_some())
    {
        return Err(refusal);
    }

    let music = module::of_scene_file(document, &files)?;
    let version = |model| {
        let lengths = entries.iter().map(|entry| entry.timing.length(model));
        (model, soundtrack::frames_of(lengths, music.as_deref(), model))
    };
    let versions = machines.into_iter().map(version).collect();
    let text = document.text.clone();
    let document = Rc::new(Document { text, ..Document::bare(document.location.clone()) });
    Ok(Box::new(Playlist { entries: entries.into(), versions, document, files }))
}

fn shared_machines(entries: &[Entry], document: &Document) -> Result<Vec<Model>, Error> {
    let mut shared = entries[0].outline.machines.clone();
    for Entry { keys, outline, .. } in entries {
        if !shared.iter().any(|model| outline.machines.contains(model)) {
            let (own, others) = (either(&outline.machines), either(&shared));
            let why = format!("this scene runs on {own}, but those before it only on {others}");
            return Err(document.error(keys.scene.span(), why));
        }
        shared.retain(|model| outline.machines.contains(model));
    }
    Ok(shared)
}

fn check_transitions(entries: &[Entry], document: &Document) -> Result<(), Error> {
    let earlier = entries.iter().cycle().skip(entries.len() - 1);
    for (entry, before) in entries.iter().zip(earlier) {
        if let Some(word) = &entry.keys.transition
            && entry.timing.transition != Transition::Cut
            && let Some(other) = [entry, before].iter().find(|side| !side.outline.may_be_chunky)
        {
            let (transition, other) = (word.get_ref(), &other.outline.name);
            let why = format!(
                "a {transition} joins two chunky scenes, and {other} is not one: use a cut"
            );
            return Err(document.error(word.span(), why));
        }
    }
    Ok(())
}

impl Playlist {
    fn start_entry(&self, place: usize, seed: u64, context: Context) -> Result<Program, Error> {
        let model = context.cpu.common().model();
        let mut scene = self.entries[place].load(model, &self.document, &self.files)?;
        scene.settings.seed = scene.settings.seed.wrapping_add(seed);
        scene.announce_as_part();
        scene.program(context)
    }
}

impl Source for Playlist {
    fn machines(&self) -> Vec<Model> {
        self.versions.iter().map(|&(model, _)| model).collect()
    }

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal> {
        let part = |(place, Entry { timing, .. }): (usize, &Entry)| {
            let (list, seed) = (self.clone(), settings.seed);
            let start = move |context| {
                let started = list.start_entry(place, seed, context);
                started.map_err(|error| ProgramError::new(error.to_string()))
            };
            let (length, transition) = (timing.length(settings.model), timing.transition);
            Part { start: Box::new(start), length, transition }
        };
        Ok(Box::pin(playlist::play(context, self.entries.iter().enumerate().map(part).collect())))
    }

    fn period(&self, settings: &Settings) -> Option<u32> {
        self.versions.iter().find(|(model, _)| *model == settings.model).map(|&(_, frames)| frames)
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for warning in self.entries.iter().flat_map(|entry| &entry.outline.warnings) {
            if !warnings.contains(warning) {
                warnings.push(warning.clone());
            }
        }
        warnings
    }

    fn uses_overscan(&self) -> bool {
        self.entries.iter().any(|entry| entry.outline.uses_overscan)
    }

    fn has_real_cpu(&self) -> bool {
        self.entries.iter().any(|entry| entry.outline.has_real_cpu)
    }

    fn may_be_chunky(&self) -> bool {
        self.entries.iter().any(|entry| entry.outline.may_be_chunky)
    }
}

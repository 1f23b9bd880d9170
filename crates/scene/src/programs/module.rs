//! A ProTracker module, as a scene's music or as its whole program.

use std::rc::Rc;

use bus::{Model, Program};
use drivers::Context;
use drivers::settings::{Setting, Settings};
use effects::tracker;
use music::{Module, Music};

use super::{FileKind, Loaded, Refusal, Source};
use crate::document::Document;
use crate::files::Files;
use crate::{Error, Location};

pub(super) const KIND: FileKind = FileKind {
    key: "module",
    help: "A ProTracker module, shown as in a tracker.",
    extensions: &["mod"],
    load,
};

struct Tracker(Rc<Module>);

fn load(location: &Location, _: &Document, files: &Files) -> Loaded {
    Ok(Box::new(Tracker(read(location, files)?)))
}

fn read(location: &Location, files: &Files) -> Result<Rc<Module>, Error> {
    let module = Module::parse(&files.bytes(location)?);
    module.map(Rc::new).map_err(|why| Error::new(format!("{location}: {why}")))
}

/// On the Amiga the kind comes first: `mod.tune`.
pub(super) fn has_amiga_name(location: &Location) -> bool {
    let name = location.path().file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase().starts_with("mod.")
}

/// The module that a scene file's `music` names.
pub(crate) fn of_scene_file(
    document: &Document,
    files: &Files,
) -> Result<Option<Rc<Module>>, Error> {
    let Some(path) = &document.keys.music else { return Ok(None) };
    let module = read(&document.location.sibling(path.get_ref()), files);
    module.map(Some).map_err(|error| document.blame(path.span(), error))
}

impl Source for Tracker {
    fn machines(&self) -> Vec<Model> {
        let has_room = |&model: &Model| Music::address_for(&self.0, model).is_ok();
        let mut machines = [Model::Ocs, Model::Aga, Model::Vga];
        if self.0.is_too_high_for_paula() {
            machines.rotate_right(1);
        }
        machines.into_iter().filter(has_room).collect()
    }

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal> {
        Ok(Box::pin(tracker::run(context, settings.clone())))
    }

    fn settings(&self, model: Model) -> Vec<Setting> {
        tracker::settings(model)
    }

    fn title(&self) -> Option<String> {
        Some(self.0.title.clone()).filter(|title| !title.is_empty())
    }

    fn music(&self) -> Option<Rc<Module>> {
        Some(Rc::clone(&self.0))
    }
}

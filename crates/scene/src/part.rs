//! Which of a playlist's parts is playing.

use std::cell::Cell;
use std::rc::Rc;

use crate::{Location, Request, Scene};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Loads it alone, as it plays in the playlist.
    pub request: Request,
    pub title: String,
    /// The playlist's frame in which it began.
    pub first_frame: u64,
}

/// A playlist leaves a part's request and title here as it starts it. The session that ran the
/// frame takes them.
pub(crate) type Announcement = Rc<Cell<Option<(Request, String)>>>;

impl Scene {
    pub(crate) fn announce_as_part(&self) {
        let scene = match self.location() {
            Location::Disk(path) => path.clone(),
            Location::BuiltIn(path) => {
                path.strip_prefix("roms/").map_or(self.name(), |rom| format!("rom:{rom}")).into()
            }
        };
        let (machine, seed) = (Some(self.model()), Some(self.settings.seed));
        let request = Request { scene, machine, seed, ..self.request.clone() };
        self.files.announcement.set(Some((request, self.title())));
    }
}

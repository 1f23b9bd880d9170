//! Work that is too slow for the window's own thread. A job and its result are plain data, because
//! a browser's worker shares no memory with its page.

use std::ops::Range;
use std::path::PathBuf;

use scene::{Library, Request};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// By which a worker knows what it has been sent.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    const NAME: &str;
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(self, tools: &Tools) -> Outcome<Self>;
}

pub type Outcome<J> = Result<<J as Job>::Output, String>;

/// What jobs borrow from the program that started the window.
#[derive(Clone)]
pub struct Tools {
    pub library: Library,
    /// Returns the warnings that the user has not yet seen.
    pub write: fn(&Order, &Library) -> Result<Vec<String>, String>,
}

/// A file to write. The path's extension says in which format.
#[derive(Serialize, Deserialize)]
pub struct Order {
    pub request: Request,
    pub content: Content,
    pub path: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub enum Content {
    Recording(Range<u32>),
    /// The frame is the one whose copper list to write.
    Export {
        frame: u32,
    },
}

impl Job for Order {
    const NAME: &str = "order";
    type Output = Vec<String>;

    fn run(self, tools: &Tools) -> Outcome<Self> {
        (tools.write)(&self, &tools.library)
    }
}

//! What the panel is about.

use scene::Scene;

use crate::job::Tools;

pub struct Subject<'a> {
    pub scene: &'a Scene,
    /// The playlist that the scene is playing in.
    pub playlist: Option<&'a Scene>,
    pub frame: u64,
    pub tools: &'a Tools,
}

//! Small modules, and the register writes and sound that ProTracker's documentation implies.

mod effects;
mod files;
mod flow;
mod rig;
mod sound;

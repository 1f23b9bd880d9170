//! Scripts on the real chips. Many checks are `assert` calls in the Lua itself.

mod annotations;
mod copper_sources;
mod declarations;
mod drivers;
mod errors;
mod hardware;
mod input;
mod music;
mod rig;
mod sandbox;
mod sprites;
mod standard_library;
mod text;

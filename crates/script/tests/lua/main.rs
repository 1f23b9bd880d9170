//! Scripts on the real chips. Many checks are `assert` calls in the Lua itself.

mod annotations;
mod declarations;
mod drivers;
mod errors;
mod hardware;
mod rig;
mod sandbox;
mod standard_library;

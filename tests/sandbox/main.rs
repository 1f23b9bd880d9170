//! Users' own scripts and pictures, through the real program.

#[path = "../common/mod.rs"]
mod common;

mod convert;
mod lessons;
mod lua_versions;
mod new;
mod pictures;
mod scripts;
mod tutorial;

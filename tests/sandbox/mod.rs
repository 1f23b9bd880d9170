//! Users' own scripts and pictures, through the real program.

mod convert;
mod lessons;
mod lua_versions;
mod new;
mod pictures;
mod scripts;
mod tutorial;

//! The tests of the whole product, a module for each subject.

mod common;

mod bus;
mod classics;
mod commands;
mod export;
mod playlists;
mod sandbox;
mod shading;
mod window;

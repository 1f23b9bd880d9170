//! The planar drivers and the Amiga's shading tricks, proved on the emulated chips.

mod bars;
mod cube;
mod drivers;
mod every_scene;
mod fold;
mod reference;
mod relief;
mod rig;
mod sphere;

//! The classics of the PC scene.

pub mod fire;
pub mod landscape;
pub mod paper_fold;
pub mod plasma;
pub mod raster_bars;
pub mod rotozoom;
mod sheet;
pub mod texture;
pub mod triangles;
pub mod tunnel;

use crate::Effect;

pub(crate) const EFFECTS: &[Effect] = &[
    fire::EFFECT,
    rotozoom::EFFECT,
    plasma::EFFECT,
    tunnel::EFFECT,
    landscape::EFFECT,
    triangles::EFFECT,
    paper_fold::EFFECT,
    raster_bars::EFFECT,
];

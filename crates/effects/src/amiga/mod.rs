//! Effects in which the Amiga's own chips do the work.

mod common;
pub mod copper_bars;
pub mod copper_cube;
pub mod copper_fold;
pub mod pattern_sphere;
pub mod relief;

use crate::Effect;

pub(crate) const EFFECTS: &[Effect] = &[
    copper_bars::EFFECT,
    pattern_sphere::EFFECT,
    copper_cube::EFFECT,
    copper_fold::EFFECT,
    relief::EFFECT,
];

//! The classics of the PC scene.

pub mod fire;
pub mod paper_fold;
pub mod plasma;
pub mod rotozoom;
mod sheet;
pub mod texture;
pub mod tunnel;

use crate::Effect;

pub(crate) const EFFECTS: &[Effect] =
    &[fire::EFFECT, rotozoom::EFFECT, plasma::EFFECT, tunnel::EFFECT, paper_fold::EFFECT];

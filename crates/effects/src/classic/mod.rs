//! The classics of the PC scene.

pub mod fire;
mod sheet;

use crate::Effect;

pub(crate) const EFFECTS: &[Effect] = &[fire::EFFECT];

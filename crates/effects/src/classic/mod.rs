//! The classics of the PC scene.

use crate::Effect;

pub(crate) const EFFECTS: &[Effect] = &[];

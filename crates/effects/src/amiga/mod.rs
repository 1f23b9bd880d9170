//! Effects in which the Amiga's own chips do the work.

use crate::Effect;

pub(crate) const EFFECTS: &[Effect] = &[];

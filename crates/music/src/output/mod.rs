//! The two kinds of sound hardware.

mod card;
mod paula;

pub(crate) use card::Card;
pub(crate) use paula::{LINE_CLOCKS, Paula};

//! Demo effects, each a program that has only the bus.
//!
//! This crate is internal to Rasterbox: its interface may change in any release.

pub mod amiga;
pub mod classic;
pub mod tracker;

use bus::{Model, Program};
use drivers::Context;
use drivers::settings::{Setting, SettingError, Settings};

/// What a scene needs to know about an effect.
pub struct Effect {
    /// The value of `effect` in a scene file.
    pub name: &'static str,
    /// The machines that it runs on; the first is the default.
    pub machines: &'static [Model],
    /// Whether it shows through [`drivers::chunky::Screen`], so that a playlist can fade and fold it.
    pub is_chunky: bool,
    /// Its settings. Defaults and ranges may depend on the machine.
    pub settings: fn(Model) -> Vec<Setting>,
    /// Makes the program, or refuses a combination of settings that the machine cannot show.
    /// This is also how a scene is checked, so slow set-up belongs inside the program.
    pub start: fn(Context, &Settings) -> Result<Program, SettingError>,
    /// After how many frames the pictures repeat, if they do.
    pub period: fn(&Settings) -> Option<u32>,
}

/// Every effect.
pub fn all() -> impl Iterator<Item = &'static Effect> {
    classic::EFFECTS.iter().chain(amiga::EFFECTS)
}

/// The effect called `name`, in any letter case.
pub fn find(name: &str) -> Option<&'static Effect> {
    all().find(|effect| effect.name.eq_ignore_ascii_case(name))
}

//! A built-in effect as a scene's program.

use bus::{Model, Program};
use drivers::Context;
use drivers::settings::{Setting, Settings};
use effects::Effect;

use super::{Refusal, Source};

pub(super) fn load(name: &str) -> Result<Box<dyn Source>, String> {
    let Some(effect) = effects::find(name) else {
        let hint = bus::suggestion(name, effects::all().map(|effect| effect.name));
        return Err(format!("unknown effect `{name}`{hint}"));
    };
    Ok(Box::new(effect))
}

impl Source for &'static Effect {
    fn machines(&self) -> Vec<Model> {
        self.machines.to_vec()
    }

    fn may_be_chunky(&self) -> bool {
        self.is_chunky
    }

    fn start(&self, context: Context, settings: &Settings) -> Result<Program, Refusal> {
        (self.start)(context, settings).map_err(Refusal::Setting)
    }

    fn settings(&self, model: Model) -> Vec<Setting> {
        (self.settings)(model)
    }

    fn period(&self, settings: &Settings) -> Option<u32> {
        (self.period)(settings)
    }

    fn effect(&self) -> Option<&'static Effect> {
        Some(self)
    }
}

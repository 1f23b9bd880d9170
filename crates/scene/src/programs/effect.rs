//! A built-in effect as a scene's program.

use bus::{AnyCpu, Model, Program};
use effects::Effect;
use effects::settings::{Setting, Settings};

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

    fn start(&self, cpu: AnyCpu, settings: &Settings) -> Result<Program, Refusal> {
        (self.start)(cpu, settings).map_err(Refusal::Setting)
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

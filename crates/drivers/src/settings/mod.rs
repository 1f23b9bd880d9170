//! The knobs of a program: what it declares, and the values that a scene gives them.

mod setting;
mod value;

use std::sync::Arc;

use bus::Model;
use picture::Picture;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use setting::{Kind, Setting};
pub use value::{Value, parse_integer};

/// The generator behind all random numbers: it gives the same ones on every host.
pub type Random = Xoshiro256PlusPlus;

/// A value that a program refuses. The scene points at the line that sets `setting`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingError {
    pub setting: String,
    pub reason: String,
}

impl SettingError {
    pub fn new(setting: &str, reason: impl Into<String>) -> Self {
        SettingError { setting: setting.to_owned(), reason: reason.into() }
    }
}

/// A checked value for each of a program's settings.
///
/// The getters panic on a name that the program did not declare with that kind: that is a
/// mistake in the program, not in its input.
#[derive(Clone, Debug)]
pub struct Settings {
    pub model: Model,
    pub seed: u64,
    pub values: Vec<(Setting, Value)>,
}

impl Settings {
    /// The defaults of `declared` with `changes` applied, for use without a scene file. No
    /// picture files can be named.
    pub fn standalone(
        model: Model,
        declared: Vec<Setting>,
        changes: &[(&str, &str)],
    ) -> Result<Self, SettingError> {
        let is_declared = |name| declared.iter().any(|setting| setting.name == name);
        if let Some((name, _)) = changes.iter().find(|(name, _)| !is_declared(*name)) {
            return Err(SettingError::new(name, "there is no such setting"));
        }
        let values = declared.into_iter().map(|setting| {
            let change = changes.iter().find(|(name, _)| *name == setting.name);
            let text = change.map_or(setting.default.as_str(), |(_, text)| text);
            let value = setting.parse(text, |name| Err(format!("`{name}` needs a scene")));
            let value = value.map_err(|reason| SettingError::new(&setting.name, reason))?;
            Ok((setting, value))
        });
        Ok(Settings { model, seed: 0, values: values.collect::<Result<_, _>>()? })
    }

    /// A generator seeded from the scene.
    pub fn random(&self) -> Random {
        Random::seed_from_u64(self.seed)
    }

    pub fn value(&self, name: &str) -> &Value {
        let found = self.values.iter().find(|(setting, _)| setting.name == name);
        &found.unwrap_or_else(|| panic!("the setting `{name}` is not declared")).1
    }

    pub fn switch(&self, name: &str) -> bool {
        match self.value(name) {
            Value::Switch(on) => *on,
            _ => panic!("`{name}` is not a switch"),
        }
    }

    /// An integer, in any type that holds its declared range.
    pub fn integer<T: TryFrom<i64>>(&self, name: &str) -> T {
        match self.value(name) {
            Value::Integer(integer) if let Ok(integer) = T::try_from(*integer) => integer,
            _ => panic!("`{name}` is not an integer of that type"),
        }
    }

    pub fn number(&self, name: &str) -> f64 {
        match self.value(name) {
            Value::Number(number) => *number,
            _ => panic!("`{name}` is not a number"),
        }
    }

    /// A colour as `0xRRGGBB`.
    pub fn colour(&self, name: &str) -> u32 {
        match self.value(name) {
            Value::Colour(colour) => *colour,
            _ => panic!("`{name}` is not a colour"),
        }
    }

    /// The word that was chosen, if the value is one of the setting's words.
    pub fn word(&self, name: &str) -> Option<&str> {
        match self.value(name) {
            Value::Word(word) => Some(word),
            _ => None,
        }
    }

    /// What the chosen word stands for in `options`.
    pub fn choice<T: Copy>(&self, name: &str, options: &[(&str, T)]) -> T {
        let chosen = options.iter().find(|(word, _)| Some(*word) == self.word(name));
        chosen.unwrap_or_else(|| panic!("`{name}` is not one of those options")).1
    }

    /// The picture, unless one of the setting's words was chosen instead.
    pub fn picture(&self, name: &str) -> Option<Arc<Picture>> {
        match self.value(name) {
            Value::Picture { picture, .. } => Some(Arc::clone(picture)),
            _ => None,
        }
    }
}

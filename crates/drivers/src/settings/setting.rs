//! The declaration of one setting, and the check of a value against it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use picture::Picture;

use super::value::{Value, parse_colour, parse_integer};

/// What a setting takes, besides its words.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Switch,
    Integer(RangeInclusive<i64>),
    Number(RangeInclusive<f64>),
    Colour,
    /// Nothing but its words.
    Choice,
    Text,
    /// A picture file, or `NAME` for the built-in `roms/pictures/NAME.png`.
    Picture,
}

#[derive(Clone, Debug, PartialEq)]
#[allow(unpredictable_function_pointer_comparisons, reason = "those compared have none")]
pub struct Setting {
    pub name: String,
    /// One line, for `rasterbox list SCENE`, editors and the settings panel.
    pub help: String,
    pub kind: Kind,
    /// Words that are values too, such as `animated` for a number.
    pub words: Vec<String>,
    /// The default, as a user would write it.
    pub default: String,
    /// Works out the number that the word `auto` stands for.
    pub automatic: Option<fn(&super::Settings) -> Option<i64>>,
}

impl Setting {
    pub fn switch(name: &str, default: bool, help: &str) -> Self {
        Setting::new(name, Kind::Switch, default, help)
    }

    pub fn integer(name: &str, default: i64, range: RangeInclusive<i64>, help: &str) -> Self {
        Setting::new(name, Kind::Integer(range), default, help)
    }

    pub fn number(name: &str, default: f64, range: RangeInclusive<f64>, help: &str) -> Self {
        Setting::new(name, Kind::Number(range), default, help)
    }

    pub fn colour(name: &str, default: u32, help: &str) -> Self {
        Setting::new(name, Kind::Colour, Value::Colour(default), help)
    }

    /// One of `options`, the table that [`Settings::choice`](super::Settings::choice) takes.
    pub fn choice<T>(name: &str, default: &str, options: &[(&str, T)], help: &str) -> Self {
        Setting::new(name, Kind::Choice, default, help).or(options.iter().map(|(word, _)| *word))
    }

    pub fn picture(name: &str, default: &str, help: &str) -> Self {
        Setting::new(name, Kind::Picture, default, help)
    }

    pub fn new(name: &str, kind: Kind, default: impl ToString, help: &str) -> Self {
        let (name, help, default) = (name.to_owned(), help.to_owned(), default.to_string());
        Setting { name, help, kind, words: Vec::new(), default, automatic: None }
    }

    /// Also accepts these words.
    pub fn or<'a>(mut self, words: impl IntoIterator<Item = &'a str>) -> Self {
        self.words.extend(words.into_iter().map(str::to_owned));
        self
    }

    /// The values that it takes, in words.
    pub fn range(&self) -> String {
        let kind = match &self.kind {
            Kind::Switch => Some("true or false".to_owned()),
            Kind::Integer(range) => {
                Some(format!("a whole number from {} to {}", range.start(), range.end()))
            }
            Kind::Number(range) => Some(format!("from {} to {}", range.start(), range.end())),
            Kind::Colour => Some("a colour, #rrggbb or #rgb".to_owned()),
            Kind::Choice => None,
            Kind::Text => Some("text".to_owned()),
            Kind::Picture => Some("a picture file".to_owned()),
        };
        let mut options: Vec<String> = self.words.iter().cloned().chain(kind).collect();
        let last = options.pop().unwrap_or_default();
        if options.is_empty() { last } else { format!("{} or {last}", options.join(", ")) }
    }

    /// Reads and checks a value. `load` fetches a picture by the name that the user gave.
    pub fn parse(
        &self,
        text: &str,
        load: impl FnOnce(&str) -> Result<Arc<Picture>, String>,
    ) -> Result<Value, String> {
        if let Some(word) = self.words.iter().find(|word| word.eq_ignore_ascii_case(text)) {
            return Ok(Value::Word(word.clone()));
        }
        let hint = || bus::suggestion(text, self.words.iter().map(String::as_str));
        let value = match &self.kind {
            Kind::Switch => text.to_ascii_lowercase().parse().ok().map(Value::Switch),
            Kind::Integer(range) => {
                parse_integer(text).filter(|integer| range.contains(integer)).map(Value::Integer)
            }
            Kind::Number(range) => {
                let number = text.parse().ok().or(parse_integer::<i32>(text).map(f64::from));
                number.filter(|number| range.contains(number)).map(Value::Number)
            }
            Kind::Colour => parse_colour(text).map(Value::Colour),
            Kind::Choice => None,
            Kind::Text => Some(Value::Text(text.to_owned())),
            Kind::Picture => {
                let picture = load(text).map_err(|reason| reason + &hint())?;
                Some(Value::Picture { name: text.to_owned(), picture })
            }
        };
        value.ok_or_else(|| {
            format!("`{}` must be {}, not `{text}`{}", self.name, self.range(), hint())
        })
    }
}

//! The text of a scene file, and its shape.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use bus::Model;
use serde::Deserialize;
use toml::Spanned;

use crate::files::Files;
use crate::programs::assembly::Defines;
use crate::programs::copper::Pointers;
use crate::programs::playlist::EntryKeys;
use crate::{Error, Location, Template};

/// Keys with their values, each knowing its place in the text.
pub(crate) type Table = BTreeMap<Spanned<String>, Spanned<toml::Value>>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Keys {
    pub(crate) title: Option<String>,
    pub(crate) about: Option<String>,
    pub(crate) template: Option<Spanned<String>>,
    pub(crate) machines: Option<Spanned<Vec<Spanned<String>>>>,
    pub(crate) seed: Option<u64>,
    pub(crate) overscan: Option<bool>,
    pub(crate) music: Option<Spanned<String>>,
    pub(crate) playlist: Option<Spanned<Vec<EntryKeys>>>,
    pub(crate) pointers: Option<Pointers>,
    pub(crate) include: Option<Spanned<Vec<String>>>,
    pub(crate) define: Option<Spanned<Defines>>,
    pub(crate) program: Option<Spanned<Table>>,
}

/// A scene file. A bare program file has one with no text and no keys.
pub(crate) struct Document {
    pub(crate) location: Location,
    pub(crate) text: String,
    pub(crate) keys: Keys,
    /// From `-I` and `-D`.
    pub(crate) asked: assembler::Options,
}

impl Document {
    pub(crate) fn read(location: Location, files: &Files) -> Result<Self, Error> {
        let mut document = Document { text: files.text(&location)?, ..Document::bare(location) };
        document.keys = toml::from_str(&document.text).map_err(|error| document.refusal(&error))?;
        if let Some(name) = &document.keys.template
            && Template::named(name.get_ref()).is_none()
        {
            let hint = bus::suggestion(name.get_ref(), Template::ALL.iter().map(|each| each.name));
            return Err(
                document.error(name.span(), format!("no template is called `{name}`{hint}"))
            );
        }
        Ok(document)
    }

    pub(crate) fn bare(location: Location) -> Self {
        Document { location, text: String::new(), keys: Keys::default(), asked: Default::default() }
    }

    pub(crate) fn error(&self, span: Range<usize>, cause: impl Display) -> Error {
        Error::at_span(&self.location, &self.text, span, cause)
    }

    /// Leads from a file that cannot be used to the line that names it.
    pub(crate) fn blame(&self, span: Range<usize>, error: Error) -> Error {
        if error.has_quote() { error } else { self.error(span, error) }
    }

    /// The entries of `[program]`.
    pub(crate) fn program(
        &self,
    ) -> impl Iterator<Item = (&Spanned<String>, &Spanned<toml::Value>)> {
        self.keys.program.iter().flat_map(|table| table.get_ref())
    }

    /// The machines that the file lists, which must be among `possible`; or else all of those.
    pub(crate) fn machines(&self, possible: &[Model]) -> Result<Vec<Model>, Error> {
        let Some(names) = &self.keys.machines else { return Ok(possible.to_vec()) };
        if names.get_ref().is_empty() {
            return Err(self.error(names.span(), "`machines` must name at least one machine"));
        }
        let model = |name: &Spanned<String>| match name.get_ref().parse() {
            Ok(model) if possible.contains(&model) => Ok(model),
            Ok(model) => Err(self.error(
                name.span(),
                format!("the program runs on {}, not on {model}", either(possible)),
            )),
            Err(unknown) => Err(self.error(name.span(), unknown)),
        };
        names.get_ref().iter().map(model).collect()
    }

    /// Serde's message for an unknown key quotes that key, then the known ones.
    fn refusal(&self, error: &toml::de::Error) -> Error {
        let message = error.message().trim_end();
        let mut quoted = message.split('`').skip(1).step_by(2);
        let hint = match quoted.next() {
            Some(key) if message.starts_with("unknown") => bus::suggestion(key, quoted),
            _ => String::new(),
        };
        let message = message.replacen("unknown field", "unknown key", 1);
        self.error(error.span().unwrap_or_default(), in_plain_words(&message) + &hint)
    }
}

/// Serde says what it expected in the words of Rust.
fn in_plain_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else {
        return message.to_owned();
    };
    let is_quoted = found.starts_with("invalid type: string");
    let (expected, has_no_quotes) = match expected {
        "u64" | "u32" | "u16" | "u8" | "usize" => ("a whole number from 0 up", true),
        "i64" | "i32" => ("a whole number", true),
        "f64" => ("a number", true),
        "a boolean" => ("true or false", true),
        "a string" => ("text in quotes", false),
        "a sequence" => ("a list in [ ]", false),
        _ if expected == "a map" || expected.starts_with("struct ") => ("a table", false),
        other => (other, false),
    };
    let hint = if is_quoted && has_no_quotes { ", without quotes" } else { "" };
    format!("{found}, expected {expected}{hint}")
}

/// `vga or aga`.
pub(crate) fn either(models: &[Model]) -> String {
    models.iter().map(|model| model.name()).collect::<Vec<_>>().join(" or ")
}

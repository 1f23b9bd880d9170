//! One `[[playlist]]` of a scene file, as it is written.

use std::ops::RangeInclusive;

use bus::Model;
use drivers::chunky::Mode;
use drivers::playlist::{Length, Transition};
use serde::Deserialize;
use serde_json::{Value, json};
use toml::Spanned;

use crate::Error;
use crate::document::{Document, Table};

const SECONDS: RangeInclusive<f64> = 0.1..=3600.0;
const PATTERNS: RangeInclusive<usize> = 1..=128;
const DEFAULT_SECONDS: f64 = 10.0;

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct EntryKeys {
    pub(super) scene: Spanned<String>,
    seconds: Option<Spanned<f64>>,
    patterns: Option<Spanned<usize>>,
    pub(super) transition: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) set: Table,
}

pub(crate) fn schema() -> Value {
    json!({
        "description": "Instead of a program: scenes to play one after another, for ever.",
        "type": "array",
        "minItems": 1,
        "items": {
            "type": "object",
            "required": ["scene"],
            "additionalProperties": false,
            "properties": {
                "scene": { "description": "A built-in scene, or a file.", "type": "string" },
                "seconds": {
                    "description": format!("How long it plays. (default: {DEFAULT_SECONDS})"),
                    "type": "number",
                    "minimum": SECONDS.start(),
                    "maximum": SECONDS.end(),
                },
                "patterns": {
                    "description": "Instead of seconds: for how many patterns of the music it plays.",
                    "type": "integer",
                    "minimum": PATTERNS.start(),
                    "maximum": PATTERNS.end(),
                },
                "transition": {
                    "description": "How it takes over from the scene before. (default: cut)",
                    "enum": Transition::NAMES.map(|(name, _)| name),
                },
                "set": { "description": "Settings to change.", "type": "object" },
            },
        },
    })
}

#[derive(Clone, Copy)]
pub(super) struct Timing {
    seconds: f64,
    /// They count instead of the seconds.
    patterns: Option<usize>,
    pub(super) transition: Transition,
}

impl Timing {
    pub(super) fn read(keys: &EntryKeys, document: &Document) -> Result<Timing, Error> {
        let seconds = match &keys.seconds {
            None => DEFAULT_SECONDS,
            Some(seconds) if SECONDS.contains(seconds.get_ref()) => *seconds.get_ref(),
            Some(seconds) => {
                let (least, most) = SECONDS.into_inner();
                let why =
                    format!("`seconds` must be from {least} to {most}, not {}", seconds.get_ref());
                return Err(document.error(seconds.span(), why));
            }
        };
        let transition = keys.transition.as_ref().map_or(Ok(Transition::Cut), |word| {
            let text = word.get_ref();
            let found = Transition::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            found.map(|&(_, transition)| transition).ok_or_else(|| {
                let hint = bus::suggestion(text, Transition::NAMES.map(|(name, _)| name));
                let why = format!("`transition` must be cut, fade or fold, not `{text}`{hint}");
                document.error(word.span(), why)
            })
        })?;
        let patterns = keys.patterns.as_ref().map(|count| read_patterns(count, keys, document));
        Ok(Timing { seconds, patterns: patterns.transpose()?, transition })
    }

    pub(super) fn length(&self, model: Model) -> Length {
        let frames = self.seconds * f64::from(Mode::of(model).rate);
        self.patterns.map_or(Length::Frames(frames.round() as u32), Length::Patterns)
    }
}

fn read_patterns(
    count: &Spanned<usize>,
    keys: &EntryKeys,
    document: &Document,
) -> Result<usize, Error> {
    let why = if keys.seconds.is_some() {
        "an entry has `seconds` or `patterns`, not both".to_owned()
    } else if document.keys.music.is_none() {
        "`patterns` needs a tune: put `music = \"tune.mod\"` at the top of this file".to_owned()
    } else if !PATTERNS.contains(count.get_ref()) {
        let (least, most) = PATTERNS.into_inner();
        format!("`patterns` must be from {least} to {most}, not {count}")
    } else {
        return Ok(*count.get_ref());
    };
    Err(document.error(count.span(), why))
}

//! The JSON Schema of scene files, made from what the effects declare.

use bus::Model;
use drivers::settings::{Kind, Setting};
use effects::Effect;
use serde_json::{Map, Value, json};

use crate::Template;
use crate::programs::FILE_KINDS;
use crate::programs::copper::pointers_schema;

/// The schema, as JSON text.
pub fn schema() -> String {
    let effect_names: Vec<&str> = effects::all().map(|effect| effect.name).collect();
    let mut program_keys = Map::new();
    program_keys.insert(
        "effect".into(),
        json!({ "description": "A built-in effect.", "enum": effect_names }),
    );
    for kind in FILE_KINDS {
        program_keys.insert(kind.key.into(), json!({ "description": kind.help, "type": "string" }));
    }
    let entry = "For a copper source: the label at which the copper starts.";
    program_keys.insert("entry".into(), json!({ "description": entry, "type": "string" }));
    let [include, define] = crate::programs::assembly::schemas();
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Rasterbox scene",
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "title": { "description": "Shown in the window and in lists.", "type": "string" },
            "about": { "description": "Its credit and method, in a few sentences.", "type": "string" },
            "template": {
                "description": "What `rasterbox new` copies as a version of it to change.",
                "enum": Template::ALL.iter().map(|template| template.name).collect::<Vec<_>>(),
            },
            "machines": {
                "description": "The machines that it runs on; the first is the default.",
                "type": "array",
                "minItems": 1,
                "items": { "enum": Model::ALL.iter().map(|model| model.name()).collect::<Vec<_>>() },
            },
            "seed": { "description": "Starts the random numbers.", "type": "integer" },
            "overscan": { "description": "Show the Amiga's border too.", "type": "boolean" },
            "music": { "description": "A ProTracker module to play meanwhile.", "type": "string" },
            "playlist": crate::programs::playlist::schema(),
            "pointers": pointers_schema(),
            "include": include,
            "define": define,
            "program": {
                "description": "What to run, and its settings.",
                "type": "object",
                "properties": program_keys,
                "allOf": effects::all().map(effect_rule).collect::<Vec<_>>(),
            },
        },
    });
    format!("{schema:#}\n")
}

/// A value is allowed if any of the effect's machines allows it.
fn effect_rule(effect: &Effect) -> Value {
    let mut properties = Map::new();
    properties.insert("effect".into(), json!(true));
    for setting in effect.machines.iter().flat_map(|&model| (effect.settings)(model)) {
        let description = format!("{} (default: {})", setting.help, setting.default);
        let property = properties.entry(&setting.name);
        let property = property.or_insert(json!({ "description": description, "anyOf": [] }));
        let known = property["anyOf"].as_array_mut().expect("it was made as an array");
        for form in forms(&setting) {
            if !known.contains(&form) {
                known.push(form);
            }
        }
    }
    json!({
        "if": { "required": ["effect"], "properties": { "effect": { "const": effect.name } } },
        "then": { "properties": properties, "additionalProperties": false },
    })
}

fn forms(setting: &Setting) -> impl Iterator<Item = Value> {
    let kind = match &setting.kind {
        Kind::Switch => Some(json!({ "type": "boolean" })),
        Kind::Integer(range) => {
            Some(json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() }))
        }
        Kind::Number(range) => {
            Some(json!({ "type": "number", "minimum": range.start(), "maximum": range.end() }))
        }
        Kind::Colour => Some(json!({
            "type": ["string", "integer"],
            "pattern": "^(#|\\$|0x)([0-9a-fA-F]{3}){1,2}$",
        })),
        Kind::Choice => None,
        Kind::Text | Kind::Picture => Some(json!({ "type": "string" })),
    };
    // A word such as `16` may be written with or without quotes.
    let word = |word: &String| word.parse::<i64>().map_or(json!(word), Value::from);
    let words: Vec<Value> = setting.words.iter().map(word).collect();
    (!words.is_empty()).then(|| json!({ "enum": words })).into_iter().chain(kind)
}

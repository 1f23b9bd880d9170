//! The values of a scene's settings, from its file and from `--set`.

use std::sync::Arc;

use bus::Model;
use drivers::settings::{Kind, Setting, Value};
use picture::Picture;
use toml::Spanned;

use crate::document::Document;
use crate::files::Files;
use crate::programs::Source;
use crate::{Error, Location, Request};

/// Each setting's value: from the request, or else the file, or else its default. A wrong value
/// in the file is refused even where the request replaces it.
pub(crate) fn values(
    source: &dyn Source,
    model: Model,
    program_key: &str,
    document: &Document,
    request: &Request,
    files: &Files,
) -> Result<Vec<(Setting, Value)>, Error> {
    let declared = source.settings(model);
    let written = document.program().filter(|(key, _)| key.get_ref() != program_key);
    let mut values = written_values(&declared, written, document, files)?;
    for (name, text) in &request.settings {
        let quote = |why| format!("--set {name}={text}: {why}");
        let index = find(&declared, name).map_err(|why| Error::wrong_call(quote(why)))?;
        let setting = &declared[index];
        let parsed = setting.parse(text, |name| load_picture(name, Location::new(name), files));
        values[index] = Some(parsed.map_err(|why| match setting.kind {
            // A missing or damaged file is a failure, however it was named.
            Kind::Picture => Error::new(quote(why)),
            _ => Error::wrong_call(quote(why)),
        })?);
    }
    let beside_scene = |name: &str| load_picture(name, document.location.sibling(name), files);
    let with_default = |(setting, value): (Setting, Option<Value>)| {
        let value = value.map_or_else(|| setting.parse(&setting.default, beside_scene), Ok);
        Ok((setting, value.map_err(|why| Error::new(format!("{}: {why}", document.location)))?))
    };
    declared.into_iter().zip(values).map(with_default).collect()
}

/// For each declared setting, the value that a table of the scene file gives it.
pub(crate) fn written_values<'a>(
    declared: &[Setting],
    table: impl IntoIterator<Item = (&'a Spanned<String>, &'a Spanned<toml::Value>)>,
    document: &Document,
    files: &Files,
) -> Result<Vec<Option<Value>>, Error> {
    let beside_scene = |name: &str| load_picture(name, document.location.sibling(name), files);
    let mut values = vec![None; declared.len()];
    for (key, value) in table {
        let is_top_key =
            ["title", "about", "machines", "seed", "overscan", "music"].contains(&&**key.get_ref());
        let hint =
            if is_top_key { "; as a key of the scene, it goes above the first table" } else { "" };
        let index =
            find(declared, key.get_ref()).map_err(|why| document.error(key.span(), why + hint))?;
        let setting = &declared[index];
        if values[index].is_some() {
            let why = format!("`{}` is set twice: letter case does not matter", setting.name);
            return Err(document.error(key.span(), why));
        }
        let parsed = setting.parse(&as_text(setting, value, document), beside_scene);
        values[index] = Some(parsed.map_err(|why| document.error(value.span(), why))?);
    }
    Ok(values)
}

fn find(declared: &[Setting], name: &str) -> Result<usize, String> {
    declared.iter().position(|setting| setting.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = declared.iter().map(|setting| setting.name.as_str()).collect();
        let hint = bus::suggestion(name, names.iter().copied());
        if names.is_empty() {
            format!("unknown setting `{name}`: this program has no settings")
        } else {
            format!("unknown setting `{name}`: the settings are {}{hint}", names.join(", "))
        }
    })
}

/// A value of a scene file, as it would be written after `--set`.
fn as_text(setting: &Setting, value: &Spanned<toml::Value>, document: &Document) -> String {
    match (value.get_ref(), &setting.kind) {
        (toml::Value::String(text), _) => text.clone(),
        (toml::Value::Integer(colour), Kind::Colour) => match &document.text[value.span()] {
            // Only the digits tell 0xf80, which is orange, from 0x000f80.
            hex if hex.starts_with("0x") => hex.replace('_', ""),
            _ => format!("#{colour:06x}"),
        },
        (other, _) => other.to_string(),
    }
}

/// The built-in picture called `name`, or else the file at `location`.
pub(crate) fn load_picture(
    name: &str,
    location: Location,
    files: &Files,
) -> Result<Arc<Picture>, String> {
    let built_in = files.library.picture_names();
    let location = match built_in.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Location::BuiltIn(format!("roms/pictures/{known}.png")),
        None => location,
    };
    let bytes = files.bytes(&location);
    let bytes = bytes.map_err(|error| format!("{error}{}", bus::suggestion(name, built_in)))?;
    Picture::decode(&bytes).map(Arc::new).map_err(|error| format!("{location}: {error}"))
}

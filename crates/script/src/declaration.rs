//! `program { }` and `setting`: how a script says what it is, and learns its settings' values.

use std::cell::Cell;
use std::rc::Rc;

use bus::Model;
use drivers::settings::{self, Kind, Setting};
use mlua::{Error, IntoLua, Lua, Result, Table, UserData, Value};
use music::Module;

use crate::api::{Int, LuaPicture, Namespace, ShortText, read_module};
use crate::host::Host;
use crate::sandbox::Held;

const KEYS: [&str; 6] = ["title", "machines", "period", "overscan", "music", "settings"];
/// In a scene file these would name another program.
const PROGRAM_KEYS: [&str; 5] = ["effect", "trace", "chip", "copper", "script"];
const MAX_SETTINGS: usize = 256;
const MAX_CHOICES: usize = 256;

/// What a script's `program { }` call says.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    pub title: Option<String>,
    /// The default comes first. Never empty.
    pub machines: Vec<Model>,
    /// After how many frames the pictures repeat.
    pub period: Option<u32>,
    pub overscan: bool,
    /// The tune that its scene plays.
    pub music: Option<Rc<Module>>,
    /// In the order in which they are written.
    pub settings: Vec<Setting>,
}

impl Default for Declaration {
    fn default() -> Self {
        Declaration {
            title: None,
            machines: Model::ALL.to_vec(),
            period: None,
            overscan: false,
            music: None,
            settings: Vec::new(),
        }
    }
}

/// What `setting.number` and its like return. It gets its name from its key in `settings`.
struct Unnamed {
    /// A Lua table forgets the order of its keys.
    serial: u64,
    setting: Setting,
    _held: Held,
}

impl UserData for Unnamed {}

pub(crate) fn install_program(globals: &Namespace) -> Result<()> {
    globals.function("program", |lua, host, table: Table| {
        if host.has_used_machine.get() || host.declaration.borrow().is_some() {
            return Err(Error::runtime(
                "`program` must be called once, before the machine is used",
            ));
        }
        host.declaration.replace(Some(read(lua, host, &table)?));
        if host.context.is_none() {
            return Err(host.budget.stop(lua, "the declaration has been read"));
        }
        let values = lua.create_table()?;
        for (setting, value) in &host.settings.values {
            values.set(setting.name.as_str(), to_lua(lua, host, value)?)?;
        }
        crate::api::refuse_unknown_keys(lua, &values, "settings")?;
        Ok(values)
    })
}

fn read(lua: &Lua, host: &Host, table: &Table) -> Result<Declaration> {
    for pair in table.pairs::<ShortText, Value>() {
        let (ShortText(key), _) = pair?;
        if !KEYS.contains(&key.as_str()) {
            let (keys, hint) = (KEYS.join(", "), bus::suggestion(&key, KEYS));
            return Err(Error::runtime(format!("unknown key `{key}`: the keys are {keys}{hint}")));
        }
    }
    let machines = field::<Value>(table, "machines")?.map(read_machines).transpose()?;
    let period =
        field::<Int>(table, "period")?.map(|period| period.within(1, u32::MAX, "`period`"));
    let settings = field::<Table>(table, "settings")?.map(|table| read_settings(host, &table));
    let music = field(table, "music")?.map(|path| read_module(lua, host, path));
    Ok(Declaration {
        title: field(table, "title")?.map(|ShortText(title)| title),
        machines: machines.unwrap_or_else(|| Model::ALL.to_vec()),
        period: period.transpose()?,
        overscan: field(table, "overscan")?.unwrap_or(false),
        music: music.transpose()?,
        settings: settings.transpose()?.unwrap_or_default(),
    })
}

fn field<T: mlua::FromLua>(table: &Table, key: &str) -> Result<Option<T>> {
    let wrong = |error| Error::runtime(format!("`{key}`: {}", crate::sources::describe(&error)));
    table.raw_get(key).map_err(wrong)
}

fn read_machines(value: Value) -> Result<Vec<Model>> {
    let wrong = || Error::runtime(r#"`machines` must be a list such as { "ocs", "aga" }"#);
    let mut machines = Vec::new();
    for name in value.as_table().ok_or_else(wrong)?.sequence_values::<ShortText>() {
        let model = name?.0.parse().map_err(Error::runtime)?;
        if !machines.contains(&model) {
            machines.push(model);
        }
    }
    if machines.is_empty() { Err(wrong()) } else { Ok(machines) }
}

fn read_settings(host: &Host, table: &Table) -> Result<Vec<Setting>> {
    let mut settings: Vec<(u64, Setting)> = Vec::new();
    for pair in table.pairs::<ShortText, Value>() {
        let (ShortText(name), value) = pair?;
        if settings.iter().any(|(_, known)| known.name.eq_ignore_ascii_case(&name)) {
            return Err(Error::runtime("two settings have names that differ only in letter case"));
        }
        if settings.len() == MAX_SETTINGS {
            return Err(Error::runtime(format!("too many settings: the limit is {MAX_SETTINGS}")));
        }
        let refuse = |why: &str| Error::runtime(format!("setting `{name}`: {why}"));
        let Some(Ok(unnamed)) = value.as_userdata().map(|data| data.borrow::<Unnamed>()) else {
            return Err(refuse("make it with `setting.number`, `setting.choice` or their like"));
        };
        let setting = Setting { name: name.clone(), ..unnamed.setting.clone() };
        check(host, &setting).map_err(|why| refuse(&why))?;
        settings.push((unnamed.serial, setting));
    }
    settings.sort_by(|a, b| (a.0, &a.1.name).cmp(&(b.0, &b.1.name)));
    Ok(settings.into_iter().map(|(_, setting)| setting).collect())
}

fn check(host: &Host, setting: &Setting) -> std::result::Result<(), String> {
    let name = setting.name.as_str();
    let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    if !is_word || name.is_empty() || PROGRAM_KEYS.contains(&name) {
        return Err("a scene file could not use this name".to_owned());
    }
    match setting.kind {
        // The scene loads a default picture, so it must be one that the script could load itself.
        Kind::Picture => (host.script.assets)(&setting.default).map(drop),
        _ => setting.parse(&setting.default, |_| unreachable!("it is no picture")).map(drop),
    }
}

fn to_lua(lua: &Lua, host: &Rc<Host>, value: &settings::Value) -> Result<Value> {
    match value {
        settings::Value::Switch(on) => on.into_lua(lua),
        settings::Value::Integer(integer) => integer.into_lua(lua),
        settings::Value::Number(number) => number.into_lua(lua),
        settings::Value::Colour(color) => color.into_lua(lua),
        settings::Value::Word(text) | settings::Value::Text(text) => text.as_str().into_lua(lua),
        settings::Value::Picture { picture, .. } => {
            LuaPicture::new(lua, host, picture.as_ref().clone())?.into_lua(lua)
        }
    }
}

pub(crate) fn install_setting(library: &Namespace) -> Result<()> {
    let serials = Rc::new(Cell::new(0));
    let define = Definer { library, serials };
    type Help = Option<ShortText>;

    define.kind("number", |(default, low, high, help): (f64, f64, f64, Help)| {
        if !(high - low).is_finite() {
            return Err(Error::runtime("the range must be finite"));
        }
        Ok((Setting::number("", default, low..=high, ""), help))
    })?;
    define.kind("integer", |(default, low, high, help): (i64, i64, i64, Help)| {
        Ok((Setting::integer("", default, low..=high, ""), help))
    })?;
    define.kind("switch", |(default, help): (bool, Help)| {
        Ok((Setting::switch("", default, ""), help))
    })?;
    define.kind("color", |(default, help): (Int, Help)| {
        Ok((Setting::colour("", default.rgb(), ""), help))
    })?;
    define.kind("text", |(default, help): (ShortText, Help)| {
        Ok((Setting::new("", Kind::Text, default.0, ""), help))
    })?;
    define.kind("picture", |(default, help): (ShortText, Help)| {
        Ok((Setting::picture("", &default.0, ""), help))
    })?;
    define.kind("choice", |(default, words, help): (ShortText, Table, Help)| {
        Int(words.raw_len() as i64).within(1, MAX_CHOICES, "the number of choices")?;
        let words: Vec<ShortText> =
            words.sequence_values().take(MAX_CHOICES).collect::<Result<_>>()?;
        let setting = Setting::new("", Kind::Choice, default.0, "");
        Ok((setting.or(words.iter().map(|word| word.0.as_str())), help))
    })
}

struct Definer<'a> {
    library: &'a Namespace<'a>,
    serials: Rc<Cell<u64>>,
}

impl Definer<'_> {
    fn kind<A: mlua::FromLuaMulti>(
        &self,
        name: &str,
        make: impl Fn(A) -> Result<(Setting, Option<ShortText>)> + 'static,
    ) -> Result<()> {
        let serials = Rc::clone(&self.serials);
        self.library.function(name, move |lua, host, arguments| {
            let (mut setting, help) = make(arguments)?;
            setting.help = help.map(|help| help.0).unwrap_or_default();
            let _held = host.budget.hold(lua, (2 + setting.words.len()) * ShortText::LONGEST)?;
            Ok(Unnamed { serial: serials.replace(serials.get() + 1), setting, _held })
        })
    }
}

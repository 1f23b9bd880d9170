//! The kinds of value that functions take from a script.

use std::fmt::Display;

use drivers::planar::Rectangle;
use mlua::{Error, FromLua, Lua, Result, Table, Value};

fn expected(what: &str, value: &Value) -> Error {
    let got = if value.is_integer() { "number" } else { value.type_name() };
    Error::runtime(format!("{what} expected, got {got}"))
}

/// Any number, rounded down: `/` and `math.sin` give floats, and every pixel would need a `// 1`.
#[derive(Clone, Copy)]
pub(crate) struct Int(pub(crate) i64);

impl FromLua for Int {
    #[inline]
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        match value {
            Value::Integer(integer) => Ok(Int(integer)),
            Value::Number(number) if number.is_nan() => Err(Error::runtime("the number is NaN")),
            Value::Number(number) => Ok(Int(libm::floor(number) as i64)),
            _ => Err(expected("number", &value)),
        }
    }
}

impl Int {
    /// Values wrap, as in a register: -1 is 255.
    pub(crate) fn byte(self) -> u8 {
        self.0 as u8
    }

    pub(crate) fn word(self) -> u16 {
        self.0 as u16
    }

    pub(crate) fn rgb(self) -> u32 {
        self.0 as u32 & 0xff_ffff
    }

    /// Places do not wrap, so that what is far away stays off the screen.
    pub(crate) fn place(self) -> i32 {
        self.0.clamp(-(1 << 24), 1 << 24) as i32
    }

    pub(crate) fn within<T>(self, low: T, high: T, what: &str) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let value = T::try_from(self.0).ok().filter(|value| (&low..=&high).contains(&value));
        value.ok_or_else(|| {
            Error::runtime(format!("{what} must be from {low} to {high}, not {}", self.0))
        })
    }
}

/// A coordinate that keeps its fraction.
#[derive(Clone, Copy)]
pub(crate) struct Real(pub(crate) f64);

impl FromLua for Real {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        const FAR: f64 = 1e9;
        match value {
            Value::Integer(integer) => Ok(Real((integer as f64).clamp(-FAR, FAR))),
            Value::Number(number) if number.is_nan() => Err(Error::runtime("the number is NaN")),
            Value::Number(number) => Ok(Real(number.clamp(-FAR, FAR))),
            _ => Err(expected("number", &value)),
        }
    }
}

/// A name, a path or a line of help.
pub(crate) struct ShortText(pub(crate) String);

impl ShortText {
    pub(crate) const LONGEST: usize = 1024;
}

impl FromLua for ShortText {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let text = lua.coerce_string(value.clone())?.ok_or_else(|| expected("string", &value))?;
        if text.as_bytes().len() > Self::LONGEST {
            return Err(Error::runtime(format!(
                "the limit for this text is {} bytes",
                Self::LONGEST
            )));
        }
        Ok(ShortText(crate::sandbox::printable(&text.to_string_lossy())))
    }
}

/// The numbers of a list, each through `convert`. The list starts at 0 if it has an item there.
pub(crate) fn numbers<T>(list: &Table, convert: impl Fn(Int) -> T) -> Result<Vec<T>> {
    let mut items = Vec::from_iter(list.raw_get::<Option<Int>>(0)?.map(&convert));
    list.for_each_value(|item| {
        items.push(convert(item));
        Ok(())
    })?;
    Ok(items)
}

/// A string, or a list of numbers.
pub(crate) struct Bytes(pub(crate) Vec<u8>);

impl FromLua for Bytes {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        match value {
            Value::String(text) => Ok(Bytes(text.as_bytes().to_vec())),
            Value::Table(list) => numbers(&list, Int::byte).map(Bytes),
            _ => Err(expected("string or list of numbers", &value)),
        }
    }
}

/// A list of `0xRRGGBB` for the colours from `first` up, of the `available` that there are.
pub(crate) fn colors(list: &Table, first: Option<Int>, available: usize) -> Result<(u8, Vec<u32>)> {
    let first = first.unwrap_or(Int(0)).within(0, available - 1, "the first color")?;
    let colors = numbers(list, Int::rgb)?;
    if first + colors.len() > available {
        let count = colors.len();
        return Err(Error::runtime(format!(
            "{count} colors from number {first} up do not fit the machine's {available}"
        )));
    }
    Ok((first as u8, colors))
}

/// An x, y, width and height that lie inside something of this size.
pub(crate) fn rectangle(
    (x, y, width, height): (Int, Int, Int, Int),
    size: (u32, u32),
) -> Result<Rectangle> {
    let (x, y) =
        (x.within(0, size.0 - 1, "the area's x")?, y.within(0, size.1 - 1, "the area's y")?);
    Ok(Rectangle {
        columns: x..x + width.within(1, size.0 - x, "the area's width")?,
        rows: y..y + height.within(1, size.1 - y, "the area's height")?,
    })
}

/// A port or register, by number or by a name in any letter case.
pub(crate) enum Named {
    Number(Int),
    Name(String),
}

impl FromLua for Named {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        match value {
            Value::String(_) => ShortText::from_lua(value, lua).map(|name| Named::Name(name.0)),
            Value::Integer(_) | Value::Number(_) => Int::from_lua(value, lua).map(Named::Number),
            _ => Err(expected("name or number", &value)),
        }
    }
}

/// What `name` stands for among `known`, which are the names of a `kind` of thing.
pub(crate) fn look_up<T: Copy>(name: &str, known: &[(&str, T)], kind: &str) -> Result<T> {
    let found = known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let hint = bus::suggestion(name, known.iter().map(|&(known, _)| known));
        Error::runtime(format!("unknown {kind} `{name}`{hint}"))
    })
}

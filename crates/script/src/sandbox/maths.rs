//! Lua's `math` calls the host's C library, whose last digits vary. These use `libm`.

use mlua::{Lua, Result, Table, Value};

use super::sine::sine_and_cosine;

/// Left from Lua 5.2, and not in 5.4's manual.
const DEPRECATED: [&str; 7] = ["cosh", "sinh", "tanh", "pow", "frexp", "ldexp", "log10"];

pub(super) fn install(lua: &Lua) -> Result<()> {
    let math: Table = lua.globals().get("math")?;
    let [sin, cos] = sine_and_cosine(lua)?;
    math.set("sin", sin)?;
    math.set("cos", cos)?;
    let unary = |function: fn(f64) -> f64| lua.create_function(move |_, x: f64| Ok(function(x)));
    math.set("tan", unary(libm::tan)?)?;
    math.set("asin", unary(libm::asin)?)?;
    math.set("acos", unary(libm::acos)?)?;
    math.set("exp", unary(libm::exp)?)?;

    let atan = |_: &Lua, (y, x): (f64, Option<f64>)| Ok(libm::atan2(y, x.unwrap_or(1.0)));
    math.set("atan", lua.create_function(atan)?)?;
    let log = |_: &Lua, (x, base): (f64, Option<f64>)| {
        Ok(match base {
            None => libm::log(x),
            Some(2.0) => libm::log2(x),
            Some(10.0) => libm::log10(x),
            Some(base) => libm::log(x) / libm::log(base),
        })
    };
    math.set("log", lua.create_function(log)?)?;
    DEPRECATED.iter().try_for_each(|&name| math.set(name, Value::Nil))
}

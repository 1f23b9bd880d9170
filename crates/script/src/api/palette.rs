//! `palette`: arithmetic on colours, each `0xRRGGBB`.

use drivers::chunky::palette;
use drivers::planar::rgb12;
use mlua::{Error, Result, Table};

use super::arguments::{Real, numbers};
use super::{Int, Namespace};

const MAX_GRADIENT: usize = 4096;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.function("rgb", |_, _, parts: (Int, Int, Int)| {
        Ok(palette::join(<[Int; 3]>::from(parts).map(|part| part.0.clamp(0, 255) as u8)))
    })?;
    library.function("split", |_, _, color: Int| {
        Ok(<(u8, u8, u8)>::from(palette::split(color.rgb())))
    })?;
    library.function("mix", |_, _, (from, to, part): (Int, Int, Real)| {
        Ok(palette::mix(from.rgb(), to.rgb(), part.0))
    })?;
    library.function("rgb12", |_, _, color: Int| Ok(rgb12(color.rgb())))?;
    library.function("gradient", |lua, host, (stops, count): (Table, Option<Int>)| {
        let count = count.unwrap_or(Int(256)).within(1, MAX_GRADIENT, "the number of colors")?;
        let stops = numbers(&stops, Int::rgb)?;
        if !(1..=MAX_GRADIENT).contains(&stops.len()) {
            return Err(Error::runtime(format!("a gradient takes 1 to {MAX_GRADIENT} colors")));
        }
        host.budget.spend(lua, 10 * count as u64)?;
        let last = (stops.len().max(2) - 1) as f64;
        let stops: Vec<_> =
            (0..).zip(stops).map(|(n, color)| (f64::from(n) / last, color)).collect();
        let mut colors = vec![0; count];
        palette::fill(&mut colors, &stops);
        Ok(colors)
    })
}

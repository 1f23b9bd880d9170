//! `blitter`: each call waits for the blit before it, and returns with its last one running.

use bus::custom::dmacon;
use drivers::planar::{self, Bitmap, Blitter, Edge, Ink, Point, Rectangle, minterm};
use mlua::{Error, FromLua, Lua, Result, Table, Value};

use super::amiga::{LuaBitmap, new_bitmap};
use super::arguments::{Real, rectangle};
use super::fonts::{LuaFont, Text};
use super::{Int, Namespace, until};
use crate::host::Host;
use crate::sandbox::cost;

const MAX_CORNERS: usize = 1024;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.waiting("clear", |lua, host, target: LuaBitmap| {
        let blitter = blitter(lua, host)?;
        until(async move { blitter.clear(target.bitmap).await })
    })?;

    type Copy = (LuaBitmap, LuaBitmap, Int, Int, AreaOrMask, Value, Value);
    library.waiting("copy", |lua, host, (source, target, x, y, fifth, sixth, seventh): Copy| {
        let (source, target) = (source.bitmap, target.bitmap);
        let size = (source.width, source.height);
        let (area, mask, terms) = match fifth {
            AreaOrMask::Area(area) => (rectangle(area, size)?, lua.unpack(sixth)?, seventh),
            AreaOrMask::Mask(mask) => {
                (Rectangle { columns: 0..size.0, rows: 0..size.1 }, mask, sixth)
            }
        };
        let mask = mask.map(|mask| at_least(mask, source, "the mask", "the source")).transpose()?;
        let terms = lua.unpack::<Option<Int>>(terms)?.map_or(minterm::B, Int::byte);
        let (blitter, place) = (blitter(lua, host)?, (x.place(), y.place()));
        until(async move {
            // A source with fewer planes has zeros in the others.
            for (number, plane) in (0..).zip(target.each_plane()) {
                let without_b = terms & !minterm::B;
                let terms = if number < source.planes { terms } else { without_b | without_b << 2 };
                let mask = mask.map(|mask| mask.plane(number));
                blitter
                    .copy_part(source.plane(number), area.clone(), mask, plane, place, terms)
                    .await;
            }
        })
    })?;

    let usual = LuaFont::usual();
    type Print = (LuaBitmap, Text, Int, Int, Option<Int>, Option<LuaFont>);
    library.waiting("text", move |lua, host, (target, text, x, y, color, font): Print| {
        let (target, blitter) = (target.bitmap, blitter(lua, host)?);
        let place = (x.place(), y.place());
        let stamps = font.as_ref().unwrap_or(&usual).stamps(lua, host, &text, place, target)?;
        let color = color.map(Int::byte);
        until(async move {
            for (stamp, place) in stamps {
                stamp.print(&blitter, target, place, color).await;
            }
        })
    })?;

    type Combine = (LuaBitmap, Int, Option<LuaBitmap>, Option<LuaBitmap>, Option<LuaBitmap>);
    library.waiting("combine", |lua, host, (target, terms, a, b, c): Combine| {
        let checked = |source: Option<LuaBitmap>| {
            source
                .map(|source| at_least(source, target.bitmap, "a source", "the target"))
                .transpose()
        };
        let sources = [checked(a)?, checked(b)?, checked(c)?];
        let blitter = blitter(lua, host)?;
        until(async move { blitter.combine(target.bitmap, sources, terms.byte()).await })
    })?;

    type Line = (LuaBitmap, Int, Int, Int, Int, Int);
    library.waiting("line", |lua, host, (target, x1, y1, x2, y2, color): Line| {
        let (from, to) = ((x1.place(), y1.place()), (x2.place(), y2.place()));
        let blitter = blitter(lua, host)?;
        until(async move { blitter.line(target.bitmap, from, to, Ink::Colour(color.byte())).await })
    })?;

    type Shape = (LuaBitmap, Corners, Int);
    library.waiting("outline", |lua, host, (target, corners, color): Shape| {
        let edges: Vec<Edge> = planar::outline(&corners.0, color.byte()).collect();
        let blitter = blitter(lua, host)?;
        until(async move { blitter.edges(target.bitmap, &edges).await })
    })?;

    library.waiting("fill", |lua, host, target: LuaBitmap| {
        let blitter = blitter(lua, host)?;
        until(async move { blitter.fill(target.bitmap).await })
    })?;

    library.waiting("polygon", |lua, host, (target, corners, color): Shape| {
        let blitter = blitter(lua, host)?;
        let stencil = stencil_for(host, target.bitmap)?;
        until(
            async move { blitter.polygon(target.bitmap, stencil, &corners.0, color.byte()).await },
        )
    })
}

fn blitter(lua: &Lua, host: &Host) -> Result<Blitter> {
    let cpu = host.amiga(lua)?;
    host.budget.spend(lua, 20 * cost::STEP)?;
    host.need_dma(cpu, dmacon::BLTEN);
    Ok(Blitter::new(cpu))
}

fn stencil_for(host: &Host, target: Bitmap) -> Result<Bitmap> {
    let stencil = match host.stencil.get() {
        Some(old) if covers(old, target) => old,
        Some(old) => {
            new_bitmap(host, old.width.max(target.width), old.height.max(target.height), 1)?
        }
        None => new_bitmap(host, target.width, target.height, 1)?,
    };
    host.stencil.set(Some(stencil));
    Ok(stencil)
}

fn covers(large: Bitmap, small: Bitmap) -> bool {
    large.width >= small.width && large.height >= small.height
}

fn at_least(large: LuaBitmap, small: Bitmap, this: &str, that: &str) -> Result<Bitmap> {
    let too_small = || Error::runtime(format!("{this} must be at least as large as {that}"));
    Some(large.bitmap).filter(|&large| covers(large, small)).ok_or_else(too_small)
}

/// What may follow the place of a copy: `{x, y, width, height}`, or else a mask or nothing.
enum AreaOrMask {
    Area((Int, Int, Int, Int)),
    Mask(Option<LuaBitmap>),
}

impl FromLua for AreaOrMask {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let Value::Table(list) = value else { return lua.unpack(value).map(AreaOrMask::Mask) };
        let wrong = |_| Error::runtime("an area is expected: {x, y, width, height}");
        let number = |place: usize| list.raw_get(place).map_err(wrong);
        Ok(AreaOrMask::Area((number(1)?, number(2)?, number(3)?, number(4)?)))
    }
}

/// `{ {x, y}, {x, y}, ... }`.
struct Corners(Vec<Point>);

impl FromLua for Corners {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        let wrong = || Error::runtime("a list of corners is expected: { {x, y}, {x, y}, {x, y} }");
        let list = value.as_table().ok_or_else(wrong)?;
        Int(list.raw_len() as i64).within(0, MAX_CORNERS, "the number of corners")?;
        let corners = list.sequence_values::<Table>().take(MAX_CORNERS).map(|corner| {
            let corner = corner.map_err(|_| wrong())?;
            Ok(Point::new(corner.raw_get::<Real>(1)?.0, corner.raw_get::<Real>(2)?.0))
        });
        corners.collect::<Result<_>>().map(Corners)
    }
}

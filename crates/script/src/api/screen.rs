//! `screen`: 256 colours and a byte for each pixel, on the VGA and on AGA.

use std::rc::Rc;

use bus::Model;
use drivers::chunky::triangle::{self, Vertex};
use drivers::chunky::{Canvas, Screen, WIDTH, palette};
use mlua::{Error, Function, Lua, Result, Table, UserDataRef};

use super::arguments::{Bytes, Real, colors, look_up};
use super::fonts::{LuaFont, Text};
use super::{Int, LuaPicture, Namespace, ShortText, until};
use crate::host::{FIRST_ALLOCATION, Host};
use crate::sandbox::cost;

/// Where the AGA driver's bitplanes and copper lists end.
const END_OF_SCREEN_MEMORY: u32 = 0x2_b000;
/// Each with whether it is Mode X.
const MODES: [(&str, bool); 2] = [("13h", false), ("x", true)];
/// Drawing over the whole screen once, in instructions.
const SCREENFUL: u64 = 20_000;
/// Sending 256 colours and all the pixels.
const PRESENTING: u64 = 1000 * cost::STEP;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.waiting("open", open)?;
    let with_size = "local open, width, height = ...
        return function(mode) open(mode) return width, height() end";
    let host = Rc::clone(library.host);
    let height =
        library.lua.create_function(move |_, ()| with_screen(&host, |it| it.mode().height))?;
    let open: Function = library.table.get("open")?;
    let with_size = library.lua.load(with_size).set_name("=[sandbox]");
    library.table.set("open", with_size.call::<Function>((open, WIDTH, height))?)?;

    library.function("show", |lua, host, ()| {
        host.cpu(lua)?;
        host.budget.spend(lua, PRESENTING)?;
        with_screen(host, Screen::present)
    })?;
    library.function("color", |_, host, (index, rgb): (Int, Int)| {
        set_colors(host, index.within(0, 255, "the color number")?, &[rgb.rgb()])
    })?;
    library.function("colors", |_, host, (list, first): (Table, Option<Int>)| {
        let (first, colors) = colors(&list, first, 256)?;
        set_colors(host, first, &colors)
    })?;
    install_pixels(library)?;
    install_text(library)?;
    install_triangles(library)
}

fn install_text(library: &Namespace) -> Result<()> {
    let usual = LuaFont::usual();
    type Print = (Text, Int, Int, Option<Int>, Option<LuaFont>);
    library.function("text", move |lua, host, (text, x, y, color, font): Print| {
        let LuaFont(lettering) = font.as_ref().unwrap_or(&usual);
        let (width, height) = lettering.font.size();
        let cost =
            text.0.len() as u64 + (text.0.len() as u64 * (width * height) as u64).min(SCREENFUL);
        draw(lua, host, cost, |canvas| {
            lettering.font.draw(canvas, &text.0, (x.place(), y.place()), color.map(Int::byte));
        })
    })
}

fn install_pixels(library: &Namespace) -> Result<()> {
    library.function("clear", |lua, host, color: Option<Int>| {
        draw(lua, host, SCREENFUL / 10, |canvas| canvas.clear(color.map_or(0, Int::byte)))
    })?;
    library.function("plot", |_, host, (x, y, color): (Int, Int, Int)| {
        with_screen(host, |screen| screen.canvas().plot(x.place(), y.place(), color.byte()))
    })?;
    library.function("pixel", |_, host, (x, y): (Int, Int)| {
        with_screen(host, |screen| {
            let row = screen.pixels().rows().nth(y.0 as usize);
            row.and_then(|row| row.get(x.0 as usize)).map_or(0, |&color| color)
        })
    })?;
    type Write = (Int, Int, Bytes, Option<Int>);
    library.function("write", |lua, host, (x, y, Bytes(pixels), size): Write| {
        let size = size.map_or(Ok(1), |size| size.within(1, 8, "the size of a pixel"))?;
        if size > 1 {
            let cost = (pixels.len() * size) as u64;
            return draw(lua, host, cost, |canvas| write_squares(canvas, (x, y), &pixels, size));
        }
        draw(lua, host, pixels.len() as u64, |canvas| {
            let start = i64::from(y.place()) * WIDTH as i64 + i64::from(x.place());
            let targets = canvas.pixels_mut().iter_mut().skip(start.max(0) as usize);
            for (target, &pixel) in targets.zip(pixels.iter().skip((-start).max(0) as usize)) {
                *target = pixel;
            }
        })
    })?;
    type Draw = (UserDataRef<LuaPicture>, Option<Int>, Option<Int>, Option<Int>);
    library.function("draw", |lua, host, (picture, left, top, clear): Draw| {
        let texture = picture.canvas(lua)?;
        let [left, top] = [left, top].map(|place| place.map_or(0, Int::place));
        draw(lua, host, texture.pixels().len() as u64, |canvas| {
            for (y, row) in (top..).zip(texture.rows()) {
                for (x, &color) in (left..).zip(row) {
                    if Some(color) != clear.map(Int::byte) {
                        canvas.plot(x, y, color);
                    }
                }
            }
        })
    })
}

/// As on a screen with `size` times fewer pixels each way.
fn write_squares(canvas: &mut Canvas, (x, y): (Int, Int), pixels: &[u8], size: usize) {
    let (width, height) = (WIDTH / size, canvas.height());
    let start = i64::from(y.place()) * width as i64 + i64::from(x.place());
    let mut pixels = pixels.get((-start).max(0) as usize..).unwrap_or_default();
    let (mut left, first_row) = (start.max(0) as usize % width, start.max(0) as usize / width);
    let mut wide = [0; WIDTH];
    for top in (first_row * size..height).step_by(size) {
        let row;
        (row, pixels) = pixels.split_at(pixels.len().min(width - left));
        for (square, &pixel) in wide.chunks_mut(size).zip(row) {
            square.fill(pixel);
        }
        let wide = &wide[..row.len() * size];
        for y in top..height.min(top + size) {
            canvas.row_mut(y)[left * size..][..wide.len()].copy_from_slice(wide);
        }
        left = 0;
    }
}

fn install_triangles(library: &Namespace) -> Result<()> {
    library.function("triangle", |lua, host, (a, b, c, color): (Table, Table, Table, Int)| {
        let vertices = vertices([a, b, c])?;
        draw(lua, host, triangle_cost(&vertices), |canvas| {
            triangle::flat(
                canvas,
                vertices.map(|Vertex { x, y, values: [] }| (x, y)),
                color.byte(),
            );
        })
    })?;
    library.function("shaded_triangle", |lua, host, corners: (Table, Table, Table)| {
        let vertices = vertices(corners.into())?;
        draw(lua, host, triangle_cost(&vertices), |canvas| triangle::gouraud(canvas, vertices))
    })?;
    type Textured = (Table, Table, Table, UserDataRef<LuaPicture>);
    library.function("textured_triangle", |lua, host, (a, b, c, picture): Textured| {
        let (vertices, texture) = (vertices([a, b, c])?, picture.canvas(lua)?);
        draw(lua, host, triangle_cost(&vertices), |canvas| {
            triangle::textured(canvas, vertices, texture);
        })
    })
}

fn open(lua: &Lua, host: &Rc<Host>, mode: Option<ShortText>) -> Result<crate::host::Pending> {
    let context = host.context(lua)?.clone();
    host.budget.spend(lua, SCREENFUL)?;
    if host.settings.model == Model::Ocs {
        return Err(host.wrong_machine("256 colors", r#""vga", "aga""#));
    }
    let is_mode_x = mode.map_or(Ok(false), |mode| look_up(&mode.0, &MODES, "mode"))?;
    let mode_x_cpu = is_mode_x.then(|| host.vga(lua).cloned()).transpose()?;
    if host.settings.model == Model::Aga && host.screen.borrow().is_none() {
        if super::amiga::allocate(host, 0)? != FIRST_ALLOCATION {
            return Err(Error::runtime(
                "open the screen before taking chip RAM: it needs the start",
            ));
        }
        super::amiga::allocate(host, END_OF_SCREEN_MEMORY - FIRST_ALLOCATION)?;
    }
    let host = Rc::clone(host);
    until(async move {
        let mut screen = match mode_x_cpu {
            Some(cpu) => Screen::open_mode_x(&context, cpu).await,
            None => Screen::open(&context).await,
        };
        screen.set_palette(&palette::gradient(&[(0.0, 0x000000), (1.0, 0xffffff)]));
        host.screen.replace(Some(screen));
    })
}

#[inline]
fn with_screen<T>(host: &Host, action: impl FnOnce(&mut Screen) -> T) -> Result<T> {
    let closed = || Error::runtime("the screen is not open: call `screen.open()` first");
    host.screen.borrow_mut().as_mut().map(action).ok_or_else(closed)
}

fn draw(lua: &Lua, host: &Host, cost: u64, action: impl FnOnce(&mut Canvas)) -> Result<()> {
    host.budget.spend(lua, cost)?;
    with_screen(host, |screen| action(screen.canvas()))
}

fn set_colors(host: &Host, first: u8, colors: &[u32]) -> Result<()> {
    with_screen(host, |screen| {
        let mut palette = *screen.palette();
        palette[first.into()..][..colors.len()].copy_from_slice(colors);
        screen.set_palette(&palette);
    })
}

/// Each corner is `{x, y}`, followed by its `N` values.
fn vertices<const N: usize>([a, b, c]: [Table; 3]) -> Result<[Vertex<N>; 3]> {
    let vertex = |corner: Table| -> Result<Vertex<N>> {
        let number = |place: usize| {
            let wrong =
                |_| Error::runtime(format!("each corner must be a list of {} numbers", 2 + N));
            corner.raw_get::<Real>(place).map(|real| real.0).map_err(wrong)
        };
        let mut values = [0.0; N];
        for (place, value) in (3..).zip(&mut values) {
            *value = number(place)?;
        }
        Ok(Vertex::new(number(1)?, number(2)?, values))
    };
    Ok([vertex(a)?, vertex(b)?, vertex(c)?])
}

fn triangle_cost<const N: usize>([a, b, c]: &[Vertex<N>; 3]) -> u64 {
    let area = ((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)).abs() / 2.0;
    100 + (area as u64).min(SCREENFUL)
}

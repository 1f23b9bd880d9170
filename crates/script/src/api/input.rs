//! `input`: keys, mouse and joystick, as they were when the frame started.

use std::cell::Cell;

use drivers::chunky::{Mode, WIDTH};
use guest::{Button, Joystick};
use mlua::{Error, Result};

use super::{Namespace, ShortText};

pub(super) fn install(library: &Namespace) -> Result<()> {
    let button = |name: ShortText| name.0.parse::<Button>().map_err(Error::runtime);
    library.function("held", move |lua, host, name| {
        Ok(host.context(lua)?.controls.is_held(button(name)?))
    })?;
    library.function("pressed", move |lua, host, name| {
        Ok(host.context(lua)?.controls.was_pressed(button(name)?))
    })?;
    library.function("joystick", |lua, host, ()| {
        let controls = &host.context(lua)?.controls;
        let is_held = |way| controls.is_held(Button::Joystick(way));
        let axis = |less, more| i32::from(is_held(more)) - i32::from(is_held(less));
        let (x, y) = (axis(Joystick::Left, Joystick::Right), axis(Joystick::Up, Joystick::Down));
        Ok((x, y, is_held(Joystick::Fire)))
    })?;
    library.function("mouse_move", |lua, host, ()| Ok(host.context(lua)?.controls.mouse_move()))?;

    // The travel that would put the pointer in the top left corner. An edge pushes it along.
    let corner = Cell::new(None);
    let start = library.host.context.as_ref().map_or((0, 0), |it| it.controls.mouse_travel());
    library.function("mouse", move |lua, host, ()| {
        let (x, y) = host.context(lua)?.controls.mouse_travel();
        let screen_mode = host.screen.borrow().as_ref().map(|screen| screen.mode());
        let height = screen_mode.unwrap_or(Mode::of(host.settings.model)).height as i64;
        let width = WIDTH as i64;
        let (left, top) = corner.get().unwrap_or((start.0 - width / 2, start.1 - height / 2));
        let pointer = ((x - left).clamp(0, width - 1), (y - top).clamp(0, height - 1));
        corner.set(Some((x - pointer.0, y - pointer.1)));
        Ok(pointer)
    })
}

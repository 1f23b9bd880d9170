//! `wait`: the only calls that let emulated time pass, besides status reads and blits.

use std::rc::Rc;

use bus::Wait;
use mlua::{Error, Result};
use music::{Place, ROWS};

use super::{Int, Namespace, until};

const LAST_PAL_LINE: u16 = 312;
/// The CRTC counts to 1024, and can take two scan lines for each count.
const LAST_VGA_LINE: u16 = 2047;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.waiting("frame", |lua, host, count: Option<Int>| {
        let count = count.unwrap_or(Int(1)).within(0, u32::MAX, "the number of frames")?;
        let cpu = host.cpu(lua)?.common();
        let host = Rc::clone(host);
        until(async move {
            for _ in 0..count {
                host.present();
                cpu.frame().await;
            }
        })
    })?;
    library.waiting("row", |lua, host, (row, position): (Option<Int>, Option<Int>)| {
        let (cpu, music) = (host.cpu(lua)?.common(), host.context(lua)?.music.clone());
        let module = music.module().ok_or_else(|| {
            Error::runtime("no music is playing: give the scene a `music`, or call `music.play`")
        })?;
        let row = row.map(|row| row.within(0, ROWS - 1, "the row")).transpose()?;
        let last = module.order.len() - 1;
        let position = position.map(|it| it.within(0, last, "the position")).transpose()?;
        let is_wanted = move |place: Place| {
            row.is_none_or(|row| row == place.row) && position.is_none_or(|it| it == place.position)
        };
        let (host, since) = (Rc::clone(host), music.rows_begun());
        until(async move {
            while !music.has_begun(since, is_wanted) {
                host.present();
                cpu.frame().await;
            }
        })
    })?;
    library.waiting("line", |lua, host, line: Int| {
        let cpu = host.cpu(lua)?.common();
        let last = if cpu.model().is_amiga() { LAST_PAL_LINE } else { LAST_VGA_LINE };
        until(cpu.line(line.within(0, last, "the line")?))
    })?;
    library.waiting("clocks", |lua, host, count: Int| {
        let count = count.within(0, u32::MAX, "the number of clocks")?;
        until(host.cpu(lua)?.common().wait(Wait::Delay(count)))
    })?;
    library.waiting("blitter", |lua, host, ()| until(host.amiga(lua)?.blitter_idle()))
}

//! `wait`: the only calls that let emulated time pass, besides status reads and blits.

use std::rc::Rc;

use bus::Wait;
use mlua::Result;

use super::{Int, Library, until};

const LAST_PAL_LINE: u16 = 312;
/// The CRTC counts to 1024, and can take two scan lines for each count.
const LAST_VGA_LINE: u16 = 2047;

pub(super) fn install(library: &Library) -> Result<()> {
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

//! `vga`: ports, the registers behind them, and the DAC.

use bus::port::{self, attribute, crtc, graphics, sequencer};
use drivers::chunky::vga::{ATTRIBUTE_SHOW, set_colours};
use mlua::{Error, Result, Table};

use super::arguments::{Named, colors, look_up};
use super::{Int, Namespace, ShortText, until};
use crate::sandbox::cost;

const PORTS: [(&str, u16); 12] = [
    ("ATTRIBUTE", port::ATTRIBUTE),
    ("ATTRIBUTE_READ", port::ATTRIBUTE_READ),
    ("MISC_OUTPUT", port::MISC_OUTPUT),
    ("SEQUENCER", port::SEQUENCER),
    ("PEL_MASK", port::PEL_MASK),
    ("DAC_READ_INDEX", port::DAC_READ_INDEX),
    ("DAC_WRITE_INDEX", port::DAC_WRITE_INDEX),
    ("DAC_DATA", port::DAC_DATA),
    ("MISC_OUTPUT_READ", port::MISC_OUTPUT_READ),
    ("GRAPHICS", port::GRAPHICS),
    ("CRTC", port::CRTC),
    ("INPUT_STATUS", port::INPUT_STATUS),
];

/// An index port, and the registers behind it.
type Unit = (u16, &'static [(&'static str, u8)]);

const UNITS: [(&str, Unit); 4] = [
    ("sequencer", (port::SEQUENCER, sequencer::ALL)),
    ("graphics", (port::GRAPHICS, graphics::ALL)),
    ("crtc", (port::CRTC, crtc::ALL)),
    ("attribute", (port::ATTRIBUTE, attribute::ALL)),
];

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.function("out", |lua, host, (port, value): (Named, Int)| {
        host.vga(lua)?.out(port_number(port)?, value.byte());
        Ok(())
    })?;
    library.function("outw", |lua, host, (port, value): (Named, Int)| {
        host.vga(lua)?.outw(port_number(port)?, value.word());
        Ok(())
    })?;
    library.waiting("input", |lua, host, port: Named| {
        let (cpu, port) = (host.vga(lua)?.clone(), port_number(port)?);
        Ok(Box::pin(async move { Some(cpu.input(port).await.into()) }))
    })?;
    library.waiting("set", |lua, host, (name, value): (ShortText, Int)| {
        let (cpu, (port, index)) = (host.vga(lua)?.clone(), register(&name.0)?);
        until(async move {
            if port != port::ATTRIBUTE {
                return cpu.out_indexed(port, index, value.byte());
            }
            // This one port takes an index and a value in turn. A status read makes it an index.
            cpu.input(port::INPUT_STATUS).await;
            cpu.out(port, index | ATTRIBUTE_SHOW);
            cpu.out(port, value.byte());
        })
    })?;
    library.function("color", |lua, host, (index, rgb): (Int, Int)| {
        host.budget.spend(lua, 3 * cost::STEP)?;
        set_colours(host.vga(lua)?, index.within(0, 255, "the color number")?, &[rgb.rgb()]);
        Ok(())
    })?;
    library.function("colors", |lua, host, (list, first): (Table, Option<Int>)| {
        let (cpu, (first, colors)) = (host.vga(lua)?, colors(&list, first, 256)?);
        host.budget.spend(lua, 3 * cost::STEP * colors.len() as u64)?;
        set_colours(cpu, first, &colors);
        Ok(())
    })
}

fn port_number(port: Named) -> Result<u16> {
    match port {
        Named::Number(number) => number.within(0, u16::MAX, "a port"),
        Named::Name(name) => look_up(&name, &PORTS, "port"),
    }
}

/// The index port and index of a name such as `crtc.OFFSET`.
fn register(name: &str) -> Result<(u16, u8)> {
    let Some((unit, register)) = name.split_once('.') else {
        let owner = UNITS.iter().find(|(_, (_, known))| look_up(name, known, "").is_ok());
        let example = owner.map_or("crtc.OFFSET".to_owned(), |(unit, _)| format!("{unit}.{name}"));
        return Err(Error::runtime(format!("name the register with its unit, as in `{example}`")));
    };
    let (port, registers) = look_up(unit, &UNITS, "unit")?;
    Ok((port, look_up(register, registers, &format!("{unit} register"))?))
}

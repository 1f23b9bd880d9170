//! `memory`: video memory or chip RAM, at the CPU's addresses.

use bus::AnyCpu;
use mlua::{Lua, Result, Table};

use super::arguments::{Bytes, numbers};
use super::{Int, Namespace};
use crate::host::Host;
use crate::sandbox::cost;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.function("poke", |lua, host, (address, byte): (Int, Int)| {
        write(lua, host, address, &[byte.byte()])
    })?;
    library.function("write", |lua, host, (address, bytes): (Int, Bytes)| {
        write(lua, host, address, &bytes.0)
    })?;
    library.function("write_words", |lua, host, (address, words): (Int, Table)| {
        let words = numbers(&words, |word| word.word().to_be_bytes())?;
        write(lua, host, address, words.as_flattened())
    })?;
    library.function("fill", |lua, host, (address, count, byte): (Int, Int, Int)| {
        let cpu = host.cpu(lua)?.common();
        let count = count.within(0, u32::MAX, "the count")?;
        let address = host.address(address.0, count as usize)?;
        host.budget.spend(lua, u64::from(count) * cost::BYTE)?;
        cpu.fill(address, count, byte.byte());
        Ok(())
    })?;
    library.function("peek", |lua, host, address: Int| {
        let (cpu, address) = (host.cpu(lua)?, host.address(address.0, 1)?);
        Ok(match cpu {
            AnyCpu::Vga(cpu) => cpu.peek(address),
            AnyCpu::Amiga(cpu) => cpu.chip_ram()[address as usize],
        })
    })
}

fn write(lua: &Lua, host: &Host, address: Int, bytes: &[u8]) -> Result<()> {
    let cpu = host.cpu(lua)?;
    host.budget.spend(lua, bytes.len() as u64 * cost::BYTE)?;
    let address = host.address(address.0, bytes.len())?;
    match cpu {
        AnyCpu::Vga(cpu) => cpu.write(address, bytes),
        AnyCpu::Amiga(cpu) => cpu.write(address, bytes),
    }
    Ok(())
}

//! What `copper.load` gives: an assembled source in chip RAM, which is patched by its labels.

use std::io;
use std::path::Path;
use std::rc::Rc;

use bus::custom::{COP1LCH, COPJMP1, dmacon};
use copper::Assembly;
use mlua::{Error, Lua, Result, UserData, UserDataFields, UserDataMethods};

use super::amiga::allocate;
use super::{Int, ShortText, assets};
use crate::host::Host;
use crate::sandbox::{Held, cost};

/// Assembling may take a second, and cannot be interrupted.
const ASSEMBLING: u64 = 1_000_000;
/// What the source map takes for each byte of output, roughly.
const MAP_BYTES: usize = 32;
/// The name of the source that puts the script's own at its address.
const WRAPPER: &str = "copper.load";

pub(super) struct LuaSource {
    assembly: Assembly,
    host: Rc<Host>,
    _held: Held,
}

pub(super) fn load(lua: &Lua, host: &Rc<Host>, ShortText(path): ShortText) -> Result<LuaSource> {
    let cpu = host.amiga(lua)?;
    host.budget.spend(lua, ASSEMBLING)?;
    assets::read(lua, host, &path)?;
    let start = allocate(host, 0)?;
    let wrapper = format!(" org {start}\n include \"{path}\"\n");
    let mut files = |file: &Path| match file.to_string_lossy().as_ref() {
        WRAPPER => Ok(wrapper.clone().into_bytes()),
        file => assets::read(lua, host, file)
            .map(|file| file.bytes)
            .map_err(|_| io::ErrorKind::NotFound.into()),
    };
    let assembly = copper::assemble(WRAPPER, &mut files).map_err(Error::runtime)?;
    if assembly.origin() < start {
        let origin = assembly.origin();
        return Err(Error::runtime(format!(
            "{path} has an `org` at {origin:#x}, and chip RAM is taken up to {start:#x}"
        )));
    }
    allocate(host, assembly.end() - start)?;
    host.budget.spend(lua, assembly.bytes().len() as u64 * cost::BYTE)?;
    cpu.write(assembly.origin(), assembly.bytes());
    let _held = host.budget.hold(lua, MAP_BYTES * assembly.bytes().len())?;
    Ok(LuaSource { assembly, host: Rc::clone(host), _held })
}

impl LuaSource {
    fn address(&self, ShortText(name): &ShortText) -> Result<u32> {
        self.assembly.label(name).ok_or_else(|| {
            let hint = bus::suggestion(name, self.assembly.labels().map(|(label, _)| label));
            Error::runtime(format!("the source has no label `{name}`{hint}"))
        })
    }

    /// Gives `values` to as many MOVEs, of which the first comes `skip` instructions after a label.
    fn patch(&self, lua: &Lua, label: &ShortText, skip: Option<Int>, values: &[u16]) -> Result<()> {
        let (first, cpu) = (self.instruction(label, skip, values.len())?, self.host.amiga(lua)?);
        let addresses = (first..).step_by(4).take(values.len());
        if addresses.clone().any(|address| cpu.chip_ram()[address as usize + 1] & 1 != 0) {
            return Err(Error::runtime(format!(
                "there is a WAIT or SKIP at `{}`, not a MOVE",
                label.0
            )));
        }
        addresses.zip(values).for_each(|(address, &value)| cpu.write_words(address + 2, &[value]));
        Ok(())
    }

    /// The address of the first of `count` instructions, which must lie in the source.
    fn instruction(&self, label: &ShortText, skip: Option<Int>, count: usize) -> Result<u32> {
        let address = i64::from(self.address(label)?) + 4 * i64::from(skip.map_or(0, Int::place));
        let last = i64::from(self.assembly.end()) - 4 * count as i64;
        if !(i64::from(self.assembly.origin())..=last).contains(&address) {
            return Err(Error::runtime(format!(
                "that far from `{}` the source has ended",
                label.0
            )));
        }
        Ok(address as u32)
    }

    fn set_line(&self, lua: &Lua, label: &ShortText, line: Int, skip: Option<Int>) -> Result<()> {
        let (address, cpu) = (self.instruction(label, skip, 1)?, self.host.amiga(lua)?);
        if cpu.chip_ram()[address as usize + 1] & 1 == 0 {
            return Err(Error::runtime(format!("there is a MOVE at `{}`, not a WAIT", label.0)));
        }
        cpu.write(address, &[line.byte()]);
        Ok(())
    }

    fn install(&self, lua: &Lua, label: Option<ShortText>) -> Result<()> {
        let start = label.map_or(Ok(self.assembly.origin()), |label| self.address(&label))?;
        let cpu = self.host.amiga(lua)?;
        cpu.set_long(COP1LCH, start);
        if self.host.dma.get() & dmacon::COPEN == 0 {
            cpu.set(COPJMP1, 0);
        }
        self.host.need_dma(cpu, dmacon::COPEN | dmacon::BPLEN);
        Ok(())
    }
}

impl UserData for LuaSource {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", "CopperSource");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        type Patch = (ShortText, Int, Option<Int>);
        methods.add_method("address", |_, this, label| this.address(&label));
        methods.add_method("set", |lua, this, (label, value, skip): Patch| {
            this.patch(lua, &label, skip, &[value.word()])
        });
        methods.add_method("set_pointer", |lua, this, (label, address, skip): Patch| {
            this.patch(lua, &label, skip, &[(address.0 >> 16) as u16, address.word()])
        });
        methods.add_method("set_line", |lua, this, (label, line, skip): Patch| {
            this.set_line(lua, &label, line, skip)
        });
        methods.add_method("install", |lua, this, label| this.install(lua, label));
    }
}

//! What the functions that a script calls have in common: the CPU, the drivers and the budget.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;

use bus::custom::{DMACON, dmacon};
use bus::{AmigaCpu, AnyCpu, Origin, VgaCpu};
use drivers::Context;
use drivers::chunky::Screen;
use drivers::planar::{Bitmap, ChipRam};
use drivers::settings::Settings;
use mlua::{Error, Lua, Result};

use crate::sandbox::{Budget, cost};
use crate::sources::Sources;
use crate::{Declaration, Script};

/// Chip RAM below this is left to the list that `amiga.take_over` parks the copper on.
pub(crate) const FIRST_ALLOCATION: u32 = 0x100;

/// A call that needs time to pass. Its answer goes to the script as that resumes.
pub(crate) type Pending = Pin<Box<dyn Future<Output = Option<u16>>>>;

pub(crate) struct Host {
    pub(crate) script: Script,
    pub(crate) settings: Settings,
    pub(crate) budget: Rc<Budget>,
    pub(crate) sources: Rc<Sources>,
    /// There is none while the declaration is being read.
    pub(crate) context: Option<Context>,
    pub(crate) declaration: RefCell<Option<Declaration>>,
    pub(crate) has_used_machine: Cell<bool>,
    pub(crate) pending: Cell<Option<Pending>>,
    pub(crate) screen: RefCell<Option<Screen>>,
    pub(crate) chip_ram: RefCell<ChipRam>,
    /// The DMA channels that the drivers have switched on.
    pub(crate) dma: Cell<u16>,
    /// The plane in which the blitter draws a polygon first.
    pub(crate) stencil: Cell<Option<Bitmap>>,
    /// The line to name for steps that no line makes, such as the wait after `frame`.
    pub(crate) fallback_origin: RefCell<Origin>,
    /// The line to blame for an error whose message names none.
    pub(crate) noted_origin: RefCell<Option<Origin>>,
}

impl Host {
    pub(crate) fn new(script: &Script, settings: Settings, context: Option<Context>) -> Rc<Host> {
        let sources = Rc::new(Sources::default());
        let music = context.as_ref().map(|context| context.music.clone()).unwrap_or_default();
        let chip_ram = ChipRam::above(settings.model, FIRST_ALLOCATION).sparing(&music);
        Rc::new(Host {
            script: script.clone(),
            chip_ram: RefCell::new(chip_ram),
            settings,
            budget: Rc::new(Budget::new(script, Rc::clone(&sources))),
            sources,
            context,
            declaration: RefCell::default(),
            has_used_machine: Cell::new(false),
            dma: Cell::new(0),
            stencil: Cell::new(None),
            pending: Cell::new(None),
            screen: RefCell::default(),
            noted_origin: RefCell::default(),
            fallback_origin: RefCell::new(Origin::new(script.main.name.as_str().into(), 1)),
        })
    }

    /// The CPU, ready for a step that the calling Lua line will be named for.
    pub(crate) fn cpu(&self, lua: &Lua) -> Result<&AnyCpu> {
        Ok(&self.context(lua)?.cpu)
    }

    pub(crate) fn context(&self, lua: &Lua) -> Result<&Context> {
        self.budget.spend(lua, cost::STEP)?;
        self.has_used_machine.set(true);
        let Some(context @ Context { cpu, .. }) = &self.context else {
            return Err(self.budget.stop(lua, "a declaration cannot come after this"));
        };
        if cpu.is_recording() {
            let origin = self.sources.running_line(lua);
            cpu.set_origin(origin.or_else(|| Some(self.fallback_origin.borrow().clone())));
        }
        Ok(context)
    }

    pub(crate) fn vga(&self, lua: &Lua) -> Result<&VgaCpu> {
        match self.cpu(lua)? {
            AnyCpu::Vga(cpu) => Ok(cpu),
            AnyCpu::Amiga(_) => Err(self.wrong_machine("a VGA", r#""vga""#)),
        }
    }

    pub(crate) fn amiga(&self, lua: &Lua) -> Result<&AmigaCpu> {
        match self.cpu(lua)? {
            AnyCpu::Amiga(cpu) => Ok(cpu),
            AnyCpu::Vga(_) => Err(self.wrong_machine("an Amiga", r#""ocs", "aga""#)),
        }
    }

    pub(crate) fn wrong_machine(&self, needed: &str, names: &str) -> Error {
        Error::runtime(format!(
            "this needs {needed}, and the machine is {}: start the script with \
             `program {{ machines = {{ {names} }} }}`",
            self.settings.model
        ))
    }

    /// Sends the screen's changes over the bus. Returns whether there is a screen.
    pub(crate) fn present(&self) -> bool {
        self.screen.borrow_mut().as_mut().map(Screen::present).is_some()
    }

    /// Switches DMA channels on the first time that they are needed.
    pub(crate) fn need_dma(&self, cpu: &AmigaCpu, channels: u16) {
        if channels & !self.dma.replace(self.dma.get() | channels) != 0 {
            cpu.set(DMACON, dmacon::SET | dmacon::DMAEN | channels);
        }
    }

    /// `address`, if `count` bytes from there lie in the machine's memory.
    pub(crate) fn address(&self, address: i64, count: usize) -> Result<u32> {
        let model = self.settings.model;
        u32::try_from(address).ok().filter(|&start| model.holds(start, count)).ok_or_else(|| {
            let (memory, sign) = (model.memory(), if address < 0 { "-" } else { "" });
            Error::runtime(format!(
                "{count} byte(s) at {sign}{:#x} reach outside the memory of machine {model}, \
                 which is {:#x} to {:#x}",
                address.unsigned_abs(),
                memory.start,
                memory.end - 1
            ))
        })
    }
}

impl Drop for Host {
    /// In a playlist, another program takes the CPU over.
    fn drop(&mut self) {
        if let Some(Context { cpu, .. }) = &self.context {
            cpu.set_origin(None);
        }
    }
}

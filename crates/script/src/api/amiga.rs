//! `amiga`: the custom registers, and bitmaps in chip RAM.

use std::rc::Rc;

use bus::custom;
use drivers::planar::{self, Bitmap};
use mlua::{Error, FromLua, Lua, Result, UserData, UserDataFields, UserDataMethods, Value};

use super::arguments::{Named, look_up};
use super::sprites::LuaSprites;
use super::{Int, LuaPicture, Namespace, until};
use crate::host::Host;
use crate::sandbox::{Held, cost};

const CUSTOM_BASE: i64 = 0xdf_f000;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.function("set", |lua, host, (register, value): (Register, Int)| {
        match register {
            Register::Word(offset) => host.amiga(lua)?.set(offset, value.word()),
            Register::Pair(offset) => host.amiga(lua)?.set_long(offset, value.0 as u32),
        }
        Ok(())
    })?;
    library.waiting("get", |lua, host, register: Register| {
        let cpu = host.amiga(lua)?.clone();
        let Register::Word(offset) = register else {
            return Err(Error::runtime("the Amiga's pointers cannot be read"));
        };
        Ok(Box::pin(async move { Some(cpu.get(offset).await) }))
    })?;
    library.waiting("take_over", |lua, host, ()| {
        let (cpu, music) = (host.amiga(lua)?.clone(), host.context(lua)?.music.clone());
        until(async move { _ = planar::take_over(&cpu, &music).await })
    })?;
    library.function("sprites", |lua, host, ()| LuaSprites::new(lua, host))?;
    library.function("allocate", |lua, host, bytes: Int| {
        host.amiga(lua)?;
        allocate(host, bytes.within(0, u32::MAX, "the size")?)
    })?;
    library.function("bitmap", |lua, host, (width, height, planes): (Int, Int, Int)| {
        let size = |size: Int, most, what| size.within(1, most, what);
        let width = size(width, Bitmap::MAX_WIDTH, "the width")?;
        let height = size(height, Bitmap::MAX_HEIGHT, "the height")?;
        let (cpu, planes) = (host.amiga(lua)?, size(planes, 8, "the number of planes")?);
        let bitmap = new_bitmap(host, width, height, planes)?;
        cpu.fill(bitmap.address, bitmap.plane_bytes * planes, 0);
        LuaBitmap::new(lua, host, bitmap)
    })?;
    library.function("load", |lua, host, picture: mlua::UserDataRef<LuaPicture>| {
        let (cpu, indexed) = (host.amiga(lua)?, picture.indexed(lua)?);
        let planes = indexed.planes();
        let bitmap = new_bitmap(host, indexed.width as u32, indexed.height as u32, planes as u32)?;
        host.budget.spend(lua, indexed.indices.len() as u64 * cost::PICTURE_PIXEL)?;
        cpu.write(bitmap.address, &indexed.to_bitplanes(planes, false));
        LuaBitmap::new(lua, host, bitmap)
    })
}

pub(super) fn allocate(host: &Host, bytes: u32) -> Result<u32> {
    host.chip_ram.borrow_mut().allocate(bytes).map_err(Error::runtime)
}

pub(super) fn new_bitmap(host: &Host, width: u32, height: u32, planes: u32) -> Result<Bitmap> {
    host.chip_ram.borrow_mut().bitmap(width, height, planes).map_err(Error::runtime)
}

/// A register's offset from `$dff000`.
#[derive(Clone, Copy)]
pub(super) enum Register {
    Word(u16),
    /// A pointer, named without the H or L of its halves: `BPL1PT`.
    Pair(u16),
}

impl FromLua for Register {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        match Named::from_lua(value, lua)? {
            Named::Number(Int(number)) => match number & !0x1fe {
                0 | CUSTOM_BASE => Ok(Register::Word(number as u16 & 0x1fe)),
                _ => Err(Error::runtime(format!(
                    "{number:#x} is not a register: an offset is even and below 0x200"
                ))),
            },
            Named::Name(name) => {
                let half = |end| custom::offset(&format!("{name}{end}"));
                let word = custom::offset(&name).map(Register::Word);
                match word.or_else(|| half('L').and(half('H')).map(Register::Pair)) {
                    Some(register) => Ok(register),
                    None => look_up(&name, custom::ALL, "register").map(Register::Word),
                }
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct LuaBitmap {
    pub(super) bitmap: Bitmap,
    host: Rc<Host>,
    _held: Rc<Held>,
}

impl LuaBitmap {
    fn new(lua: &Lua, host: &Rc<Host>, bitmap: Bitmap) -> Result<Self> {
        Ok(LuaBitmap { bitmap, host: Rc::clone(host), _held: Rc::new(host.budget.hold(lua, 0)?) })
    }
}

impl FromLua for LuaBitmap {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        let bitmap = value.as_userdata().and_then(|data| data.borrow::<LuaBitmap>().ok());
        let wrong = || Error::runtime(format!("bitmap expected, got {}", value.type_name()));
        bitmap.map(|bitmap| bitmap.clone()).ok_or_else(wrong)
    }
}

impl UserData for LuaBitmap {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", "Bitmap");
        fields.add_field_method_get("address", |_, this| Ok(this.bitmap.address));
        fields.add_field_method_get("width", |_, this| Ok(this.bitmap.width));
        fields.add_field_method_get("height", |_, this| Ok(this.bitmap.height));
        fields.add_field_method_get("planes", |_, this| Ok(this.bitmap.planes));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("plane", |lua, this, plane: Int| {
            let plane = plane.within(0, this.bitmap.planes - 1, "the plane")?;
            LuaBitmap::new(lua, &this.host, this.bitmap.plane(plane))
        });
        methods.add_method("pixel", |lua, LuaBitmap { bitmap, host, .. }, (x, y): (Int, Int)| {
            let (x, y) =
                (x.within(0, bitmap.width - 1, "x")?, y.within(0, bitmap.height - 1, "y")?);
            Ok(bitmap.pixel(&host.amiga(lua)?.chip_ram(), x, y))
        });
    }
}

//! `copper`: lists that can be patched through handles, or built anew in every frame.

use std::cell::RefCell;
use std::rc::Rc;

use bus::custom::{self, COPJMP1, SPR0PTH, dmacon};
use bus::{AmigaCpu, Model};
use copper::{Handle, List};
use drivers::planar::{self, BETWEEN_LINES, Display};
use mlua::{Error, Lua, Result, Table, UserData, UserDataFields, UserDataMethods, UserDataRef};

use super::amiga::{LuaBitmap, Register, allocate};
use super::arguments::colors;
use super::sprites::{Follower, LuaSprites};
use super::{Int, Namespace};
use crate::host::Host;
use crate::sandbox::{Held, cost};

/// About twice what the copper can run in a frame.
const MAX_INSTRUCTIONS: usize = 32_768;
const LAST_LINE: u16 = 312;
const LAST_CLOCK: u8 = 0xe2;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.function("load", super::copper_source::load)?;
    library.function("list", |lua, host, ()| {
        host.amiga(lua)?;
        Ok(LuaList(Rc::new(RefCell::new(Builder {
            host: Rc::clone(host),
            held: host.budget.hold(lua, size_of::<Builder>())?,
            list: List::default(),
            generation: 0,
            buffers: [(0, 0); 2],
            uploaded: 0,
            last_swap: None,
            dma: 0,
        }))))
    })
}

struct Builder {
    host: Rc<Host>,
    held: Held,
    list: List,
    /// How often the list was cleared, which ends the handles from before.
    generation: u64,
    /// The address and size of two places in chip RAM, the one last written first.
    buffers: [(u32, usize); 2],
    /// How many of the list's words are in chip RAM.
    uploaded: usize,
    /// The frame in which the first buffer was chosen, while the copper has yet to start on it.
    last_swap: Option<u64>,
    /// The channels that it needs, beside the copper's.
    dma: u16,
}

impl Builder {
    /// Writes the list, with an end, where the copper is not reading.
    fn upload(&mut self, lua: &Lua, cpu: &AmigaCpu) -> Result<List> {
        if self.last_swap.replace(cpu.frame_count()) != Some(cpu.frame_count()) {
            self.buffers.swap(0, 1);
        }
        let mut whole = self.list.clone();
        whole.end();
        let bytes = size_of_val(whole.words());
        self.host.budget.spend(lua, bytes as u64 * cost::BYTE)?;
        if bytes > self.buffers[0].1 {
            let room = bytes.next_power_of_two().max(1024);
            self.buffers[0] = (allocate(&self.host, room as u32)?, room);
        }
        self.list.set_address(self.buffers[0].0);
        self.uploaded = self.list.words().len();
        whole.set_address(self.buffers[0].0);
        whole.upload(cpu);
        Ok(whole)
    }

    fn install(&mut self, lua: &Lua) -> Result<()> {
        let cpu = self.host.amiga(lua)?.clone();
        self.upload(lua, &cpu)?.install(&cpu);
        // A copper that is already running changes lists by itself as the next frame starts.
        if self.host.dma.get() & dmacon::COPEN == 0 {
            cpu.set(COPJMP1, 0);
            self.last_swap = None;
        }
        self.host.need_dma(&cpu, dmacon::COPEN | self.dma);
        Ok(())
    }
}

struct LuaList(Rc<RefCell<Builder>>);

impl LuaList {
    /// Adds instructions with `build`.
    fn add<T>(&self, lua: &Lua, build: impl FnOnce(&mut List, Model) -> T) -> Result<T> {
        let builder = &mut *self.0.borrow_mut();
        if builder.list.words().len() >= 2 * MAX_INSTRUCTIONS {
            return Err(Error::runtime(format!(
                "the list is too long: the limit is {MAX_INSTRUCTIONS} instructions; \
                 to build it anew, call `clear` first"
            )));
        }
        let result = build(&mut builder.list, builder.host.settings.model);
        let bytes = size_of_val(builder.list.words()).next_power_of_two();
        builder.held.grow_to(lua, size_of::<Builder>() + bytes)?;
        Ok(result)
    }

    fn handle(&self, lua: &Lua, handle: Handle, takes: Takes) -> Result<LuaHandle> {
        let builder = self.0.borrow();
        let (generation, end) = (builder.generation, builder.list.words().len());
        let _held = builder.host.budget.hold(lua, 0)?;
        Ok(LuaHandle { builder: Rc::clone(&self.0), generation, end, handle, takes, _held })
    }

    fn color_count(&self) -> usize {
        if self.0.borrow().host.settings.model == Model::Aga { 256 } else { 32 }
    }
}

fn position(line: Int, clock: Option<Int>) -> Result<(u16, u8)> {
    let clock =
        clock.map_or(Ok(BETWEEN_LINES), |clock| clock.within(0, LAST_CLOCK, "the clock"))?;
    Ok((line.within(0, LAST_LINE, "the line")?, clock))
}

impl UserData for LuaList {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", "CopperList");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("move", |lua, this, (register, value): (Register, Int)| {
            let handle = this.add(lua, |list, _| match register {
                Register::Word(offset) => list.set(offset, value.word()),
                Register::Pair(offset) => list.set_long(offset, value.0 as u32),
            });
            this.handle(lua, handle?, Takes::Value)
        });
        methods.add_method("wait", |lua, this, (line, clock): (Int, Option<Int>)| {
            let (line, clock) = position(line, clock)?;
            let handle = this.add(lua, |list, _| list.wait(line, clock))?;
            this.handle(lua, handle, Takes::Position { line, clock })
        });
        methods.add_method("skip", |lua, this, (line, clock): (Int, Option<Int>)| {
            let (line, clock) = position(line, clock)?;
            let handle = this.add(lua, |list, _| list.skip(line, clock))?;
            this.handle(lua, handle, Takes::Position { line, clock })
        });
        methods.add_method("wait_blitter", |lua, this, ()| {
            this.add(lua, |list, _| list.wait_blitter())
        });
        methods.add_method("color", |lua, this, (index, rgb): (Int, Int)| {
            let index = index.within(0, this.color_count() - 1, "the color number")?;
            let handle = this.add(lua, |list, model| match model {
                Model::Aga => list.color24(index as u8, rgb.rgb()),
                _ => list.set(custom::color(index), planar::rgb12(rgb.rgb())),
            });
            this.handle(lua, handle?, Takes::Color)
        });
        methods.add_method("colors", |lua, this, (list, first): (Table, Option<Int>)| {
            let (first, colors) = colors(&list, first, this.color_count())?;
            this.add(lua, |list, model| planar::set_colours(list, model, first, &colors))
        });
        methods.add_method("show", |lua, this, LuaBitmap { bitmap, .. }| {
            let model = this.0.borrow().host.settings.model;
            let mut display = Display::new(model, bitmap.width, bitmap.height);
            if display.width() > bitmap.width {
                return Err(Error::runtime(format!(
                    "a bitmap to show must be 320 or more wide, or a multiple of 32 from 64 up, \
                     not {}",
                    bitmap.width
                )));
            }
            if bitmap.planes > 6 && model == Model::Ocs {
                return Err(Error::runtime(format!("ocs shows 6 planes, not {}", bitmap.planes)));
            }
            if bitmap.row_bytes % 8 == 0 {
                display = display.with_wide_fetch();
            }
            this.0.borrow_mut().dma |= dmacon::BPLEN;
            this.add(lua, |list, _| display.show(list, &[bitmap]))
        });
        methods.add_method("sprites", |lua, this, sprites: UserDataRef<LuaSprites>| {
            this.0.borrow_mut().dma |= dmacon::SPREN;
            let point = |(register, address)| {
                let handle = this.add(lua, |list, _| list.set_long(register, address))?;
                this.handle(lua, handle, Takes::Value).map(LuaHandle::into_follower)
            };
            let pointers = (SPR0PTH..).step_by(4).zip(sprites.pointers());
            sprites.follow_with(pointers.map(point).collect::<Result<_>>()?);
            Ok(())
        });
        methods.add_method("clear", |_, this, ()| {
            let builder = &mut *this.0.borrow_mut();
            builder.list.clear();
            (builder.generation, builder.uploaded) = (builder.generation + 1, 0);
            Ok(())
        });
        methods.add_method("upload", |lua, this, ()| {
            let builder = &mut *this.0.borrow_mut();
            let cpu = builder.host.amiga(lua)?.clone();
            Ok(builder.upload(lua, &cpu)?.address())
        });
        methods.add_method("install", |lua, this, ()| this.0.borrow_mut().install(lua));
    }
}

/// What a handle is set to.
#[derive(Clone, Copy)]
enum Takes {
    Value,
    Color,
    /// With the position that it was made for.
    Position {
        line: u16,
        clock: u8,
    },
}

struct LuaHandle {
    builder: Rc<RefCell<Builder>>,
    generation: u64,
    /// How many words the list had with this instruction.
    end: usize,
    handle: Handle,
    takes: Takes,
    _held: Held,
}

impl LuaHandle {
    fn into_follower(self) -> Follower {
        Box::new(move |lua, address| match self.has_ended() {
            true => Ok(()),
            false => self.set(lua, Int(address.into()), None),
        })
    }

    fn has_ended(&self) -> bool {
        self.builder.borrow().generation != self.generation
    }

    fn set(&self, lua: &Lua, value: Int, new_clock: Option<Int>) -> Result<()> {
        if self.has_ended() {
            return Err(Error::runtime("this handle is from before its list was cleared"));
        }
        let builder = &mut *self.builder.borrow_mut();
        let cpu = builder.host.amiga(lua)?;
        let value = match self.takes {
            Takes::Value => value.0 as u32,
            Takes::Color if cpu.model() == Model::Aga => value.rgb(),
            Takes::Color => planar::rgb12(value.rgb()).into(),
            Takes::Position { line, clock } => {
                let (new_line, clock) = position(value, new_clock.or(Some(Int(clock.into()))))?;
                if (new_line > 255) != (line > 255) {
                    return Err(Error::runtime(format!(
                        "the copper compares 8 bits of the line, so a wait for line {line} cannot \
                         become one for line {new_line}: build the list anew"
                    )));
                }
                u32::from(new_line) << 8 | u32::from(clock)
            }
        };
        if self.end <= builder.uploaded {
            builder.list.poke(cpu, self.handle, value);
        } else {
            _ = builder.list.patch(self.handle, value);
        }
        Ok(())
    }
}

impl UserData for LuaHandle {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", "CopperHandle");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("set", |lua, this, (value, clock)| this.set(lua, value, clock));
    }
}

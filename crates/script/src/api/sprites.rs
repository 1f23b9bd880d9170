//! What `amiga.sprites` gives: the pictures of one frame, on their way to the eight channels.

use std::cell::RefCell;
use std::rc::Rc;

use drivers::planar::{SPRITE_CHANNELS, Sprite, SpriteImage, Sprites};
use mlua::{Error, Lua, Result, UserData, UserDataFields, UserDataMethods, UserDataRef};

use super::{Int, LuaPicture};
use crate::host::Host;
use crate::sandbox::{Held, cost};

/// About as many as there are places for.
const MOST_SPRITES: usize = 1024;
/// For the two sets of words, and the sprites that wait.
const HELD_BYTES: usize = 96 << 10;

/// Gives a channel's new address to the copper list that points at it.
pub(super) type Follower = Box<dyn Fn(&Lua, u32) -> Result<()>>;

struct Drawn {
    image: Rc<SpriteImage>,
    at: (i32, i32),
    channel: Option<usize>,
}

pub(super) struct LuaSprites {
    host: Rc<Host>,
    sprites: RefCell<Sprites>,
    drawn: RefCell<Vec<Drawn>>,
    followers: RefCell<Vec<Follower>>,
    _held: Held,
}

impl LuaSprites {
    pub(super) fn new(lua: &Lua, host: &Rc<Host>) -> Result<Self> {
        let sprites = Sprites::new(host.amiga(lua)?, &mut host.chip_ram.borrow_mut());
        Ok(LuaSprites {
            host: Rc::clone(host),
            sprites: sprites.map_err(Error::runtime)?.into(),
            drawn: RefCell::default(),
            followers: RefCell::default(),
            _held: host.budget.hold(lua, HELD_BYTES)?,
        })
    }

    pub(super) fn pointers(&self) -> [u32; SPRITE_CHANNELS] {
        self.sprites.borrow().pointers()
    }

    /// One for each channel.
    pub(super) fn follow_with(&self, followers: Vec<Follower>) {
        self.followers.replace(followers);
    }

    fn draw(&self, image: Rc<SpriteImage>, at: (i32, i32), channel: Option<Int>) -> Result<()> {
        let channel =
            channel.map(|it| it.within(0, SPRITE_CHANNELS - 1, "the channel")).transpose()?;
        if let Some(channel) =
            channel.filter(|&it| !image.first_channels().any(|first| first == it))
        {
            let possible: Vec<_> = image.first_channels().map(|first| first.to_string()).collect();
            return Err(Error::runtime(format!(
                "this picture takes several channels, and can start at {}, not at {channel}",
                possible.join(", ")
            )));
        }
        let mut drawn = self.drawn.borrow_mut();
        if drawn.len() == MOST_SPRITES {
            return Err(Error::runtime(format!(
                "too many sprites: the limit is {MOST_SPRITES} between two calls of `show`"
            )));
        }
        drawn.push(Drawn { image, at, channel });
        Ok(())
    }

    fn show(&self, lua: &Lua) -> Result<usize> {
        let drawn = self.drawn.take();
        self.host.amiga(lua)?;
        self.host.budget.spend(lua, (100 + drawn.len() as u64) * 10 * cost::STEP)?;
        let sprites =
            drawn.iter().map(|it| Sprite { image: &it.image, at: it.at, channel: it.channel });
        let left_out = self.sprites.borrow_mut().write(&mut sprites.collect::<Vec<_>>());
        for (follower, address) in self.followers.borrow().iter().zip(self.pointers()) {
            follower(lua, address)?;
        }
        Ok(left_out)
    }
}

impl UserData for LuaSprites {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", "Sprites");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        type Draw = (UserDataRef<LuaPicture>, Int, Int, Option<Int>);
        methods.add_method("draw", |lua, this, (picture, x, y, channel): Draw| {
            this.draw(picture.sprite(lua)?, (x.place(), y.place()), channel)
        });
        methods.add_method("show", |lua, this, ()| this.show(lua));
        methods.add_method("address", |_, this, channel: Int| {
            Ok(this.pointers()[channel.within(0, SPRITE_CHANNELS - 1, "the channel")?])
        });
    }
}

//! The picture objects that `assets.picture` and picture settings give.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use bus::Model;
use drivers::chunky::{Canvas, palette};
use drivers::planar::{Rectangle, SpriteImage};
use mlua::{Error, Lua, Result, UserData, UserDataFields, UserDataMethods};
use picture::{Fit, Indexed, Picture, Reduction};

use super::arguments::{look_up, rectangle};
use super::{Int, ShortText};
use crate::host::Host;
use crate::sandbox::{Held, cost};

const MAX_FITTED_SIDE: usize = 4096;
/// Beside its pixels, a picture has a palette in each of its forms.
const OVERHEAD_BYTES: usize = 2048;
/// Choosing a palette takes its time even for a small picture.
const QUANTISING: u64 = 1_000_000;

pub(crate) struct LuaPicture {
    picture: Picture,
    indexed: OnceCell<Indexed>,
    canvas: OnceCell<Canvas>,
    grey: OnceCell<Vec<u16>>,
    sprite: OnceCell<std::result::Result<Rc<SpriteImage>, String>>,
    host: Rc<Host>,
    held: RefCell<Held>,
}

impl LuaPicture {
    pub(crate) fn new(lua: &Lua, host: &Rc<Host>, picture: Picture) -> Result<Self> {
        let pixels = picture.width() * picture.height();
        host.budget.spend(lua, pixels as u64 * cost::PICTURE_PIXEL)?;
        Ok(LuaPicture {
            picture,
            indexed: OnceCell::new(),
            canvas: OnceCell::new(),
            grey: OnceCell::new(),
            sprite: OnceCell::new(),
            host: Rc::clone(host),
            held: RefCell::new(
                host.budget.hold(lua, pixels * size_of::<picture::Rgb>() + OVERHEAD_BYTES)?,
            ),
        })
    }

    /// Its own palette and indices, or else a reduction to 256 colours.
    pub(super) fn indexed(&self, lua: &Lua) -> Result<&Indexed> {
        self.derived(lua, &self.indexed, || {
            self.picture
                .indexed()
                .cloned()
                .unwrap_or_else(|| self.picture.reduce(Reduction::to(256)))
        })
    }

    pub(super) fn canvas(&self, lua: &Lua) -> Result<&Canvas> {
        let Indexed { width, height, indices, .. } = self.indexed(lua)?;
        self.derived(lua, &self.canvas, || {
            Canvas::from_fn(*width, *height, |x, y| indices[y * width + x])
        })
    }

    pub(super) fn sprite(&self, lua: &Lua) -> Result<Rc<SpriteImage>> {
        let canvas = self.canvas(lua)?;
        let image = self.derived(lua, &self.sprite, || SpriteImage::new(canvas).map(Rc::new))?;
        image.clone().map_err(Error::runtime)
    }

    fn derived<'a, T>(
        &self,
        lua: &Lua,
        form: &'a OnceCell<T>,
        make: impl FnOnce() -> T,
    ) -> Result<&'a T> {
        if form.get().is_none() {
            self.pay(lua)?;
            self.held.borrow_mut().grow_by(lua, 2 * self.pixel_count())?;
        }
        Ok(form.get_or_init(make))
    }

    fn pay(&self, lua: &Lua) -> Result<()> {
        self.host.budget.spend(lua, self.pixel_count() as u64 * cost::PICTURE_PIXEL)
    }

    fn pixel_count(&self) -> usize {
        self.picture.width() * self.picture.height()
    }

    /// A picture repeats in all directions, as textures and height maps should.
    fn place(&self, (x, y): (Int, Int)) -> usize {
        let wrap = |place: Int, size: usize| place.0.rem_euclid(size as i64) as usize;
        wrap(y, self.picture.height()) * self.picture.width() + wrap(x, self.picture.width())
    }
}

impl UserData for LuaPicture {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", "Picture");
        fields.add_field_method_get("width", |_, this| Ok(this.picture.width()));
        fields.add_field_method_get("height", |_, this| Ok(this.picture.height()));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method(
            "fit",
            |lua, this, (width, height, fit): (Int, Int, Option<ShortText>)| {
                let width = width.within(1, MAX_FITTED_SIDE, "the width")?;
                let height = height.within(1, MAX_FITTED_SIDE, "the height")?;
                let fit =
                    fit.map_or(Ok(Fit::Stretch), |fit| look_up(&fit.0, &Fit::NAMES, "way to fit"))?;
                this.pay(lua)?;
                LuaPicture::new(lua, &this.host, this.picture.fit(width, height, fit))
            },
        );
        methods.add_method("crop", |lua, this, area| {
            let Indexed { width, height, indices, palette, .. } = this.indexed(lua)?;
            let Rectangle { columns, rows } = rectangle(area, (*width as u32, *height as u32))?;
            let row =
                |y| &indices[y as usize * width..][columns.start as usize..columns.end as usize];
            let indices = rows.clone().flat_map(row).copied().collect();
            let part = Picture::from_indices(columns.len(), rows.len(), indices, palette.clone());
            LuaPicture::new(lua, &this.host, part)
        });
        methods.add_method("reduce", |lua, this, (colors, dither): (Int, bool)| {
            let reduction = Reduction::to(colors.within(1, 256, "the number of colors")?);
            let mut reduction = reduction.dither(dither);
            if this.host.settings.model == Model::Ocs {
                reduction = reduction.twelve_bit();
            }
            this.pay(lua)?;
            this.host.budget.spend(lua, QUANTISING)?;
            LuaPicture::new(lua, &this.host, this.picture.reduce(reduction).into())
        });
        methods.add_method("colors", |lua, this, ()| {
            Ok(this.indexed(lua)?.palette.iter().copied().map(palette::join).collect::<Vec<_>>())
        });
        methods.add_method("pixel", |lua, this, at| Ok(this.indexed(lua)?.indices[this.place(at)]));
        methods.add_method("brightness", |lua, this, at| {
            let grey = this.derived(lua, &this.grey, || this.picture.to_grey())?;
            Ok(f64::from(grey[this.place(at)]) / f64::from(u16::MAX))
        });
        methods.add_method("pixels", |lua, this, ()| {
            this.host.budget.spend(lua, this.pixel_count() as u64)?;
            lua.create_string(&this.indexed(lua)?.indices)
        });
    }
}

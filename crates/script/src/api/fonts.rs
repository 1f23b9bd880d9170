//! `fonts`: the letters that `screen.text` and `blitter.text` write with.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use drivers::chunky::{Canvas, palette};
use drivers::planar::{Bitmap, Stamp};
use drivers::text::Font;
use mlua::{
    Error, FromLua, Lua, LuaString, Result, UserData, UserDataFields, UserDataMethods, UserDataRef,
    Value,
};
use picture::{Picture, Rgb};

use super::{Int, LuaPicture, Namespace};
use crate::host::Host;
use crate::sandbox::{Held, cost};

const LARGEST_SCALE: usize = 8;
const LARGEST_LETTER: usize = 256;
const MOST_LETTERS: usize = 1024;
const LARGEST_PICTURE: usize = 4096;
/// Beside its pixels.
const GLYPH_BYTES: usize = 160;

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.function("built_in", |lua, host, scale: Option<Int>| {
        let scale = scale.unwrap_or(Int(1)).within(1, LARGEST_SCALE, "the scale")?;
        LuaFont::new(lua, host, Font::built_in(scale), None)
    })?;
    type Sheet = (UserDataRef<LuaPicture>, Int, Int, Option<Text>);
    library.function("from_picture", |lua, host, (picture, width, height, characters): Sheet| {
        let sheet = picture.canvas(lua)?;
        let size = (
            width.within(1, sheet.width().min(LARGEST_LETTER), "a letter's width")?,
            height.within(1, sheet.height().min(LARGEST_LETTER), "a letter's height")?,
        );
        let characters = characters.map_or_else(|| (' '..='\u{ff}').collect(), |text| text.0);
        let font = Font::from_sheet(sheet, size, characters.chars().take(MOST_LETTERS));
        LuaFont::new(lua, host, font, Some(picture.indexed(lua)?.palette.clone()))
    })
}

/// A string as the script was saved: in UTF-8, or else in Latin-1.
pub(super) struct Text(pub(super) String);

impl FromLua for Text {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let bytes = LuaString::from_lua(value, lua)?.as_bytes().to_vec();
        let latin_1 = |bytes: Vec<u8>| bytes.into_iter().map(char::from).collect();
        Ok(Text(String::from_utf8(bytes).unwrap_or_else(|error| latin_1(error.into_bytes()))))
    }
}

#[derive(Clone)]
pub(super) struct LuaFont(pub(super) Rc<Lettering>);

pub(super) struct Lettering {
    pub(super) font: Font,
    /// The built-in font has none.
    palette: Option<Vec<Rgb>>,
    /// The letters that are in chip RAM so far.
    stamps: RefCell<BTreeMap<char, Option<Stamp>>>,
    /// There are none for the font that calls use when they are given none.
    owner: Option<(Rc<Host>, Held)>,
}

impl LuaFont {
    pub(super) fn usual() -> Self {
        let font = Font::built_in(1);
        LuaFont(Rc::new(Lettering { font, palette: None, stamps: RefCell::default(), owner: None }))
    }

    fn new(lua: &Lua, host: &Rc<Host>, font: Font, palette: Option<Vec<Rgb>>) -> Result<Self> {
        let bytes = font.glyph_count() * (font.size().0 * font.size().1 + GLYPH_BYTES);
        host.budget.spend(lua, bytes as u64)?;
        let owner = Some((Rc::clone(host), host.budget.hold(lua, bytes)?));
        Ok(LuaFont(Rc::new(Lettering { font, palette, stamps: RefCell::default(), owner })))
    }

    /// What to print where, to write `text` on `target`. A letter takes chip RAM on its first use.
    pub(super) fn stamps(
        &self,
        lua: &Lua,
        host: &Host,
        text: &Text,
        at: (i32, i32),
        target: Bitmap,
    ) -> Result<Vec<(Stamp, (i32, i32))>> {
        let (cpu, mut stamps, mut prints) =
            (host.amiga(lua)?, self.0.stamps.borrow_mut(), Vec::new());
        host.budget.spend(lua, text.0.len() as u64)?;
        let size = (target.width as usize, target.height as usize);
        for (letter, glyph, place) in self.0.font.lay_out(&text.0, at, size) {
            host.budget.spend(lua, 20 * cost::STEP * u64::from(target.planes))?;
            let stamp = match stamps.entry(letter) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let stamp = Stamp::new(cpu, &mut host.chip_ram.borrow_mut(), glyph);
                    *new.insert(stamp.map_err(Error::runtime)?)
                }
            };
            prints.extend(stamp.map(|stamp| (stamp, place)));
        }
        Ok(prints)
    }

    fn picture(&self, lua: &Lua, Text(text): Text, color: Option<Int>) -> Result<LuaPicture> {
        let Lettering { font, palette, owner, .. } = &*self.0;
        let (host, _) = owner.as_ref().expect("scripts hold only the fonts that they made");
        let side = |side: usize, what| Int(side as i64).within(1, LARGEST_PICTURE, what);
        let (width, height) = font.measure(&text);
        let (width, height) =
            (side(width, "the text's width")?, side(height, "the text's height")?);
        let own_palette = palette.clone().filter(|_| color.is_none());
        let mut canvas = Canvas::new(width, height);
        font.draw(&mut canvas, &text, (0, 0), own_palette.is_none().then_some(1));
        let plain = [0, color.map_or(0xff_ffff, Int::rgb)].map(palette::split);
        let palette = own_palette.unwrap_or(plain.to_vec());
        LuaPicture::new(
            lua,
            host,
            Picture::from_indices(width, height, canvas.pixels().to_vec(), palette),
        )
    }
}

impl FromLua for LuaFont {
    fn from_lua(value: Value, _: &Lua) -> Result<Self> {
        let font = value.as_userdata().and_then(|data| data.borrow::<LuaFont>().ok());
        let wrong = || Error::runtime(format!("font expected, got {}", value.type_name()));
        font.map(|font| font.clone()).ok_or_else(wrong)
    }
}

impl UserData for LuaFont {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", "Font");
        fields.add_field_method_get("width", |_, this| Ok(this.0.font.size().0));
        fields.add_field_method_get("height", |_, this| Ok(this.0.font.size().1));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("measure", |_, this, text: Text| Ok(this.0.font.measure(&text.0)));
        methods.add_method("picture", |lua, this, (text, color)| this.picture(lua, text, color));
    }
}

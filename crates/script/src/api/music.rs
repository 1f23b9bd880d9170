//! `music`: the tune that plays beside the script, and single samples.

use std::rc::Rc;

use mlua::{Error, FromLua, Lua, Result, UserData, UserDataFields, UserDataMethods, Value};
use music::{CHANNELS, FULL_VOLUME, LoadedSound, Music, Note, Sound};

use super::amiga::allocate;
use super::arguments::{Bytes, Named};
use super::{Int, Namespace, ShortText, read_module};
use crate::host::Host;
use crate::sandbox::{Held, cost};

const RATES: (u32, u32) = (1000, 192_000);

pub(super) fn install(library: &Namespace) -> Result<()> {
    library.function("play", play)?;
    library.function("stop", |lua, host, ()| {
        let context = host.context(lua)?;
        context.music.stop(&context.cpu);
        Ok(())
    })?;
    library.function("playing", |lua, host, ()| Ok(host.context(lua)?.music.is_playing()))?;
    library.function("position", |lua, host, ()| {
        let place = host.context(lua)?.music.place();
        Ok(place.map_or((0, 0, 0), |place| (place.position, place.row, place.tick)))
    })?;
    library.function("channel", |lua, host, Channel(channel)| {
        let (heard, table) = (host.context(lua)?.music.channels()[channel], lua.create_table()?);
        table.set("note", heard.note.map(Note::number))?;
        table.set("name", heard.note.map(|note| note.to_string()))?;
        table.set("sample", heard.sample)?;
        table.set("volume", if heard.note.is_some() { heard.volume } else { 0 })?;
        table.set("age", heard.age)?;
        Ok(table)
    })?;
    library.function(
        "sample",
        |lua, host, (bytes, rate, repeats): (Bytes, Option<Int>, bool)| {
            let rate = rate
                .map_or(Ok(Sound::USUAL_RATE), |rate| rate.within(RATES.0, RATES.1, "the rate"));
            host.budget.spend(lua, bytes.0.len() as u64)?;
            LuaSample::new(lua, host, Sound::new(&bytes.0, rate?).map_err(Error::runtime)?, repeats)
        },
    )?;
    library.function("release", |lua, host, Channel(channel)| {
        host.context(lua)?.music.end_sound(channel);
        Ok(())
    })
}

fn play(lua: &Lua, host: &Rc<Host>, (path, position): (ShortText, Option<Int>)) -> Result<()> {
    let (context, module) = (host.context(lua)?, read_module(lua, host, path)?);
    let position = position.unwrap_or(Int(0)).within(0, module.order.len() - 1, "the position")?;
    let address = Music::address_for(&module, host.settings.model).map_err(Error::runtime)?;
    if let Some(lacking @ 1..) = host.chip_ram.borrow().first_free().checked_sub(address) {
        return Err(Error::runtime(format!(
            "out of chip RAM: the samples need {lacking} bytes more"
        )));
    }
    let bytes: usize = module.samples.iter().map(|sample| sample.bytes.len()).sum();
    host.budget.spend(lua, bytes as u64 * cost::BYTE)?;
    context.music.play(&context.cpu, &module, position).map_err(Error::runtime)
}

struct Channel(usize);

impl FromLua for Channel {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        Int::from_lua(value, lua)?.within(0, CHANNELS - 1, "the channel").map(Channel)
    }
}

pub(super) struct LuaSample {
    sound: LoadedSound,
    host: Rc<Host>,
    _held: Held,
}

impl LuaSample {
    pub(super) fn new(lua: &Lua, host: &Rc<Host>, mut sound: Sound, repeats: bool) -> Result<Self> {
        let (context, size) = (host.context(lua)?, sound.bytes().len());
        host.budget.spend(lua, size as u64 * cost::BYTE)?;
        sound.repeats = repeats;
        // On the PC nothing else takes chip RAM, and its addresses serve for the sound card's.
        let sound = context.music.load_sound(&context.cpu, &sound, allocate(host, size as u32)?);
        Ok(LuaSample { sound, host: Rc::clone(host), _held: host.budget.hold(lua, 0)? })
    }
}

impl UserData for LuaSample {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field("__name", "Sample");
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        type Play = (Channel, Option<Named>, Option<Int>);
        methods.add_method("play", |lua, this, (Channel(channel), note, volume): Play| {
            let note = match note {
                None => Note::C_2,
                Some(Named::Name(name)) => name.parse().map_err(Error::runtime)?,
                Some(Named::Number(number)) => {
                    Note::new(number.within(0, Note::B_5.number(), "the note")?)
                        .unwrap_or(Note::B_5)
                }
            };
            let volume =
                volume.map_or(Ok(FULL_VOLUME), |it| it.within(0, FULL_VOLUME, "the volume"));
            let context = this.host.context(lua)?;
            context.music.play_sound(&context.cpu, this.sound, channel, note, volume?);
            Ok(())
        });
    }
}

//! The handle through which programs start music and follow it.

mod mix;
mod task;

use std::cell::RefCell;
use std::rc::Rc;

use bus::{AnyCpu, Model};

use crate::output::{Card, Paula};
use crate::replay::{Bank, Replay};
use crate::{CHANNELS, Heard, LoadedSound, Module, Note, Place, Sound};
use mix::Mix;

/// The chip RAM that a tune must leave, which is enough for a screen.
const SPARED_BYTES: u32 = 0x2_c000;

/// A machine's music. Clones share it.
#[derive(Clone, Default)]
pub struct Music(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    mix: Mix,
    paula: Paula,
    card: Card,
    card_rate: Option<u32>,
    /// The task that plays, if there is one. Any other has been replaced, and ends.
    task: Option<u64>,
    tasks_started: u64,
    /// When the present tick began: a frame, and the seconds from its start.
    tick_time: (u64, f64),
}

impl Music {
    /// A part that was cut to a pattern starts within a frame of it, and must not count it again.
    pub const NEAR_FRAMES: f64 = 2.0;

    /// Where the module's samples would start. They lie at the top of the memory.
    pub fn address_for(module: &Module, model: Model) -> Result<u32, String> {
        let top = if model.is_amiga() { model.memory().end } else { Card::MEMORY_BYTES };
        let (size, room) = (Bank::size(module), top - SPARED_BYTES);
        if size > room {
            let (size, room) = (size.div_ceil(1024), room / 1024);
            return Err(format!("the samples take {size} KiB, and {model} has room for {room}"));
        }
        Ok(top - size)
    }

    /// Plays a module from one of its positions, for ever, instead of what was playing.
    pub fn play(&self, cpu: &AnyCpu, module: &Rc<Module>, position: usize) -> Result<(), String> {
        let bank = Bank::new(module, Music::address_for(module, cpu.common().model())?);
        self.stop(cpu);
        self.0.borrow_mut().write(cpu, bank.address, &bank.bytes);
        self.0.borrow_mut().mix.tune = Some(Replay::new(module, bank, position));
        task::start(self, cpu);
        Ok(())
    }

    /// Ends the tune and all sounds at once.
    pub fn stop(&self, cpu: &AnyCpu) {
        let mut state = self.0.borrow_mut();
        state.mix.clear();
        state.silence(cpu);
    }

    /// Puts a sound in memory that the caller has set aside: chip RAM, or the sound card's.
    pub fn load_sound(&self, cpu: &AnyCpu, sound: &Sound, address: u32) -> LoadedSound {
        self.0.borrow_mut().write(cpu, address, sound.bytes());
        sound.at(address)
    }

    /// Gives a channel to a sound, from the next tick until the sound ends.
    pub fn play_sound(
        &self,
        cpu: &AnyCpu,
        sound: LoadedSound,
        channel: usize,
        note: Note,
        volume: u8,
    ) {
        self.0.borrow_mut().mix.start_sound(channel, sound.voice(note, volume));
        if self.0.borrow().task.is_none() {
            task::start(self, cpu);
        }
    }

    /// Gives a channel back to the tune, from the next tick.
    pub fn end_sound(&self, channel: usize) {
        self.0.borrow_mut().mix.end_sound(channel);
    }

    /// Whether the audio channels are in use, by a tune or by a sound.
    pub fn is_sounding(&self) -> bool {
        self.0.borrow().task.is_some()
    }

    /// Whether there is a tune. One that has stopped itself still counts.
    pub fn has_tune(&self) -> bool {
        self.0.borrow().mix.tune.is_some()
    }

    /// Whether there is a tune that goes on.
    pub fn is_playing(&self) -> bool {
        self.0.borrow().mix.is_tune_playing()
    }

    /// Where the tune's samples start. Chip RAM from there up is taken.
    pub fn first_address(&self) -> Option<u32> {
        self.with_tune(|tune| tune.bank.address)
    }

    /// Refuses a program whose data would reach up to `end`, and over the samples.
    pub fn leave_room(&self, end: usize) -> Result<(), String> {
        match self.first_address() {
            Some(first) if end > first as usize => Err(format!(
                "the program fills chip RAM up to {end:#x}, and the music needs it from {first:#x} up"
            )),
            _ => Ok(()),
        }
    }

    pub fn module(&self) -> Option<Rc<Module>> {
        self.with_tune(|tune| Rc::clone(&tune.module))
    }

    pub fn place(&self) -> Option<Place> {
        self.with_tune(|tune| tune.sequencer.place())
    }

    pub fn channels(&self) -> [Heard; CHANNELS] {
        let (heard, is_playing) =
            (|tune: &Replay| tune.channels.map(|each| each.heard), self.is_playing());
        let channels = self.with_tune(heard).unwrap_or_default();
        channels.map(|heard| if is_playing { heard } else { Heard { volume: 0, ..heard } })
    }

    /// How many rows have begun since power-on.
    pub fn rows_begun(&self) -> u64 {
        self.0.borrow().mix.rows_begun
    }

    /// Whether any of the rows since `rows_begun` gave `count` is `wanted`. Ask in every frame.
    pub fn has_begun(&self, count: u64, wanted: impl Fn(Place) -> bool) -> bool {
        self.0.borrow().mix.rows_since(count).any(wanted)
    }

    /// The frames from the start of this one until `count` more patterns have begun, unless the
    /// tune stops before that.
    pub fn frames_for_patterns(&self, cpu: &AnyCpu, count: usize) -> Option<u32> {
        let (clock, (frame, seconds)) = (cpu.common(), self.0.borrow().tick_time);
        let frames_since = (clock.frame_count() - frame) as f64;
        self.with_tune(|tune| {
            let starts = tune.sequencer.clone().pattern_starts(&tune.module);
            let frames = starts.map(|start| (seconds + start) * clock.frame_rate() - frames_since);
            let end =
                frames.filter(|&frames| frames > Music::NEAR_FRAMES).nth(count.checked_sub(1)?)?;
            Some(end.ceil() as u32)
        })?
    }

    /// Has the PC's sound card mix from now on.
    pub fn enable_card(&self, sample_rate: u32) {
        self.0.borrow_mut().card_rate = Some(sample_rate);
    }

    /// The card's left and right samples for the frame that has just ended, after so many seconds.
    pub fn mix_card(&self, seconds: f64) -> Vec<[i16; 2]> {
        let State { card, card_rate, .. } = &mut *self.0.borrow_mut();
        card_rate.map(|rate| card.mix(seconds, rate)).unwrap_or_default()
    }

    fn with_tune<T>(&self, read: impl FnOnce(&Replay) -> T) -> Option<T> {
        self.0.borrow().mix.tune.as_ref().map(read)
    }
}

impl State {
    fn write(&mut self, cpu: &AnyCpu, address: u32, bytes: &[u8]) {
        match cpu {
            AnyCpu::Amiga(cpu) => cpu.write(address, bytes),
            AnyCpu::Vga(_) => self.card.write(address, bytes),
        }
    }

    fn silence(&mut self, cpu: &AnyCpu) {
        match (self.task.take(), cpu) {
            (None, _) => {}
            (_, AnyCpu::Amiga(cpu)) => self.paula.silence(cpu),
            (_, AnyCpu::Vga(_)) => self.card.silence(),
        }
    }
}

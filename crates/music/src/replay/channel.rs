//! One channel's notes and effects, with the oddities of ProTracker 2.3 that tunes rely on.

use super::Bank;
use super::oscillator::Oscillator;
use crate::voice::{Span, Voice};
use crate::{Cell, Effect, FULL_VOLUME, Module, Note};

/// For each speed of EFx, what a tick adds to a count. At 128 a byte is inverted.
const INVERT_STEPS: [u8; 16] = [0, 5, 6, 7, 8, 10, 11, 13, 16, 19, 22, 26, 32, 43, 64, 128];

/// What a channel is playing, for pictures that follow the music.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heard {
    /// The last one, if there has been any.
    pub note: Option<Note>,
    /// Counted from 1.
    pub sample: u8,
    pub volume: u8,
    pub period: u16,
    /// Ticks since the sample started.
    pub age: u32,
    /// How far the sample will have played when this tick ends, repeats and all.
    pub bytes_played: usize,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Channel {
    pub(crate) heard: Heard,
    has_three_octaves: bool,
    cell: Cell,
    /// What a note plays first, after how many bytes of the sample, and what follows.
    first_pass: Span,
    skipped: usize,
    repeat: Span,
    finetune: u8,
    period: u16,
    volume: u8,

    slide_target: Option<u16>,
    slide_speed: u8,
    glissando: bool,
    vibrato: Oscillator,
    tremolo: Oscillator,
    offset: u8,
    invert_speed: u8,
    invert_count: u8,
    inverted_last: u32,

    // These last for one tick.
    start: Option<Span>,
    passing_period: Option<u16>,
    passing_volume: Option<u8>,
}

impl Channel {
    pub(super) fn new(has_three_octaves: bool, silence: Span) -> Self {
        Channel { has_three_octaves, first_pass: silence, repeat: silence, ..Channel::default() }
    }

    /// The first tick of a row.
    pub(super) fn start_row(&mut self, cell: Cell, module: &Module, bank: &Bank) {
        self.cell = cell;
        if let Some(sample) = module.sample(cell.sample) {
            // Without a note the old sample plays to its end, and then the new one's repeat.
            (self.first_pass, self.skipped) = (bank.span(cell.sample, 0..sample.first_pass()), 0);
            self.repeat = bank.span(cell.sample, sample.repeat.clone().unwrap_or_default());
            (self.finetune, self.volume) = (sample.finetune, sample.volume);
            (self.heard.sample, self.inverted_last) = (cell.sample, 0);
        }
        match cell.effect() {
            Effect::Finetune(finetune) => self.finetune = finetune,
            Effect::Offset(offset @ 1..) => self.offset = offset,
            Effect::SlideToNote(speed @ 1..) => self.slide_speed = speed,
            Effect::Vibrato { speed, depth } => self.vibrato.set(speed, depth),
            Effect::Tremolo { speed, depth } => self.tremolo.set(speed, depth),
            Effect::Volume(volume) => self.volume = volume.min(FULL_VOLUME),
            Effect::Glissando(on) => self.glissando = on,
            Effect::InvertLoop(speed) => self.invert_speed = speed,
            _ => {}
        }
        if let Some(note) = cell.note() {
            self.take_note(note);
        }
        match cell.effect() {
            // With a note this is the second time, which later notes without a sample number hear.
            Effect::Offset(_) => self.skip(),
            Effect::VibratoShape(shape) => self.vibrato.shape = shape,
            Effect::TremoloShape(shape) => self.tremolo.shape = shape,
            _ => self.timed_effect(0),
        }
    }

    fn take_note(&mut self, note: Note) {
        let period = note.period(self.finetune);
        match self.cell.effect() {
            Effect::SlideToNote(_) | Effect::SlideToNoteAndVolume(_) => {
                self.slide_target = Some(period).filter(|&target| target != self.period);
                self.heard.note = Some(note);
            }
            Effect::DelayTo(_) => {}
            effect => {
                if let Effect::Offset(_) = effect {
                    self.skip();
                }
                self.vibrato.restart();
                self.tremolo.restart();
                self.strike(note);
            }
        }
    }

    fn strike(&mut self, note: Note) {
        (self.heard.note, self.period) = (Some(note), note.period(self.finetune));
        self.restart_sample();
    }

    fn restart_sample(&mut self) {
        if self.period != 0 {
            self.start = Some(self.first_pass);
        }
    }

    fn skip(&mut self) {
        let (Span { address, words }, bytes) = (self.first_pass, 256 * u32::from(self.offset));
        self.first_pass = match words.checked_sub((bytes / 2) as u16) {
            Some(words @ 1..) => Span { address: address + bytes, words },
            _ => Span { address, words: 1 },
        };
        self.skipped += bytes as usize;
    }

    /// Any other tick.
    pub(super) fn go_on(&mut self, tick: u8) {
        match self.cell.effect() {
            Effect::Arpeggio(x, y) => self.arpeggio([0, x, y][usize::from(tick % 3)]),
            Effect::Slide(step) => self.slide(step),
            Effect::SlideToNote(_) => self.slide_to_note(),
            Effect::Vibrato { .. } => self.vibrate(),
            Effect::SlideToNoteAndVolume(step) => {
                self.slide_to_note();
                self.volume = self.volume_plus(step);
            }
            Effect::VibratoAndVolume(step) => {
                self.vibrate();
                self.volume = self.volume_plus(step);
            }
            Effect::Tremolo { .. } => {
                let swing = self.tremolo.step() / 64;
                self.passing_volume = Some(self.volume_plus(swing as i8));
            }
            Effect::VolumeSlide(step) => self.volume = self.volume_plus(step),
            _ => self.timed_effect(tick),
        }
    }

    /// The effects that wait for a certain tick. In a held row it comes again.
    fn timed_effect(&mut self, tick: u8) {
        match (self.cell.effect(), self.cell.note()) {
            (Effect::FineSlide(step), _) if tick == 0 => self.slide(step),
            (Effect::FineVolume(step), _) if tick == 0 => self.volume = self.volume_plus(step),
            (Effect::Retrigger(_), Some(_)) if tick == 0 => {}
            (Effect::Retrigger(every), _) if tick.is_multiple_of(every) => self.restart_sample(),
            (Effect::CutAt(at), _) if tick == at => self.volume = 0,
            (Effect::DelayTo(at), Some(note)) if tick == at => self.strike(note),
            _ => {}
        }
    }

    fn arpeggio(&mut self, semitones: u8) {
        if semitones == 0 {
            return;
        }
        let number = Note::at_or_above(self.period, self.finetune).number() + semitones;
        let (number, finetune) = match number.checked_sub(Note::B_3.number() + 1) {
            // ProTracker reads on past the end of its table: a 0, and then the next finetune.
            Some(0) if self.has_three_octaves => (u8::MAX, 0),
            Some(over) if self.has_three_octaves => {
                (Note::C_1.number() + over - 1, self.finetune + 1)
            }
            _ => (number, self.finetune),
        };
        match Note::new(number) {
            Some(note) => self.passing_period = Some(note.period(finetune)),
            None => self.passing_volume = Some(0),
        }
    }

    fn slide(&mut self, step: i16) {
        let (lowest, highest) =
            if self.has_three_octaves { (Note::C_1, Note::B_3) } else { (Note::C_0, Note::B_5) };
        let period = self.period.saturating_add_signed(step);
        self.period = match step {
            _ if self.period == 0 => 0,
            ..0 => period.max(highest.period(0)),
            _ => period.min(lowest.period(0)),
        };
    }

    fn slide_to_note(&mut self) {
        let Some(target) = self.slide_target.filter(|_| self.period != 0) else { return };
        let speed = u16::from(self.slide_speed);
        self.period = target.clamp(self.period.saturating_sub(speed), self.period + speed);
        if self.period == target {
            self.slide_target = None;
        }
        if self.glissando {
            let note = Note::at_or_above(self.period, self.finetune);
            self.passing_period = Some(note.period(self.finetune));
        }
    }

    fn vibrate(&mut self) {
        self.passing_period = Some(self.period.saturating_add_signed(self.vibrato.step() / 128));
    }

    fn volume_plus(&self, step: i8) -> u8 {
        self.volume.saturating_add_signed(step).min(FULL_VOLUME)
    }

    fn invert_loop(&mut self, bank: &mut Bank) {
        self.invert_count += INVERT_STEPS[usize::from(self.invert_speed)];
        if self.invert_count >= 128 {
            self.invert_count = 0;
            if self.repeat != bank.silence() {
                self.inverted_last = (self.inverted_last + 1) % self.repeat.bytes();
                bank.invert(self.repeat.address + self.inverted_last);
            }
        }
    }

    /// What the tick has come to. It will last so many `clocks`.
    pub(super) fn end_tick(&mut self, bank: &mut Bank, clocks: u32) -> Voice {
        self.invert_loop(bank);
        let (start, heard) = (self.start.take(), &mut self.heard);
        let period = self.passing_period.take().filter(|_| self.period != 0).unwrap_or(self.period);
        (heard.period, heard.volume) = (period, self.passing_volume.take().unwrap_or(self.volume));
        heard.age = if start.is_some() { 0 } else { heard.age.saturating_add(1) };
        if let Some(start) = start {
            heard.bytes_played = self.skipped - (self.first_pass.address - start.address) as usize;
        }
        heard.bytes_played += clocks.checked_div(period.into()).unwrap_or(0) as usize;
        Voice { start, repeat: self.repeat, period, volume: heard.volume }
    }
}

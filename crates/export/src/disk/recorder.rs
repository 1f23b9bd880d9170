//! Turns what a scene's program does into [`Action`]s for a CPU that is not ideal.
//!
//! Our CPU takes no time, so it may count on a blit being over after some delay. A real one
//! cannot, so a delay is stored as a wait for the beam position where it ended, and for the blitter.

use std::collections::BTreeMap;

use amiga::{Amiga, FRAME_LINES, LINE_CLOCKS};
use bus::custom::*;
use bus::{Bus, Origin, Wait};

use super::action::{Action, write_words};
use super::sound::LINES_TO_STOP;
use super::tape::Tape;
use crate::changes::{Change, Event};

/// A run of registers is cut here, so that its routine stays small.
const LONGEST_RUN: usize = 32;
/// The player finds the start of a frame by this bit of INTREQ.
const VERTB: u16 = 0x0020;
const BLTCON0_USE_A: u16 = 0x0800;
const BLTCON1_LINE: u16 = 0x0001;

pub struct Recorder {
    /// The frames so far, each up to its [`Action::WaitFrame`].
    pub tape: Tape,
    /// How long the tape was after each.
    pub frame_ends: Vec<usize>,
    frame: Vec<(Action, Option<Origin>)>,
    /// Words written since the last action. Only the last value of each matters.
    words: BTreeMap<u32, (Change, Origin)>,
    /// Chip RAM as it would be if only the CPU wrote to it.
    own_words: Vec<u16>,
    /// The CPU started a blit, and has not waited for it.
    is_blitting: bool,
    /// The blitter's registers that surely still hold what the CPU wrote.
    blitter: BTreeMap<u16, u16>,
    /// The clock at which audio DMA was last switched, and whether on.
    audio_switched: Option<(u64, bool)>,
}

impl Recorder {
    pub fn new(chip_ram: &[u8]) -> Self {
        Recorder {
            tape: Tape::default(),
            frame_ends: Vec::new(),
            frame: Vec::new(),
            words: BTreeMap::new(),
            own_words: chip_ram
                .as_chunks()
                .0
                .iter()
                .map(|&word| u16::from_be_bytes(word))
                .collect(),
            is_blitting: false,
            blitter: BTreeMap::new(),
            audio_switched: None,
        }
    }

    pub fn note(&mut self, event: Event, amiga: &Amiga) {
        match event {
            Event::Memory { changes, origin, .. } => {
                for change in changes {
                    let known = self.words.entry(change.address);
                    known.or_insert_with(|| (change, origin.clone())).0.new = change.new;
                }
            }
            // These do nothing in our machine, and on a real one could write to the disk.
            Event::Register { offset: DSKLEN | INTENA, .. } => {}
            Event::Register { offset: INTREQ, value, origin, .. } => {
                self.write_register(INTREQ, value & !VERTB, origin);
            }
            Event::Register { offset, value, old, origin } => {
                if !self.blitter_holds(offset, value) || old != value {
                    self.write_in_time(offset, value, origin, amiga);
                }
            }
            Event::Filter { on, origin } => self.push(Action::Filter(on), Some(origin)),
            Event::Waited { wait, frame_ended } => {
                if !amiga.blitter_busy() && std::mem::take(&mut self.is_blitting) {
                    self.push(Action::WaitBlitter, None);
                }
                let beam = amiga.beam();
                if !frame_ended && wait != Wait::Blit {
                    self.forget_idle_wait();
                    self.push(Action::WaitBeam { line: beam.line, clock: beam.clock as u8 }, None);
                }
            }
        }
    }

    /// Whether the write would change nothing on a real blitter.
    fn blitter_holds(&mut self, offset: u16, value: u16) -> bool {
        match offset {
            BLTSIZE | BLTSIZH => {
                self.is_blitting = true;
                // The blit moves its pointers on. A line keeps its state in the control words.
                let is_line = self.blitter.get(&BLTCON1).is_none_or(|con| con & BLTCON1_LINE != 0);
                let reads_a = self.blitter.get(&BLTCON0).is_none_or(|con| con & BLTCON0_USE_A != 0);
                self.blitter.retain(|&offset, _| match offset {
                    BLTAPTL | BLTBPTL | BLTCPTL | BLTDPTL => false,
                    BLTCON0 | BLTCON1 => !is_line,
                    BLTADAT => !reads_a,
                    _ => true,
                });
                false
            }
            BLTCON0..=BLTDPTL | BLTCMOD..=BLTDMOD | BLTADAT => {
                self.blitter.insert(offset, value) == Some(value)
            }
            _ => false,
        }
    }

    /// To restart a note, a player stops its channel, waits, starts it, waits, and names the loop.
    /// Those waits must be kept even when the real CPU has fallen behind the beam.
    fn write_in_time(&mut self, offset: u16, value: u16, origin: Origin, amiga: &Amiga) {
        let beam = amiga.beam();
        let line = beam.frame * u64::from(FRAME_LINES) + u64::from(beam.line);
        let now = line * u64::from(LINE_CLOCKS) + u64::from(beam.clock);
        let switches =
            (offset == DMACON && value & dmacon::AUDEN != 0).then_some(value >= dmacon::SET);
        let names_sample = is_audio(offset) && offset % 16 <= AUD0LEN % 16;
        let is_next = |&mut (_, was_on): &mut (u64, bool)| {
            if was_on { names_sample } else { switches == Some(true) }
        };
        if let Some((then, _)) = self.audio_switched.take_if(is_next)
            && let Ok(lines @ 1..=LINES_TO_STOP) =
                u8::try_from((now - then).div_ceil(LINE_CLOCKS.into()))
        {
            self.push(Action::WaitLines(lines + 1), Some(origin.clone()));
        }
        self.write_register(offset, value, origin.clone());
        if let Some(is_on) = switches {
            self.audio_switched = Some((now, is_on));
            self.push(Action::NoteTime, Some(origin));
        }
    }

    fn write_register(&mut self, offset: u16, value: u16, origin: Origin) {
        self.write_memory();
        match self.frame.last_mut() {
            Some((Action::Registers { writes, .. }, _))
                if writes.len() < LONGEST_RUN
                    && is_sound(writes[0]) == is_sound((offset, value)) =>
            {
                writes.push((offset, value));
            }
            Some(last @ (Action::WaitBlitter, _)) if !is_sound((offset, value)) => {
                let writes = vec![(offset, value)];
                *last = (Action::Registers { after_blit: true, writes }, Some(origin));
            }
            _ => self.frame.push((Action::registers([(offset, value)]), Some(origin))),
        }
    }

    fn write_memory(&mut self) {
        let words = std::mem::take(&mut self.words);
        let changed = words.values().filter(|(change, _)| change.old != change.new);
        let changed: Vec<_> = changed.map(|(change, _)| (change.address, change.new)).collect();
        for mut action in write_words(&changed) {
            let (Change { address, old, new }, origin) =
                &words[&action.address().expect("it writes memory")];
            // What the blitter left there might be otherwise on a real machine.
            let is_own = self.own_words[*address as usize / 2] == *old && *old != 0;
            if is_own && matches!(action, Action::Set { .. }) {
                action = Action::Add { address: *address, amount: new.wrapping_sub(*old) };
            }
            self.frame.push((action, Some(origin.clone())));
        }
        changed.iter().for_each(|&(address, word)| self.own_words[address as usize / 2] = word);
    }

    fn push(&mut self, action: Action, origin: Option<Origin>) {
        self.write_memory();
        self.frame.push((action, origin));
    }

    fn forget_idle_wait(&mut self) {
        self.write_memory();
        self.frame.pop_if(|(last, _)| matches!(last, Action::WaitBeam { .. }));
    }

    /// `opening` are the writes to memory with which the next frame starts. They are made once the
    /// picture is done, and the beam is at `free_line`, where the chips have done with those words.
    pub fn end_frame(&mut self, opening: Vec<Event>, free_line: Option<u16>, amiga: &Amiga) {
        self.forget_idle_wait();
        let draws = |(action, _): &(Action, _)| match action {
            Action::Registers { writes, .. } => !is_sound(writes[0]),
            Action::WaitBeam { .. } | Action::NoteTime | Action::WaitLines(_) => false,
            Action::Filter(_) => false,
            _ => true,
        };
        let mut done = self.frame.iter().rposition(draws).map_or(0, |last| last + 1);
        // Work that goes on into the next frame is not late for this one.
        if done > 0 && !self.is_blitting {
            self.frame.insert(done, (Action::PictureDone, None));
            done += 1;
        }
        if let Some(free_line) = free_line {
            let is_later = |(action, _): &(Action, _)| matches!(action, Action::WaitBeam { line, .. } if *line >= free_line);
            let later = self.frame[done..].iter().position(is_later);
            let later = self.frame.split_off(later.map_or(self.frame.len(), |place| done + place));
            self.push(Action::WaitBeam { line: free_line, clock: 0 }, None);
            opening.into_iter().for_each(|event| self.note(event, amiga));
            self.write_memory();
            self.frame.extend(later);
        }
        self.frame.push((Action::WaitFrame, None));
        self.frame.drain(..).for_each(|(action, origin)| self.tape.push(action, origin));
        self.frame_ends.push(self.tape.order.len());
    }
}

fn is_audio(offset: u16) -> bool {
    (AUD0LCH..=AUD3DAT).contains(&offset)
}

fn is_sound((offset, value): (u16, u16)) -> bool {
    is_audio(offset)
        || offset == DMACON && value & !(dmacon::SET | dmacon::DMAEN | dmacon::AUDEN) == 0
}

//! Why is this pixel this colour?
//!
//! The chips say which colour register and which bits made the pixel. Who last set each of those
//! is found by watching the history again, the latest frames first. That can be a long way, so an
//! [`Inquiry`] goes a little at a time.

mod pixel;
mod text;
mod tracer;

use std::ops::Range;

use amiga::Blit;
use bus::{Beam, Origin, Step};
use machine::Machine;
use scene::Error;

use crate::history::History;
use crate::{Change, ColourWrite, Debugger, Edit, Moment, Place};
use tracer::Tracer;

const FRAMES_AT_A_TIME: u64 = 8;

pub struct Inquiry {
    pub x: usize,
    pub y: usize,
    /// When the pixel is drawn.
    pub at: Moment,
    pub rgb: u32,
    /// What the pixel shows, in words.
    pub shows: String,
    pub clues: Vec<Clue>,
    /// The frames that have not been searched are those before this.
    searched_from: u64,
    /// A second run of the scene, for frames that have left the history.
    rerun: Option<Box<(Machine, Tracer)>>,
}

/// One of the things that made the pixel, and who made it so.
#[derive(Clone, Debug, PartialEq)]
pub struct Clue {
    pub subject: Subject,
    pub answer: Answer,
    /// Later writes came too late for the pixel.
    until: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A colour register or DAC entry.
    Colour(ColourWrite),
    /// The word that holds a colour MOVE's value.
    MoveValue { address: u32 },
    /// A plane's bit, and the address and bit number that it was fetched from.
    Plane { plane: u8, is_set: bool, source: Option<(u32, u8)> },
    /// A byte of video memory.
    Byte { plane: u8, offset: u16, address: u32, value: u8 },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Searching,
    /// Nothing has changed it.
    PowerOn,
    /// An edit of the user's holds it.
    Edited,
    Found(Cause),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub at: Moment,
    pub beam: Beam,
    pub writer: Writer,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Writer {
    Move {
        address: u32,
        words: [u16; 2],
    },
    Cpu {
        step: Step,
        origin: Origin,
    },
    /// The blit and who started it, unless that was frames earlier.
    Blit(Option<(Blit, Place)>),
}

impl Debugger {
    /// Starts to explain a pixel of the current frame's raw picture, ahead of the beam or not.
    pub fn why(&mut self, x: usize, y: usize) -> Result<Inquiry, Error> {
        let picture = &self.log().picture;
        let at = self.log().moment_of_pixel(x, y).ok_or_else(|| {
            let (width, height) = (picture.width(), picture.height());
            Error::new(format!("{x}, {y} is outside the raw picture, which is {width} x {height}"))
        })?;
        let rgb = picture.pixel(x, y);
        let (shows, clues) = pixel::examine(self, (x, y), at)?;
        Ok(Inquiry { x, y, at, rgb, shows, clues, searched_from: at.frame + 1, rerun: None })
    }
}

impl Clue {
    fn new(subject: Subject, until: Moment) -> Self {
        let is_unfetched = matches!(subject, Subject::Plane { source: None, .. });
        Clue {
            subject,
            until,
            answer: if is_unfetched { Answer::PowerOn } else { Answer::Searching },
        }
    }

    pub fn cause(&self) -> Option<&Cause> {
        if let Answer::Found(cause) = &self.answer { Some(cause) } else { None }
    }
}

impl Inquiry {
    pub fn is_finished(&self) -> bool {
        self.clues.iter().all(|clue| clue.answer != Answer::Searching)
    }

    pub fn finish(&mut self, debugger: &mut Debugger) -> Result<(), Error> {
        while !self.is_finished() {
            self.advance(debugger)?;
        }
        Ok(())
    }

    /// Searches a few more frames.
    pub fn advance(&mut self, debugger: &mut Debugger) -> Result<(), Error> {
        let (history, end) = (&mut debugger.history, self.searched_from);
        if end == 0 {
            let open = self.clues.iter_mut().filter(|clue| clue.answer == Answer::Searching);
            open.for_each(|clue| clue.answer = Answer::PowerOn);
        } else if self.rerun.is_none() && end > history.oldest_frame() {
            let start = end.saturating_sub(FRAMES_AT_A_TIME).max(history.oldest_frame());
            self.search(history, start..end)?;
            if self.follow_move() {
                self.search(history, start..end)?;
            }
            self.searched_from = start;
        } else {
            self.search_from_power_on(history)?;
        }
        self.credit_edits(debugger.edits());
        self.drop_overwritten_low_nibbles();
        Ok(())
    }

    fn search(&mut self, history: &mut History, frames: Range<u64>) -> Result<(), Error> {
        let mut machine = history.start_of(frames.start)?;
        let mut tracer = Tracer::new(&self.clues, machine.chips());
        frames.for_each(|_| machine.finish_frame(&mut tracer));
        tracer.answer(&mut self.clues);
        Ok(())
    }

    fn search_from_power_on(&mut self, like: &History) -> Result<(), Error> {
        let (mut machine, mut tracer) = match self.rerun.take() {
            Some(rerun) => *rerun,
            None => {
                let mut machine = like.scene.power_on()?;
                machine.edits = like.edits().to_vec();
                let tracer = Tracer::new(&self.clues, machine.chips());
                (machine, tracer)
            }
        };
        for _ in (machine.now().frame..self.searched_from).take(FRAMES_AT_A_TIME as usize) {
            machine.finish_frame(&mut tracer);
        }
        if machine.now().frame < self.searched_from {
            self.rerun = Some(Box::new((machine, tracer)));
        } else {
            tracer.answer(&mut self.clues);
            if !self.follow_move() {
                self.searched_from = 0;
            }
        }
        Ok(())
    }

    /// A MOVE only passes a colour on. Once it is known, also asks who put the value in the list.
    fn follow_move(&mut self) -> bool {
        let is_value = |clue: &Clue| matches!(clue.subject, Subject::MoveValue { .. });
        let Some(&Cause { at, writer: Writer::Move { address, .. }, .. }) =
            self.clues.first().and_then(Clue::cause).filter(|_| !self.clues.iter().any(is_value))
        else {
            return false;
        };
        self.clues.insert(1, Clue::new(Subject::MoveValue { address: address + 2 }, at));
        true
    }

    /// An edit overrules whoever wrote last, unless that is a MOVE setting an edited colour.
    fn credit_edits(&mut self, edits: &[Edit]) {
        for clue in &mut self.clues {
            let is_overruled = match &clue.answer {
                Answer::Found(cause) => !matches!(cause.writer, Writer::Move { .. }),
                answer => *answer == Answer::PowerOn,
            };
            let holds_it = |edit: &Edit| match (edit.change, clue.subject) {
                (Change::Word { address, .. }, subject) => subject.word_address() == Some(address),
                (Change::Colour { number, .. }, Subject::Colour(it)) => {
                    it.number == number && is_overruled
                }
                _ => false,
            };
            if edits.iter().any(|edit| edit.frame <= clue.until.frame && holds_it(edit)) {
                clue.answer = Answer::Edited;
            }
        }
    }

    /// A write of the high nibbles sets the low ones too.
    fn drop_overwritten_low_nibbles(&mut self) {
        let Some(high) = self.clues.first().filter(|clue| clue.answer != Answer::Searching) else {
            return;
        };
        let high_at = high.cause().map(|cause| cause.at);
        self.clues.retain(|clue| match clue.subject {
            Subject::Colour(ColourWrite { is_low: true, .. }) => {
                clue.cause().is_some_and(|low| Some(low.at) > high_at)
            }
            _ => true,
        });
    }
}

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
use bus::{Beam, Step};
use machine::{Machine, Site};
use scene::Error;

use crate::history::History;
use crate::{Change, ColourWrite, Debugger, Edit, Moment, Place};
use tracer::Tracer;

const FRAMES_AT_A_TIME: u64 = 8;

pub struct Inquiry {
    pub x: usize,
    pub y: usize,
    headline: String,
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
    /// The last write that left it as it was. That is the answer if none changed it.
    idle_write: Option<Cause>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// A colour register or DAC entry.
    Colour(ColourWrite),
    /// The word that holds a colour MOVE's value.
    MoveValue { address: u32 },
    /// Any word of memory.
    Word { address: u32 },
    /// A plane's bit, and the address and bit number that it was fetched from.
    Plane { plane: u8, is_set: bool, source: Option<(u32, u8)> },
    /// A byte of video memory.
    Byte { plane: u8, offset: u16, address: u32, value: u8 },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Searching,
    /// Nothing has written it.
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
        site: Site,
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
        let headline = format!("pixel {x}, {y} of frame {} is #{rgb:06x}: {shows}", at.frame);
        let searched_from = at.frame + 1;
        Ok(Inquiry { x, y, headline, at, rgb, shows, clues, searched_from, rerun: None })
    }

    /// Starts to find who last wrote each of `words` words from `address` on, up to the moment
    /// `at`. The inquiry is about no pixel.
    pub fn writers_of(&self, address: u32, words: u32, at: Moment) -> Inquiry {
        let word = |index: u32| Subject::Word { address: address.saturating_add(2 * index) };
        Inquiry {
            x: 0,
            y: 0,
            headline: format!("who wrote {}", self.sources().name(&Place::Copper(address))),
            at,
            rgb: 0,
            shows: String::new(),
            clues: (0..words).map(|index| Clue::new(word(index), at)).collect(),
            searched_from: at.frame + 1,
            rerun: None,
        }
    }
}

impl Clue {
    fn new(subject: Subject, until: Moment) -> Self {
        let is_unfetched = matches!(subject, Subject::Plane { source: None, .. });
        Clue {
            subject,
            until,
            idle_write: None,
            answer: if is_unfetched { Answer::PowerOn } else { Answer::Searching },
        }
    }

    /// What to open for it: who wrote it, or else the place that was loaded with it.
    pub fn place(&self) -> Option<Place> {
        match &self.answer {
            Answer::Found(cause) => cause.place(),
            Answer::PowerOn => self.subject.word_address().map(Place::Copper),
            _ => None,
        }
    }

    pub fn cause(&self) -> Option<&Cause> {
        if let Answer::Found(cause) = &self.answer { Some(cause) } else { None }
    }
}

impl Cause {
    /// The instruction or line that wrote, or that started the blit.
    pub fn place(&self) -> Option<Place> {
        match &self.writer {
            Writer::Move { address, .. } => Some(Place::Copper(*address)),
            Writer::Cpu { site, .. } => Some(site.into()),
            Writer::Blit(blit) => blit.as_ref().map(|(_, starter)| starter.clone()),
        }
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
            for clue in open {
                clue.answer = clue.idle_write.take().map_or(Answer::PowerOn, Answer::Found);
            }
        } else if self.rerun.is_none() && end > history.oldest_frame() {
            // The answer is most often in the last two frames, and a real CPU is slow to watch.
            let frames = if end > self.at.frame { 2 } else { FRAMES_AT_A_TIME };
            let start = end.saturating_sub(frames).max(history.oldest_frame());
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

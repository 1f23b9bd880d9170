//! Finds hardware mistakes by watching a scene run.
//!
//! One mistake tends to cause others, and demos break rules on purpose. So each rule falls silent
//! until the chips are back in step, and a place is reported once however often it is reached.

mod list;
mod pointers;
mod sprites;
mod writes;

use std::fmt;
use std::ops::Range;

use bus::Beam;
use machine::Machine;
use scene::{Error, Scene, Session};

use crate::{Edit, Event, Log, Moment, Place, SourceMap};

/// Enough to see that something is wrong, and a bound on time and memory.
const MOST_PLACES_A_RULE: usize = 200;
/// Until a program's first list is in place, the chips read empty memory. That does no harm.
const START_UP_FRAMES: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    NoEnd,
    EvenWait,
    WaitPassed,
    WaitNeverReached,
    ProtectedRegister,
    TooManyMoves,
    PointersNotReloaded,
    PointersNotSet,
    SpriteDmaOff,
    BlitterBusy,
    OutsideMemory,
    AgaOnOcs,
    DacLevel,
    ProtectedCrtc,
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Rule::NoEnd => "no-end",
            Rule::EvenWait => "even-wait",
            Rule::WaitPassed => "wait-passed",
            Rule::WaitNeverReached => "wait-never-reached",
            Rule::ProtectedRegister => "protected-register",
            Rule::TooManyMoves => "too-many-moves",
            Rule::PointersNotReloaded => "pointers-not-reloaded",
            Rule::PointersNotSet => "pointers-not-set",
            Rule::SpriteDmaOff => "sprite-dma-off",
            Rule::BlitterBusy => "blitter-busy",
            Rule::OutsideMemory => "outside-memory",
            Rule::AgaOnOcs => "aga-on-ocs",
            Rule::DacLevel => "dac-level",
            Rule::ProtectedCrtc => "protected-crtc",
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Rule,
    pub place: Place,
    pub message: String,
    /// When it first happened.
    pub at: Moment,
    pub beam: Beam,
    /// In how many frames it happened.
    pub frames: u64,
    last_frame: u64,
}

impl Finding {
    /// `place: message [rule]`
    pub fn headline(&self, sources: &SourceMap) -> String {
        format!("{}: {} [{}]", sources.name(&self.place), self.message, self.rule)
    }
}

/// An event that may turn out to be at fault, in this frame or a later one.
#[derive(Clone, Debug)]
struct Suspect {
    place: Place,
    at: Moment,
    beam: Beam,
}

impl Suspect {
    fn new(event: &Event, log: &Log) -> Self {
        Suspect { place: event.place(), at: event.at, beam: log.beam(event.at) }
    }
}

#[derive(Default)]
struct Findings {
    found: Vec<Finding>,
    frame: u64,
}

impl Findings {
    fn add(&mut self, rule: Rule, suspect: Suspect, message: impl FnOnce() -> String) {
        let (Suspect { place, at, beam }, last_frame) = (suspect, self.frame);
        let mut places = 0;
        for known in self.found.iter_mut().filter(|known| known.rule == rule) {
            places += 1;
            if known.place == place {
                known.frames += u64::from(known.last_frame != last_frame);
                known.last_frame = last_frame;
                return;
            }
        }
        if places < MOST_PLACES_A_RULE {
            let message = message();
            self.found.push(Finding { rule, place, message, at, beam, frames: 1, last_frame });
        }
    }
}

/// Is shown consecutive frames.
#[derive(Default)]
pub(crate) struct Checker {
    pointers: pointers::Pointers,
    findings: Findings,
}

impl Checker {
    /// Runs `machine` through a frame.
    pub fn check_frame(&mut self, machine: &mut Machine) {
        let crtc = writes::CrtcLock::of(machine.chips());
        let log = Log::record(machine);
        self.findings.frame = log.frame;
        if machine.ended().is_some() {
            return;
        }
        if let Some(amiga) = machine.chips().amiga() {
            // Data that is run as a list breaks every rule, and none of that is news.
            let events = list::check(&log, amiga, &mut self.findings);
            writes::check_amiga(&events, &log, &mut self.findings);
            writes::check_overwritten(&log, &mut self.findings);
            sprites::check(&events, &log, machine.chips(), &mut self.findings);
            self.pointers.check(&events, &log, &mut self.findings);
        } else {
            writes::check_vga(&log, crtc, &mut self.findings);
        }
    }

    /// Forgets the findings so far, but not what the frames showed.
    pub fn clear(&mut self) {
        self.findings.found.clear();
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.findings.found
    }
}

/// A check of a scene that goes a frame at a time, so that its caller can show progress.
pub struct Check {
    session: Session,
    sources: SourceMap,
    checker: Checker,
    frames: Range<u64>,
}

impl Check {
    /// How many frames to check if the user does not say: a whole turn, where the scene has one.
    pub fn usual_frames(scene: &Scene) -> u64 {
        const START_UP: u32 = 4;
        scene.period().map_or(250, |period| period.saturating_add(START_UP).clamp(50, 1000)).into()
    }

    pub fn new(scene: &Scene, edits: &[Edit], frames: Range<u64>) -> Result<Self, Error> {
        let mut session = scene.start()?;
        session.edits = edits.to_vec();
        (0..frames.start).try_for_each(|_| session.run_frame())?;
        Ok(Check { session, sources: SourceMap::of(scene), checker: Checker::default(), frames })
    }

    /// Checks the next frame. Returns `false` if there was none left.
    pub fn advance(&mut self) -> Result<bool, Error> {
        if self.frames.next().is_none() {
            return Ok(false);
        }
        self.checker.check_frame(&mut self.session);
        self.sources.follow(&self.session);
        self.session.take_failure().map(|()| true)
    }

    /// What the scene itself has to warn of, once.
    pub fn take_warning(&mut self) -> Option<String> {
        self.session.take_warning()
    }

    pub fn sources(&self) -> &SourceMap {
        &self.sources
    }

    pub fn frames_left(&self) -> u64 {
        self.frames.end - self.frames.start
    }

    /// In the order in which they first happened.
    pub fn findings(&self) -> &[Finding] {
        &self.checker.findings.found
    }
}

/// Checks the first `frames` frames of a scene.
pub fn check(scene: &Scene, frames: u64) -> Result<Vec<Finding>, Error> {
    let mut check = Check::new(scene, &[], 0..frames)?;
    while check.advance()? {}
    Ok(check.checker.into_findings())
}

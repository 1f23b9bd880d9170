//! The running program, its tape and the snapshots, in bounded memory.

use std::collections::VecDeque;
use std::rc::Rc;

use scene::{Error, Scene, Session};

use super::tape::Tape;
use super::{Edit, Replay};
use crate::Chips;

/// A step back replays fewer frames than this.
const SNAPSHOT_FRAMES: u64 = 8;
/// Twelve seconds of each machine.
const AMIGA_FRAMES_KEPT: u64 = 600;
const VGA_FRAMES_KEPT: u64 = 840;
/// For snapshots and tape together. A program that writes a great deal gets a shorter history.
const MOST_BYTES: usize = 256 << 20;
/// More tape than this since the last snapshot is worth another.
const TAPE_BYTES_A_SNAPSHOT: usize = 2 << 20;
/// About 400,000 separate accesses, or eleven times all of chip RAM.
const MOST_BYTES_A_FRAME: u64 = 24 << 20;

/// How much of the past to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Keep {
    Recent,
    /// For a run that only goes forwards.
    Nothing,
}

pub(crate) struct History {
    session: Session,
    /// The error that ended the program.
    failure: Option<Error>,
    /// The frames up to the last that the program has run.
    tapes: VecDeque<Rc<Tape>>,
    tape_bytes: usize,
    /// At the starts of frames, oldest first. Never empty.
    snapshots: VecDeque<Replay>,
    /// By rising frame.
    edits: Vec<Edit>,
    keep: Keep,
}

impl History {
    pub fn new(scene: &Scene, edits: Vec<Edit>, keep: Keep) -> Result<Self, Error> {
        let session = scene.start()?;
        let snapshots = [Replay::new(Chips::copy_of(session.machine()), None)].into();
        let tapes = VecDeque::new();
        Ok(History { session, failure: None, tapes, tape_bytes: 0, snapshots, edits, keep })
    }

    pub fn scene(&self) -> &Scene {
        self.session.scene()
    }

    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// Fails if the program has.
    pub fn take_failure(&mut self) -> Result<(), Error> {
        self.failure.take().map_or(Ok(()), Err)
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.session.take_warning()
    }

    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// The first frame that can be reached without running the program again.
    pub fn oldest_frame(&self) -> u64 {
        self.snapshots[0].now().frame
    }

    pub fn size_in_bytes(&self) -> usize {
        self.tape_bytes + self.snapshots.len() * self.snapshots[0].chips.size_in_bytes()
    }

    /// Replaces the edits, and forgets what they change.
    pub fn set_edits(&mut self, mut edits: Vec<Edit>) -> Result<(), Error> {
        edits.sort_by_key(|edit| edit.frame);
        let added = edits.iter().filter(|edit| !self.edits.contains(edit));
        let removed = self.edits.iter().filter(|edit| !edits.contains(edit));
        let first_changed = added.chain(removed).map(|edit| edit.frame).min().unwrap_or(u64::MAX);
        if first_changed < self.oldest_frame() {
            *self = History::new(self.scene(), edits, self.keep)?;
        } else {
            self.snapshots.retain(|snapshot| snapshot.now().frame <= first_changed);
            self.edits = edits;
        }
        Ok(())
    }

    /// The machine as `frame` starts. For a frame older than the history, the program starts again.
    pub fn start_of(&mut self, frame: u64) -> Result<Replay, Error> {
        if frame < self.oldest_frame() {
            *self = History::new(self.scene(), self.edits.clone(), self.keep)?;
        }
        let first_edited = self.edits.first().map_or(u64::MAX, |edit| edit.frame);
        self.skip_to(frame.saturating_sub(self.frames_kept()).min(first_edited));
        let earlier = self.snapshots.partition_point(|snapshot| snapshot.now().frame <= frame);
        let mut replay = self.snapshots[earlier - 1].clone();
        while replay.now().frame < frame {
            replay.finish_frame(self, &mut ());
            self.offer_snapshot(&replay);
        }
        Ok(replay)
    }

    /// Keeps a copy of `replay`, which is at the start of a frame, if one is due.
    pub fn offer_snapshot(&mut self, replay: &Replay) {
        let (frame, newest) = (replay.now().frame, &self.snapshots[self.snapshots.len() - 1]);
        if frame <= newest.now().frame {
            return;
        }
        let since = (newest.next_tape..replay.next_tape).map(|frame| self.taped(frame));
        let is_heavy =
            since.map(|tape| tape.size_in_bytes()).sum::<usize>() > TAPE_BYTES_A_SNAPSHOT;
        if is_heavy || frame - newest.now().frame >= SNAPSHOT_FRAMES {
            self.snapshots.push_back(replay.clone());
            self.forget_oldest(frame);
        }
    }

    /// The steps of a frame that is not older than the history.
    pub(super) fn tape(&mut self, frame: u64) -> Rc<Tape> {
        while self.session.frames_done() <= frame {
            self.session.record_within(MOST_BYTES_A_FRAME);
            self.run_program();
            let tape = Tape::pack(&self.session.take_steps());
            if !self.session.is_recording() {
                self.failure = Some(Error::new(format!(
                    "{}: frame {} writes too much to be recorded: the limit is {} MiB",
                    self.scene().location(),
                    self.session.frames_done() - 1,
                    MOST_BYTES_A_FRAME >> 20
                )));
            }
            self.tape_bytes += tape.size_in_bytes();
            self.tapes.push_back(Rc::new(tape));
        }
        Rc::clone(self.taped(frame))
    }

    fn taped(&self, frame: u64) -> &Rc<Tape> {
        &self.tapes[(frame - self.first_taped()) as usize]
    }

    fn first_taped(&self) -> u64 {
        self.session.frames_done() - self.tapes.len() as u64
    }

    fn frames_kept(&self) -> u64 {
        match self.keep {
            Keep::Nothing => 0,
            Keep::Recent if self.scene().model().is_amiga() => AMIGA_FRAMES_KEPT,
            Keep::Recent => VGA_FRAMES_KEPT,
        }
    }

    /// Runs the program alone through frames that would be forgotten at once.
    fn skip_to(&mut self, frame: u64) {
        if frame <= self.session.frames_done() {
            return;
        }
        while self.session.frames_done() < frame {
            self.run_program();
            self.session.take_steps();
        }
        (self.tapes, self.tape_bytes) = (VecDeque::new(), 0);
        let chips = Chips::copy_of(self.session.machine());
        self.snapshots = [Replay::new(chips, self.session.waiting())].into();
    }

    fn run_program(&mut self) {
        // A program fails in mid-frame, and then the chips finish that frame alone.
        while let Err(error) = self.session.run_frame() {
            self.failure = Some(error);
        }
    }

    /// Two snapshots stay, because the frame on show may lie just before the newest.
    fn forget_oldest(&mut self, newest_frame: u64) {
        while self.snapshots.len() > 2
            && (self.snapshots[1].now().frame + self.frames_kept() <= newest_frame
                || self.size_in_bytes() > MOST_BYTES)
        {
            self.snapshots.pop_front();
            let unneeded = (self.snapshots[0].next_tape - self.first_taped()) as usize;
            let freed = self.tapes.drain(..unneeded).map(|tape| tape.size_in_bytes());
            self.tape_bytes -= freed.sum::<usize>();
        }
    }
}

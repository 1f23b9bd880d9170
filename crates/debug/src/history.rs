//! Snapshots of the recent past, in bounded memory.

use std::collections::VecDeque;

use machine::{Edit, Machine};
use scene::{Error, Scene};

/// A step back replays fewer frames than this. A real CPU's take longer.
const SNAPSHOT_FRAMES: u64 = 8;
const REAL_SNAPSHOT_FRAMES: u64 = 4;
/// Twelve seconds of each machine.
const AMIGA_FRAMES_KEPT: u64 = 600;
const VGA_FRAMES_KEPT: u64 = 840;
/// For snapshots and tape together. A program that writes a great deal gets a shorter history.
const MOST_BYTES: usize = 256 << 20;
/// More tape than this since the last snapshot is worth another.
const TAPE_BYTES_A_SNAPSHOT: usize = 2 << 20;

pub(crate) struct History {
    pub scene: Scene,
    /// At the starts of frames, oldest first. Only an [`Opening`] has none.
    snapshots: VecDeque<Machine>,
    /// The tape that has been recorded, as [`Machine::tape_bytes`] counts it.
    tape_bytes: usize,
}

/// A scene on its way from power-on to a frame. That can be long, so it goes a frame at a time.
pub struct Opening {
    history: History,
    machine: Machine,
    frame: u64,
}

impl Opening {
    pub fn new(scene: &Scene, frame: u64) -> Result<Self, Error> {
        let history = History { scene: scene.clone(), snapshots: VecDeque::new(), tape_bytes: 0 };
        Ok(Opening { history, machine: scene.power_on()?, frame })
    }

    /// Runs one more frame. Returns `false` if there was none left.
    pub fn advance(&mut self) -> bool {
        // Frames that would be forgotten at once run faster with no snapshot.
        if self.machine.frames_done() + self.history.frames_kept() >= self.frame {
            self.history.offer_snapshot(&self.machine);
        }
        let has_more = self.machine.frames_done() < self.frame;
        if has_more {
            self.machine.finish_frame(&mut ());
        }
        has_more
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.machine.frames_done() as f32 / self.frame.max(1) as f32
    }

    /// The history up to the frame, and the machine as that starts.
    pub(crate) fn finish(mut self) -> (History, Machine) {
        while self.advance() {}
        (self.history, self.machine)
    }
}

impl History {
    /// By rising frame.
    pub fn edits(&self) -> &[Edit] {
        &self.snapshots[0].edits
    }

    /// The first frame that can be reached without running the program again.
    pub fn oldest_frame(&self) -> u64 {
        self.snapshots[0].frames_done()
    }

    pub fn size_in_bytes(&self) -> usize {
        let snapshots: usize = self.snapshots.iter().map(Machine::size_in_bytes).sum();
        self.tape_bytes - self.snapshots[0].tape_bytes() + snapshots
    }

    /// Replaces the edits, forgets what they change, and gives the machine as `frame` starts.
    pub fn set_edits(&mut self, mut edits: Vec<Edit>, frame: u64) -> Result<Machine, Error> {
        edits.sort_by_key(|edit| edit.frame);
        let added = edits.iter().filter(|edit| !self.edits().contains(edit));
        let removed = self.edits().iter().filter(|edit| !edits.contains(edit));
        let first_changed = added.chain(removed).map(|edit| edit.frame).min().unwrap_or(u64::MAX);
        if first_changed < self.oldest_frame() {
            return self.start_again(edits, frame);
        }
        self.snapshots.retain(|snapshot| snapshot.frames_done() <= first_changed);
        self.snapshots.iter_mut().for_each(|snapshot| snapshot.edits.clone_from(&edits));
        self.start_of(frame)
    }

    /// The machine as `frame` starts. For a frame older than the history, the program starts again.
    pub fn start_of(&mut self, frame: u64) -> Result<Machine, Error> {
        let earlier = self.snapshots.partition_point(|snapshot| snapshot.frames_done() <= frame);
        let Some(latest) = earlier.checked_sub(1) else {
            return self.start_again(self.edits().to_vec(), frame);
        };
        let mut machine = self.snapshots[latest].clone();
        while machine.frames_done() < frame {
            machine.finish_frame(&mut ());
            self.offer_snapshot(&machine);
        }
        Ok(machine)
    }

    /// Keeps a copy of `machine`, which is at the start of a frame, if one is due.
    pub fn offer_snapshot(&mut self, machine: &Machine) {
        let frame = machine.frames_done();
        self.tape_bytes = self.tape_bytes.max(machine.tape_bytes());
        let distance =
            if machine.computer().is_some() { REAL_SNAPSHOT_FRAMES } else { SNAPSHOT_FRAMES };
        let is_due = self.snapshots.back().is_none_or(|newest| {
            frame >= newest.frames_done() + distance
                || machine.tape_bytes() > newest.tape_bytes() + TAPE_BYTES_A_SNAPSHOT
        });
        if is_due {
            self.snapshots.push_back(machine.clone());
            self.forget_oldest(frame);
        }
    }

    fn start_again(&mut self, edits: Vec<Edit>, frame: u64) -> Result<Machine, Error> {
        let mut opening = Opening::new(&self.scene, frame)?;
        opening.machine.edits = edits;
        let machine;
        (*self, machine) = opening.finish();
        Ok(machine)
    }

    fn frames_kept(&self) -> u64 {
        if self.scene.model().is_amiga() { AMIGA_FRAMES_KEPT } else { VGA_FRAMES_KEPT }
    }

    /// Two snapshots stay, because the frame on show may lie just before the newest.
    fn forget_oldest(&mut self, newest_frame: u64) {
        while self.snapshots.len() > 2
            && (self.snapshots[1].frames_done() + self.frames_kept() <= newest_frame
                || self.size_in_bytes() > MOST_BYTES)
        {
            self.snapshots.pop_front();
        }
    }
}

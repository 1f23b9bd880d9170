//! Runs a scene in real time, and gets to any frame of it.
//!
//! A program cannot run backwards, but it is deterministic: to show an earlier frame, or one of a
//! changed scene, a new machine runs there while the old picture stays on show. It starts from
//! power-on or, for machine code, from a snapshot.

use std::time::Duration;

use bus::Frame;
use guest::Input;
use machine::Machine;
use scene::{Error, Request, Scene, Session, View};

use crate::pacer::Pacer;
use crate::platform::{Instant, SAMPLE_RATE};

/// The longest that frames are run for before the window gets a turn.
pub const TIME_SLICE: Duration = Duration::from_millis(30);
const FRAMES_A_SNAPSHOT: u64 = 100;
const MOST_SNAPSHOTS: usize = 20;

pub struct Player {
    session: Session,
    /// The frame to hurry to, and the new machine that does so, unless the present one can.
    seek: Option<(u64, Option<Session>)>,
    /// Of the next scene, oldest first.
    snapshots: Vec<Machine>,
    pacer: Pacer,
    /// Those that no frame has had yet.
    inputs: Vec<Input>,
    /// The last frame that ran without an error, and its number.
    picture: Frame,
    shown_frame: u64,
    has_failed: bool,
    pub is_paused: bool,
    /// The user has hold of the time slider.
    pub is_held: bool,
}

impl Player {
    /// Starts with frame 0 due.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut session = scene.start()?;
        session.enable_audio(SAMPLE_RATE);
        Ok(Player {
            picture: session.frame().clone(),
            session,
            seek: None,
            snapshots: Vec::new(),
            pacer: Pacer::default(),
            inputs: Vec::new(),
            shown_frame: 0,
            has_failed: false,
            is_paused: false,
            is_held: false,
        })
    }

    /// The scene on show.
    pub fn scene(&self) -> &Scene {
        self.session.scene()
    }

    /// The scene on show, or the one that is about to be.
    pub fn next_scene(&self) -> &Scene {
        self.next_session().scene()
    }

    pub fn is_changing_scene(&self) -> bool {
        self.next_scene().request().scene != self.scene().request().scene
    }

    pub fn picture(&self) -> (&Frame, View) {
        (&self.picture, self.scene().view(&self.picture))
    }

    pub fn shown_frame(&self) -> u64 {
        self.shown_frame
    }

    /// The frame on show, or the one that is about to be.
    pub fn frame_number(&self) -> u64 {
        self.seek.as_ref().map_or(self.shown_frame, |&(target, _)| target)
    }

    /// How far a seek has come, from 0 to 1.
    pub fn seek_progress(&self) -> Option<f32> {
        let (target, _) = self.seek.as_ref()?;
        Some(self.next_session().frames_done() as f32 / (target + 1) as f32)
    }

    /// The machine on show.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// For taking its sound, its text and its warnings.
    pub fn session_mut(&mut self) -> &mut Session {
        &mut self.session
    }

    /// `scene`, with all the input that this one has had.
    pub fn with_inputs(&self, scene: &Scene) -> Scene {
        scene.with_inputs(&self.next_session().inputs)
    }

    /// What gives the same frames again, on any thread.
    pub fn request(&self) -> Request {
        Request {
            inputs: self.next_session().inputs.clone(),
            ..self.next_scene().request().clone()
        }
    }

    /// New input replaces what the user did from here on before going back.
    pub fn forget_later_inputs(&mut self) {
        let frame = self.frame_number() + 1;
        self.next_session_mut().inputs.end_at(frame);
        self.snapshots.retain(|snapshot| snapshot.frames_done() < frame);
    }

    pub fn input(&mut self, input: Input) {
        self.inputs.push(input);
    }

    /// When [`advance`](Self::advance) next has work to do.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        if self.seek.is_some() {
            return Some(now);
        }
        self.is_playing().then(|| self.pacer.due().unwrap_or(now))
    }

    /// Sets out for frame `target` of another scene.
    pub fn seek(&mut self, scene: &Scene, target: u64) -> Result<(), Error> {
        self.seek = Some((target, Some(scene.start()?)));
        self.snapshots.clear();
        Ok(())
    }

    /// Sets out for another frame of the same scene.
    pub fn go_to(&mut self, target: u64) -> Result<(), Error> {
        if target == self.frame_number() {
            return Ok(());
        }
        let next = self.next_session();
        let snapshot = self.snapshots.iter().rfind(|it| it.frames_done() <= target);
        let start = snapshot.map_or(0, Machine::frames_done);
        if (start..=target).contains(&next.frames_done()) && next.failure().is_none() {
            self.seek = Some((target, self.seek.take().and_then(|(_, new)| new)));
            return Ok(());
        }
        let mut new = self.with_inputs(next.scene()).start()?;
        if let Some(snapshot) = snapshot {
            *new = snapshot.clone();
            new.inputs.clone_from(&next.inputs);
        }
        self.seek = Some((target, Some(new)));
        Ok(())
    }

    /// Changes to `scene` at once, as near to the present frame as it gets in a moment.
    pub fn swap(&mut self, scene: &Scene) -> Result<(), Error> {
        let frame = self.frame_number();
        let period = scene.period().filter(|&period| period > 0);
        self.seek(scene, period.map_or(frame, |period| frame % u64::from(period)))?;
        self.pursue(Instant::now() + 2 * TIME_SLICE)?;
        if let Some((target, Some(new))) = &mut self.seek {
            *target = new.frames_done();
        }
        self.pursue(Instant::now())
    }

    /// Pauses on the next frame.
    pub fn step(&mut self) -> Result<(), Error> {
        self.is_paused = true;
        match &mut self.seek {
            Some((target, _)) => *target += 1,
            None if self.has_failed => {}
            None => self.run_frame()?,
        }
        Ok(())
    }

    /// Runs the frames that are due, at `speed` times the machine's rate. Tells whether any ran.
    pub fn advance(&mut self, now: Instant, speed: f64) -> Result<bool, Error> {
        let deadline = Instant::now() + TIME_SLICE;
        if self.seek.is_some() {
            return self.pursue(deadline).map(|()| true);
        }
        let mut has_run = false;
        while self.is_playing()
            && Instant::now() < deadline
            && self.pacer.take_frame(now, self.session.frame_rate() * speed)
        {
            self.run_frame()?;
            has_run = true;
        }
        Ok(has_run)
    }

    pub fn is_playing(&self) -> bool {
        !self.is_paused && !self.is_held && !self.has_failed
    }

    fn next_session(&self) -> &Session {
        self.seek.as_ref().and_then(|(_, new)| new.as_ref()).unwrap_or(&self.session)
    }

    fn next_session_mut(&mut self) -> &mut Session {
        self.seek.as_mut().and_then(|(_, new)| new.as_mut()).unwrap_or(&mut self.session)
    }

    fn run_frame(&mut self) -> Result<(), Error> {
        // A click can be over between two frames, and a program that polls must still see it.
        let ends_a_press = |at: &usize| match self.inputs[*at] {
            Input::Release(button) => self.inputs[..*at].contains(&Input::Press(button)),
            _ => false,
        };
        let due = (0..self.inputs.len()).find(ends_a_press).unwrap_or(self.inputs.len());
        self.inputs.drain(..due).for_each(|input| self.session.input(input));
        self.run_next_session()?;
        self.keep_picture();
        Ok(())
    }

    /// Goes on with the seek. If a new machine fails, it is dropped and the old one carries on.
    fn pursue(&mut self, deadline: Instant) -> Result<(), Error> {
        while let Some((target, _)) = self.seek {
            let session = self.next_session_mut();
            let is_last = session.frames_done() == target;
            // The frames on the way are neither heard nor printed.
            session.take_audio();
            session.take_printed();
            if is_last {
                session.enable_audio(SAMPLE_RATE);
            }
            self.run_next_session()?;
            if is_last {
                if let Some((_, Some(new))) = self.seek.take() {
                    (self.session, self.has_failed) = (new, false);
                }
                self.pacer = Pacer::default();
                self.keep_picture();
            } else if Instant::now() >= deadline {
                break;
            }
        }
        Ok(())
    }

    fn run_next_session(&mut self) -> Result<(), Error> {
        if let Err(error) = self.next_session_mut().run_frame() {
            match self.seek.take() {
                Some((_, Some(_))) => self.snapshots.clear(),
                _ => self.has_failed = true,
            }
            return Err(error);
        }
        let session = self.next_session();
        let next = self.snapshots.last().map_or(0, Machine::frames_done) + FRAMES_A_SNAPSHOT;
        if session.is_plain_state() && session.frames_done() >= next {
            self.snapshots.push(Machine::clone(session));
            self.thin_snapshots();
        }
        Ok(())
    }

    /// Drops the one that leaves the smallest gap for its age.
    fn thin_snapshots(&mut self) {
        let frames: Vec<u64> = self.snapshots.iter().map(Machine::frames_done).collect();
        if let Some(&newest) = frames.get(MOST_SNAPSHOTS) {
            let worth =
                |&at: &usize| 1000 * (frames[at + 1] - frames[at - 1]) / (newest - frames[at]);
            (1..MOST_SNAPSHOTS).min_by_key(worth).map(|at| self.snapshots.remove(at));
        }
    }

    fn keep_picture(&mut self) {
        self.picture.clone_from(self.session.frame());
        self.shown_frame = self.session.frames_done() - 1;
    }
}

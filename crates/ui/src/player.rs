//! Runs a scene in real time, and gets to any frame of it.
//!
//! A program cannot run backwards, but it is deterministic: to show frame N of a changed scene, a
//! new machine runs there from power-on, while the old picture stays on show.

use std::time::{Duration, Instant};

use bus::Frame;
use guest::Input;
use scene::{Error, Scene, Session, View};

use crate::pacer::Pacer;
use crate::sound::SAMPLE_RATE;

/// The longest that frames are run for before the window gets a turn.
pub const TIME_SLICE: Duration = Duration::from_millis(30);

/// A machine on its way to showing frame `target`.
struct Seek {
    session: Session,
    target: u64,
}

pub struct Player {
    session: Session,
    seek: Option<Seek>,
    pacer: Pacer,
    /// Those that no frame has had yet.
    inputs: Vec<Input>,
    /// The last frame that ran without an error, and its number.
    picture: Frame,
    shown_frame: u64,
    has_failed: bool,
    pub is_paused: bool,
}

impl Player {
    /// Starts with frame 0 due.
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let mut session = scene.start()?;
        session.enable_audio(SAMPLE_RATE);
        let picture = session.frame().clone();
        let pacer = Pacer::default();
        Ok(Player {
            session,
            seek: None,
            pacer,
            inputs: Vec::new(),
            picture,
            shown_frame: 0,
            has_failed: false,
            is_paused: false,
        })
    }

    /// The scene on show.
    pub fn scene(&self) -> &Scene {
        self.session.scene()
    }

    /// The scene on show, or the one that is about to be.
    pub fn next_scene(&self) -> &Scene {
        self.seek.as_ref().map_or(self.scene(), |seek| seek.session.scene())
    }

    pub fn picture(&self) -> (&Frame, View) {
        (&self.picture, self.scene().view(&self.picture))
    }

    pub fn shown_frame(&self) -> u64 {
        self.shown_frame
    }

    /// The frame on show, or the one that is about to be.
    pub fn frame_number(&self) -> u64 {
        self.seek.as_ref().map_or(self.shown_frame, |seek| seek.target)
    }

    pub fn frame_rate(&self) -> f64 {
        self.session.frame_rate()
    }

    /// How far a seek has come, from 0 to 1.
    pub fn seek_progress(&self) -> Option<f32> {
        let seek = self.seek.as_ref()?;
        Some(seek.session.frames_done() as f32 / (seek.target + 1) as f32)
    }

    /// `scene`, with all the input that this one has had.
    pub fn with_inputs(&self, scene: &Scene) -> Scene {
        scene.with_inputs(&self.seek.as_ref().map_or(&self.session, |seek| &seek.session).inputs)
    }

    /// New input replaces what the user did from here on before going back.
    pub fn forget_later_inputs(&mut self) {
        let frame = self.frame_number() + 1;
        self.seek.as_mut().map_or(&mut self.session, |seek| &mut seek.session).inputs.end_at(frame);
    }

    pub fn input(&mut self, input: Input) {
        self.inputs.push(input);
    }

    pub fn take_audio(&mut self) -> Vec<[i16; 2]> {
        self.session.take_audio()
    }

    pub fn take_warning(&mut self) -> Option<String> {
        self.session.take_warning()
    }

    /// When [`advance`](Self::advance) next has work to do.
    pub fn due(&self, now: Instant) -> Option<Instant> {
        if self.seek.is_some() {
            return Some(now);
        }
        self.is_playing().then(|| self.pacer.due().unwrap_or(now))
    }

    /// Sets out for frame `target` of `scene`.
    pub fn seek(&mut self, scene: &Scene, target: u64) -> Result<(), Error> {
        self.seek = Some(Seek { session: scene.start()?, target });
        Ok(())
    }

    /// Changes to `scene` at once, as near to the present frame as it gets in a moment.
    pub fn swap(&mut self, scene: &Scene) -> Result<(), Error> {
        let frame = self.frame_number();
        let period = scene.period().filter(|&period| period > 0);
        self.seek(scene, period.map_or(frame, |period| frame % u64::from(period)))?;
        self.pursue(Instant::now() + 2 * TIME_SLICE)?;
        if let Some(seek) = &mut self.seek {
            seek.target = seek.session.frames_done();
        }
        self.pursue(Instant::now())
    }

    /// Pauses on the next frame.
    pub fn step(&mut self) -> Result<(), Error> {
        self.is_paused = true;
        match &mut self.seek {
            Some(seek) => seek.target += 1,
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
            && self.pacer.take_frame(now, self.frame_rate() * speed)
        {
            self.run_frame()?;
            has_run = true;
        }
        Ok(has_run)
    }

    fn is_playing(&self) -> bool {
        !self.is_paused && !self.has_failed
    }

    fn run_frame(&mut self) -> Result<(), Error> {
        // A click can be over between two frames, and a program that polls must still see it.
        let ends_a_press = |at: &usize| match self.inputs[*at] {
            Input::Release(button) => self.inputs[..*at].contains(&Input::Press(button)),
            _ => false,
        };
        let due = (0..self.inputs.len()).find(ends_a_press).unwrap_or(self.inputs.len());
        self.inputs.drain(..due).for_each(|input| self.session.input(input));
        self.session.run_frame().inspect_err(|_| self.has_failed = true)?;
        self.keep_picture();
        Ok(())
    }

    /// Goes on with the seek. If its scene fails, the seek is dropped and the old scene carries on.
    fn pursue(&mut self, deadline: Instant) -> Result<(), Error> {
        while let Some(mut seek) = self.seek.take() {
            let is_last = seek.session.frames_done() == seek.target;
            if is_last {
                seek.session.enable_audio(SAMPLE_RATE);
            }
            seek.session.run_frame()?;
            if is_last {
                (self.session, self.has_failed) = (seek.session, false);
                self.pacer = Pacer::default();
                self.keep_picture();
            } else {
                self.seek = Some(seek);
                if Instant::now() >= deadline {
                    break;
                }
            }
        }
        Ok(())
    }

    fn keep_picture(&mut self) {
        self.picture.clone_from(self.session.frame());
        self.shown_frame = self.session.frames_done() - 1;
    }
}

//! A scene that is running.

use std::ops::{Deref, DerefMut};

use machine::Machine;

use crate::{Error, Part, Scene};

/// A [`Machine`] whose errors and warnings name the scene's files, and are given once.
pub struct Session {
    scene: Scene,
    machine: Machine,
    has_failed: bool,
    warnings_taken: usize,
    end_noted: Option<(u64, i32)>,
    part: Option<Part>,
}

impl Scene {
    /// Powers a machine on, with the program about to run in frame 0.
    pub fn start(&self) -> Result<Session, Error> {
        let machine = self.power_on()?;
        Ok(Session {
            scene: self.clone(),
            machine,
            has_failed: false,
            warnings_taken: 0,
            end_noted: None,
            part: None,
        })
    }
}

impl Session {
    /// Runs the next frame. After an error the program is gone, and the chips run on alone.
    pub fn run_frame(&mut self) -> Result<(), Error> {
        // Other machines of this scene announce their parts there too.
        self.scene.files.announcement.take();
        let first_frame = self.machine.frames_done();
        self.machine.finish_frame(&mut ());
        if let Some((request, title)) = self.scene.files.announcement.take() {
            self.part = Some(Part { request, title, first_frame });
        }
        self.take_failure()
    }

    /// In a playlist, the innermost part that [`run_frame`](Self::run_frame) last ran.
    pub fn part(&self) -> Option<&Part> {
        self.part.as_ref()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Fails if the program has since the last call.
    pub fn take_failure(&mut self) -> Result<(), Error> {
        let failure = self.machine.failure().filter(|_| !self.has_failed);
        self.has_failed |= failure.is_some();
        failure.map_or(Ok(()), |failure| Err(self.scene.explain(failure)))
    }

    /// The next of the warnings that came up while running.
    pub fn take_warning(&mut self) -> Option<String> {
        let warning = self.machine.warnings().get(self.warnings_taken)?;
        self.warnings_taken += 1;
        Some(format!("{}: {warning}", self.scene.location()))
    }

    /// Says that a real program has returned to the system, if it has since the last call.
    pub fn take_note(&mut self) -> Option<String> {
        let ended = self.machine.ended();
        let (frame, code) =
            ended.filter(|_| std::mem::replace(&mut self.end_noted, ended) != ended)?;
        let code = if code == 0 { String::new() } else { format!(" with code {code}") };
        let scene = self.scene.location();
        Some(format!("{scene}: the program ended{code} in frame {frame}; its last picture stays"))
    }
}

impl Deref for Session {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.machine
    }
}

impl DerefMut for Session {
    fn deref_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }
}

//! Takes turns between a program and the chips. There is no async runtime: a wait returns
//! `Pending`, the runner runs the chips until the wait is over, and polls again.

use std::cell::RefCell;
use std::fmt;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::cpu::Link;
use crate::{AnyCpu, Bus, Origin, Recorded, Wait};

/// Far more than any real CPU does in a frame. Past these, a program is looping on waits that
/// take no time, and the frame would never end.
const MAX_ACCESSES_A_FRAME: u64 = 4_000_000;
const MAX_BYTES_A_FRAME: u64 = 256 << 20;

/// A program in progress. It may only await its [`Cpu`](crate::Cpu)'s waits.
pub type Program = Pin<Box<dyn Future<Output = Result<(), ProgramError>>>>;

/// Why a program stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProgramError {
    /// The cause.
    pub message: String,
    /// The source line, if there is one.
    pub origin: Option<Origin>,
}

impl ProgramError {
    /// An error with no source line.
    pub fn new(message: impl Into<String>) -> Self {
        ProgramError { message: message.into(), origin: None }
    }

    /// An error at a source line.
    pub fn at(origin: Origin, message: impl Into<String>) -> Self {
        ProgramError { message: message.into(), origin: Some(origin) }
    }
}

impl fmt::Display for ProgramError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.origin {
            Some(origin) => write!(f, "{origin}: {}", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for ProgramError {}

/// A program joined to its chips.
pub struct Runner {
    bus: Rc<RefCell<dyn Bus>>,
    link: Rc<Link>,
    program: Option<Program>,
    waiting: Option<Wait>,
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("waiting", &self.waiting).finish_non_exhaustive()
    }
}

impl Runner {
    /// Gets ready to run `program`, which uses `cpu` or clones of it.
    pub fn new(cpu: &AnyCpu, program: Program) -> Self {
        let (bus, link) = cpu.common().into_parts();
        Runner { bus, link, program: Some(program), waiting: None }
    }

    /// Runs to the end of the frame. Once the program has ended or failed, the chips run alone.
    pub fn run_frame(&mut self) -> Result<(), ProgramError> {
        self.link.accesses.set(0);
        self.link.bytes.set(0);
        loop {
            let wait = match self.waiting {
                Some(wait) => wait,
                None => self.resume().inspect_err(|_| self.program = None)?,
            };
            let progress = self.bus.borrow_mut().run(wait, u32::MAX);
            self.waiting = progress.rest;
            if progress.frame_ended {
                return Ok(());
            }
        }
    }

    /// Whether the program has ended or failed.
    pub fn is_finished(&self) -> bool {
        self.program.is_none()
    }

    /// What is left of the wait that the program is in, if the frame ended before it.
    pub fn waiting(&self) -> Option<Wait> {
        self.waiting
    }

    /// Keeps the steps from now on, for [`take_steps`](Self::take_steps).
    pub fn record(&mut self) {
        self.link.recording_limit.set(None);
        self.link.recording.borrow_mut().get_or_insert_default();
    }

    /// As [`record`](Self::record), but a frame whose steps take more than about `most_bytes` of
    /// memory ends the recording, and they are dropped.
    pub fn record_within(&mut self, most_bytes: u64) {
        self.record();
        self.link.recording_limit.set(Some(most_bytes));
    }

    /// Whether steps are being kept.
    pub fn is_recording(&self) -> bool {
        self.link.recording.borrow().is_some()
    }

    /// The steps recorded since the last call. The last may be a wait that is not over yet.
    pub fn take_steps(&mut self) -> Vec<Recorded> {
        self.link.recording.borrow_mut().as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Lets the program go on to its next wait.
    fn resume(&mut self) -> Result<Wait, ProgramError> {
        let Some(program) = &mut self.program else { return Ok(Wait::Frame) };
        if let Poll::Ready(result) = program.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.program = None;
            return result.map(|()| Wait::Frame);
        }
        let stop = |message| ProgramError { message, origin: self.link.origin.borrow().clone() };
        if self.link.accesses.get() > MAX_ACCESSES_A_FRAME
            || self.link.bytes.get() > MAX_BYTES_A_FRAME
        {
            return Err(stop(format!(
                "the frame never ends: the limit is {MAX_ACCESSES_A_FRAME} steps and {} MiB in \
                 one frame; does the loop have a wait that takes time?",
                MAX_BYTES_A_FRAME >> 20
            )));
        }
        let wait = self.link.wait.take();
        wait.ok_or_else(|| stop("the program awaited something that is not a bus wait".into()))
    }
}

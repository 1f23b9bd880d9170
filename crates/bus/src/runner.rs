//! Takes turns between a program and the chips. There is no async runtime: a wait returns
//! `Pending`, the runner runs the chips until the wait is over, and polls again.

use std::cell::RefCell;
use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use crate::cpu::{Link, Task};
use crate::{AnyCpu, Bus, Origin, Progress, Recorded, Step, Wait};

/// Far more than any real CPU does in a frame. Past these, a program is looping on waits that
/// take no time, and the frame would never end.
const MAX_ACCESSES_A_FRAME: u64 = 4_000_000;
const MAX_BYTES_A_FRAME: u64 = 256 << 20;

/// What is left of a task's wait when it is over.
const DUE: Wait = Wait::Delay(0);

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
    /// The line that asked for the wait, until that is recorded.
    unrecorded: Option<&'static Location<'static>>,
    /// Those that run beside the program, each with what is left of its wait.
    tasks: Vec<(Task, Wait)>,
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
        Runner {
            bus,
            link,
            program: Some(program),
            waiting: None,
            unrecorded: None,
            tasks: Vec::new(),
        }
    }

    /// Runs to the end of the frame. Once the program has ended or failed, the chips run alone.
    pub fn run_frame(&mut self) -> Result<(), ProgramError> {
        self.link.accesses.set(0);
        self.link.bytes.set(0);
        loop {
            let wait = self.resume().inspect_err(|_| self.stop())?;
            let progress = match self.tasks.is_empty() {
                true => self.run_whole_wait(wait),
                false => self.run_until_a_task_is_due(wait),
            };
            self.waiting = progress.rest;
            if progress.frame_ended {
                return Ok(());
            }
        }
    }

    /// Whether the program has ended or failed, and nothing runs beside it.
    pub fn is_finished(&self) -> bool {
        self.program.is_none() && self.tasks.is_empty()
    }

    /// What is left of the wait that the program is in, if the frame ended before it. There is
    /// none if a task has cut it, since its later pieces are steps of their own.
    pub fn waiting(&self) -> Option<Wait> {
        self.waiting.filter(|_| self.unrecorded.is_none())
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

    fn run_whole_wait(&mut self, wait: Wait) -> Progress {
        if let Some(caller) = self.unrecorded.take() {
            self.link.note(|| Step::Wait(wait), caller);
        }
        self.bus.borrow_mut().run(wait, u32::MAX)
    }

    /// A task cuts the program's wait in pieces. Each is recorded as what it came to, so that the
    /// steps of all make one program.
    fn run_until_a_task_is_due(&mut self, wait: Wait) -> Progress {
        let delays = self.tasks.iter().map(|(_, wait)| match wait {
            Wait::Delay(clocks) => *clocks,
            _ => u32::MAX,
        });
        let progress = self.bus.borrow_mut().run(wait, delays.min().unwrap_or(u32::MAX));
        let piece = match progress {
            Progress { rest: None, .. } => wait,
            Progress { frame_ended: true, .. } => Wait::Frame,
            Progress { clocks, .. } => Wait::Delay(clocks),
        };
        self.link.note(|| Step::Wait(piece), self.unrecorded.unwrap_or(Location::caller()));
        for (_, wait) in &mut self.tasks {
            match wait {
                Wait::Delay(clocks) => *clocks -= progress.clocks,
                _ if progress.frame_ended => *wait = DUE,
                _ => {}
            }
        }
        progress
    }

    /// Lets all whose waits are over go on to their next, and returns the program's.
    fn resume(&mut self) -> Result<Wait, ProgramError> {
        self.resume_tasks()?;
        let wait = match self.waiting {
            Some(wait) => wait,
            None => self.resume_program()?,
        };
        self.resume_tasks()?;
        Ok(wait)
    }

    fn resume_tasks(&mut self) -> Result<(), ProgramError> {
        self.tasks.extend(self.link.new_tasks.take().into_iter().map(|task| (task, DUE)));
        while let Some(index) = self.tasks.iter().position(|&(_, wait)| wait == DUE) {
            self.resume_task(index)?;
        }
        Ok(())
    }

    fn resume_program(&mut self) -> Result<Wait, ProgramError> {
        self.unrecorded = None;
        let Some(program) = &mut self.program else { return Ok(Wait::Frame) };
        if let Poll::Ready(result) = poll(program) {
            self.program = None;
            return result.map(|()| Wait::Frame);
        }
        let (wait, caller) = self.take_wait()?;
        self.unrecorded = Some(caller);
        Ok(wait)
    }

    fn resume_task(&mut self, index: usize) -> Result<(), ProgramError> {
        let origin = self.link.origin.take();
        let outcome = poll(&mut self.tasks[index].0);
        self.link.origin.replace(origin);
        if outcome.is_ready() {
            drop(self.tasks.remove(index));
            return Ok(());
        }
        let (wait @ (Wait::Delay(_) | Wait::Frame), _) = self.take_wait()? else {
            return Err(ProgramError::new("a task may wait only for delays and frames"));
        };
        self.link.accesses.update(|total| total + 1);
        self.tasks[index].1 = wait;
        Ok(())
    }

    fn take_wait(&self) -> Result<(Wait, &'static Location<'static>), ProgramError> {
        let stop = |message| ProgramError { message, origin: self.link.origin.borrow().clone() };
        if self.link.accesses.get() >= MAX_ACCESSES_A_FRAME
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

    fn stop(&mut self) {
        (self.program, self.unrecorded) = (None, None);
        self.tasks.clear();
        self.link.new_tasks.take();
    }
}

impl Drop for Runner {
    /// A task that never started holds a CPU, and through that itself.
    fn drop(&mut self) {
        self.stop();
    }
}

fn poll<T>(future: &mut Pin<Box<dyn Future<Output = T>>>) -> Poll<T> {
    future.as_mut().poll(&mut Context::from_waker(Waker::noop()))
}

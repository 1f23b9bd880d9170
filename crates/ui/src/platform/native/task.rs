//! A job on another thread.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::job::{Job, Outcome, Tools};

pub struct Task<J: Job>(Receiver<Outcome<J>>);

impl<J: Job> Task<J> {
    /// It wakes the window when it is done.
    pub fn start(wake: &egui::Context, tools: &Tools, job: J) -> Self {
        let ((results, receiver), wake, tools) = (mpsc::channel(), wake.clone(), tools.clone());
        thread::spawn(move || {
            _ = results.send(job.run(&tools));
            wake.request_repaint();
        });
        Task(receiver)
    }

    /// The result, once, when it is ready.
    pub fn take(&self) -> Option<Outcome<J>> {
        self.0.try_recv().ok()
    }

    pub fn wait(&self) -> Option<Outcome<J>> {
        self.0.recv().ok()
    }
}

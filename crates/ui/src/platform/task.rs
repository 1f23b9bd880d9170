//! Work on another thread, so that the scene on show keeps its pace.

use std::sync::mpsc::{self, Receiver};
use std::thread;

pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    /// Does the jobs in turn, and wakes the window after each. Dropping the task drops the rest.
    pub fn start<Job>(wake: &egui::Context, jobs: impl IntoIterator<Item = Job>) -> Self
    where
        Job: FnOnce() -> T + Send + 'static,
    {
        let ((results, receiver), wake, jobs) =
            (mpsc::channel(), wake.clone(), Vec::from_iter(jobs));
        thread::spawn(move || {
            for job in jobs {
                if results.send(job()).is_err() {
                    return;
                }
                wake.request_repaint();
            }
        });
        Task(receiver)
    }

    /// The next result, if it is ready.
    pub fn take(&self) -> Option<T> {
        self.0.try_recv().ok()
    }

    /// The next result, unless there are no more.
    pub fn wait(&self) -> Option<T> {
        self.0.recv().ok()
    }
}

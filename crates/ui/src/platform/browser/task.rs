//! A job in a worker, which has a copy of the program and of the page's files.

use std::marker::PhantomData;

use super::page;
use crate::job::{Job, Outcome, Tools};

pub struct Task<J>(page::Job, PhantomData<J>);

impl<J: Job> Task<J> {
    /// The page wakes the window when it is done. The worker has tools of its own.
    pub fn start(_: &egui::Context, _: &Tools, job: J) -> Self {
        let input = postcard::to_allocvec(&job).expect("a job is plain data");
        Task(page::Job::new(J::NAME, &input), PhantomData)
    }

    pub fn take(&self) -> Option<Outcome<J>> {
        let read = |bytes: Vec<u8>| postcard::from_bytes(&bytes).expect("the worker wrote it");
        self.0.take_output().map(read).or_else(|| self.0.take_failure().map(Err))
    }

    /// A page cannot wait.
    pub fn wait(&self) -> Option<Outcome<J>> {
        self.take()
    }
}

impl<J> Drop for Task<J> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

//! Plays the machine's sound, on a thread of its own.
//!
//! A stream is open only while samples come, so a silent scene needs no device and a paused one no
//! CPU time. A stream that fails is built again, on whatever the default device then is.

#[cfg(any(target_os = "macos", target_os = "windows"))]
#[path = "cpal.rs"]
mod device;
#[cfg(not(any(target_os = "macos", target_os = "windows")))]
#[path = "pulse.rs"]
mod device;
mod queue;

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use device::{Device, Stream};
use queue::Queue;

/// How often an open stream is looked after, and a missing device is tried.
const ROUND: Duration = Duration::from_millis(500);
/// A stream that asks for nothing for this long is dead. Wireless speakers take a while to wake.
const LONGEST_STALL: Duration = Duration::from_secs(4);

#[derive(Default)]
pub struct Sound {
    queue: Arc<Mutex<Queue>>,
    /// From the first sample that is not silence.
    thread: Option<Thread>,
    pub is_muted: bool,
}

struct Thread {
    /// Rung whenever there are new samples.
    bell: SyncSender<()>,
    warnings: Receiver<String>,
}

impl Sound {
    pub fn play(&mut self, samples: &[[i16; 2]]) {
        if self.is_muted || samples.is_empty() {
            return;
        }
        if self.thread.is_none() && samples.iter().any(|&sample| sample != [0; 2]) {
            let ((bell, rings), (warn, warnings)) = (mpsc::sync_channel(1), mpsc::channel());
            let queue = Arc::clone(&self.queue);
            thread::spawn(move || serve(&queue, &rings, &warn));
            self.thread = Some(Thread { bell, warnings });
        }
        if let Some(thread) = &self.thread {
            self.queue.lock().unwrap().push(samples);
            _ = thread.bell.try_send(());
        }
    }

    /// The pace, very near 1, at which the machine keeps step with the sound card's clock.
    pub fn speed(&self) -> f64 {
        self.queue.lock().unwrap().speed()
    }

    /// Says that there is no sound, once for each time that it goes.
    pub fn take_warning(&mut self) -> Option<String> {
        self.thread.as_ref()?.warnings.try_recv().ok()
    }
}

fn serve(queue: &Arc<Mutex<Queue>>, rings: &Receiver<()>, warn: &Sender<String>) {
    let (mut device, mut has_warned) = (Device::default(), false);
    while rings.recv().is_ok() {
        match device.open(Arc::clone(queue)) {
            Ok(stream) => {
                has_warned = false;
                keep_open(stream, queue, rings);
                *queue.lock().unwrap() = Queue::default();
            }
            Err(cause) => {
                if !std::mem::replace(&mut has_warned, true) {
                    _ = warn.send(format!("no sound: {cause}"));
                }
                thread::sleep(ROUND);
            }
        }
    }
}

/// Closes the stream once samples no longer come, or it no longer takes them.
fn keep_open(stream: Stream, queue: &Mutex<Queue>, rings: &Receiver<()>) {
    let mut asked_at = Instant::now();
    loop {
        thread::sleep(ROUND);
        if std::mem::take(&mut queue.lock().unwrap().was_asked) {
            asked_at = Instant::now();
        }
        if rings.try_recv().is_err() || stream.has_failed() || asked_at.elapsed() > LONGEST_STALL {
            return;
        }
    }
}

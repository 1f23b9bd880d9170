//! Plays the machine's sound. The device is opened on the first sample that is not silence, so
//! silent scenes need none.

#[cfg(any(target_os = "macos", target_os = "windows"))]
#[path = "cpal.rs"]
mod device;
#[cfg(not(any(target_os = "macos", target_os = "windows")))]
#[path = "pulse.rs"]
mod device;
mod queue;

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use queue::Queue;

pub const SAMPLE_RATE: u32 = 48_000;

/// Why the device stopped, or never started.
type DeviceError = Box<dyn std::error::Error + Send + Sync>;

#[derive(Default)]
enum Device {
    #[default]
    Unopened,
    /// The thread ends only if the device fails.
    Playing(JoinHandle<Result<(), DeviceError>>),
    Failed,
}

#[derive(Default)]
pub struct Sound {
    queue: Arc<Mutex<Queue>>,
    device: Device,
    pub is_muted: bool,
}

impl Sound {
    pub fn play(&mut self, samples: &[[i16; 2]]) {
        if self.is_muted {
            return;
        }
        if matches!(self.device, Device::Unopened) && samples.iter().any(|&sample| sample != [0; 2])
        {
            let queue = Arc::clone(&self.queue);
            self.device = Device::Playing(thread::spawn(|| device::play(queue)));
        }
        if matches!(self.device, Device::Playing(_)) {
            self.queue.lock().unwrap().push(samples);
        }
    }

    /// The pace, very near 1, at which the machine keeps step with the sound card's clock.
    pub fn speed(&self) -> f64 {
        self.queue.lock().unwrap().speed()
    }

    /// Says once that there is no sound.
    pub fn take_warning(&mut self) -> Option<String> {
        match std::mem::replace(&mut self.device, Device::Failed) {
            Device::Playing(thread) if thread.is_finished() => {
                *self.queue.lock().unwrap() = Queue::default();
                let cause = thread.join().ok().and_then(Result::err);
                Some(format!("no sound: {}", cause.unwrap_or_else(|| "the device is gone".into())))
            }
            device => {
                self.device = device;
                None
            }
        }
    }
}

//! Gets the window out of a loop in `Pixels::render_with`.
//!
//! That function retries an outdated surface for ever, at the size that it was last told. If the
//! window is resized at just that moment, or the surface is lost, no retry can succeed. Destroying
//! the device makes it return an error, and the window then makes a new one.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pixels::wgpu::Device;
use winit::dpi::PhysicalSize;
use winit::window::Window;

const CHECK_EVERY: Duration = Duration::from_millis(100);
/// Three seconds: longer than a driver makes a hidden window wait.
const MOST_CHECKS: u32 = 30;

pub struct Watchdog(Sender<(PhysicalSize<u32>, Receiver<()>)>);

impl Watchdog {
    pub fn new(device: Device, window: Arc<Window>) -> Self {
        let (sender, waits) = mpsc::channel::<(PhysicalSize<u32>, Receiver<()>)>();
        thread::spawn(move || {
            for (size, over) in waits {
                let mut checks = 0;
                while over.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
                    checks += 1;
                    if checks == MOST_CHECKS || window.inner_size() != size {
                        device.destroy();
                        return;
                    }
                }
            }
        });
        Watchdog(sender)
    }

    /// Watches the wait for a surface of `size`, which lasts until the result is dropped.
    pub fn watch(&self, size: PhysicalSize<u32>) -> Sender<()> {
        let (waiting, over) = mpsc::channel();
        _ = self.0.send((size, over));
        waiting
    }
}

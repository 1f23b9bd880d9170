//! Gets the window out of an endless loop in `Pixels::render_with`.
//!
//! That function (in pixels 0.17) retries an outdated surface for ever, at the size that it was last
//! told. If the window is resized at just that moment, or the surface is lost, no retry can succeed.
//! The only code of ours that runs inside the loop is a wgpu callback, so one of those unwinds out.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pixels::{Pixels, PixelsContext, wgpu};

struct GivenUp;

#[derive(Clone, Default)]
pub struct RetryGuard {
    is_waiting_for_surface: Arc<AtomicBool>,
}

impl RetryGuard {
    /// As `Pixels::render_with`, but `None` instead of a retry.
    pub fn render(
        &self,
        pixels: &Pixels,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView, &PixelsContext),
    ) -> Option<Result<(), pixels::Error>> {
        // A retry reconfigures the surface, which waits for the queue and so makes this call.
        let guard = self.clone();
        pixels.queue().on_submitted_work_done(move || guard.give_up_waiting());
        self.is_waiting_for_surface.store(true, Ordering::Relaxed);
        let rendered = panic::catch_unwind(AssertUnwindSafe(|| {
            pixels.render_with(|encoder, target, context| {
                self.is_waiting_for_surface.store(false, Ordering::Relaxed);
                draw(encoder, target, context);
                Ok(())
            })
        }));
        self.is_waiting_for_surface.store(false, Ordering::Relaxed);
        match rendered {
            Ok(result) => Some(result),
            Err(cause) if cause.is::<GivenUp>() => None,
            Err(cause) => panic::resume_unwind(cause),
        }
    }

    /// For wgpu's callbacks. Anywhere but inside the loop, it does nothing.
    pub fn give_up_waiting(&self) {
        if self.is_waiting_for_surface.swap(false, Ordering::Relaxed) {
            panic::resume_unwind(Box::new(GivenUp));
        }
    }
}

//! Sound on macOS and Windows.

use std::error::Error;
use std::sync::{Arc, Mutex, mpsc};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, StreamConfig};

use super::queue::Queue;
use crate::platform::SAMPLE_RATE;

/// Whichever is the default when a stream is opened.
#[derive(Default)]
pub struct Device {}

/// It plays until it is dropped.
pub struct Stream {
    _stream: cpal::Stream,
    errors: mpsc::Receiver<cpal::Error>,
}

impl Device {
    pub fn open(&mut self, queue: Arc<Mutex<Queue>>) -> Result<Stream, Box<dyn Error>> {
        let device =
            cpal::default_host().default_output_device().ok_or("there is no sound device")?;
        let config = StreamConfig {
            channels: 2,
            sample_rate: SAMPLE_RATE,
            buffer_size: BufferSize::Default,
        };
        let fill = move |levels: &mut [f32], _: &_| {
            let mut queue = queue.lock().unwrap();
            for sample in levels.as_chunks_mut().0 {
                *sample = queue.pop().map(|level| f32::from(level) / 32768.0);
            }
        };
        let (report, errors) = mpsc::channel();
        let stream =
            device.build_output_stream(config, fill, move |error| _ = report.send(error), None)?;
        stream.play()?;
        Ok(Stream { _stream: stream, errors })
    }
}

impl Stream {
    /// On Windows a new default device invalidates the stream; on macOS the stream follows it.
    pub fn has_failed(&self) -> bool {
        self.errors.try_iter().any(|error| {
            matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated)
        })
    }
}

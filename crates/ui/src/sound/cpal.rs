//! Sound on macOS and Windows.

use std::sync::{Arc, Mutex, mpsc};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};

use super::{DeviceError, Queue, SAMPLE_RATE};

/// Plays from `queue` for as long as the device lasts.
pub fn play(queue: Arc<Mutex<Queue>>) -> Result<(), DeviceError> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config =
        StreamConfig { channels: 2, sample_rate: SAMPLE_RATE, buffer_size: BufferSize::Default };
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
    let is_fatal = |error: &cpal::Error| {
        matches!(
            error.kind(),
            cpal::ErrorKind::DeviceNotAvailable | cpal::ErrorKind::StreamInvalidated
        )
    };
    errors.iter().find(is_fatal).map_or(Ok(()), |error| Err(error.into()))
}

//! Sound through PulseAudio's protocol, which PipeWire speaks too. It needs no C library.

use std::sync::{Arc, Mutex};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client};

use super::{DeviceError, Queue, SAMPLE_RATE};

const BYTES_A_SAMPLE: usize = size_of::<[i16; 2]>();
/// 30 ms. Unless told, the server keeps two seconds.
const SERVER_BYTES: u32 = SAMPLE_RATE * 30 / 1000 * BYTES_A_SAMPLE as u32;
const SERVER_DECIDES: u32 = u32::MAX;

/// Plays from `queue` for as long as the server lasts.
pub fn play(queue: Arc<Mutex<Queue>>) -> Result<(), DeviceError> {
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::S16Le,
            channels: 2,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            max_length: SERVER_DECIDES,
            target_length: SERVER_BYTES,
            pre_buffering: SERVER_DECIDES,
            minimum_request_length: SERVER_DECIDES,
            fragment_size: SERVER_DECIDES,
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let fill = move |bytes: &mut [u8]| {
        let mut queue = queue.lock().unwrap();
        for sample in bytes.chunks_exact_mut(BYTES_A_SAMPLE) {
            sample.copy_from_slice(queue.pop().map(i16::to_le_bytes).as_flattened());
        }
        bytes.len()
    };
    let client = Client::from_env(c"Rasterbox")
        .map_err(|cause| format!("cannot reach PulseAudio or PipeWire ({cause})"))?;
    pollster::block_on(async {
        let stream = client.create_playback_stream(parameters, fill.as_playback_source()).await?;
        Ok(stream.play_all().await?)
    })
}

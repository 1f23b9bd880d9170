//! Sound through PulseAudio's protocol, which PipeWire speaks too. It needs no C library.

use std::error::Error;
use std::os::unix::net::UnixStream;
use std::pin::pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Waker};

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{
    AsPlaybackSource, Client, PlaybackStream, cookie_path_from_env, socket_path_from_env,
};

use super::queue::Queue;
use crate::platform::SAMPLE_RATE;

const BYTES_A_SAMPLE: usize = size_of::<[i16; 2]>();
/// 30 ms. Unless told, the server keeps two seconds.
const SERVER_BYTES: u32 = SAMPLE_RATE * 30 / 1000 * BYTES_A_SAMPLE as u32;
const COOKIE_BYTES: usize = 256;
const SERVER_DECIDES: u32 = u32::MAX;

/// The connection to the server. It outlasts its streams, and costs nothing between them.
#[derive(Default)]
pub struct Device(Option<Client>);

/// It plays until it is dropped.
pub struct Stream(PlaybackStream);

impl Device {
    pub fn open(&mut self, queue: Arc<Mutex<Queue>>) -> Result<Stream, Box<dyn Error>> {
        let fill = move |bytes: &mut [u8]| {
            let mut queue = queue.lock().unwrap();
            for sample in bytes.chunks_exact_mut(BYTES_A_SAMPLE) {
                sample.copy_from_slice(queue.pop().map(i16::to_le_bytes).as_flattened());
            }
            bytes.len()
        };
        self.0.take_if(|client| pollster::block_on(client.server_info()).is_err());
        let client = match &mut self.0 {
            Some(client) => client,
            none => none.insert(
                connect()
                    .map_err(|cause| format!("cannot reach PulseAudio or PipeWire ({cause})"))?,
            ),
        };
        let stream = client.create_playback_stream(parameters(), fill.as_playback_source());
        Ok(Stream(pollster::block_on(stream)?))
    }
}

impl Stream {
    /// Our source never ends, so the wait for that is over only when the connection is.
    pub fn has_failed(&self) -> bool {
        pin!(self.0.source_eof()).poll(&mut Context::from_waker(Waker::noop())).is_ready()
    }
}

/// A user may have no cookie, but a server takes only one of the right length.
fn connect() -> Result<Client, Box<dyn Error>> {
    let socket = UnixStream::connect(socket_path_from_env().ok_or("no server is running")?)?;
    let cookie = cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
    Ok(Client::new_unix(c"Rasterbox", socket, cookie.or(Some(vec![0; COOKIE_BYTES])))?)
}

fn parameters() -> PlaybackStreamParams {
    PlaybackStreamParams {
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
    }
}

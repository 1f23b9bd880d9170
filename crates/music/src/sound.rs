//! A single sound that a program plays, such as a shot or a spoken word.

use crate::voice::{Span, Voice};
use crate::{CLOCK_HZ, Note};

/// AUDxLEN counts words in 16 bits.
const MOST_BYTES: usize = 2 * 0xffff;
/// DMA fetches a word a line, and the manual asks for a period of 124 or more.
const HIGHEST_RATE: u32 = CLOCK_HZ / 124;
/// A tick must be longer than the pause in which a channel stops.
const LONGEST_PERIOD: f64 = 4000.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Signed, an even number of them, and a word of silence after them.
    bytes: Vec<u8>,
    /// Bytes a second.
    rate: u32,
    pub repeats: bool,
}

/// A sound in the memory of the sound hardware.
#[derive(Clone, Copy, Debug)]
pub struct LoadedSound {
    span: Span,
    rate: u32,
    repeats: bool,
}

impl Sound {
    /// The rate at which trackers play C-2.
    pub const USUAL_RATE: u32 = CLOCK_HZ / 428;

    /// From signed bytes. Above the rates that an Amiga can play, each few become their mean.
    pub fn new(bytes: &[u8], rate: u32) -> Result<Sound, String> {
        let few = rate.div_ceil(HIGHEST_RATE).max(1);
        let mut bytes: Vec<u8> = bytes.chunks(few as usize).map(mean).collect();
        let rate = rate / few;
        if bytes.is_empty() || rate == 0 {
            return Err("the sound is empty".into());
        }
        if bytes.len() > MOST_BYTES {
            let (count, seconds) = (bytes.len(), MOST_BYTES as f64 / f64::from(rate));
            return Err(format!(
                "the sound has {count} samples: the limit is {MOST_BYTES}, which is {seconds:.1} \
                 seconds at its rate"
            ));
        }
        bytes.resize(bytes.len().next_multiple_of(2) + 2, 0);
        Ok(Sound { bytes, rate, repeats: false })
    }

    /// Reads a WAV file, whose channels are mixed into one.
    pub fn from_wav(file: &[u8]) -> Result<Sound, String> {
        let refuse = |cause| format!("this is not a WAV file that can be read: {cause}");
        let mut reader = hound::WavReader::new(file).map_err(refuse)?;
        let format = reader.spec();
        let bytes: Result<Vec<u8>, _> = match format.sample_format {
            hound::SampleFormat::Float => {
                reader.samples::<f32>().map(|level| Ok((level? * 128.0) as i8 as u8)).collect()
            }
            hound::SampleFormat::Int => {
                let extra_bits = format.bits_per_sample.saturating_sub(8);
                reader.samples::<i32>().map(|level| Ok((level? >> extra_bits) as u8)).collect()
            }
        };
        let mono: Vec<u8> =
            bytes.map_err(refuse)?.chunks(format.channels.into()).map(mean).collect();
        Sound::new(&mono, format.sample_rate)
    }

    /// What it takes in memory.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn at(&self, address: u32) -> LoadedSound {
        let span = Span::new(address, self.bytes.len() - 2);
        LoadedSound { span, rate: self.rate, repeats: self.repeats }
    }
}

impl LoadedSound {
    /// The voice that starts it, and for how many clocks it plays. C-2 is its own rate.
    pub(crate) fn voice(self, note: Note, volume: u8) -> (Voice, u64) {
        let slowing = f64::from(note.period(0)) / f64::from(Note::C_2.period(0));
        let period = slowing * f64::from(CLOCK_HZ) / f64::from(self.rate);
        let period = period.round().clamp(Note::B_3.period(0).into(), LONGEST_PERIOD) as u16;
        let silence = Span::new(self.span.address + self.span.bytes(), 2);
        let (repeat, clocks) = match self.repeats {
            true => (self.span, u64::MAX),
            false => (silence, u64::from(self.span.bytes()) * u64::from(period)),
        };
        (Voice { start: Some(self.span), repeat, period, volume }, clocks)
    }
}

fn mean(bytes: &[u8]) -> u8 {
    (bytes.iter().map(|&byte| i32::from(byte as i8)).sum::<i32>() / bytes.len() as i32) as u8
}

//! Any number of pictures on the Amiga's eight sprite channels.
//!
//! A channel reads two control words, which say where a sprite is, then two words for each of its
//! rows, and then control words again. So it can show another sprite further down, if a line lies
//! between them. A sprite is 16 pixels wide and has 3 colours. For 15, an odd channel is attached
//! to the even one before it, and gives the upper two bits of each pixel.

use std::ops::Range;

use bus::{AmigaCpu, ProgramError};

use super::ChipRam;
use crate::chunky::Canvas;

pub const SPRITE_CHANNELS: usize = 8;

/// The top left corner of the usual screen, as the control words count.
const ORIGIN: (i32, i32) = (0x80, 0x2c);
/// Sprite DMA starts in line 25, with the first control words.
const LINES: Range<i32> = 26..312;
const COLUMNS: Range<i32> = 0..0x1c0;
/// Two words in each line, and those that end the channel.
const CHANNEL_BYTES: u32 = 4 * (LINES.end - LINES.start + 2) as u32;
const ATTACH: u16 = 0x0080;

/// A picture cut into the words that sprites are made of.
pub struct SpriteImage {
    /// For each channel that it takes, the two words of each row.
    strips: Vec<Vec<[u16; 2]>>,
    is_attached: bool,
}

impl SpriteImage {
    pub fn new(picture: &Canvas) -> Result<Self, String> {
        let highest = picture.pixels().iter().copied().max().unwrap_or(0);
        if highest > 15 {
            return Err(format!("a sprite has the colours 0 to 15, and this has colour {highest}"));
        }
        let (is_attached, width) = (highest > 3, picture.width());
        let (low_bits, colours) = if is_attached { (&[0, 2][..], 16) } else { (&[0][..], 4) };
        let widest = 16 * SPRITE_CHANNELS / low_bits.len();
        if width > widest {
            return Err(format!(
                "with {colours} colours all sprites together are {widest} pixels wide, not {width}"
            ));
        }
        let word = |pixels: &[u8], bit: u8| {
            (0..16).zip(pixels).map(|(x, pixel)| u16::from(pixel >> bit & 1) << (15 - x)).sum()
        };
        let strip = |left: usize, bit: u8| {
            picture
                .rows()
                .map(|row| [word(&row[left..], bit), word(&row[left..], bit + 1)])
                .collect()
        };
        let lefts = (0..width).step_by(16);
        let strips = lefts.flat_map(|left| low_bits.iter().map(move |&bit| strip(left, bit)));
        Ok(SpriteImage { strips: strips.collect(), is_attached })
    }

    /// The channels at which it can start.
    pub fn first_channels(&self) -> impl Iterator<Item = usize> + use<> {
        (0..=SPRITE_CHANNELS - self.strips.len()).step_by(self.channels_a_column())
    }

    fn channels_a_column(&self) -> usize {
        1 + usize::from(self.is_attached)
    }
}

/// An image at a place on the usual screen, from a certain channel up or from any.
pub struct Sprite<'a> {
    pub image: &'a SpriteImage,
    pub at: (i32, i32),
    pub channel: Option<usize>,
}

/// Two sets of the eight channels' words: the chips read one while the other is written.
pub struct Sprites {
    cpu: AmigaCpu,
    /// The one that was written last comes first.
    sets: [Set; 2],
    last_frame: Option<u64>,
}

struct Set {
    address: u32,
    uploaded: [Vec<u16>; SPRITE_CHANNELS],
}

#[derive(Default)]
struct Channel {
    words: Vec<u16>,
    /// The first line in which another sprite can start.
    free_from: i32,
}

impl Sprites {
    pub fn new(cpu: &AmigaCpu, ram: &mut ChipRam) -> Result<Self, ProgramError> {
        let bytes = CHANNEL_BYTES * SPRITE_CHANNELS as u32;
        let mut set = || {
            let address = ram.allocate(bytes)?;
            cpu.fill(address, bytes, 0);
            Ok(Set { address, uploaded: Default::default() })
        };
        Ok(Sprites { cpu: cpu.clone(), sets: [set()?, set()?], last_frame: None })
    }

    /// What SPRxPT must be given at the start of each frame, to show what was written last.
    pub fn pointers(&self) -> [u32; SPRITE_CHANNELS] {
        std::array::from_fn(|channel| self.sets[0].address + channel as u32 * CHANNEL_BYTES)
    }

    /// Writes the hidden set. Returns how many sprites found no free channel, and were left out.
    pub fn write(&mut self, sprites: &mut [Sprite]) -> usize {
        if self.last_frame.replace(self.cpu.frame_count()) != Some(self.cpu.frame_count()) {
            self.sets.swap(0, 1);
        }
        sprites.sort_by_key(|sprite| sprite.at.1);
        let mut channels: [Channel; SPRITE_CHANNELS] = Default::default();
        let left_out = sprites.iter().filter(|sprite| !place(sprite, &mut channels)).count();

        let channels = channels.into_iter().zip(self.pointers());
        for ((Channel { mut words, .. }, pointer), old) in channels.zip(&mut self.sets[0].uploaded)
        {
            words.extend([0, 0]);
            for (index, word) in words.iter().enumerate() {
                if old.get(index) != Some(word) {
                    self.cpu.write(pointer + 2 * index as u32, &word.to_be_bytes());
                }
            }
            *old = words;
        }
        left_out
    }
}

/// Adds a sprite to the first channels that are free where it starts, if there are any.
fn place(sprite: &Sprite, channels: &mut [Channel]) -> bool {
    let SpriteImage { strips, is_attached } = sprite.image;
    let (left, top) = (ORIGIN.0 + sprite.at.0, ORIGIN.1 + sprite.at.1);
    let (start, stop) = (top.max(LINES.start), (top + strips[0].len() as i32).min(LINES.end));
    let column = |strip: usize| left + 16 * (strip / sprite.image.channels_a_column()) as i32;
    if start >= stop || !(0..strips.len()).any(|strip| COLUMNS.contains(&column(strip))) {
        return true;
    }
    let Some(first) = sprite.image.first_channels().find(|&first| {
        sprite.channel.is_none_or(|wanted| wanted == first)
            && channels[first..][..strips.len()].iter().all(|channel| channel.free_from <= start)
    }) else {
        return false;
    };
    for (number, (rows, channel)) in strips.iter().zip(&mut channels[first..]).enumerate() {
        if COLUMNS.contains(&column(number)) {
            let attach = if *is_attached && number % 2 == 1 { ATTACH } else { 0 };
            let [x, start_line, stop_line] = [column(number), start, stop].map(|at| at as u16);
            // Nine bits each, of which the control word has those that are left over.
            let left_over = start_line >> 8 << 2 | stop_line >> 8 << 1 | x & 1;
            channel.words.extend([start_line << 8 | x >> 1, stop_line << 8 | attach | left_over]);
            channel
                .words
                .extend(rows[(start - top) as usize..(stop - top) as usize].as_flattened());
            channel.free_from = stop + 1;
        }
    }
    true
}

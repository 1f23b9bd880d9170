//! Blits of rectangles: clear, combine, copy and fill.

use std::ops::Range;

use bus::AmigaCpu;
use bus::custom::*;

use super::Bitmap;

/// The truth table of each source. Combine them as the sources are to be combined:
/// `A & B | !A & C` is the cookie cut, `$ca`.
pub mod minterm {
    pub const A: u8 = 0xf0;
    pub const B: u8 = 0xcc;
    pub const C: u8 = 0xaa;
}

pub(super) const USE_A: u16 = 0x0800;
const USE_B: u16 = 0x0400;
pub(super) const USE_C: u16 = 0x0200;
pub(super) const USE_D: u16 = 0x0100;

const DESCENDING: u16 = 0x0002;
const EXCLUSIVE_FILL: u16 = 0x0010;

/// A DMA channel's bit in BLTCON0, and its registers.
struct Channel {
    enable: u16,
    pointer: u16,
    modulo: u16,
}

const A: Channel = Channel { enable: USE_A, pointer: BLTAPTH, modulo: BLTAMOD };
const B: Channel = Channel { enable: USE_B, pointer: BLTBPTH, modulo: BLTBMOD };
const C: Channel = Channel { enable: USE_C, pointer: BLTCPTH, modulo: BLTCMOD };
const D: Channel = Channel { enable: USE_D, pointer: BLTDPTH, modulo: BLTDMOD };

/// Pixels of a bitmap.
#[derive(Clone)]
pub struct Rectangle {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
}

/// Every call waits for the blit before it, sets all the registers that it needs, and returns
/// with its last blit still running. Each works on all planes of its target.
#[derive(Clone)]
pub struct Blitter {
    pub(super) cpu: AmigaCpu,
}

impl Blitter {
    pub fn new(cpu: &AmigaCpu) -> Self {
        Blitter { cpu: cpu.clone() }
    }

    pub async fn clear(&self, target: Bitmap) {
        self.combine(target, [None; 3], 0).await;
    }

    /// Sets each bit of `target` to a `minterm` of sources A, B and C, which are at least as
    /// large. The minterm must not depend on a source that is left out.
    pub async fn combine(&self, target: Bitmap, sources: [Option<Bitmap>; 3], minterm: u8) {
        for plane in planes_of(target) {
            self.cpu.blitter_idle().await;
            let mut control = u16::from(minterm);
            for (channel, bitmap) in [A, B, C, D].iter().zip(sources.iter().chain([&Some(target)]))
            {
                if let Some(bitmap) = bitmap.map(|bitmap| bitmap.plane(plane)) {
                    control |= self.aim(channel, bitmap.address, bitmap.row_bytes, target.words());
                }
            }
            if sources[0].is_some() {
                self.cpu.set_long(BLTAFWM, u32::MAX);
            }
            self.start([control, 0], target.words(), target.height);
        }
    }

    /// Copies `source` to any pixel of `target`, clipped. B is the source and C the target in
    /// `minterm`, which applies where `mask` is set, or without one in the whole rectangle.
    pub async fn copy(
        &self,
        source: Bitmap,
        mask: Option<Bitmap>,
        target: Bitmap,
        at: (i32, i32),
        minterm: u8,
    ) {
        let whole = Rectangle { columns: 0..source.width, rows: 0..source.height };
        self.copy_part(source, whole, mask, target, at, minterm).await;
    }

    /// As [`copy`](Self::copy), for a part that lies inside the source, and the same part of the
    /// mask.
    pub async fn copy_part(
        &self,
        source: Bitmap,
        part: Rectangle,
        mask: Option<Bitmap>,
        target: Bitmap,
        (x, y): (i32, i32),
        minterm: u8,
    ) {
        // Where the corner of the whole source would land.
        let (x, y) = (x - part.columns.start as i32, y - part.rows.start as i32);
        // The part of the source that lands inside the target.
        let inside = |at: i32, Range::<u32> { start, end }, room: u32| {
            let limit = |edge: i64| (edge - i64::from(at)).clamp(start.into(), end.into()) as u32;
            limit(0)..limit(room.into())
        };
        let columns = inside(x, part.columns, target.width);
        let rows = inside(y, part.rows, target.height);
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // Only a blit's first and last words have masks. If the shift pushes a ragged right edge
        // into a word of its own, the source's last word must be the first of another blit.
        let (last_word, ragged) = (columns.end / 16 * 16, columns.end % 16);
        let is_pushed_out = ragged + x.rem_euclid(16) as u32 > 16;
        let right_cut = if is_pushed_out { last_word.max(columns.start) } else { columns.end };
        // A blit that is wider than the target ends each row in the word that starts the next, and
        // C would read that word before D has written it.
        let is_too_wide = |columns: &Range<u32>| words_shifted(columns, x) > target.words();
        let left_cut = match is_too_wide(&(columns.start..right_cut)) {
            true => (columns.start / 16 * 16 + 16).min(right_cut),
            false => columns.start,
        };
        let strips = [columns.start..left_cut, left_cut..right_cut, right_cut..columns.end];
        for columns in strips.into_iter().filter(|columns| !columns.is_empty()) {
            let height = if is_too_wide(&columns) { 1 } else { rows.len() as u32 };
            for top in rows.clone().step_by(height as usize) {
                let part = Rectangle { columns: columns.clone(), rows: top..top + height };
                self.copy_inside(source, part, mask, target, (x, y), minterm).await;
            }
        }
    }

    async fn copy_inside(
        &self,
        source: Bitmap,
        Rectangle { columns, rows }: Rectangle,
        mask: Option<Bitmap>,
        target: Bitmap,
        (x, y): (i32, i32),
        minterm: u8,
    ) {
        // Shifted, the source can reach into one more word. The masks hide what is not wanted.
        let shift = x.rem_euclid(16) as u32;
        let left = columns.start / 16 * 16;
        let words = words_shifted(&columns, x);
        let leftmost = |pixels: u32| !(0xffff >> pixels.min(16)) & 0xffff;
        let first_mask = leftmost(columns.end - left) & !leftmost(columns.start - left);
        let last_mask = leftmost((columns.end - left).saturating_sub(16 * (words - 1)));
        let offset =
            (y + rows.start as i32) * target.row_bytes as i32 + ((x + left as i32) >> 4) * 2;
        let minterm = minterm::A & minterm | !minterm::A & minterm::C;

        for plane in planes_of(target) {
            self.cpu.blitter_idle().await;
            let read = |channel, bitmap: Bitmap| {
                let address = bitmap.plane(plane).word_at(left, rows.start);
                self.aim(channel, address, bitmap.row_bytes, words)
            };
            let mut control = u16::from(minterm) | read(&B, source);
            match mask {
                Some(mask) => control |= read(&A, mask),
                None => self.cpu.set(BLTADAT, 0xffff),
            }
            let address = target.plane(plane).address.wrapping_add_signed(offset);
            for channel in [&C, &D] {
                control |= self.aim(channel, address, target.row_bytes, words);
            }
            self.cpu.set_long(BLTAFWM, first_mask << 16 | last_mask);
            let shift = (shift as u16) << 12;
            self.start([shift | control, shift], words, rows.len() as u32);
        }
    }

    /// Fills between the dots that [`edges`](Self::edges) drew. The blitter goes through each row
    /// from right to left, and every dot switches the ink on or off.
    pub async fn fill(&self, target: Bitmap) {
        for plane in planes_of(target) {
            self.cpu.blitter_idle().await;
            let last = target.plane(plane).word_at(target.width - 1, target.height - 1);
            let mut control = u16::from(minterm::A);
            for channel in [&A, &D] {
                control |= self.aim(channel, last, target.row_bytes, target.words());
            }
            self.cpu.set_long(BLTAFWM, u32::MAX);
            self.start([control, EXCLUSIVE_FILL | DESCENDING], target.words(), target.height);
        }
    }

    /// Points a channel at rows of which the blit takes `words`, and returns its bit in BLTCON0.
    fn aim(&self, channel: &Channel, address: u32, row_bytes: u32, words: u32) -> u16 {
        self.cpu.set_long(channel.pointer, address);
        self.cpu.set(channel.modulo, row_bytes.wrapping_sub(2 * words) as u16);
        channel.enable
    }

    /// Writing the size starts the blit. In both of its fields, 0 stands for the largest value.
    pub(super) fn start(&self, [con0, con1]: [u16; 2], words: u32, rows: u32) {
        self.cpu.set(BLTCON0, con0);
        self.cpu.set(BLTCON1, con1);
        self.cpu.set(BLTSIZE, (rows % 1024 * 64 + words % 64) as u16);
    }
}

/// How many words a blit of these columns takes, to move them right by `x`.
fn words_shifted(columns: &Range<u32>, x: i32) -> u32 {
    (columns.end - columns.start / 16 * 16 + x.rem_euclid(16) as u32).div_ceil(16)
}

/// An empty bitmap has no planes to blit: a size of 0 would mean the largest blit.
fn planes_of(target: Bitmap) -> Range<u32> {
    0..if target.is_empty() { 0 } else { target.planes }
}

//! The bitplane shift registers.
//!
//! A write to BPL1DAT readies the data of all planes. The odd and the even planes each start to
//! shift it out when the low bits of the beam position next equal their delay in BPLCON1. Rather
//! than shift, this lays the data out along the row at once, where it is going to show.

use std::ops::Range;

use super::control::{EVEN_PLANES, ODD_PLANES};
use super::planar;
use super::playfield::Pixels;
use crate::beam::ROW_BUFFER;
use crate::format::Format;
use crate::observer::PlaneBit;

/// Hires pixels from the start of the slot that writes BPL1DAT until its data can show.
const LOAD_DELAY: usize = 6;
/// With no delay, data starts to show this far past a multiple of its own width.
const LOAD_PHASE: usize = 2;

/// Writes to BPL1DAT beyond this many in a row are shown, but cannot be traced.
const MOST_LOADS: usize = 256;

/// Fetches of all planes that follow one another in the row.
#[derive(Clone, Copy)]
struct Load {
    /// The `x` from which the first could show.
    ready: usize,
    /// The `x` from which its odd and its even planes do.
    starts: [usize; 2],
    format: Format,
    blocks: usize,
    addresses: [Option<u32>; 8],
}

impl Load {
    fn last_block(self) -> Load {
        let skipped = self.blocks.saturating_sub(1);
        let (pixels, bytes) =
            (skipped * self.format.block_pixels(), skipped as u32 * self.format.bytes);
        Load {
            ready: self.ready + pixels,
            starts: self.starts.map(|start| start + pixels),
            format: self.format,
            blocks: 1,
            addresses: self.addresses.map(|address| Some(address? + bytes)),
        }
    }

    /// The address of the word, and the bit in it, that this put at `x`.
    fn source(&self, plane: usize, x: usize) -> Option<(u32, u8)> {
        let pixel = x.checked_sub(self.starts[plane % 2])?;
        if plane >= self.format.depth.into() || pixel >= self.blocks * self.format.block_pixels() {
            return None;
        }
        let bit = if self.format.hires { pixel } else { pixel / 2 };
        Some((self.addresses[plane]? + 2 * (bit / 16) as u32, 15 - (bit % 16) as u8))
    }
}

#[derive(Clone)]
pub(crate) struct Planes {
    /// BPLxDAT, with the first pixel in the top bit, and where each was fetched.
    latches: [u64; 8],
    latched_from: [Option<u32>; 8],
    /// Of the odd and the even planes, in hires pixels.
    delays: [usize; 2],
    /// A bit from each plane for every `x`.
    pixels: [u8; ROW_BUFFER],
    /// Each even `x` has the same bits as the next.
    paired: bool,
    /// The row is lores and delayed by half a pixel.
    pub(super) half_pixel: bool,
    /// Hires pixels by which such a row shows early, once it has left the border.
    lead: Option<usize>,
    /// The row is border up to here, whatever the window.
    pub(super) opens_at: usize,
    loads: Vec<Load>,
    last_load: Option<Load>,
}

impl Planes {
    pub(super) fn new() -> Self {
        Planes {
            latches: [0; 8],
            latched_from: [None; 8],
            delays: [0; 2],
            pixels: [0; _],
            paired: true,
            half_pixel: false,
            lead: None,
            opens_at: usize::MAX,
            loads: Vec::new(),
            last_load: None,
        }
    }

    pub(super) fn start_row(&mut self) {
        if self.last_load.take().is_some() {
            self.pixels.fill(0);
            self.paired = true;
            (self.opens_at, self.half_pixel, self.lead) = (usize::MAX, false, None);
            self.loads.clear();
        }
    }

    /// A bit from each plane for every `x`.
    pub(super) fn pixels(&self) -> &[u8] {
        &self.pixels[self.lead.unwrap_or(0)..]
    }

    /// Those of a part of the row.
    #[inline(always)]
    pub(super) fn within(&self, span: &Range<usize>) -> Pixels<'_> {
        let paired = self.paired && (span.start | span.end).is_multiple_of(2);
        Pixels { bits: &self.pixels()[span.clone()], paired }
    }

    /// Called in a row with half a pixel of delay: at the first `x` after the border, and after each
    /// change of colour or mode. Returns whether the row has just been moved.
    ///
    /// No manual says what half a pixel of delay does to a lores row, so this follows FS-UAE: a
    /// pixel that is cut in two here gets the colour of the next one, and a `hurried` row shows a
    /// whole pixel early.
    pub(super) fn cut_half_pixel(&mut self, x: usize, hurried: bool) -> bool {
        let moved = self.lead.is_none() && hurried;
        let x = x + *self.lead.get_or_insert(if hurried { 2 } else { 0 });
        self.pixels[x] = self.pixels[x | 1];
        moved
    }

    /// Writes BPLCON1, with effect from `x`. AGA adds two bits above each delay and two below, the
    /// lower of which is finer than the raw picture.
    pub fn set_delays(&mut self, bplcon1: u16, x: usize) {
        self.delays = [bplcon1, bplcon1 >> 4]
            .map(|bits| usize::from((bits >> 10 & 3) << 5 | (bits & 15) << 1 | bits >> 9 & 1));
        let Some(before) = self.last_load else { return };
        // Data that is ready but has not started to show now waits for the new delay.
        let mut load = before;
        let starts = self.starts(x.max(load.ready), load.format);
        for (side, planes) in [ODD_PLANES, EVEN_PLANES].into_iter().enumerate() {
            if before.starts[side] >= x {
                load.starts[side] = starts[side];
                self.shift(planes, before.starts[side], starts[side], load.format.block_pixels());
            }
        }
        if load.starts != before.starts {
            self.record(load);
        }
    }

    /// Moves `width` pixels of some planes along the row, and leaves zeros behind.
    fn shift(&mut self, planes: u8, from: usize, to: usize, width: usize) {
        let before = self.pixels;
        self.pixels[from..][..width].iter_mut().for_each(|pixel| *pixel &= !planes);
        for (pixel, moved) in self.pixels[to..][..width].iter_mut().zip(&before[from..]) {
            *pixel = *pixel & !planes | moved & planes;
        }
    }

    /// Writes BPLxDAT.
    pub fn latch(&mut self, plane: usize, data: u64, address: Option<u32>) {
        self.latches[plane] = data;
        self.latched_from[plane] = address;
    }

    /// Shows the latches, as BPL1DAT is fetched in the slot that starts at `x`.
    pub fn load_latches(&mut self, x: usize, format: Format) {
        let latches = self.latches.map(u64::to_be_bytes);
        let rows = latches.each_ref().map(|latch| &latch[..format.bytes as usize]);
        self.lay_out(x, format, &rows, self.latched_from);
    }

    /// Does the same as latching and loading each fetch of `rows` in turn, the first at `x`.
    pub fn load_rows(&mut self, x: usize, format: Format, rows: &[&[u8]; 8], addresses: [u32; 8]) {
        self.lay_out(x, format, rows, addresses.map(Some));
        for (plane, row) in rows.iter().enumerate().take(format.depth.into()) {
            let last = row.len() - format.bytes as usize;
            let data = match row.last_chunk() {
                Some(&bytes) => u64::from_be_bytes(bytes),
                None => row.iter().fold(0, |data, &byte| data << 8 | u64::from(byte)),
            };
            let data = data << (64 - 8 * format.bytes);
            self.latch(plane, data, Some(addresses[plane] + last as u32));
        }
    }

    fn lay_out(
        &mut self,
        x: usize,
        format: Format,
        rows: &[&[u8]; 8],
        addresses: [Option<u32>; 8],
    ) {
        let ready = x + LOAD_DELAY;
        if ready < self.opens_at {
            self.opens_at = ready;
            self.half_pixel = !format.hires && self.delays[0] % 2 == 1;
        }
        let starts = self.starts(ready, format);
        for (side, start) in starts.into_iter().enumerate() {
            let pixels = &mut self.pixels[start..];
            match (usize::from(format.depth) + 1 - side) / 2 {
                0 => {}
                1 => deposit_side::<1>(pixels, rows, side, format.hires),
                2 => deposit_side::<2>(pixels, rows, side, format.hires),
                3 => deposit_side::<3>(pixels, rows, side, format.hires),
                _ => deposit_side::<4>(pixels, rows, side, format.hires),
            }
        }
        let blocks = rows[0].len() / format.bytes as usize;
        self.record(Load { ready, starts, format, blocks, addresses });
    }

    /// Where the odd and the even planes next load their shift registers, from `x` on.
    fn starts(&self, x: usize, format: Format) -> [usize; 2] {
        let [odd, even] = self.delays;
        // As in FS-UAE, the half pixel of the odd planes moves all of a lores picture.
        let delays = if format.hires { [odd, even] } else { [odd, even & !1 | odd & 1] };
        delays.map(|delay| x + ((LOAD_PHASE + delay).wrapping_sub(x) & (format.block_pixels() - 1)))
    }

    fn record(&mut self, load: Load) {
        self.paired &= !load.format.hires && load.starts.iter().all(|start| start % 2 == 0);
        self.last_load = Some(load.last_block());
        if self.loads.len() < MOST_LOADS {
            self.loads.push(load);
        }
    }

    /// The bit of `plane` at `x`, and the word that it came from.
    pub(super) fn explain(&self, plane: usize, x: usize) -> PlaneBit {
        let x = x + self.lead.unwrap_or(0);
        let source = self.loads.iter().rev().find_map(|load| load.source(plane, x));
        PlaneBit { set: self.pixels[x] >> plane & 1 != 0, source }
    }
}

/// Lays out the first few of the odd planes (`side` 0) or of the even ones.
#[inline(never)]
fn deposit_side<const PLANES: usize>(
    pixels: &mut [u8],
    rows: &[&[u8]; 8],
    side: usize,
    hires: bool,
) {
    let planes: [usize; PLANES] = std::array::from_fn(|index| 2 * index + side);
    planar::deposit(pixels, planes.map(|plane| rows[plane]), planes.map(|plane| 1 << plane), hires);
}

//! The bitplane shift registers.
//!
//! A write to BPL1DAT readies the data of all planes. The odd and the even planes each start to
//! shift it out when the low bits of the beam position next equal their delay in BPLCON1. Rather
//! than shift, this lays the data out along the row at once, where it is going to show.

use super::{ROW_BUFFER, planar};
use crate::PlaneBit;
use crate::bitplanes::Format;

/// Hires pixels from the start of the slot that writes BPL1DAT until its data can show.
const LOAD_DELAY: usize = 6;
/// With no delay, data starts to show this far past a multiple of its own width.
const LOAD_PHASE: usize = 2;
/// Hires pixels from the start of that slot until the border gives way.
const OPEN_DELAY: usize = 4;
/// Writes to BPL1DAT beyond this many in a row are shown, but cannot be traced.
const MOST_LOADS: usize = 256;

/// Where a stretch of the row came from.
#[derive(Clone)]
struct Load {
    /// The first `x` of the odd and of the even planes.
    starts: [usize; 2],
    bytes: usize,
    hires: bool,
    addresses: [Option<u32>; 8],
}

#[derive(Clone)]
pub(crate) struct Planes {
    /// BPLxDAT, with the first pixel in the top bit, and where each was fetched.
    latches: [u64; 8],
    latched_from: [Option<u32>; 8],
    /// Of the odd and the even planes, in hires pixels.
    delays: [usize; 2],
    /// A bit from each plane for every `x`.
    pub(super) pixels: [u8; ROW_BUFFER],
    /// The row is border up to here, whatever the window.
    pub(super) opens_at: usize,
    loads: Vec<Load>,
}

impl Planes {
    pub(super) fn new() -> Self {
        Planes {
            latches: [0; 8],
            latched_from: [None; 8],
            delays: [0; 2],
            pixels: [0; _],
            opens_at: usize::MAX,
            loads: Vec::new(),
        }
    }

    pub(super) fn start_row(&mut self) {
        if !self.loads.is_empty() {
            self.pixels.fill(0);
            self.opens_at = usize::MAX;
            self.loads.clear();
        }
    }

    /// Writes BPLCON1. AGA adds two bits above each delay and two below, the lower of which is
    /// finer than the raw picture.
    pub fn set_delays(&mut self, bplcon1: u16) {
        self.delays = [bplcon1, bplcon1 >> 4]
            .map(|bits| usize::from((bits >> 10 & 3) << 5 | (bits & 15) << 1 | bits >> 9 & 1));
    }

    /// Writes BPLxDAT.
    pub fn latch(&mut self, plane: usize, data: u64, address: Option<u32>) {
        self.latches[plane] = data;
        self.latched_from[plane] = address;
    }

    /// Shows the latches, as BPL1DAT is written in the slot that starts at `x`.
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
            let data =
                row[last..].iter().rev().fold(0, |data, &byte| data >> 8 | u64::from(byte) << 56);
            self.latch(plane, data, Some(addresses[plane] + last as u32));
        }
    }

    fn lay_out(
        &mut self,
        x: usize,
        format: Format,
        rows: &[&[u8]; 8],
        mut addresses: [Option<u32>; 8],
    ) {
        self.opens_at = self.opens_at.min(x + OPEN_DELAY);
        let (ready, width) = (x + LOAD_DELAY, 4 * usize::from(format.block_slots()));
        let starts = self
            .delays
            .map(|delay| ready + ((LOAD_PHASE + delay).wrapping_sub(ready) & (width - 1)));
        for (plane, row) in rows.iter().enumerate().take(format.depth.into()) {
            planar::deposit(&mut self.pixels[starts[plane % 2]..], row, plane, format.hires);
        }
        if self.loads.len() < MOST_LOADS {
            addresses[format.depth.into()..].fill(None);
            self.loads.push(Load { starts, bytes: rows[0].len(), hires: format.hires, addresses });
        }
    }

    /// The bit of `plane` at `x`, and the word that it came from.
    pub(super) fn explain(&self, plane: usize, x: usize) -> PlaneBit {
        let source = self.loads.iter().rev().find_map(|load| {
            let bit = x.checked_sub(load.starts[plane % 2])? >> usize::from(!load.hires);
            let address = load.addresses[plane].filter(|_| bit < 8 * load.bytes)?;
            Some((address + 2 * (bit / 16) as u32, 15 - (bit % 16) as u8))
        });
        PlaneBit { set: self.pixels[x] >> plane & 1 != 0, source }
    }
}

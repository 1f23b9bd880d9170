//! The chunky screen on AGA: eight bitplanes, and a copper list that loads 256 colours.
//!
//! There are two of each. The CPU fills the hidden one and points COP1LC at its list, so the
//! picture and its colours change together, at the start of a frame.

use bus::AmigaCpu;
use bus::custom::{self, dmacon, *};
use copper::List;

use super::{Canvas, Mode, Palette, WIDTH};

const PLANES: usize = 8;
const PLANE_BYTES: usize = WIDTH / 8 * Mode::PAL.height;

const LISTS: [u32; 2] = [0x1000, 0x2000];
const BITMAPS: [u32; 2] = [0x3000, 0x3000 + (PLANES * PLANE_BYTES) as u32];

const FIRST_LINE: u16 = 0x2c;
// Values of BPLCON0.
const NO_PLANES: u16 = 0x0201;
const EIGHT_PLANES: u16 = 0x0211;

const DISPLAY: [(u16, u16); 12] = [
    // 64-bit fetches: five of them make a row.
    (FMODE, 0x0003),
    (DDFSTRT, 0x0038),
    (DDFSTOP, 0x00b8),
    (DIWSTRT, 0x2c81),
    (DIWSTOP, 0x2cc1),
    // The border is black whatever colour 0 is.
    (BPLCON0, NO_PLANES),
    (BPLCON1, 0x0000),
    (BPLCON2, 0x0224),
    (BPLCON3, 0x0c20),
    (BPLCON4, 0x0011),
    (BPL1MOD, 0),
    (BPL2MOD, 0),
];

/// Sorts the bits of `pixels` into eight equal planes, one after the other in `planes`, which is
/// as long as `pixels`. Plane 0 gets bit 0 of each pixel, the leftmost in the top bit of a byte.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn chunky_to_planar(pixels: &[u8], planes: &mut [u8]) {
    let (groups, _) = pixels.as_chunks::<8>();
    let plane_bytes = groups.len();
    // Working in batches lets the compiler transpose several groups at once.
    let mut batch = [[0; 8]; 64];
    for (start, groups) in (0..).step_by(batch.len()).zip(groups.chunks(batch.len())) {
        for (bytes, &group) in batch.iter_mut().zip(groups) {
            *bytes = transpose(u64::from_be_bytes(group)).to_le_bytes();
        }
        for plane in 0..PLANES {
            let run = &mut planes[plane * plane_bytes + start..][..groups.len()];
            for (byte, bytes) in run.iter_mut().zip(&batch) {
                *byte = bytes[plane];
            }
        }
    }
}

/// Mirrors a square of 8 x 8 bits about its diagonal, so that eight pixels become a byte for each
/// plane. It swaps single bits, then blocks of 2 x 2, then blocks of 4 x 4.
fn transpose(mut bits: u64) -> u64 {
    for (distance, mask) in
        [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)]
    {
        let differing = (bits ^ bits >> distance) & mask;
        bits ^= differing | differing << distance;
    }
    bits
}

/// Which of two buffers the chips are using, and which holds the newest contents.
#[derive(Default)]
struct Pair {
    shown: usize,
    newest: usize,
}

impl Pair {
    fn write_hidden(&mut self) -> usize {
        self.newest = 1 - self.shown;
        self.newest
    }
}

pub(super) struct Driver {
    cpu: AmigaCpu,
    planes: Vec<u8>,
    palette: Box<Palette>,
    list: List,
    bitmaps: Pair,
    lists: Pair,
    /// The frame of the last change, once there has been one.
    last_frame: Option<u64>,
}

impl Driver {
    pub(super) async fn open(cpu: AmigaCpu) -> Self {
        cpu.set(DMACON, dmacon::BPLEN | dmacon::COPEN | dmacon::SPREN);
        // A blit left over from another program could still write into our buffers.
        cpu.set(DMACON, dmacon::SET | dmacon::DMAEN | dmacon::BLTEN);
        cpu.blitter_idle().await;
        // A sprite that has lost its DMA would repeat its last row down the screen.
        for sprite in 0..8 {
            cpu.set(SPR0CTL + 8 * sprite, 0);
        }
        Driver {
            cpu,
            planes: vec![0; PLANES * PLANE_BYTES],
            palette: Box::new([0; 256]),
            list: List::default(),
            bitmaps: Pair::default(),
            lists: Pair::default(),
            last_frame: None,
        }
    }

    #[track_caller]
    pub(super) fn present(&mut self, canvas: Option<&Canvas>, palette: Option<&Palette>) {
        if canvas.is_none() && palette.is_none() {
            return;
        }
        let frame = self.cpu.frame_count();
        let last_frame = self.last_frame.replace(frame);
        if last_frame != Some(frame) {
            self.swap();
        }
        if let Some(canvas) = canvas {
            chunky_to_planar(canvas.pixels(), &mut self.planes);
            self.cpu.write(BITMAPS[self.bitmaps.write_hidden()], &self.planes);
        }
        if let Some(palette) = palette {
            *self.palette = *palette;
        }
        self.build_list();
        self.list.upload(&self.cpu);
        self.list.install(&self.cpu);
        if last_frame.is_none() {
            // Nothing of ours is on show yet, so the first picture need not wait for a frame.
            self.cpu.set(COPJMP1, 0);
            self.cpu.set(DMACON, dmacon::SET | dmacon::BPLEN | dmacon::COPEN);
            self.swap();
        }
    }

    /// Notes that the copper has started on the newest list.
    fn swap(&mut self) {
        self.bitmaps.shown = self.bitmaps.newest;
        self.lists.shown = self.lists.newest;
    }

    fn build_list(&mut self) {
        let list = &mut self.list;
        list.clear();
        list.set_address(LISTS[self.lists.write_hidden()]);
        for (register, value) in DISPLAY {
            list.set(register, value);
        }
        for plane in 0..PLANES {
            let address = BITMAPS[self.bitmaps.newest] + (plane * PLANE_BYTES) as u32;
            list.set_long(custom::bplpt(plane), address);
        }
        list.colors24(0, &self.palette[..]);
        // In the first frame, the window that was there before ours may already have opened.
        list.wait(FIRST_LINE, 0x06);
        list.set(BPLCON0, EIGHT_PLANES);
        list.end();
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::settings::Random;

    #[test]
    fn conversion_puts_each_bit_in_its_plane() {
        let mut random = Random::seed_from_u64(8);
        let pixels: Vec<u8> = (0..8 * 150).map(|_| random.random()).collect();
        let mut planes = vec![0; pixels.len()];
        chunky_to_planar(&pixels, &mut planes);
        for (x, pixel) in pixels.iter().enumerate() {
            for plane in 0..PLANES {
                assert_eq!(planes[plane * 150 + x / 8] >> (7 - x % 8) & 1, pixel >> plane & 1);
            }
        }
    }
}

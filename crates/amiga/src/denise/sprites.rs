//! The sprite shift registers. An armed sprite starts to shift its data out when the beam meets
//! its position. As with the planes, the data is laid out along the row at that moment.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::control::{Control, Cover};
use super::planar::{self, GROUP, is_lores};
use super::playfield::Colors;
use crate::beam::{ROW_BUFFER, x_of_position};
use crate::format::{SSCAN2, fetch_bytes};

/// In SPRxCTL.
const ATTACH: u16 = 0x0080;
/// Hires pixels from the beam meeting a sprite's position until the sprite shows.
const START_DELAY: usize = 2;

#[derive(Clone, Copy, Default)]
struct Sprite {
    pos: u16,
    ctl: u16,
    /// SPRxDATA and SPRxDATB, with the first pixel in the top bit.
    data: [u64; 2],
}

impl Sprite {
    /// In lores pixels.
    fn position(&self) -> u16 {
        (self.pos & 0xff) << 1 | self.ctl & 1
    }
}

/// The row of two sprites that share their colours and their priority.
#[derive(Clone)]
struct Pair {
    /// For every `x`, two bits of the even sprite and above them two of the odd one.
    pixels: [u8; ROW_BUFFER],
    /// All pixels outside this are 0.
    used: Range<usize>,
}

/// Paints the `pixels` of a pair that are neither transparent nor covered by `planes`.
fn overlay(out: &mut [u32], pixels: &[u8], planes: &[u8], cover: Cover, colors: &[u32; 16]) {
    let one_by_one = |out: &mut [u32], pixels: &[u8], planes: &[u8]| {
        for ((out, &bits), &planes) in out.iter_mut().zip(pixels).zip(planes) {
            let shows = (bits != 0) & !cover.hides(planes);
            *out = select_unpredictable(shows, colors[usize::from(bits & 15)], *out);
        }
    };
    let (out_groups, out_rest) = out.as_chunks_mut::<GROUP>();
    let ((groups, rest), (plane_groups, plane_rest)) =
        (pixels.as_chunks(), planes.as_chunks::<GROUP>());
    for ((out, group), planes) in out_groups.iter_mut().zip(groups).zip(plane_groups) {
        if *group == [0; GROUP] {
            continue;
        }
        if !is_lores(group) || cover.may_hide(planes) {
            one_by_one(out, group, planes);
            continue;
        }
        for (out, &[bits, _]) in out.as_chunks_mut::<2>().0.iter_mut().zip(group.as_chunks().0) {
            *out = select_unpredictable(bits != 0, [colors[usize::from(bits & 15)]; 2], *out);
        }
    }
    one_by_one(out_rest, rest, plane_rest);
}

#[derive(Clone)]
pub(super) struct Sprites {
    sprites: [Sprite; 8],
    /// A bit for each sprite.
    armed: u8,
    /// No sprite starts between the part of the row that is painted and this `x`.
    quiet_until: usize,
    /// No sprite starts before this `x` of any row.
    first_start: usize,
    pairs: [Pair; 4],
    /// A pair has pixels in this row.
    any_shown: bool,
}

impl Sprites {
    pub fn new() -> Self {
        Sprites {
            sprites: Default::default(),
            armed: 0,
            quiet_until: 0,
            first_start: 0,
            pairs: std::array::from_fn(|_| Pair { pixels: [0; _], used: 0..0 }),
            any_shown: false,
        }
    }

    pub fn start_row(&mut self) {
        self.quiet_until = self.first_start;
        if std::mem::take(&mut self.any_shown) {
            for pair in &mut self.pairs {
                pair.pixels[std::mem::take(&mut pair.used)].fill(0);
            }
        }
    }

    /// Writes SPRxPOS, SPRxCTL, SPRxDATA or SPRxDATB, with the word at the top of `data`.
    pub fn write(&mut self, offset: u16, data: u64) {
        let number = usize::from(offset >> 3 & 7);
        if offset & 4 == 0 || self.armed >> number & 1 == 0 {
            self.forget_positions();
        }
        let sprite = &mut self.sprites[number];
        match offset & 6 {
            0 => sprite.pos = (data >> 48) as u16,
            2 => {
                sprite.ctl = (data >> 48) as u16;
                self.armed &= !(1 << number);
            }
            4 => {
                sprite.data[0] = data;
                self.armed |= 1 << number;
            }
            _ => sprite.data[1] = data,
        }
    }

    /// Whether a sprite is armed at a position that FS-UAE takes to be in the row.
    pub fn any_armed(&self) -> bool {
        let in_row = |sprite: &Sprite| (1..0x1d8).contains(&sprite.position());
        (0..8).any(|number| self.armed >> number & 1 != 0 && in_row(&self.sprites[number]))
    }

    /// Follows a write that may have moved or armed a sprite.
    pub fn forget_positions(&mut self) {
        (self.quiet_until, self.first_start) = (0, 0);
    }

    /// No sprite starts before this `x`, unless a register is written.
    pub fn next_start(&self) -> usize {
        if self.armed == 0 { usize::MAX } else { self.quiet_until }
    }

    /// Starts the armed sprites whose position is in `span`.
    #[inline(always)]
    pub fn trigger(&mut self, span: &Range<usize>, control: &Control) {
        if span.end > self.next_start() {
            self.compare_positions(span, control);
        }
    }

    fn compare_positions(&mut self, span: &Range<usize>, control: &Control) {
        let mut armed = self.armed;
        (self.quiet_until, self.first_start) = (usize::MAX, usize::MAX);
        while armed != 0 {
            let number = armed.trailing_zeros() as usize;
            armed &= armed - 1;
            let sprite = &self.sprites[number];
            let half_pixel = if control.aga { sprite.ctl >> 4 & 1 } else { 0 };
            let position = 2 * sprite.position() + half_pixel;
            // Scan doubling takes over the top bit of the position, so the sprite shows twice.
            let positions = match control.fmode & SSCAN2 {
                0 => &[position][..],
                _ => &[position & 0x1ff, position | 0x200],
            };
            for x in positions.iter().filter_map(|&position| x_of_position(position)) {
                self.first_start = self.first_start.min(x);
                if span.contains(&x) {
                    self.lay_out(number, x + START_DELAY, control);
                } else if x >= span.end {
                    self.quiet_until = self.quiet_until.min(x);
                }
            }
        }
    }

    fn lay_out(&mut self, number: usize, x: usize, control: &Control) {
        let (bytes, hires) = (fetch_bytes(control.fmode >> 2) as usize, control.hires_sprites());
        let pair = &mut self.pairs[number / 2];
        let data = self.sprites[number].data.map(u64::to_be_bytes);
        let masks = [1, 2].map(|mask| mask << (number % 2 * 2));
        planar::deposit(
            &mut pair.pixels[x..],
            [&data[0][..bytes], &data[1][..bytes]],
            masks,
            hires,
        );
        let end = x + bytes * if hires { 8 } else { 16 };
        let start = if pair.used.is_empty() { x } else { pair.used.start.min(x) };
        pair.used = start..pair.used.end.max(end);
        self.any_shown = true;
    }

    pub fn any_shown(&self) -> bool {
        self.any_shown
    }

    /// The part of `span` in which a pair can have pixels, and the pair's whole row.
    pub fn pair_within(&self, pair: usize, span: &Range<usize>) -> (Range<usize>, &[u8]) {
        let Pair { pixels, used } = &self.pairs[pair];
        (span.start.max(used.start)..span.end.min(used.end), pixels)
    }

    /// Paints the sprites in `span` over `out`, where `planes` let them.
    #[inline(always)]
    pub fn paint(
        &self,
        out: &mut [u32],
        span: &Range<usize>,
        planes: &[u8],
        control: &Control,
        palette: &Colors,
    ) {
        if self.any_shown {
            self.paint_pairs(out, span, planes, control, palette);
        }
    }

    fn paint_pairs(
        &self,
        out: &mut [u32],
        span: &Range<usize>,
        planes: &[u8],
        control: &Control,
        palette: &Colors,
    ) {
        for number in (0..self.pairs.len()).rev() {
            let (part, pixels) = self.pair_within(number, span);
            if part.is_empty() {
                continue;
            }
            let cover = control.cover(number);
            let colors: [u32; 16] = std::array::from_fn(|bits| {
                palette[usize::from(self.register(number, bits as u8, control))][0]
            });
            let out = &mut out[part.start - span.start..part.end - span.start];
            overlay(out, &pixels[part.clone()], &planes[part], cover, &colors);
        }
    }

    /// The sprite that shows at `x` over these bits of the planes, and its colour register.
    pub fn explain(&self, x: usize, planes: u8, control: &Control) -> Option<(u8, u8)> {
        let pair = self.pairs.iter().position(|pair| pair.pixels[x] != 0)?;
        let bits = self.pairs[pair].pixels[x];
        let number = 2 * pair as u8 + u8::from(bits & 3 == 0 && !self.is_attached(pair));
        (!control.cover(pair).hides(planes)).then(|| (number, self.register(pair, bits, control)))
    }

    fn is_attached(&self, pair: usize) -> bool {
        self.sprites[2 * pair + 1].ctl & ATTACH != 0
    }

    fn register(&self, pair: usize, bits: u8, control: &Control) -> u8 {
        let [even_colors, odd_colors] = control.sprite_colors();
        match bits & 3 {
            _ if self.is_attached(pair) => odd_colors + bits,
            0 => odd_colors + 4 * pair as u8 + (bits >> 2),
            even => even_colors + 4 * pair as u8 + even,
        }
    }
}

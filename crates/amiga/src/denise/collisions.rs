//! Collision detection: CLXCON says what counts as a touch, and CLXDAT collects the touches.
//!
//! ```text
//! CLXDAT  14 13 12 11 10  9    8  7  6  5     4  3  2  1     0
//!         sprite pair with     even planes    odd planes     odd with
//!         sprite pair          with a pair    with a pair    even planes
//! ```

use std::ops::Range;

use bus::custom;

use super::control::{EVEN_PLANES, ODD_PLANES};
use super::sprites::Sprites;

const PLAYFIELDS: u16 = 0x0001;
const ODD_PLANES_AND_PAIR_0: u16 = 0x0002;
const EVEN_PLANES_AND_PAIR_0: u16 = 0x0020;
/// The pairs behind bits 9 to 14.
const TWO_PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
const UNUSED: u16 = 0x8000;

#[derive(Clone, Default)]
pub(crate) struct Collisions {
    clxdat: u16,
    /// ENBP: the planes that are compared. One that is left out always matches.
    compared: u8,
    /// MVBP: the bits that they must have.
    wanted: u8,
    /// ENSP: the pairs whose odd sprite counts too.
    odd_sprites: u8,
}

impl Collisions {
    /// Writes CLXCON, which also clears CLXCON2, or CLXCON2, which has planes 7 and 8.
    pub(super) fn write(&mut self, offset: u16, value: u16) {
        if offset == custom::CLXCON {
            (self.compared, self.wanted) = ((value >> 6) as u8 & 0x3f, value as u8 & 0x3f);
            self.odd_sprites = (value >> 12) as u8;
        } else {
            self.compared = self.compared & 0x3f | value as u8 & 0xc0;
            self.wanted = self.wanted & 0x3f | (value << 6) as u8;
        }
    }

    pub fn clxdat(&self) -> u16 {
        UNUSED | self.clxdat
    }

    pub(super) fn playfields_have_touched(&self) -> bool {
        self.clxdat & PLAYFIELDS != 0
    }

    pub fn clear(&mut self) {
        self.clxdat = 0;
    }

    /// Looks at a span of the display window. What has touched already is not looked for again.
    #[inline(always)]
    pub(super) fn detect(
        &mut self,
        span: &Range<usize>,
        planes: &[u8],
        sprites: &Sprites,
        is_dual: bool,
    ) {
        if self.clxdat & PLAYFIELDS == 0
            && planes[span.clone()].iter().any(|&bits| (bits ^ self.wanted) & self.compared == 0)
        {
            self.clxdat |= PLAYFIELDS;
        }
        if sprites.any_shown() {
            self.detect_sprites(span, planes, sprites, is_dual);
        }
    }

    fn detect_sprites(
        &mut self,
        span: &Range<usize>,
        planes: &[u8],
        sprites: &Sprites,
        is_dual: bool,
    ) {
        let Collisions { compared, wanted, odd_sprites, .. } = *self;
        let counted = |pair: usize| if odd_sprites >> pair & 1 != 0 { 0b1111 } else { 0b0011 };
        // In a single playfield the odd planes match only where the even ones do too.
        let odd_planes = if is_dual { ODD_PLANES } else { ODD_PLANES | EVEN_PLANES };
        for pair in 0..4 {
            let (part, pixels) = sprites.pair_within(pair, span);
            for (bit, side) in
                [(ODD_PLANES_AND_PAIR_0, odd_planes), (EVEN_PLANES_AND_PAIR_0, EVEN_PLANES)]
            {
                let (own, compared) = (counted(pair), compared & side);
                self.note(bit << pair, &part, [pixels, planes], |pixel, bits| {
                    (pixel & own != 0) & ((bits ^ wanted) & compared == 0)
                });
            }
        }
        for (bit, (first, second)) in (9..).zip(TWO_PAIRS) {
            let (part, pixels) = sprites.pair_within(first, span);
            let (part, others) = sprites.pair_within(second, &part);
            let (own, other) = (counted(first), counted(second));
            self.note(1 << bit, &part, [pixels, others], |a, b| (a & own != 0) & (b & other != 0));
        }
    }

    /// Sets `bit` if two rows touch anywhere in `part`.
    #[inline(always)]
    fn note(
        &mut self,
        bit: u16,
        part: &Range<usize>,
        rows: [&[u8]; 2],
        touch: impl Fn(u8, u8) -> bool,
    ) {
        if self.clxdat & bit == 0 && !part.is_empty() {
            let [a, b] = rows.map(|row| &row[part.clone()]);
            // With no early exit, this runs on many pixels at once.
            if a.iter().zip(b).fold(false, |any, (&a, &b)| any | touch(a, b)) {
                self.clxdat |= bit;
            }
        }
    }
}

//! Planar to chunky: one bit of every pixel at a time.

/// Pixels that can be tested together, as one word.
pub(super) const GROUP: usize = 8;

/// Each bit of a byte, from the left, as a byte of its own.
static HIRES: [[u8; 8]; 256] = spread();
/// The same with every pixel twice.
static LORES: [[u8; 16]; 256] = spread();

const fn spread<const PIXELS: usize>() -> [[u8; PIXELS]; 256] {
    let mut table = [[0; PIXELS]; 256];
    let mut i = 0;
    while i < 256 * PIXELS {
        let (byte, pixel) = (i / PIXELS, i % PIXELS);
        if byte << (pixel * 8 / PIXELS) & 0x80 != 0 {
            table[byte][pixel] = 0xff;
        }
        i += 1;
    }
    table
}

/// Whether the pixels come in equal pairs.
#[inline(always)]
pub(super) fn is_lores(group: &[u8; GROUP]) -> bool {
    let all = u64::from_le_bytes(*group);
    (all ^ all >> 8) & 0x00ff_00ff_00ff_00ff == 0
}

/// Copies `bits` into bit `plane` of the first of `pixels`, which are hires pixels.
#[inline]
pub(super) fn deposit(pixels: &mut [u8], bits: &[u8], plane: usize, hires: bool) {
    match hires {
        true => deposit_with(&HIRES, pixels, bits, 1 << plane),
        false => deposit_with(&LORES, pixels, bits, 1 << plane),
    }
}

#[inline(always)]
fn deposit_with<const N: usize>(table: &[[u8; N]; 256], pixels: &mut [u8], bits: &[u8], mask: u8) {
    let mask = u64::from_ne_bytes([mask; GROUP]);
    for (pixels, &byte) in pixels.as_chunks_mut::<N>().0.iter_mut().zip(bits) {
        let spread = table[usize::from(byte)].as_chunks().0;
        for (group, &spread) in pixels.as_chunks_mut().0.iter_mut().zip(spread) {
            let merged = u64::from_ne_bytes(*group) & !mask | u64::from_ne_bytes(spread) & mask;
            *group = merged.to_ne_bytes();
        }
    }
}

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

/// Copies each of `rows` into one bit of the first of `pixels`, which are hires pixels. `masks` says
/// which bit.
#[inline(always)]
pub(super) fn deposit<const PLANES: usize>(
    pixels: &mut [u8],
    rows: [&[u8]; PLANES],
    masks: [u8; PLANES],
    hires: bool,
) {
    match hires {
        true => deposit_with(&HIRES, pixels, rows, masks),
        false => deposit_with(&LORES, pixels, rows, masks),
    }
}

#[inline(always)]
fn deposit_with<const N: usize, const PLANES: usize>(
    table: &[[u8; N]; 256],
    pixels: &mut [u8],
    rows: [&[u8]; PLANES],
    masks: [u8; PLANES],
) {
    let groups = pixels.as_chunks_mut::<N>().0;
    let length = rows[0].len().min(groups.len());
    let (groups, rows) = (&mut groups[..length], rows.map(|row| &row[..length]));
    let kept = !masks.iter().fold(0, |all, mask| all | mask);
    for (column, group) in groups.iter_mut().enumerate() {
        let mut merged = group.map(|bits| bits & kept);
        for (row, mask) in rows.iter().zip(masks) {
            let spread = &table[usize::from(row[column])];
            merged = std::array::from_fn(|x| merged[x] | spread[x] & mask);
        }
        *group = merged;
    }
}

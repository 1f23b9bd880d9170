//! Colours, each `0xRRGGBB`, and ways to make palettes of them.

use crate::maths::lerp;

pub type Palette = [u32; 256];

/// Colours at places from 0 to 1, in rising order.
pub type Gradient = [(f64, u32)];

/// Red, green and blue.
pub fn split(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

pub fn join([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// `from` at 0 and `to` at 1.
pub fn mix(from: u32, to: u32, part: f64) -> u32 {
    let (from, to) = (split(from), split(to));
    join([0, 1, 2].map(|n| (lerp(from[n].into(), to[n].into(), part) + 0.5) as u8))
}

/// Darker below 1 and brighter above it.
pub fn scale(colour: u32, brightness: f64) -> u32 {
    mix(0, colour, brightness)
}

/// The colour of a gradient at `place`. Beyond its ends, the end colours go on.
pub fn along(gradient: &Gradient, place: f64) -> u32 {
    let (passed, ahead) = gradient.split_at(gradient.partition_point(|stop| stop.0 <= place));
    match (passed.last(), ahead.first()) {
        (Some(from), Some(to)) => mix(from.1, to.1, (place - from.0) / (to.0 - from.0)),
        (Some(end), None) | (None, Some(end)) => end.1,
        (None, None) => 0,
    }
}

/// Spreads a gradient over `colours`, end to end.
pub fn fill(colours: &mut [u32], gradient: &Gradient) {
    let last = (colours.len().max(2) - 1) as f64;
    for (index, colour) in colours.iter_mut().enumerate() {
        *colour = along(gradient, index as f64 / last);
    }
}

/// A whole palette of one gradient.
pub fn gradient(gradient: &Gradient) -> Palette {
    let mut palette = [0; 256];
    fill(&mut palette, gradient);
    palette
}

/// A palette that starts with `colours` and is black after them.
pub fn padded(colours: &[u32]) -> Palette {
    std::array::from_fn(|index| colours.get(index).copied().unwrap_or(0))
}

/// How unlike two colours look: squared differences, weighted for the eye's liking of green.
pub fn distance(a: u32, b: u32) -> u32 {
    let squared = |shift: u32| (a >> shift & 0xff).abs_diff(b >> shift & 0xff).pow(2);
    3 * squared(16) + 4 * squared(8) + 2 * squared(0)
}

/// The number of the colour most like `wanted`, among at most 256.
#[multiversion::multiversion(targets("x86_64+avx2"))]
pub fn nearest(colours: &[u32], wanted: u32) -> u8 {
    // With the number packed below the distance, one running minimum finds both.
    let ranks = colours.iter().zip(0..256).map(|(&colour, n)| distance(colour, wanted) << 8 | n);
    ranks.fold(u32::MAX, u32::min) as u8
}

/// A threshold from 0 to 15 for ordered dithering: add it, as sixteenths, before rounding down.
pub fn dither(x: usize, y: usize) -> u8 {
    const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    BAYER[y % 4][x % 4]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gradient_passes_through_its_stops() {
        let stops = [(0.25, 0x000000), (0.5, 0xff0080), (1.0, 0xffff80)];
        let colours = [0.0, 0.375, 0.5, 0.75, 2.0].map(|place| along(&stops, place));
        assert_eq!(colours, [0x000000, 0x800040, 0xff0080, 0xff8080, 0xffff80]);
    }

    #[test]
    fn the_first_of_the_nearest_colours_wins() {
        assert_eq!(nearest(&[0xffffff, 0x800000, 0x000000, 0x800000], 0x701010), 1);
    }
}

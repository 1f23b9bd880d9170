//! `rotozoom-com`, against the same mapping in floating point.

use scene::Request;

use super::{dos, pictures, turned};
use crate::common::{Sandbox, assert_same_picture};

const PROGRAM: &[u8] = include_bytes!("../../../roms/dos/rotozoom.com");
/// The sines and the time come after the palette.
const PALETTE_FROM_END: usize = 768 + 2 * 1024 + 2;

fn texel([u, v]: [f64; 2]) -> usize {
    let [u, v] = [u, v].map(|place| place.rem_euclid(256.0) as usize);
    let [x, y] = [u, v].map(|place| (place % 128).abs_diff(64) - usize::from(place % 128 < 64));
    (x + y).min(x.max(y) * 181 / 128) + 128 * usize::from((u < 128) != (v < 128))
}

/// Where a pixel lies in the texture, in the `picture`th picture from 0.
fn place(picture: usize, x: usize, y: usize) -> [f64; 2] {
    let angle = picture as f64 / 1024.0;
    let sine = |speed: f64| turned([1.0, 0.0], speed * angle)[1];
    let scale = 7.0 / 8.0 + sine(2.0) / 2.0;
    let [u, v] = turned([x as f64 - 160.0, 1.2 * (y as f64 - 100.0)], angle);
    [128.0 * sine(1.0) + scale * u, 128.0 * sine(2.0) + scale * v]
}

#[test]
fn each_pixel_shows_the_texel_under_it() {
    const SLACK: f64 = 0.1;
    let palette = dos::palette(&PROGRAM[PROGRAM.len() - PALETTE_FROM_END..]);
    let pictures = pictures(&Request::new("rotozoom-com"));
    for (number, picture) in pictures.enumerate().take(61).step_by(15) {
        for (x, y) in (0..200).flat_map(|y| (0..320).map(move |x| (x, y))) {
            let [u, v] = place(number, x, y);
            let around = [-SLACK, SLACK].map(|du| [-SLACK, SLACK].map(|dv| [u + du, v + dv]));
            let mut colours = around.as_flattened().iter().map(|&place| palette[texel(place)]);
            let shown = picture.pixel(x, 2 * y);
            assert!(colours.any(|colour| colour == shown), "picture {number} at {x}, {y}");
        }
    }
}

#[test]
#[ignore = "needs NASM"]
fn all_orders_give_the_same_pictures() {
    for block in [0, 16, 8] {
        let sandbox = Sandbox::new();
        let program = dos::nasm(&sandbox, "dos/rotozoom", &[&format!("-DBLOCK={block}")]);
        assert!(sandbox.read("x.com") != PROGRAM);
        let both = pictures(&Request::new(program)).zip(pictures(&Request::new("rotozoom-com")));
        for (ours, expected) in both.take(20) {
            assert_same_picture(&ours, &expected, &format!("blocks of {block}"));
        }
    }
}

//! Palettes.

use rasterbox_picture::{Cycle, Indexed, Picture, Reduction};

use crate::{palette, pattern};

fn smooth() -> Picture {
    let pixel = |at: usize| [(at % 64 * 4) as u8, (at / 64 * 4) as u8, 90];
    Picture::from_rgb(64, 64, (0..64 * 64).map(pixel).collect())
}

/// The mean difference between the averages of runs of `run` pixels.
fn error(reduced: &Indexed, run: usize) -> f64 {
    let sums = |pixels: Vec<[u8; 3]>| -> Vec<f64> {
        let sum = |run: &[[u8; 3]], part: usize| run.iter().map(|rgb| f64::from(rgb[part])).sum();
        pixels.chunks(run).flat_map(|run| [0, 1, 2].map(|part| sum(run, part))).collect()
    };
    let pairs = sums(reduced.to_rgb()).into_iter().zip(sums(smooth().to_rgb()));
    pairs.map(|(ours, exact)| (ours - exact).abs()).sum::<f64>() / (3.0 * 64.0 * 64.0)
}

#[test]
fn a_palette_that_fits_is_left_alone() {
    let picture = Picture::from_indices(9, 9, pattern(9, 9, 16), palette(16));
    assert_eq!(Some(&picture.reduce(Reduction::to(16).dither(true))), picture.indexed());
}

#[test]
fn unused_colours_go_first_and_cycles_follow_their_colours() {
    let mut indexed = Indexed::new(2, 1, vec![200, 101], palette(256));
    let cycle = |low, high| Cycle::of_range(low..=high, 4096, false);
    indexed.cycles = vec![cycle(10, 60), cycle(100, 102)];
    let reduced = Picture::from(indexed).reduce(Reduction::to(4));
    assert_eq!(reduced.palette, [100, 101, 102, 200].map(|index| palette(256)[index]));
    assert_eq!((&reduced.indices[..], &reduced.cycles[..]), (&[3, 1][..], &[cycle(0, 2)][..]));
    // Three colours at 15 steps a second.
    assert_eq!(reduced.period(50), Some(10));
}

#[test]
fn true_colour_with_few_colours_loses_none() {
    let pixels: Vec<_> = pattern(20, 20, 30).iter().map(|&n| [n, 255 - n, 3]).collect();
    let reduced = Picture::from_rgb(20, 20, pixels.clone()).reduce(Reduction::to(32).dither(true));
    assert_eq!(reduced.to_rgb(), pixels);
}

#[test]
fn quantising_is_as_close_as_an_even_grid_and_the_same_every_time() {
    // A grid of n x n colours is off by a quarter of its step in two of the three parts.
    for (colors, grid_error) in [(1, 42.7), (16, 10.7), (256, 2.7)] {
        let reduced = smooth().reduce(Reduction::to(colors));
        assert!(reduced.palette.len() <= colors);
        assert!(error(&reduced, 1) < 1.6 * grid_error, "{colors}: {}", error(&reduced, 1));
        assert_eq!(reduced, smooth().reduce(Reduction::to(colors)));
    }
}

#[test]
fn dithering_is_closer_on_average() {
    let [plain, dithered] = [false, true].map(|on| smooth().reduce(Reduction::to(16).dither(on)));
    assert!(error(&dithered, 8) < error(&plain, 8));
}

#[test]
fn twelve_bit_palettes_hold_only_colours_of_the_original_chip_set() {
    let reduced = smooth().reduce(Reduction::to(32).twelve_bit());
    assert!((28..=32).contains(&reduced.palette.len()));
    assert!(reduced.palette.as_flattened().iter().all(|part| part % 17 == 0));
}

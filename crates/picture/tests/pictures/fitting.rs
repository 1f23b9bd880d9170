//! Sizes.

use rasterbox_picture::{Fit, Picture};

/// Colour 9 is the darkest.
fn numbered(width: usize, height: usize) -> Picture {
    let palette = (0..10).map(|n| [255 - 20 * n; 3]).collect();
    Picture::from_indices(width, height, (0..(width * height) as u8).collect(), palette)
}

#[test]
fn indexed_pictures_take_the_nearest_pixel_and_keep_their_palette() {
    let wide = numbered(4, 2);
    let cases: [(_, _, &[u8]); 5] = [
        ((8, 1), Fit::Stretch, &[4, 4, 5, 5, 6, 6, 7, 7]),
        ((2, 2), Fit::Cover, &[1, 2, 5, 6]),
        ((2, 3), Fit::Contain, &[9, 9, 5, 7, 9, 9]),
        ((2, 4), Fit::Center, &[9, 9, 1, 2, 5, 6, 9, 9]),
        ((0, 0), Fit::Stretch, &[6]),
    ];
    for ((width, height), fit, indices) in cases {
        let fitted = wide.fit(width, height, fit);
        assert_eq!(fitted.indexed().unwrap().indices, indices, "{fit:?}");
        assert_eq!(fitted.indexed().unwrap().palette, wide.indexed().unwrap().palette);
    }
}

#[test]
fn enlarging_is_linear_and_shrinking_averages() {
    let ramp = Picture::from_grey(2, 1, vec![0, 40_000]).fit(4, 1, Fit::Stretch);
    assert_eq!(ramp.to_grey(), [0, 10_000, 30_000, 40_000]);

    let pole = Picture::from_grey(1, 16_384, vec![7; 16_384]).fit(16_384, 1, Fit::Stretch);
    assert_eq!(pole.to_grey(), [7; 16_384]);

    let checks = (0..64 * 64).map(|at| [if (at + at / 64) % 2 == 0 { 200 } else { 0 }; 3]);
    let small = Picture::from_rgb(64, 64, checks.collect()).fit(7, 5, Fit::Stretch);
    assert_eq!(small.to_rgb(), [[100; 3]; 35]);
}

#[test]
fn bitplanes_have_whole_words_in_either_order() {
    let picture = Picture::from_indices(3, 2, vec![1, 2, 3, 0, 1, 2], vec![[0; 3]; 4]);
    let indexed = picture.indexed().unwrap();
    assert_eq!(indexed.to_bitplanes(2, false), [0xa0, 0, 0x40, 0, 0x60, 0, 0x20, 0]);
    assert_eq!(indexed.to_bitplanes(2, true), [0xa0, 0, 0x60, 0, 0x40, 0, 0x20, 0]);
}

//! Damaged files give an error or a picture that can be used, never a panic.

use image::{ImageFormat, RgbImage};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rasterbox_picture::{Fit, Picture, Reduction};

use crate::formats::*;
use crate::iff::{HUFFMAN, Iff, pchg};
use crate::{palette, pattern, sample};

fn samples() -> Vec<Vec<u8>> {
    let iff = Iff::new(17, 4, 6).with("CMAP", palette(32).as_flattened());
    let iff = iff.with("CRNG", &[0, 0, 0x40, 0, 0, 1, 2, 4]).with("CCRT", &[1; 14]);
    let iffs = [
        iff.clone().with("CAMG", &[0, 0, 8, 0]),
        Iff { is_packed: true, has_mask: true, ..iff.clone() },
        iff.clone().with("PCHG", &pchg(1, 1, HUFFMAN)),
        iff.clone().with("DRNG", &[0, 1, 0x40, 0, 0, 1, 1, 1, 0, 9, 9, 9, 1, 3]),
        Iff { is_chunky: true, ..iff },
    ];
    let mut samples = vec![indexed_png(2), indexed_gif(1), indexed_bmp(4), indexed_pcx()];
    samples.extend([plain_pcx(5, 1, 9, &[[7; 2]; 4]), plain_pcx(5, 8, 2, &[[7; 2]; 4])]);
    samples.push(plain_pcx(5, 2, 5, &[[7; 2]]));
    samples.extend(iffs.map(|iff| iff.file(&pattern(17, 4, 64))));
    samples.extend([ImageFormat::Jpeg, ImageFormat::Bmp].map(|to| encode(RgbImage::new(5, 3), to)));
    samples.extend(["acbm.iff", "ilbm-pchg.iff", "ilbm-sham.iff", "ilbm-vdat.iff"].map(sample));
    samples
}

/// Whether the file was read.
fn try_file(file: &[u8]) -> bool {
    let Ok(picture) = Picture::decode(file) else { return false };
    let small = picture.fit(3, 3, Fit::Center);
    let reduced = small.reduce(Reduction::to(16));
    assert_eq!((small.to_grey().len(), reduced.to_rgb().len()), (9, 9));
    assert_eq!(reduced.palette_at(1234, 50).len(), reduced.palette.len());
    true
}

#[test]
fn files_cut_at_any_length_do_not_panic() {
    for file in samples() {
        let read: Vec<bool> = (0..=file.len()).map(|length| try_file(&file[..length])).collect();
        assert!(read[file.len()] && !read[file.len() / 2], "{:?}", &file[..4]);
    }
}

#[test]
fn files_with_random_changes_do_not_panic() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut read = 0;
    for sample in samples() {
        for _ in 0..400 {
            let mut file = sample.clone();
            for _ in 0..random.random_range(1..4) {
                // Small values keep most sizes small, and so the test quick.
                let value =
                    [random.random_range(0..9), 0xff][usize::from(random.random_ratio(1, 9))];
                file[random.random_range(0..sample.len().min(200))] = value;
            }
            read += usize::from(try_file(&file));
        }
    }
    assert!(read > 1000, "only {read} files got past their headers");
}

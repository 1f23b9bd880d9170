//! Files written by other programs, each beside a PNG of the pixels that it should give.

use std::{env, fs};

use rasterbox_picture::Picture;

#[test]
#[ignore = "needs RASTERBOX_PICTURES: a folder of pictures, each with NAME.png beside it"]
fn real_files_give_their_expected_pixels() {
    let folder = env::var_os("RASTERBOX_PICTURES").expect("RASTERBOX_PICTURES is set");
    let mut checked = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let expected = path.with_extension("png");
        if path == expected || !expected.exists() {
            continue;
        }
        let expected = image::open(expected).unwrap().into_rgb8();
        let picture = Picture::decode(&fs::read(&path).unwrap()).unwrap();
        assert_eq!((picture.width() as u32, picture.height() as u32), expected.dimensions());

        // Decoders differ in the two bits that HAM8 does not modify.
        let mask = if matches!(picture.ham(), Some((_, 8))) { 0xfc } else { 0xff };
        let pixels = picture.to_rgb().into_flattened();
        let wrong = pixels.iter().zip(expected.iter()).filter(|&(a, b)| (a ^ b) & mask != 0);
        assert_eq!(wrong.count(), 0, "wrong values in {}", path.display());
        checked += 1;
    }
    assert!(checked > 0, "the folder has no pictures");
}

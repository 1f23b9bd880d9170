//! The copper's fold against the blog post's formulas.

use bus::{Frame, Model, Step};
use scene::Request;

use crate::common::{Sandbox, write_picture};
use crate::rig::{AMIGAS, Rig, channels, lores};

/// A picture that tells its rows apart, in as many colours as the machine is to show. They are
/// all of 12 bits, and brighter than the backdrop.
fn stripes(model: Model, width: usize, height: usize) -> Frame {
    let count = if model == Model::Aga { 32 } else { 8 };
    let mut picture = Frame::new(width, height);
    for (at, pixel) in picture.pixels_mut().iter_mut().enumerate() {
        let number = ((at / width + at % width / 40) % count) as u32;
        *pixel = 0xff0000 + number % 4 * 0x5500 + number / 4 * 0x22;
    }
    picture
}

fn fold(model: Model, picture: &Frame, center: f64, amount: f64) -> Frame {
    let sandbox = Sandbox::new();
    write_picture(&sandbox.path("sheet.png"), picture);
    let request =
        Request::new("copper-fold").on(model).set("picture", sandbox.path("sheet.png").display());
    let mut rig = Rig::of(&request.set("center", center).set("amount", amount));
    rig.frames(2);
    rig.picture()
}

#[test]
fn flat_the_picture_is_unchanged() {
    for model in AMIGAS {
        for (width, height) in [(320, 256), (320, 200), (162, 51)] {
            let picture = stripes(model, width, height);
            let shown = fold(model, &picture, 0.5, 0.0);
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let actual = lores(&shown, (320 - width) / 2 + x, (256 - height) / 2 + y);
                assert_eq!(actual, picture.pixel(x, y), "{model}, {width} x {height}, at {x}, {y}");
            }
        }
    }
}

#[test]
fn rows_edges_and_shadow_follow_the_formulas() {
    let cases =
        [(0.5, 0.3), (0.5, 0.9), (0.25, 0.6), (0.8, 0.45), (0.0, 0.4), (1.0, 0.4), (0.5, 1.0)];
    for (model, (c, a)) in AMIGAS.into_iter().flat_map(|model| cases.map(|case| (model, case))) {
        let picture = stripes(model, 320, 256);
        let shown = fold(model, &picture, c, a);
        // Half a step: of 4 bits on OCS, and between two banks on AGA.
        let rounding = if model == Model::Aga { 1.0 + 255.0 * a / 12.0 } else { 9.0 };
        for y in 0..256 {
            let border = shown.pixel(0, 16 + y);
            let t = c + (y as f64 + 0.5 - 256.0 * c) / (256.0 * (1.0 - a));
            let sunk = if t < c { t / c } else { (1.0 - t) / (1.0 - c) };
            let inset = 320.0 * a * sunk * f64::min(c, 1.0 - c) / 2.0;
            let d = if c == 0.0 { 1.0 } else { ((t - c).abs() / c).min(1.0) };
            for x in 0..320 {
                let (actual, from_side) = (lores(&shown, x, y), x.min(319 - x) as f64 + 0.5);
                let place = (model, c, a, x, y);
                if !(0.0..1.0).contains(&t) || from_side < inset - 0.01 {
                    assert_eq!(actual, border, "{place:?}");
                } else if from_side > inset + 0.01 {
                    let texel = channels(picture.pixel(x, (256.0 * t) as usize));
                    for (actual, texel) in channels(actual).into_iter().zip(texel) {
                        assert!(
                            (actual - texel * (1.0 - a * (1.0 - d))).abs() <= rounding,
                            "{place:?}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn a_picture_of_any_shape_is_fitted() {
    for (width, height) in [(1, 1), (3000, 2), (2, 3000), (321, 257)] {
        let shown = fold(Model::Ocs, &stripes(Model::Ocs, width, height), 0.5, 0.0);
        assert!((127..=128).any(|y| lores(&shown, 160, y) >> 16 == 0xff), "{width} x {height}");
    }
}

#[test]
fn the_cpu_writes_only_copper_lists() {
    for model in AMIGAS {
        let mut rig = Rig::new("copper-fold", model, "frames=16");
        rig.frame();
        let bitmap = rig.planes()[0];
        for step in rig.frames(16) {
            if let Step::Mem { address, bytes } = step {
                assert!(address as usize + bytes.len() <= bitmap);
            }
        }
    }
}

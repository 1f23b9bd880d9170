//! The copper's fold against rays from the eye, and the blog post's shadow.

use bus::{Frame, Model, Step};
use scene::Request;

use crate::common::{Sandbox, write_picture};
use crate::shading::rig::{AMIGAS, Rig, channels, lores};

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

/// Where a ray through row `y` hits the sheet, from 0 to 1 down it, and how large it looks there.
/// The eye is 3.6 sheets away, level with the crease. The wider panel ends in the screen's plane.
fn hit(y: usize, c: f64, a: f64) -> (f64, f64) {
    let (cos, sin) = (1.0 - a, (1.0 - a).acos().sin());
    let (slope, crease) = (((y as f64 + 0.5) / 256.0 - c) / 3.6, 3.6 + sin * c.max(1.0 - c));
    let from_crease = slope * crease / (cos + slope.abs() * sin);
    (c + from_crease, 3.6 / (crease - from_crease.abs() * sin))
}

#[test]
fn rows_widths_and_shadow_follow_the_formulas() {
    let cases =
        [(0.5, 0.3), (0.5, 0.9), (0.25, 0.6), (0.8, 0.45), (0.0, 0.4), (1.0, 0.4), (0.5, 1.0)];
    for (model, (c, a)) in AMIGAS.into_iter().flat_map(|model| cases.map(|case| (model, case))) {
        let picture = stripes(model, 320, 256);
        let shown = fold(model, &picture, c, a);
        // Half a step: of 4 bits on OCS, and between two banks on AGA.
        let rounding = if model == Model::Aga { 1.0 + 255.0 * a / 12.0 } else { 9.0 };
        for y in 0..256 {
            let (border, (t, scale)) = (shown.pixel(0, 16 + y), hit(y, c, a));
            // A row has one shade, that of its middle.
            let middle = ((256.0 * t).floor() + 0.5) / 256.0;
            let d = if c == 0.0 { 1.0 } else { ((middle - c).abs() / c).min(1.0) };
            for x in 0..320 {
                let (actual, aside) = (lores(&shown, x, y), x as f64 + 0.5 - 160.0);
                let (place, u) = ((model, c, a, x, y), 160.0 + aside / scale);
                if !(0.0..1.0).contains(&t) || aside.abs() > 160.0 * scale + 0.25 {
                    assert_eq!(actual, border, "{place:?}");
                // A copy is up to 5 pixels too long at each end, which blurs the stripes' borders.
                } else if aside.abs() < 160.0 * scale - 0.25 && (8.0..32.0).contains(&(u % 40.0)) {
                    let texel = channels(picture.pixel(u as usize, (256.0 * t) as usize));
                    for (actual, texel) in channels(actual).into_iter().zip(texel) {
                        let expected = texel * (1.0 - a * (1.0 - d));
                        assert!((actual - expected).abs() <= rounding, "{place:?}");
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

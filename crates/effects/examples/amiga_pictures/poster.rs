//! A travel poster of mountains at sunset. All its colours lie on one ramp, so that it still looks
//! good with only eight of them.

use image::{Rgb, RgbImage};
use rasterbox_effects::chunky::palette::{Gradient, along, split};
use rasterbox_effects::maths::{Vec2, lerp, sin};

const WIDTH: u32 = 288;
const HEIGHT: u32 = 224;
const SHORE: f64 = 168.0;

const RAMP: &Gradient = &[
    (0.0, 0x111133),
    (1.0, 0x442255),
    (2.0, 0x773366),
    (3.0, 0xbb4466),
    (4.0, 0xee6655),
    (5.0, 0xff9955),
    (6.0, 0xffcc77),
    (7.0, 0xffffcc),
];

pub fn paint() -> RgbImage {
    RgbImage::from_fn(WIDTH, HEIGHT, |x, y| {
        // Quarter steps of the ramp make 29 colours, which AGA shows as they are.
        let ink = libm::round(4.0 * ink(Vec2::new(x.into(), y.into()))) / 4.0;
        Rgb(split(along(RAMP, ink)))
    })
}

/// The place on the ramp.
fn ink(point: Vec2) -> f64 {
    const PINES: [(f64, f64); 7] = [
        (14.0, 96.0),
        (38.0, 124.0),
        (58.0, 158.0),
        (74.0, 182.0),
        (232.0, 176.0),
        (252.0, 140.0),
        (275.0, 112.0),
    ];
    let bank = f64::from(HEIGHT) + 4.0 - 0.0013 * (point.x - 150.0).powi(2);
    if point.y > bank || PINES.iter().any(|&tip| is_in_pine(point - Vec2::from(tip))) {
        return 0.0;
    }
    if point.y < SHORE {
        return land_and_sky(point);
    }
    let below = point.y - SHORE;
    let ripple = (1.0 + 0.12 * below) * sin(1.9 * below.sqrt());
    0.9 * land_and_sky(Vec2::new(point.x + ripple, SHORE - 1.0 - 2.2 * below)) + 0.2
}

fn land_and_sky(point: Vec2) -> f64 {
    // Nearest first: the mean height of each ridge, its peaks, and its ink.
    for (number, (base, peaks, ink)) in
        (0..).zip([(158.0, 9.0, 1.0), (140.0, 17.0, 2.0), (116.0, 27.0, 3.0)])
    {
        let zigzag = |turns: f64| 4.0 * (turns.rem_euclid(1.0) - 0.5).abs() - 1.0;
        let along = point.x / 150.0 + 0.37 * f64::from(number) + 0.07;
        let outline = 0.7 * zigzag(along) + 0.3 * zigzag(2.7 * along) + 0.08 * zigzag(9.3 * along);
        let below_ridge = point.y - base - peaks * outline;
        if below_ridge > 0.0 {
            // Mist gathers in the valleys.
            return ink + (below_ridge / 40.0).min(1.0);
        }
    }
    let from_sun = point.distance(Vec2::new(170.0, 76.0));
    let is_bird = |at: (f64, f64)| {
        let wing = (point - Vec2::from(at)).with_x((point.x - at.0).abs());
        wing.x < 8.0 && (wing.y + 3.0 * sin(wing.x / 22.0)).abs() < 1.1 - wing.x / 14.0
    };
    if [(78.0, 44.0), (98.0, 32.0), (104.0, 55.0)].into_iter().any(is_bird) {
        1.0
    } else if from_sun < 34.0 {
        7.0
    } else {
        lerp(6.4, 2.6, from_sun / 190.0) + (point.y - 70.0) / 90.0
    }
}

fn is_in_pine(from_tip: Vec2) -> bool {
    let bough = (from_tip.y / 9.0).fract();
    from_tip.y > 0.0 && from_tip.x.abs() < from_tip.y * 0.19 * (0.55 + 0.6 * bough)
}

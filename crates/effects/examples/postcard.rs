//! Paints `roms/pictures/postcard.png`, the picture that the folds show.
//!
//! It is a poster in flat inks from one range of colours, so that it survives being reduced to 8.
//!
//! ```text
//! cargo run -p rasterbox-effects --example postcard -- roms/pictures/postcard.png
//! ```

use std::error::Error;

use drivers::chunky::palette::{self, Gradient};
use drivers::maths::fractal::Field;
use drivers::maths::{Vec2, sin};
use drivers::settings::Random;
use rand::SeedableRng;

/// The picture is laid out on 320 x 256, and saved at twice that.
const SIZE: Vec2 = Vec2::new(320.0, 256.0);
const SHORE: f64 = 172.0;
const SUN: Vec2 = Vec2::new(196.0, 104.0);

const INKS: &Gradient = &[
    (0.0, 0x140c30),
    (0.18, 0x38205c),
    (0.36, 0x782c78),
    (0.54, 0xcc4470),
    (0.7, 0xf87c58),
    (0.86, 0xffc468),
    (1.0, 0xfff4d8),
];

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name the PNG file to write")?;
    let rough = Field::plasma(512, 64, 0.56, &mut Random::seed_from_u64(5));
    let picture = image::RgbImage::from_fn(640, 512, |x, y| {
        let samples = (0..9).map(|n| {
            let within = Vec2::new(f64::from(n % 3), f64::from(n / 3)) / 3.0;
            let tone = card((Vec2::new(x.into(), y.into()) + within) / 2.0, &rough);
            palette::split(palette::along(INKS, tone)).map(u32::from)
        });
        let sums = samples.fold([0; 3], |sums, rgb| [0, 1, 2].map(|n| sums[n] + rgb[n]));
        image::Rgb(sums.map(|sum| (sum / 9) as u8))
    });
    Ok(picture.save(path)?)
}

/// The place in [`INKS`] of a point's colour.
fn card(point: Vec2, rough: &Field) -> f64 {
    let to_edge = point.min(SIZE - point).min_element();
    if to_edge < 7.0 {
        return 1.0;
    }
    if near_bank(point, rough) {
        return 0.0;
    }
    boat(point)
        .unwrap_or_else(|| if point.y < SHORE { land(point, rough) } else { lake(point, rough) })
}

fn land(point: Vec2, rough: &Field) -> f64 {
    let noise = |x: f64, row: f64| rough.sample(x, row) - 0.5;
    let shore_trees = (point.x / 5.0).floor();
    let tip =
        Vec2::new(5.0 * shore_trees + 2.5, SHORE - 7.0 - 14.0 * noise(47.0 * shore_trees, 9.0));
    if point.y > SHORE - 2.0 || point.y - tip.y > 3.0 * (point.x - tip.x).abs() {
        return 0.12;
    }
    for (height, swing, tone, row) in [(20.0, 30.0, 0.24, 40.0), (33.0, 44.0, 0.36, 300.0)] {
        if point.y > SHORE - height - swing * noise(1.5 * point.x, row) {
            return tone;
        }
    }
    for (peak, row) in [(Vec2::new(104.0, 62.0), 170.0), (Vec2::new(274.0, 100.0), 420.0)] {
        let (aside, below) = (point.x - peak.x, point.y - peak.y);
        if below > 0.85 * aside.abs() + 0.4 * aside.abs().min(50.0) * noise(2.5 * point.x, row) {
            let spine = aside - 0.2 * below - below.min(40.0) * noise(4.0 * point.y, row + 50.0);
            let is_lit = (spine > 0.0) == (peak.x < SUN.x);
            let is_snow = below < 0.2 * (SHORE - peak.y) + 9.0 + 40.0 * noise(9.0 * point.x, row);
            return [[0.29, 0.5], [0.42, 1.0]][usize::from(is_snow)][usize::from(is_lit)];
        }
    }
    sky(point)
}

fn sky(point: Vec2) -> f64 {
    for (x, y, size) in [(226.0, 46.0, 7.0), (246.0, 56.0, 5.5), (212.0, 60.0, 4.5)] {
        let wing = (point.x - x).abs() / size;
        if wing < 1.0 && (point.y - y + 0.4 * size * sin(0.36 * wing)).abs() < 1.1 - 0.7 * wing {
            return 0.06;
        }
    }
    for (x, y, length, tone) in [
        (168.0, 92.0, 22.0, 0.76),
        (232.0, 112.0, 26.0, 0.76),
        (52.0, 52.0, 24.0, 0.6),
        (70.0, 45.0, 14.0, 0.6),
        (282.0, 74.0, 18.0, 0.7),
    ] {
        if Vec2::new(((point.x - x).abs() - length).max(0.0), point.y - y).length() < 2.5 {
            return tone;
        }
    }
    let from_sun = point.distance(SUN);
    if from_sun < 33.0 {
        return 1.0;
    }
    let ring = ((point - SUN) * Vec2::new(0.72, 1.0)).length().max(from_sun.min(44.0));
    (0.92 - 0.085 * ((ring - 28.0) / 15.0).floor()).clamp(0.2, 0.86)
}

fn lake(point: Vec2, rough: &Field) -> f64 {
    let depth = point.y - SHORE;
    let ripple = (depth / 2.0).floor();
    let shift = (8.0 + 0.6 * depth) * (rough.sample(0.3 * point.x, 53.0 * ripple) - 0.5);
    0.86 * land(Vec2::new(point.x + shift, SHORE - 1.0 - 2.6 * ripple), rough)
}

/// A paper boat, and its reflection.
fn boat(point: Vec2) -> Option<f64> {
    const FACETS: [([(f64, f64); 3], f64); 6] = [
        ([(-30.0, -18.0), (0.0, -9.0), (-17.0, 0.0)], 0.86),
        ([(30.0, -18.0), (0.0, -9.0), (17.0, 0.0)], 1.0),
        ([(-17.0, 0.0), (0.0, -9.0), (17.0, 0.0)], 0.74),
        ([(0.0, -32.0), (-15.0, -9.0), (0.0, -9.0)], 0.74),
        ([(0.0, -32.0), (15.0, -9.0), (0.0, -9.0)], 1.0),
        ([(-30.0, -18.0), (30.0, -18.0), (0.0, -8.0)], 0.54),
    ];
    let mut local = point - Vec2::new(128.0, 222.0);
    let is_reflection = local.y > 0.0;
    if is_reflection {
        local = Vec2::new(local.x + 1.5 * sin(local.y / 4.0), -1.6 * local.y);
    }
    let covers = |corners: &[(f64, f64); 3]| {
        let corners = corners.map(Vec2::from);
        let sides =
            [0, 1, 2].map(|n| (corners[(n + 1) % 3] - corners[n]).perp_dot(local - corners[n]));
        sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
    };
    let (_, tone) = FACETS.iter().find(|(corners, _)| covers(corners))?;
    Some(if is_reflection { tone * 0.62 } else { *tone })
}

/// The dark ground in the lower corners, with its pines.
fn near_bank(point: Vec2, rough: &Field) -> bool {
    let from_side = point.x.min(1.3 * (SIZE.x - point.x));
    let ground =
        222.0 + from_side * from_side / 260.0 + 14.0 * (rough.sample(3.0 * point.x, 77.0) - 0.5);
    let pines = [(24.0, 92.0), (50.0, 146.0), (298.0, 138.0), (277.0, 182.0)];
    point.y > ground
        || pines.into_iter().any(|(x, top)| {
            let (aside, below) = ((point.x - x).abs(), point.y - top);
            let bough = ((below - 0.45 * aside) / 9.0).rem_euclid(1.0);
            below > 0.0 && aside < (1.0 + 0.15 * below) * (0.45 + 0.75 * bough)
        })
}

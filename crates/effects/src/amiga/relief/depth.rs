//! Turns a depth picture of any size into the Z of each point of the screen.

use std::ops::Range;

use drivers::settings::Settings;

/// Whether the picture must be inverted to make near bright.
pub const NEAR: [(&str, bool); 2] = [("bright", false), ("dark", true)];
/// Whether depth 0 is part of the object.
pub const BACKGROUNDS: [(&str, bool); 2] = [("empty", false), ("far", true)];

/// The screen and the object's depth, in units.
pub const WIDTH: usize = 160;
pub const HEIGHT: usize = 128;
pub const DEPTH: usize = 128;

/// Each point's distance from the bulbs' plane, row by row, with `detail` points in a unit.
pub fn read(settings: &Settings, detail: usize) -> Vec<Option<u32>> {
    let picture = settings.picture("depth").expect("it has no words");
    let mut nearness = picture.to_grey();
    if settings.choice("near", &NEAR) {
        nearness.iter_mut().for_each(|value| *value = !*value);
    }
    let fills_screen = settings.choice("background", &BACKGROUNDS);
    let is_object = |value: &u16| fills_screen || *value != 0;

    // An object that fills the screen is cropped to it. Any other is fitted inside.
    let (width, height) = (WIDTH * detail, HEIGHT * detail);
    let [across, down] = [(picture.width(), width), (picture.height(), height)]
        .map(|(pixels, points)| pixels as f64 / points as f64);
    let zoom = if fills_screen { across.min(down) } else { across.max(down) };

    let (mut nearest, mut farthest) = (u16::MAX, 0);
    if settings.switch("stretch") {
        nearest = nearness.iter().copied().max().unwrap_or(nearest);
        farthest = nearness.iter().copied().filter(is_object).min().unwrap_or(farthest);
    }
    let z_for_a_step = (DEPTH * detail) as f64 / (f64::from(nearest) - f64::from(farthest) + 1.0);

    // A plain resize would blend the outline with the void, and give the object a distant rim.
    let z = |x, y| {
        let columns = pixels_under(x, width, picture.width(), zoom);
        let rows = pixels_under(y, height, picture.height(), zoom);
        let pixels = columns.len() * rows.len();
        let values = rows.flat_map(|row| &nearness[row * picture.width()..][columns.clone()]);
        let add = |(count, sum), value: &u16| (count + 1, sum + f64::from(*value));
        let (count, sum) = values.filter(|value| is_object(value)).fold((0, 0.0), add);
        (2 * count > pixels)
            .then(|| ((f64::from(nearest) - sum / count as f64) * z_for_a_step) as u32)
    };
    (0..width * height).map(|at| z(at % width, at / width)).collect()
}

/// The pixels that fall on one of a row of `points`, with the middles of both rows together.
fn pixels_under(point: usize, points: usize, pixels: usize, zoom: f64) -> Range<usize> {
    let edge = |point: f64| (point - points as f64 / 2.0) * zoom + pixels as f64 / 2.0;
    let (middle, half) = (edge(point as f64 + 0.5), zoom.max(1.0) / 2.0);
    let [first, end] =
        [middle - half, middle + half].map(|edge| ((edge + 0.5) as usize).min(pixels));
    first..end
}

//! Draws the letters of the `no-cpu` demo as two bitplanes of 320 x 80, one after the other.
//!
//! ```sh
//! cargo run -p rasterbox-effects --example no_cpu_logo -- roms/copper/no-cpu-logo.bpl
//! ```

const WIDTH: usize = 320;
const HEIGHT: usize = 80;

// The colour numbers. The copper turns the face into chrome.
const CLEAR: u8 = 0;
const DARK: u8 = 1;
const FACE: u8 = 2;
const SHINE: u8 = 3;

type Point = (f64, f64);

/// Half the thickness of a stroke.
const RADIUS: f64 = 7.5;
const SLANT: f64 = 0.16;

/// Its x and y, and how round it is.
type Corner = (f64, f64, f64);

/// Each letter's left edge, and the corners along its middle line.
#[rustfmt::skip]
const LETTERS: [(f64, &[Corner]); 5] = [
    (27.0, &[(0., 50., 0.), (0., 0., 0.), (32., 50., 0.), (32., 0., 0.)]),
    (80.0, &[(0., 25., 0.), (0., 0., 16.), (34., 0., 16.), (34., 50., 16.), (0., 50., 16.), (0., 25., 0.)]),
    (150.0, &[(30., 0., 0.), (0., 0., 18.), (0., 50., 18.), (30., 50., 0.)]),
    (201.0, &[(0., 50., 0.), (0., 0., 0.), (32., 0., 14.), (32., 29., 14.), (0., 29., 0.)]),
    (253.0, &[(0., 0., 0.), (0., 50., 16.), (33., 50., 16.), (33., 0., 0.)]),
];

fn main() -> std::io::Result<()> {
    let path = std::env::args_os().nth(1).expect("give the file to write");
    let strokes: Vec<_> = LETTERS.iter().map(|&(left, corners)| stroke(left, corners)).collect();
    let pixels: Vec<u8> =
        (0..WIDTH * HEIGHT).map(|at| pixel(&strokes, at % WIDTH, at / WIDTH)).collect();
    let plane = |plane: u8| {
        let gather = move |byte: u8, pixel: &u8| byte << 1 | pixel >> plane & 1;
        pixels.chunks(8).map(move |eight| eight.iter().fold(0, gather))
    };
    std::fs::write(path, plane(0).chain(plane(1)).collect::<Vec<_>>())
}

fn between(from: Point, to: Point, part: f64) -> Point {
    (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part)
}

fn distance(from: Point, to: Point) -> f64 {
    ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt()
}

/// A letter's middle line on the screen, with each round corner cut off by a parabola.
fn stroke(left: f64, corners: &[(f64, f64, f64)]) -> Vec<Point> {
    let mut points = Vec::new();
    for (number, &(x, y, roundness)) in corners.iter().enumerate() {
        if roundness == 0.0 {
            points.push((x, y));
            continue;
        }
        let [start, end] = [corners[number - 1], corners[number + 1]].map(|(far_x, far_y, _)| {
            between((x, y), (far_x, far_y), roundness / distance((x, y), (far_x, far_y)))
        });
        let curve = |part| between(between(start, (x, y), part), between((x, y), end, part), part);
        points.extend((0..=16).map(|step| curve(f64::from(step) / 16.0)));
    }
    points.into_iter().map(|(x, y)| (left + x + SLANT * (25.0 - y), 10.0 + y)).collect()
}

/// The way from the nearest middle line to a point.
fn from_middle(strokes: &[Vec<Point>], (x, y): Point) -> Point {
    let ways = strokes.iter().flat_map(|points| points.windows(2)).map(|ends| {
        let (from, to) = (ends[0], ends[1]);
        let along = (x - from.0) * (to.0 - from.0) + (y - from.1) * (to.1 - from.1);
        let nearest =
            between(from, to, (along / distance(from, to).powi(2).max(1e-9)).clamp(0.0, 1.0));
        (x - nearest.0, y - nearest.1)
    });
    ways.min_by(|&a, &b| distance((0.0, 0.0), a).total_cmp(&distance((0.0, 0.0), b))).unwrap()
}

fn pixel(strokes: &[Vec<Point>], x: usize, y: usize) -> u8 {
    let is_even = (x + y).is_multiple_of(2);
    let way = |behind: f64| {
        from_middle(strokes, (x as f64 + 0.5 - 0.6 * behind, y as f64 + 0.5 - behind))
    };
    let far = |behind: f64| distance((0.0, 0.0), way(behind));
    if far(0.0) < RADIUS {
        // The bevel shines where it faces the upper left, and is in shade opposite.
        let light = (-0.6 * way(0.0).0 - 0.8 * way(0.0).1) / far(0.0);
        return match far(0.0) > RADIUS - 2.0 {
            true if light > 0.3 || (light > -0.1 && is_even) => SHINE,
            true if light < -0.3 && is_even => DARK,
            _ => FACE,
        };
    }
    // The same shape again, further down and to the right, makes the sides and then a shadow.
    match (0..=9).find(|&behind| far(behind.into()) < RADIUS + 1.4) {
        Some(0..=3) => DARK,
        Some(_) if is_even => DARK,
        _ => CLEAR,
    }
}

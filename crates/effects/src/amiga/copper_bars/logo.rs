//! The RASTERBOX logo: outlines of letters, bevelled and given depth as they become pixels.

use drivers::chunky::palette::{self, Gradient, along};
use drivers::maths::Vec2;

pub const PLANES: u32 = 4;

/// Colour 0 is the background, and the copper changes it and the face on each line.
const FACE: u8 = 1;
pub const FIRST_FIXED_COLOUR: u8 = 2;
const STEEL_SHADES: usize = 14;

const STEEL: &Gradient =
    &[(0.0, 0x000008), (0.25, 0x222c55), (0.55, 0x6680aa), (0.8, 0xbbd4ee), (1.0, 0xffffff)];

/// Polished metal mirrors a sky above a desert.
const CHROME: &Gradient = &[
    (0.0, 0x1838a8),
    (0.2, 0x50a0f0),
    (0.37, 0xf0ffff),
    (0.39, 0x401810),
    (0.54, 0xb86018),
    (0.7, 0xffd880),
    (1.0, 0xffffff),
];

/// The top left corner on the screen, and the pixels in a step of the letters' grid.
const CORNER: Vec2 = Vec2::new(20.0, 64.0);
const GRID: Vec2 = Vec2::new(2.5, 3.0);
const SLANT: f64 = 1.0 / 6.0;
/// In grid steps: from one letter to the next, and down to the tip of the longest.
const PITCH: f64 = 13.0;
const HEIGHT: f64 = 27.0;
/// In pixels.
const BEVEL: f64 = 2.0;
const THICKNESS: i32 = 4;

/// A letter's outline and those of its holes, on a grid of 12 x 20.
type Letter = &'static [&'static [(i8, i8)]];

const UPPER_HOLE: &[(i8, i8)] = &[(4, 4), (7, 4), (8, 5), (8, 7), (7, 8), (4, 8)];

#[rustfmt::skip]
const LETTERS: [Letter; 9] = [
    // R, with a long stem
    &[&[(-2, 0), (9, 0), (12, 3), (12, 8), (10, 10), (12, 12), (12, 20), (8, 20), (8, 13), (7, 12),
        (4, 12), (4, 23), (0, 27), (0, 3)], UPPER_HOLE],
    // A
    &[&[(3, 0), (9, 0), (12, 3), (12, 20), (8, 20), (8, 14), (4, 14), (4, 20), (0, 20), (0, 3)],
      &[(5, 4), (7, 4), (8, 5), (8, 10), (4, 10), (4, 5)]],
    // S
    &[&[(3, 0), (12, 0), (12, 4), (5, 4), (4, 5), (4, 7), (5, 8), (9, 8), (12, 11), (12, 17),
        (9, 20), (0, 20), (0, 16), (7, 16), (8, 15), (8, 13), (7, 12), (3, 12), (0, 9), (0, 3)]],
    // T
    &[&[(0, 0), (12, 0), (12, 4), (8, 4), (8, 20), (4, 20), (4, 4), (0, 4)]],
    // E
    &[&[(3, 0), (12, 0), (12, 4), (5, 4), (4, 5), (4, 8), (10, 8), (10, 12), (4, 12), (4, 15),
        (5, 16), (12, 16), (12, 20), (3, 20), (0, 17), (0, 3)]],
    // R
    &[&[(0, 0), (9, 0), (12, 3), (12, 8), (10, 10), (12, 12), (12, 20), (8, 20), (8, 13), (7, 12),
        (4, 12), (4, 20), (0, 20)], UPPER_HOLE],
    // B
    &[&[(0, 0), (9, 0), (12, 3), (12, 8), (10, 10), (12, 12), (12, 17), (9, 20), (0, 20)],
      UPPER_HOLE, &[(4, 12), (7, 12), (8, 13), (8, 15), (7, 16), (4, 16)]],
    // O
    &[&[(3, 0), (9, 0), (12, 3), (12, 17), (9, 20), (3, 20), (0, 17), (0, 3)],
      &[(5, 4), (7, 4), (8, 5), (8, 15), (7, 16), (5, 16), (4, 15), (4, 5)]],
    // X, with a long leg
    &[&[(0, 0), (4, 0), (4, 5), (6, 7), (8, 5), (8, 0), (12, 0), (12, 7), (9, 10), (12, 13),
        (12, 27), (8, 23), (8, 15), (6, 13), (4, 15), (4, 20), (0, 20), (0, 13), (3, 10), (0, 7)]],
];

/// Shades of steel from black to white, for all but the face.
pub fn fixed_colours() -> [u32; STEEL_SHADES] {
    let mut colours = [0; STEEL_SHADES];
    palette::fill(&mut colours, STEEL);
    colours
}

/// The colour of the face in row `y`, if the logo reaches that row.
pub fn face_colour(y: i32) -> Option<u32> {
    let down = (f64::from(y) - CORNER.y) / (HEIGHT * GRID.y);
    (0.0..1.0).contains(&down).then(|| along(CHROME, down))
}

/// The colour number of a pixel of the screen.
pub fn pixel(x: i32, y: i32) -> u8 {
    let steel = |light: f64| FIRST_FIXED_COLOUR + (light * (STEEL_SHADES - 1) as f64 + 0.5) as u8;
    if !(-2.0..HEIGHT * GRID.y + f64::from(THICKNESS + 2)).contains(&(f64::from(y) - CORNER.y)) {
        return 0;
    }
    let centre = Vec2::new(x.into(), y.into()) + 0.5;
    let (depth, outwards) = depth_in_letters(centre);
    if depth > BEVEL {
        return FACE;
    }
    if depth > 0.0 {
        return steel(0.62 + 0.38 * outwards.dot(Vec2::new(-0.6, -0.8)));
    }
    if depth > -1.0 {
        return steel(0.0);
    }
    // Behind the face, the same shape again, further down and to the right, makes the sides.
    let behind = |step: i32| depth_in_letters(centre - Vec2::new(0.5, 1.0) * f64::from(step)).0;
    match (1..=THICKNESS).find(|&step| behind(step) > -1.0) {
        Some(step) => steel(0.08 * f64::from(THICKNESS - step)),
        None => 0,
    }
}

/// How far inside the letters a point is, or outside if negative, and the way to the outline.
fn depth_in_letters(point: Vec2) -> (f64, Vec2) {
    let point = point - CORNER;
    let (mut is_inside, mut to_outline) = (false, Vec2::splat(1000.0));
    for (place, letter) in (0..).zip(LETTERS) {
        let to_pixels = |&(x, y): &(i8, i8)| {
            let upright = Vec2::new(f64::from(x) + PITCH * f64::from(place), y.into()) * GRID;
            upright - Vec2::X * SLANT * upright.y - point
        };
        if to_pixels(&(6, 13)).abs().cmpgt(Vec2::new(30.0, 45.0)).any() {
            continue;
        }
        for corners in letter {
            let next = corners.iter().cycle().skip(1).map(to_pixels);
            for (from, to) in corners.iter().map(to_pixels).zip(next) {
                let side = to - from;
                let nearest = from - side * (from.dot(side) / side.dot(side)).clamp(-1.0, 0.0);
                if nearest.length_squared() < to_outline.length_squared() {
                    to_outline = nearest;
                }
                // A ray from inside crosses the outline an odd number of times.
                is_inside ^= (from.y > 0.0) != (to.y > 0.0) && from.x > side.x * from.y / side.y;
            }
        }
    }
    let distance = to_outline.length();
    (if is_inside { distance } else { -distance }, to_outline.normalize_or_zero())
}

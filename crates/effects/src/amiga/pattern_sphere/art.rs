//! The pattern, the backdrop, and the palette that puts them together.

use drivers::chunky::palette::{Gradient, along, dither};
use drivers::maths::{Vec2, Vec3, lerp};

use super::{Cut, INSIDE, ODD, OUTSIDE, Plan, Role};

/// Gradients from dark to bright.
pub struct Theme {
    outside: &'static Gradient,
    odd: &'static Gradient,
    inside: &'static Gradient,
    backdrop: &'static Gradient,
}

const GOLD: &Gradient =
    &[(0.0, 0x38101c), (0.25, 0x8c3410), (0.55, 0xe48818), (0.8, 0xffd458), (1.0, 0xfffff0)];
const SILVER: &Gradient =
    &[(0.0, 0x1c2040), (0.25, 0x405478), (0.55, 0x84a4c4), (0.8, 0xc8e4f4), (1.0, 0xffffff)];
const JADE: &Gradient =
    &[(0.0, 0x082830), (0.25, 0x086448), (0.55, 0x30b868), (0.8, 0xa0f098), (1.0, 0xffffff)];

pub const THEMES: [(&str, &Theme); 3] = [
    (
        "gold",
        &Theme {
            outside: GOLD,
            odd: SILVER,
            inside: &[(0.0, 0x140008), (0.5, 0x480c14), (1.0, 0x902818)],
            backdrop: &[(0.0, 0x040a1c), (0.5, 0x0a1e38), (1.0, 0x143858)],
        },
    ),
    (
        "silver",
        &Theme {
            outside: SILVER,
            odd: GOLD,
            inside: &[(0.0, 0x040414), (0.5, 0x141c48), (1.0, 0x304890)],
            backdrop: &[(0.0, 0x140410), (0.5, 0x300c1c), (1.0, 0x501828)],
        },
    ),
    (
        "jade",
        &Theme {
            outside: JADE,
            odd: GOLD,
            inside: &[(0.0, 0x000c10), (0.5, 0x043030), (1.0, 0x106858)],
            backdrop: &[(0.0, 0x0c0618), (0.5, 0x201038), (1.0, 0x382058)],
        },
    ),
];

/// The backdrop repeats after this many rows: in a turn of 128 frames it moves one a frame.
pub const TILE_HEIGHT: u32 = 128;
const TILE_WIDTH: u32 = 74;

/// The way to the bulb: a little towards the upper right.
const BULB: Vec3 = Vec3::new(0.5, 0.55, 0.67);

/// The colour of every combination of planes.
pub fn palette(plan: &Plan, theme: &Theme, is_shaded: bool) -> Vec<u32> {
    let roles = plan.roles();
    let colour = |number: u32| {
        let (mut pattern, mut vectors, mut backdrop) = (0, 0, 0);
        for (plane, role) in roles.iter().enumerate() {
            let bit = number >> plane & 1;
            match role {
                Role::Pattern(place) => pattern |= bit << place,
                Role::Vector(place) => vectors |= (bit as u8) << place,
                Role::Backdrop(place) => backdrop |= bit << place,
            }
        }
        if plan.cut == Cut::Blitter && pattern != 0 {
            vectors |= INSIDE;
        }
        let level = f64::from(pattern.max(1) - 1) / f64::from(top(plan.pattern_planes) - 1);
        let light = if is_shaded { level } else { 0.55 };
        match vectors {
            _ if vectors & ODD != 0 => along(theme.odd, light),
            _ if vectors & OUTSIDE != 0 => along(theme.outside, light),
            INSIDE => along(theme.inside, light),
            _ => along(
                theme.backdrop,
                f64::from(backdrop) / f64::from(top(plan.backdrop_planes).max(1)),
            ),
        }
    };
    (0..1 << roles.len()).map(colour).collect()
}

/// The light on a whole sphere, at a pixel of the window. On the sphere it is never 0,
/// which stands for "cut away".
pub fn pattern(plan: &Plan, x: u32, y: u32) -> u8 {
    let display = plan.display();
    let centre = Vec2::new(display.width().into(), display.height().into()) / 2.0;
    let place = (Vec2::new(x.into(), y.into()) + 0.5 - centre) / f64::from(plan.radius);
    if place.length() > 1.02 {
        return 0;
    }
    let normal = Vec3::new(place.x, -place.y, (1.0 - place.length_squared()).max(0.0).sqrt());

    let facing = (0.5 + 0.5 * normal.dot(BULB)).max(0.0);
    let gleam = libm::pow(normal.dot((BULB + Vec3::Z).normalize()).max(0.0), 36.0);
    // A little light comes back from below, so that the dark side keeps its outline.
    let bounce = libm::pow(normal.dot(Vec3::new(-0.66, -0.72, -0.2)).max(0.0), 3.0);
    let light = 0.74 * libm::pow(facing, 4.0) + 0.42 * gleam + 0.24 * bounce;
    1 + dithered(light, top(plan.pattern_planes) - 1, x, y)
}

/// A wall of stacked cubes, each face a little brighter towards its top.
pub fn backdrop(planes: u32, x: u32, y: u32) -> u8 {
    // Each cube's outline is a hexagon, and every other row of them is set off by half.
    let tile = Vec2::new(TILE_WIDTH.into(), TILE_HEIGHT.into());
    let pixel = Vec2::new(x.into(), y.into()) + 0.5;
    let [a, b] = [pixel, pixel + tile / 2.0].map(|point| point.rem_euclid(tile) - tile / 2.0);
    let from_corner = if a.length_squared() < b.length_squared() { a } else { b };

    let side = f64::from(TILE_HEIGHT) / 3.0;
    let below_top = (from_corner.y + from_corner.x.abs() * side / f64::from(TILE_WIDTH)) / side;
    let light = if below_top < 0.0 {
        1.0
    } else if from_corner.x > 0.0 {
        lerp(0.67, 0.4, below_top)
    } else {
        lerp(0.27, 0.0, below_top)
    };
    dithered(light, top(planes), x, y)
}

/// The copper's backdrop in row `y` of the screen, as a 12-bit colour: dusk over a dark plain.
pub fn sky(y: i32) -> u16 {
    const HORIZON: i32 = 180;
    const SHADES: [u16; 10] =
        [0x000, 0x001, 0x002, 0x013, 0x024, 0x135, 0x246, 0x357, 0x468, 0x679];
    let height = f64::from(y) / f64::from(HORIZON);
    let light =
        if y < HORIZON { 0.12 + 0.88 * height * height.abs() } else { 1.15 - 0.75 * height };
    SHADES[usize::from(dithered(light, SHADES.len() as u32 - 1, 0, y.rem_euclid(4) as u32))]
}

/// The highest number that fits `planes`.
fn top(planes: u32) -> u32 {
    (1 << planes) - 1
}

/// Turns light from 0 to 1 into a level from 0 to `top`.
fn dithered(light: f64, top: u32, x: u32, y: u32) -> u8 {
    let threshold = (f64::from(dither(x as usize, y as usize)) + 0.5) / 16.0;
    (light.clamp(0.0, 1.0) * f64::from(top) + threshold) as u8
}

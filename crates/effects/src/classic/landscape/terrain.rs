//! The map: a height for each point, and a surface with the sun's light and shadows baked in.

use picture::{Fit, Picture};

use super::camera;
use crate::maths::fractal::Field;
use crate::maths::{Vec2, Vec3, fixed, lerp, smoothstep};
use crate::settings::Random;

/// Points along a side. The map repeats beyond that.
pub(super) const SIZE: usize = 1024;
/// The height of the highest point, in the same unit.
pub(super) const PEAK: f64 = 160.0;

/// The sun is low, in the direction of growing x.
const SUN_SLOPE: f64 = 0.42;

/// `material << 4 | light`. Material 0 is water; the rest run from shore to snow.
pub(super) type Surface = u8;

#[derive(Clone, Copy)]
pub(super) struct Point {
    /// In 8.8 fixed point.
    pub(super) height: u16,
    pub(super) near: Surface,
    /// Blurred, so that distant slopes do not sparkle.
    pub(super) far: Surface,
}

pub(super) struct Terrain {
    points: Box<[Point; SIZE * SIZE]>,
}

impl Terrain {
    pub(super) fn new(picture: Option<&Picture>, random: &mut Random) -> Self {
        let heights = picture.map_or_else(|| mountains(random), mirrored);
        Terrain::from_heights(&heights, &Field::plasma(256, 16, 0.8, random))
    }

    /// `heights` and `grain` go from 0 to 1. Grain breaks up the borders between materials.
    pub(super) fn from_heights(heights: &Field, grain: &Field) -> Self {
        let height = |x: isize, y: isize| PEAK * f64::from(heights.get(x, y));
        let normal = |x, y, reach: isize| {
            let fall = |dx, dy| height(x - dx, y - dy) - height(x + dx, y + dy);
            Vec3::new(fall(reach, 0), fall(0, reach), 2.0 * reach as f64).normalize()
        };
        let mut points = Vec::with_capacity(SIZE * SIZE);
        for y in 0..SIZE as isize {
            // Going away from the sun, the top of the shadow sinks until ground pushes it up again.
            let sink = |shadow: f64, x| (shadow - SUN_SLOPE).max(height(x, y));
            let mut shadow = (0..SIZE as isize).rev().fold(0.0, sink);
            for x in (0..SIZE as isize).rev() {
                shadow = sink(shadow, x);
                let (height, grain) = (height(x, y), f64::from(grain.get(x, y)) - 0.5);
                let sunshine = smoothstep(7.0, 0.0, shadow - height);
                points.push(Point {
                    height: (height * 256.0) as u16,
                    near: surface(height, normal(x, y, 1), sunshine, grain),
                    far: surface(height, normal(x, y, 3), sunshine, 0.4 * grain),
                });
            }
            points[y as usize * SIZE..].reverse();
        }
        Terrain { points: points.try_into().ok().expect("there is a point for each place") }
    }

    /// The point at a place given in 16.16 fixed point.
    pub(super) fn point(&self, x: i32, y: i32) -> Point {
        let wrap = |place: i32| (place >> 16) as usize % SIZE;
        self.points[wrap(y) * SIZE + wrap(x)]
    }

    /// The height in 8.8 at a place in 16.16, blended from the four points around it.
    pub(super) fn fine_height(&self, x: i32, y: i32) -> i32 {
        let at = |dx: i32, dy: i32| {
            i32::from(self.point(x.wrapping_add(dx << 16), y.wrapping_add(dy << 16)).height)
        };
        let blend =
            |from: i32, to: i32, place: i32| from + (((to - from) * (place >> 8 & 0xff)) >> 8);
        blend(blend(at(0, 0), at(1, 0), x), blend(at(0, 1), at(1, 1), x), y)
    }

    pub(super) fn height(&self, place: Vec2) -> f64 {
        f64::from(self.fine_height(fixed(place.x), fixed(place.y))) / 256.0
    }

    /// A fair sample of the map's surfaces.
    pub(super) fn surfaces(&self) -> Vec<Surface> {
        self.points.iter().step_by(61).map(|point| point.near).collect()
    }
}

pub(super) fn surface(height: f64, normal: Vec3, sunshine: f64, grain: f64) -> Surface {
    let sun = Vec3::new(1.0, 0.0, SUN_SLOPE).normalize();
    if height == 0.0 {
        return (4.0 + 7.0 * sunshine + 4.0 * grain) as u8;
    }
    // Steep ground is bare rock, whatever its height.
    let by_height =
        1.4 + 17.0 * (height / PEAK).sqrt() * (height / PEAK).sqrt().sqrt() + 3.0 * grain;
    let material = lerp(by_height, 9.5 + 3.0 * grain, smoothstep(0.68, 0.42, normal.z));
    let from_sky = 2.0 + 2.0 * normal.z + 2.5 * normal.dot(sun).min(0.0);
    let light = from_sky + 13.0 * sunshine * normal.dot(sun).max(0.0) + 1.5 * grain;
    (material as u8).clamp(1, 15) << 4 | (light as u8).min(15)
}

/// A plasma fractal, bent so that its lows are lakes and plains and its highs are steep. A second
/// one, folded at its middle height, adds sharp crests. A valley is pressed in along the path of
/// the flight, which can then stay low.
fn mountains(random: &mut Random) -> Field {
    let (hills, crests) =
        (Field::plasma(SIZE, 256, 0.47, random), Field::plasma(SIZE, 128, 0.47, random));
    let valley: Vec<f64> = (0..SIZE).map(|y| camera::path(y as f64).x).collect();
    let heights = Field::from_fn(SIZE, |x, y| {
        let spacing = SIZE as f64 / 2.0;
        let from_watershed = ((x as f64 - valley[y]).rem_euclid(spacing) - spacing / 2.0).abs();
        let upland = smoothstep(spacing / 2.0 + 10.0, 20.0, from_watershed) as f32;
        let (x, y) = (x as isize, y as isize);
        let crest = 1.0 - (2.0 * crests.get(x, y) - 1.0).abs();
        let land = 0.15 + 0.9 * hills.get(x, y) + 0.36 * crest * crest;
        (land * land * (0.14 + 0.86 * upland) - 0.09).max(0.0)
    });
    heights.normalised()
}

/// Any picture joins up without a seam when it is laid next to its mirror images.
fn mirrored(picture: &Picture) -> Field {
    const HALF: usize = SIZE / 2;
    let grey = Picture::from_grey(picture.width(), picture.height(), picture.to_grey());
    let grey = grey.fit(HALF, HALF, Fit::Stretch).to_grey();
    let fold = |place: usize| place.min(SIZE - 1 - place);
    let steps = Field::from_fn(SIZE, |x, y| f32::from(grey[fold(y) * HALF + fold(x)]) / 65535.0);
    // The blur smooths the terraces that 8 bits leave.
    Field::from_fn(SIZE, |x, y| {
        let around = (0..9).map(|n| steps.get(x as isize + n % 3 - 1, y as isize + n / 3 - 1));
        around.sum::<f32>() / 9.0
    })
}

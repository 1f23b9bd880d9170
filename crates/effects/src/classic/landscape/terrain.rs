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

/// The ground from one point to the next, taken as flat: its height in 8.8 fixed point, and its
/// slopes along x and y in sixteenths. As one word it costs one read.
#[derive(Clone, Copy)]
pub(super) struct Patch(u32);

impl Patch {
    fn new(height: f64, slope: Vec2) -> Self {
        let [low, high] = ((height * 256.0) as u16).to_le_bytes();
        let [along_x, along_y] = slope.to_array().map(|slope| (16.0 * slope).round() as i8 as u8);
        Patch(u32::from_le_bytes([low, high, along_x, along_y]))
    }

    /// The height in 8.8 at a place on the map, in 16.16, that lies in this patch.
    #[inline]
    pub(super) fn height(self, [x, y]: [i32; 2]) -> i32 {
        let rise = |slope: u32, place: i32| i32::from(slope as i8) * (place & 0xffff);
        (self.0 & 0xffff) as i32 + ((rise(self.0 >> 16, x) + rise(self.0 >> 24, y)) >> 12)
    }
}

/// Where a place, in 16.16, is in the terrain's tables.
#[inline]
pub(super) fn address(place: [i32; 2]) -> u32 {
    let [x, y] = place.map(|place| (place >> 16) as u32 % SIZE as u32);
    y * SIZE as u32 + x
}

pub(super) struct Terrain {
    patches: Vec<Patch>,
    pub(super) near: Vec<Surface>,
    /// Blurred, so that distant slopes do not sparkle.
    pub(super) far: Vec<Surface>,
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
        let mut terrain = Terrain {
            patches: vec![Patch(0); SIZE * SIZE],
            near: vec![0; SIZE * SIZE],
            far: vec![0; SIZE * SIZE],
        };
        for y in 0..SIZE as isize {
            // Going away from the sun, the top of the shadow sinks until ground pushes it up again.
            let sink = |shadow: f64, x| (shadow - SUN_SLOPE).max(height(x, y));
            let mut shadow = (0..SIZE as isize).rev().fold(0.0, sink);
            for x in (0..SIZE as isize).rev() {
                shadow = sink(shadow, x);
                let (here, grain) = (height(x, y), f64::from(grain.get(x, y)) - 0.5);
                let sunshine = smoothstep(7.0, 0.0, shadow - here);
                let at = y as usize * SIZE + x as usize;
                terrain.patches[at] =
                    Patch::new(here, Vec2::new(height(x + 1, y), height(x, y + 1)) - here);
                terrain.near[at] = surface(here, normal(x, y, 1), sunshine, grain);
                terrain.far[at] = surface(here, normal(x, y, 3), sunshine, 0.4 * grain);
            }
        }
        terrain
    }

    #[inline]
    pub(super) fn patch(&self, address: u32) -> Patch {
        self.patches[..SIZE * SIZE][address as usize % (SIZE * SIZE)]
    }

    pub(super) fn height(&self, place: Vec2) -> f64 {
        let place = place.to_array().map(fixed);
        f64::from(self.patch(address(place)).height(place).max(0)) / 256.0
    }

    /// A fair sample of the map's surfaces.
    pub(super) fn surfaces(&self) -> Vec<Surface> {
        self.near.iter().copied().step_by(61).collect()
    }
}

/// `sunshine` is 0 in a shadow and 1 outside it. `grain` is a random number around 0.
pub(super) fn surface(height: f64, normal: Vec3, sunshine: f64, grain: f64) -> Surface {
    let sun = Vec3::new(1.0, 0.0, SUN_SLOPE).normalize();
    if height == 0.0 {
        return (4.0 + 7.0 * sunshine + 4.0 * grain) as u8;
    }
    // Steep ground is bare rock, whatever its height.
    let by_height =
        1.4 + 17.0 * (height / PEAK).sqrt() * (height / PEAK).sqrt().sqrt() + 3.0 * grain;
    let material = lerp(by_height, 9.5 + 3.0 * grain, smoothstep(0.68, 0.42, normal.z));
    let from_sky = 2.4 + 2.0 * normal.z + 2.0 * normal.dot(sun).min(0.0) - 2.0 * normal.y;
    let light = from_sky + 13.0 * sunshine * normal.dot(sun).max(0.0) + 2.4 * grain;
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

//! What the ground is made of, with the sun's light and shadows baked in.

use drivers::maths::fractal::Field;
use drivers::maths::{Vec3, lerp, smoothstep};

use super::terrain::{PEAK, SIZE};

/// The sun is low, in the direction of growing x.
const SUN_SLOPE: f64 = 0.42;

/// `material << 4 | light`. Material 0 is water; the rest run from shore to snow.
pub(super) type Surface = u8;

/// A surface for each point of the map. The tables repeat, and their length is a power of two.
pub(super) struct Surfaces {
    pub(super) near: Vec<Surface>,
    /// Blurred, so that distant slopes do not sparkle.
    pub(super) far: Vec<Surface>,
}

impl Surfaces {
    /// `heights` and `grain` go from 0 to 1. Grain breaks up the borders between materials.
    pub(super) fn new(heights: &Field, grain: &Field) -> Self {
        let height = |x: isize, y: isize| PEAK * f64::from(heights.get(x, y));
        let normal = |x, y, reach: isize| {
            let fall = |dx, dy| height(x - dx, y - dy) - height(x + dx, y + dy);
            Vec3::new(fall(reach, 0), fall(0, reach), 2.0 * reach as f64).normalize()
        };
        let (mut near, mut far) = (vec![0; SIZE * SIZE], vec![0; SIZE * SIZE]);
        for y in 0..SIZE as isize {
            // Going away from the sun, the top of the shadow sinks until ground pushes it up again.
            let sink = |shadow: f64, x| (shadow - SUN_SLOPE).max(height(x, y));
            let mut shadow = (0..SIZE as isize).rev().fold(0.0, sink);
            for x in (0..SIZE as isize).rev() {
                shadow = sink(shadow, x);
                let (here, grain) = (height(x, y), f64::from(grain.get(x, y)) - 0.5);
                let sunshine = smoothstep(7.0, 0.0, shadow - here);
                let at = y as usize * SIZE + x as usize;
                near[at] = surface(here, normal(x, y, 1), sunshine, grain);
                far[at] = surface(here, normal(x, y, 3), sunshine, 0.4 * grain);
            }
        }
        Surfaces { near, far }
    }

    /// The same surface everywhere.
    pub(super) fn plain(surface: Surface) -> Self {
        Surfaces { near: vec![surface], far: vec![surface] }
    }

    /// A fair sample, to choose a palette from.
    pub(super) fn sample(&self) -> Vec<Surface> {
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

//! The ground as columns, as in Comanche by NovaLogic and HeartQuake by Iguana.
//!
//! Sweep across the map at one distance after another, from near to far. Each column of the screen
//! remembers how high it has been filled. A point that appears higher fills the rows between; any
//! other is hidden behind a nearer ridge. So no pixel is drawn twice.

use std::ops::Range;

use super::camera::{self, Camera, FAR, NEAR};
use super::terrain::{PEAK, Point, Terrain};
use crate::chunky::shades::Shades;
use crate::chunky::{Canvas, WIDTH};
use crate::maths::fixed;

/// From here on, a pixel spans more than a point of the map.
const BLUR_DISTANCE: f64 = 260.0;

/// A piece of a column that is in view.
pub(super) struct Slice {
    pub(super) x: usize,
    pub(super) rows: Range<usize>,
    pub(super) distance: f64,
    pub(super) haze: usize,
    pub(super) point: Point,
}

pub(super) fn draw(terrain: &Terrain, camera: &Camera, haze: &Shades, canvas: &mut Canvas) {
    let height = canvas.height();
    let pixels = canvas.pixels_mut();
    cast(terrain, camera, height, 1.011, |slice| {
        let surface =
            if slice.distance < BLUR_DISTANCE { slice.point.near } else { slice.point.far };
        let colour = haze.level(slice.haze)[usize::from(surface)];
        slice.rows.for_each(|y| pixels[y * WIDTH + slice.x] = colour);
    });
}

/// Calls `paint` with all that is in view. Each sweep is `stride` times as far off as the last.
#[inline]
pub(super) fn cast(
    terrain: &Terrain,
    camera: &Camera,
    screen_height: usize,
    stride: f64,
    mut paint: impl FnMut(Slice),
) {
    let mut filled_to = [screen_height as i32; WIDTH];
    let distances = std::iter::successors(Some(NEAR), |distance| Some(distance * stride));
    for distance in distances.take_while(|&distance| distance < FAR) {
        // Along a sweep, the row and the haze are both linear in the height.
        let row = Linear::new(camera.row(0.0, distance) + 0.5, camera.row(PEAK, distance) + 0.5);
        let haze = Linear::new(camera::haze(0.0, distance), camera::haze(PEAK, distance));
        let (start, step) = camera.sweep(distance);
        let ([mut x, mut y], [dx, dy]) = (start.to_array().map(fixed), step.to_array().map(fixed));
        for (column, filled_to) in filled_to.iter_mut().enumerate() {
            let height = terrain.fine_height(x, y);
            let top = row.at(height).max(0);
            if top < *filled_to {
                paint(Slice {
                    x: column,
                    rows: top as usize..*filled_to as usize,
                    distance,
                    haze: haze.at(height).max(0) as usize,
                    point: terrain.point(x, y),
                });
                *filled_to = top;
            }
            (x, y) = (x + dx, y + dy);
        }
    }
}

/// A quantity that changes evenly with the height, in fixed point.
struct Linear {
    at_sea_level: i64,
    slope: i64,
}

impl Linear {
    const BITS: u32 = 24;

    fn new(at_sea_level: f64, at_peak: f64) -> Self {
        let one = f64::from(1 << Self::BITS);
        let slope = (at_peak - at_sea_level) / (PEAK * 256.0);
        Linear { at_sea_level: (at_sea_level * one) as i64, slope: (slope * one) as i64 }
    }

    /// For a height in 8.8.
    fn at(&self, height: i32) -> i32 {
        ((self.at_sea_level + self.slope * i64::from(height)) >> Self::BITS) as i32
    }
}

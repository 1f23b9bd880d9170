//! The map: a height for each point.

use drivers::maths::fractal::Field;
use drivers::maths::{Vec2, fixed, smoothstep};
use drivers::settings::Random;
use picture::{Fit, Picture};

use super::camera;

/// Points along a side. The map repeats beyond that.
pub(super) const SIZE: usize = 1024;
/// The height of the highest point, in the same unit.
pub(super) const PEAK: f64 = 160.0;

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

/// The place, in 16.16, that each column of the screen sees along a line across the map.
#[inline]
pub(super) fn places(start: Vec2, step: Vec2) -> impl Fn(usize) -> [i32; 2] {
    let [start, step] = [start, step].map(|place| place.to_array().map(fixed));
    move |x| [0, 1].map(|n| start[n].wrapping_add(step[n].wrapping_mul(x as i32)))
}

/// Where a place, in 16.16, is in the terrain's tables.
#[inline]
pub(super) fn address(place: [i32; 2]) -> u32 {
    let [x, y] = place.map(|place| (place >> 16) as u32 % SIZE as u32);
    y * SIZE as u32 + x
}

/// The heights of the map, from 0 to 1: those of a picture, or else random mountains.
pub(super) fn heights(picture: Option<&Picture>, random: &mut Random) -> Field {
    picture.map_or_else(|| mountains(random), mirrored)
}

pub(super) struct Terrain {
    patches: Vec<Patch>,
}

impl Terrain {
    pub(super) fn new(heights: &Field) -> Self {
        let height = |x: isize, y: isize| PEAK * f64::from(heights.get(x, y));
        let patch = |at: usize| {
            let (x, y) = ((at % SIZE) as isize, (at / SIZE) as isize);
            Patch::new(height(x, y), Vec2::new(height(x + 1, y), height(x, y + 1)) - height(x, y))
        };
        Terrain { patches: (0..SIZE * SIZE).map(patch).collect() }
    }

    #[inline]
    pub(super) fn patch(&self, address: u32) -> Patch {
        self.patches[..SIZE * SIZE][address as usize % (SIZE * SIZE)]
    }

    pub(super) fn height(&self, place: Vec2) -> f64 {
        let place = place.to_array().map(fixed);
        f64::from(self.patch(address(place)).height(place).max(0)) / 256.0
    }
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

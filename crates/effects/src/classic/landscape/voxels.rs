//! The ground as columns, as in Comanche by NovaLogic and HeartQuake by Iguana.
//!
//! Sweep across the map at one distance after another, from near to far. Each column of the screen
//! remembers how high it has been filled. A point that appears higher gets the rows between; any
//! other is hidden behind a nearer ridge.
//!
//! Today's CPUs hate a branch that they cannot guess, so each step is a plain loop over all columns.
//! A point in view only marks its top row, and at the end the marks run down like wet paint.

use std::array::from_fn;

use drivers::chunky::shades::Shades;
use drivers::chunky::{Canvas, WIDTH};

use super::camera::{self, Camera, FAR, NEAR};
use super::surface::{Surface, Surfaces};
use super::terrain::{self, PEAK, Terrain};

/// From here on, a pixel spans more than a point of the map.
const BLUR_DISTANCE: f64 = 260.0;
/// Columns that share a word, with a bit for each.
const GROUP: usize = 64;

pub(super) struct Voxels {
    /// For each pixel, `depth << 8 | colour`, or 0 where there is no ground.
    marks: Vec<[u16; WIDTH]>,
    /// The gap between sweeps, as a part of their distance.
    stride: f64,
    pub(super) surfaces: Surfaces,
}

impl Voxels {
    pub(super) fn new(rows: usize, surfaces: Surfaces) -> Self {
        Voxels { marks: vec![[0; WIDTH]; rows], stride: 0.012, surfaces }
    }

    /// Only the shape of the ground, and coarser.
    pub(super) fn silhouette(rows: usize, surface: Surface) -> Self {
        Voxels { stride: 0.028, ..Voxels::new(rows, Surfaces::plain(surface)) }
    }

    pub(super) fn draw(
        &mut self,
        terrain: &Terrain,
        camera: &Camera,
        haze: &Shades,
        canvas: &mut Canvas,
    ) {
        self.marks.as_flattened_mut().fill(0);
        let mut filled_to = [self.marks.len() as i32; WIDTH];
        let mut sweep = Sweep { points: [0; WIDTH], tops: [0; WIDTH], hazes: [0; WIDTH] };
        let mut distance = NEAR;
        while distance < FAR {
            survey(&mut sweep, terrain, camera, distance);
            let Surfaces { near, far } = &self.surfaces;
            let surfaces: &[Surface] = if distance < BLUR_DISTANCE { near } else { far };
            let depth = depth(distance) << 8;
            for (group, mut in_view) in raise(&mut filled_to, &sweep.tops).into_iter().enumerate() {
                while in_view != 0 {
                    let x = group * GROUP + in_view.trailing_zeros() as usize;
                    in_view &= in_view - 1;
                    let surface = surfaces[sweep.points[x] as usize & (surfaces.len() - 1)];
                    let colour = haze.level(sweep.hazes[x] as usize)[usize::from(surface)];
                    self.marks[sweep.tops[x] as usize][x] = depth | u16::from(colour);
                }
            }
            distance += self.stride * distance.max(80.0);
        }
        run_down(&mut self.marks, canvas);
    }

    /// Whether the ground last drawn in a pixel is nearer than `distance`.
    pub(super) fn hides(&self, x: usize, y: usize, distance: f64) -> bool {
        (1..depth(distance)).contains(&(self.marks[y][x] >> 8))
    }
}

/// From 1 to 255.
fn depth(distance: f64) -> u16 {
    1 + (distance * (254.0 / FAR)) as u16
}

/// What each column sees at one distance.
struct Sweep {
    /// Addresses in the map.
    points: [u32; WIDTH],
    tops: [i32; WIDTH],
    hazes: [i32; WIDTH],
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn survey(sweep: &mut Sweep, terrain: &Terrain, camera: &Camera, distance: f64) {
    // Along a sweep, the row and the haze are both linear in the height.
    let row = Linear::new(camera.row(0.0, distance) + 0.5, camera.row(PEAK, distance) + 0.5);
    let haze = Linear::new(camera::haze(0.0, distance), camera::haze(PEAK, distance));
    let (start, step) = camera.sweep(distance);
    let place = terrain::places(start, step);
    sweep.points = from_fn(|x| terrain::address(place(x)));
    let patches: [_; WIDTH] = from_fn(|x| terrain.patch(sweep.points[x]));
    for (x, patch) in patches.into_iter().enumerate() {
        let height = patch.height(place(x));
        (sweep.tops[x], sweep.hazes[x]) = (row.at(height), haze.at(height));
    }
}

/// Fills each column up to its top. The result has a bit set for each column that grew.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn raise(filled_to: &mut [i32; WIDTH], tops: &[i32; WIDTH]) -> [u64; WIDTH / GROUP] {
    let mut grown = [0; WIDTH / GROUP];
    let groups = filled_to.as_chunks_mut::<GROUP>().0.iter_mut().zip(tops.as_chunks::<GROUP>().0);
    for (grown, (filled_to, tops)) in grown.iter_mut().zip(groups) {
        for bit in 0..GROUP {
            *grown |= u64::from(tops[bit] < filled_to[bit]) << bit;
            filled_to[bit] = tops[bit].min(filled_to[bit]);
        }
    }
    grown
}

/// Gives each pixel without a mark that of the pixel above, and paints those that have one.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn run_down(marks: &mut [[u16; WIDTH]], canvas: &mut Canvas) {
    let or_else = |mark: u16, other: u16| mark | (other * u16::from(mark == 0));
    let mut above = [0; WIDTH];
    for (marks, pixels) in marks.iter_mut().zip(canvas.rows_mut()) {
        above = from_fn(|x| or_else(marks[x], above[x]));
        *marks = above;
        for (pixel, mark) in pixels.iter_mut().zip(above) {
            *pixel = or_else(mark, u16::from(*pixel)) as u8;
        }
    }
}

/// A quantity that changes evenly with the height, in fixed point.
#[derive(Clone, Copy)]
struct Linear {
    at_sea_level: i32,
    slope: i32,
}

impl Linear {
    /// Leaves room for 4096 rows; the nearest ground is less than 2500 below the screen.
    const BITS: u32 = 19;

    fn new(at_sea_level: f64, at_peak: f64) -> Self {
        let one = f64::from(1 << Self::BITS);
        let slope = (at_peak - at_sea_level) / (PEAK * 256.0);
        Linear { at_sea_level: (at_sea_level * one) as i32, slope: (slope * one) as i32 }
    }

    /// For a height in 8.8. It is never less than 0.
    #[inline]
    fn at(self, height: i32) -> i32 {
        (self.at_sea_level.wrapping_add(self.slope.wrapping_mul(height)) >> Self::BITS).max(0)
    }
}

//! The sky: a flat ceiling of clouds, which is a second fractal of the map's size.
//!
//! Each row above the horizon sees the ceiling at one distance. A table holds where the row starts
//! and how far each pixel goes across, so a frame only turns those to the camera's heading.

use drivers::chunky::palette::{self, along, mix};
use drivers::chunky::shades::Shades;
use drivers::chunky::{Canvas, WIDTH};
use drivers::maths::fractal::Field;
use drivers::maths::{Vec2, smoothstep};
use drivers::settings::Random;

use super::camera::{Camera, Lens};
use super::mood::Mood;
use super::terrain::{self, SIZE};

/// Above the camera, in points of the cloud picture.
const CEILING: f64 = 80.0;
/// Points a second.
const WIND: Vec2 = Vec2::new(9.0, 4.0);
/// Clouds are further off than they are drawn, so they pass slower than the ground.
const PARALLAX: f64 = 0.25;

/// The thickness of cloud at each point.
pub(super) fn clouds(wanted: bool, random: &mut Random) -> Canvas {
    if !wanted {
        return Canvas::new(SIZE, SIZE);
    }
    let field = Field::plasma(SIZE, 64, 0.6, random);
    Canvas::from_fn(SIZE, SIZE, |x, y| (620.0 * (field.get(x as isize, y as isize) - 0.47)) as u8)
}

/// How steeply a row looks up.
fn slope(lens: &Lens, row: usize) -> f64 {
    (lens.horizon - row as f64) / lens.focus.y
}

/// The colour of a thickness of cloud on a row. Near the horizon, haze hides the clouds.
pub(super) fn colour(mood: &Mood, lens: &Lens, row: usize, cloud: u8) -> u32 {
    let (slope, cloud) = (slope(lens, row), f64::from(cloud) / 255.0);
    let cover = smoothstep(0.0, 0.36, cloud) * smoothstep(0.035, 0.22, slope);
    mix(along(mood.sky, slope), along(mood.cloud, cloud), cover)
}

/// A row of the perspective table: x is to the right, and z ahead.
struct Ray {
    left_x: f64,
    step_x: f64,
    z: f64,
}

pub(super) struct Sky {
    clouds: Canvas,
    /// For each row down to the horizon, the colour of each thickness.
    colours: Shades,
    table: Vec<Ray>,
}

impl Sky {
    pub(super) fn new(clouds: Canvas, colours: Shades, lens: &Lens) -> Self {
        let ray = |row| {
            let z = CEILING / slope(lens, row);
            let step_x = z / lens.focus.x;
            Ray { left_x: -step_x * WIDTH as f64 / 2.0, step_x, z }
        };
        Sky { clouds, colours, table: (0..lens.horizon as usize).map(ray).collect() }
    }

    pub(super) fn draw(&self, camera: &Camera, seconds: f64, canvas: &mut Canvas) {
        let overhead = camera.place * PARALLAX + WIND * seconds;
        let clouds = &self.clouds.pixels()[..SIZE * SIZE];
        let mut points = [0; WIDTH];
        for (row, ray) in self.table.iter().enumerate() {
            let start = overhead + camera.forward * ray.z + camera.right() * ray.left_x;
            step_along(start, camera.right() * ray.step_x, &mut points);
            // Borrowing the colours of nearby rows dithers the bands out of the gradient.
            let colours = [0, 1, 2, 3]
                .map(|x| self.colours.level(row + usize::from(palette::dither(x, row) / 4)));
            let fours = canvas.row_mut(row).as_chunks_mut::<4>().0.iter_mut();
            for (pixels, points) in fours.zip(points.as_chunks::<4>().0) {
                for x in 0..4 {
                    pixels[x] = colours[x][usize::from(clouds[points[x] as usize % clouds.len()])];
                }
            }
        }
        let haze = self.colours.level(self.table.len())[0];
        canvas.pixels_mut()[self.table.len() * WIDTH..].fill(haze);
    }
}

/// The point that each pixel of a row sees. In a loop of their own, the CPU can find many at once.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn step_along(start: Vec2, step: Vec2, points: &mut [u32; WIDTH]) {
    let place = terrain::places(start, step);
    for (x, point) in points.iter_mut().enumerate() {
        *point = terrain::address(place(x));
    }
}

//! The ground as triangles, as in Mars by Tim Clark.
//!
//! A coarse grid lies on the map, and each square is two flat-lit triangles. They are painted from
//! the back to the front, so near ridges cover far ones. The haze runs smoothly across each.

use drivers::chunky::shades::Shades;
use drivers::chunky::triangle::{self, Vertex};
use drivers::chunky::{Canvas, palette};
use drivers::maths::Vec2;
use drivers::settings::Random;
use rand::RngExt;

use super::camera::{self, Camera, FAR};
use super::surface::{Surface, surface};
use super::terrain::{SIZE, Terrain};

const SIDE: usize = 16;
const SQUARES: usize = SIZE / SIDE;
const CORNERS: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
/// The corners of a square's two triangles.
const HALVES: [[usize; 3]; 2] = [[0, 1, 2], [3, 2, 1]];

struct Square {
    heights: [f64; 4],
    surfaces: [Surface; 2],
}

pub(super) struct Polygons {
    squares: Vec<Square>,
}

fn place(x: i64, y: i64, corner: usize) -> Vec2 {
    Vec2::new((x + CORNERS[corner].0) as f64, (y + CORNERS[corner].1) as f64) * SIDE as f64
}

impl Polygons {
    pub(super) fn new(terrain: &Terrain, random: &mut Random) -> Self {
        let square = |n: usize| {
            let places = [0, 1, 2, 3]
                .map(|corner| place((n % SQUARES) as i64, (n / SQUARES) as i64, corner));
            let points = places.map(|place| place.extend(terrain.height(place)));
            let surfaces = HALVES.map(|half| {
                let [a, b, c] = half.map(|corner| points[corner]);
                surface(
                    (a.z + b.z + c.z) / 3.0,
                    (b - a).cross(c - a).normalize(),
                    1.0,
                    random.random_range(-0.5..0.5),
                )
            });
            Square { heights: points.map(|point| point.z), surfaces }
        };
        Polygons { squares: (0..SQUARES * SQUARES).map(square).collect() }
    }

    /// A fair sample of the surfaces that are drawn.
    pub(super) fn surfaces(&self) -> Vec<Surface> {
        self.squares.iter().flat_map(|square| square.surfaces).collect()
    }

    pub(super) fn draw(&self, camera: &Camera, haze: &Shades, canvas: &mut Canvas) {
        camera.squares(SIDE as f64, FAR, |x, y| {
            let square = &self.squares[y as usize % SQUARES * SQUARES + x as usize % SQUARES];
            let located = [0, 1, 2, 3].map(|corner| camera.locate(place(x, y, corner)));
            // The camera flies too high to see a square that reaches behind it.
            if located.iter().any(|&(_, distance)| distance < 2.0) {
                return;
            }
            let vertices: [_; 4] = std::array::from_fn(|corner| {
                let ((column, distance), height) = (located[corner], square.heights[corner]);
                Vertex::new(column, camera.row(height, distance), [camera::haze(height, distance)])
            });
            for (half, surface) in HALVES.into_iter().zip(square.surfaces) {
                let corners = half.map(|corner| vertices[corner]);
                if triangle::is_clockwise(&corners) {
                    triangle::fill(canvas, corners, |x, y, [level]| {
                        let level = (level.max(0) >> 12) + i32::from(palette::dither(x, y));
                        haze.level(level as usize >> 4)[usize::from(surface)]
                    });
                }
            }
        });
    }
}

//! The outlines of the sphere's bands.
//!
//! The horizon, where the surface turns away from the eye, cuts each circle of latitude into a
//! near arc and a far one. What we see of a band's outside lies between two near arcs, and of its
//! inside between two far arcs. The pieces of horizon between the two circles close both.
//!
//! The sphere's radius is 1. X is right, Y up and Z towards the eye, and angles are in turns.

use std::f64::consts::TAU;

use drivers::maths::{Vec2, Vec3, cos, sin};
use drivers::planar::{Edge, Point};

/// The bit of each vector plane: a band's outside, its inside, and every other band's outside.
pub const OUTSIDE: u8 = 1;
pub const INSIDE: u8 = 2;
pub const ODD: u8 = 4;

/// In perspective, the horizon lies a little nearer than the centre.
const HORIZON_Z: f64 = 1.0 / Sphere::EYE;

#[derive(Clone, Copy, Debug)]
pub struct Sphere {
    /// On the screen, in pixels.
    pub centre: Vec2,
    pub radius: f64,
    pub bands: u32,
    /// Straight lines round the equator.
    pub segments: u32,
    /// How far the north pole leans towards the eye, from -0.25 to 0.25.
    pub tilt: f64,
    /// How far the picture is then turned, anticlockwise.
    pub roll: f64,
}

impl Sphere {
    /// From the sphere's centre to the eye.
    pub const EYE: f64 = 3.4;

    pub fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        for band in 0..self.bands {
            // Counted from the nearer pole, so that the sphere is the same upside down.
            let is_odd = band.min(self.bands - 1 - band) % 2 == 1;
            let outside = if is_odd { OUTSIDE | ODD } else { OUTSIDE };
            let [north, south] = self.band(band);
            self.add_circle(north, outside, &mut edges);
            self.add_circle(south, outside, &mut edges);
            for side in [1.0, -1.0] {
                let ends = [north, south].map(|circle| self.meets_horizon(circle));
                let corner = |angle| self.on_horizon(angle, side);
                let corners = arc(ends, ends.map(corner), self.segments * 3 / 2, corner);
                add_path(&corners, outside | INSIDE, &mut edges);
            }
        }
        edges
    }

    /// How far from the north pole a band starts and ends. Each pole has a cap.
    pub fn band(&self, band: u32) -> [f64; 2] {
        const WIDTH: f64 = 0.56;
        let middle = f64::from(band);
        let step = 0.5 / f64::from(self.bands - 1);
        [middle - WIDTH / 2.0, middle + WIDTH / 2.0].map(|edge| (edge * step).clamp(0.0, 0.5))
    }

    /// Adds the circle that lies `from_pole` south of the north pole.
    fn add_circle(&self, from_pole: f64, outside: u8, edges: &mut Vec<Edge>) {
        let (height, radius) = (cos(from_pole), sin(from_pole));
        if radius < 1e-9 {
            return;
        }
        let (sine, cosine) = (sin(self.tilt), self.upright());
        // Longitude 0 faces the eye.
        let corner = |longitude| {
            let (x, z) = (radius * sin(longitude), radius * cos(longitude));
            self.on_screen(Vec3::new(x, height * cosine - z * sine, height * sine + z * cosine))
        };
        let near = turns_with_cosine((HORIZON_Z - height * sine) / (radius * cosine));
        let [right, left] = if near == 0.0 || near == 0.5 {
            [corner(near); 2]
        } else {
            [1.0, -1.0].map(|side| self.on_horizon(self.meets_horizon(from_pole), side))
        };
        // A small circle looks as round with fewer corners.
        let segments = 2 * libm::round(f64::from(self.segments) * libm::cbrt(radius) / 2.0) as u32;
        add_path(&arc([-near, near], [left, right], segments, corner), outside, edges);
        add_path(&arc([near, 1.0 - near], [right, left], segments, corner), INSIDE, edges);
    }

    /// How far round the horizon, from its top, a circle meets it. One that does not meet it
    /// gives the top or the bottom.
    fn meets_horizon(&self, from_pole: f64) -> f64 {
        let y = (cos(from_pole) - HORIZON_Z * sin(self.tilt)) / self.upright();
        turns_with_cosine(y / horizon_radius())
    }

    fn on_horizon(&self, angle: f64, side: f64) -> Point {
        // At the top and the bottom, both sides must give the very same point.
        let x = if angle == 0.5 { 0.0 } else { side * sin(angle) };
        self.on_screen((Vec2::new(x, cos(angle)) * horizon_radius()).extend(HORIZON_Z))
    }

    /// How much of the axis lies across the view. It is divided by, so it is never quite 0.
    fn upright(&self) -> f64 {
        cos(self.tilt).max(1e-9)
    }

    fn on_screen(&self, point: Vec3) -> Point {
        let focal_length = self.radius * (Sphere::EYE - HORIZON_Z) / horizon_radius();
        let seen = point.truncate() * focal_length / (Sphere::EYE - point.z);
        let rolled = Vec2::new(cos(self.roll), sin(self.roll)).rotate(seen);
        Point::new(self.centre.x + rolled.x, self.centre.y - rolled.y)
    }
}

fn horizon_radius() -> f64 {
    (1.0 - HORIZON_Z * HORIZON_Z).sqrt()
}

fn turns_with_cosine(cosine: f64) -> f64 {
    libm::acos(cosine.clamp(-1.0, 1.0)) / TAU
}

/// The corners of an arc between two angles. Those between its ends are at whole steps of
/// `segments` to the turn, so they stay in place as the ends move.
fn arc(
    [from, to]: [f64; 2],
    ends: [Point; 2],
    segments: u32,
    corner: impl Fn(f64) -> Point,
) -> Vec<Point> {
    let segments = f64::from(segments);
    let steps = libm::floor(from * segments) as i32 + 1..libm::ceil(to * segments) as i32;
    let between = steps.map(|step| corner(f64::from(step) / segments));
    [ends[0]].into_iter().chain(between).chain([ends[1]]).collect()
}

fn add_path(corners: &[Point], planes: u8, edges: &mut Vec<Edge>) {
    edges.extend(corners.windows(2).map(|pair| Edge::new(pair[0], pair[1], planes)));
}

//! The flight path, and the perspective that all three styles share.

use drivers::chunky::{Mode, WIDTH};
use drivers::maths::fractal::Field;
use drivers::maths::{Vec2, sin, smoothstep};

use super::terrain::{PEAK, SIZE, Terrain};

/// The ground is drawn between these distances.
pub(super) const NEAR: f64 = 20.0;
pub(super) const FAR: f64 = 720.0;
pub(super) const HAZE_LEVELS: usize = 40;

/// The flight keeps at least this far above the ground.
const CLEARANCE: f64 = 26.0;
/// The side of a square on the coarse map of safe heights.
const SQUARE: usize = 16;
/// The path winds by two waves: (size, length).
const BENDS: [(f64, f64); 2] = [(84.0, 1024.0), (13.0, 512.0)];

#[derive(Clone, Copy)]
pub(super) struct Lens {
    /// The size in pixels of something as large as it is distant.
    pub(super) focus: Vec2,
    /// The row that is level with the eye.
    pub(super) horizon: f64,
}

pub(super) struct Camera {
    pub(super) place: Vec2,
    pub(super) altitude: f64,
    pub(super) forward: Vec2,
    pub(super) lens: Lens,
}

impl Camera {
    pub(super) fn right(&self) -> Vec2 {
        self.forward.perp()
    }

    /// The places on the map that a row of pixels sees at a distance: the first, and the step.
    pub(super) fn sweep(&self, distance: f64) -> (Vec2, Vec2) {
        let step = self.right() * distance / self.lens.focus.x;
        (self.place + self.forward * distance - step * (WIDTH - 1) as f64 / 2.0, step)
    }

    /// The row on which a height appears. The ground flattens at the very back, so that new
    /// mountains rise out of the haze instead of popping up.
    pub(super) fn row(&self, height: f64, distance: f64) -> f64 {
        let squared = (distance / FAR) * (distance / FAR);
        let below_eye = self.altitude - height * (1.0 - squared * squared * squared).max(0.0);
        self.lens.horizon + below_eye * (self.lens.focus.y / distance)
    }

    /// The column and the distance of a place on the map.
    pub(super) fn locate(&self, place: Vec2) -> (f64, f64) {
        let (aside, distance) =
            (self.right().dot(place - self.place), self.forward.dot(place - self.place));
        (WIDTH as f64 / 2.0 + aside * (self.lens.focus.x / distance), distance)
    }

    /// Calls `visit` with each square of a grid that may be in view, each before any that could
    /// hide it. The grid is fixed to the map, so that what is drawn on it does not swim.
    #[inline]
    pub(super) fn squares(&self, side: f64, reach: f64, mut visit: impl FnMut(i64, i64)) {
        let (left, step) = self.sweep(reach);
        let corners =
            [self.place, left, left + step * WIDTH as f64].map(|corner| (corner / side).floor());
        let (low, high) = (
            corners[0].min(corners[1]).min(corners[2]),
            corners[0].max(corners[1]).max(corners[2]),
        );
        let inwards = |axis: usize| {
            let [low, own, high] =
                [low[axis] - 1.0, corners[0][axis], high[axis] + 1.0].map(|n| n as i64);
            (low..own).chain((own..=high).rev())
        };
        let widening = WIDTH as f64 / 2.0 / self.lens.focus.x;
        for y in inwards(1) {
            inwards(0).for_each(|x| {
                let centre = (Vec2::new(x as f64, y as f64) + 0.5) * side - self.place;
                let distance = self.forward.dot(centre);
                if distance < reach && self.right().dot(centre).abs() < distance * widening + side {
                    visit(x, y);
                }
            });
        }
    }
}

/// The level of haze in front of a point. Mist lies thicker in the valleys.
pub(super) fn haze(height: f64, distance: f64) -> f64 {
    let part = (distance / FAR).min(1.0);
    let thickness = part * part.sqrt() + 0.9 * part * (1.0 - part) * (0.6 - height / PEAK);
    thickness * (HAZE_LEVELS - 1) as f64
}

pub(super) struct Flight {
    pub(super) lens: Lens,
    speed: f64,
    /// For each square of the map, the highest ground in it or near it.
    safe_heights: Field,
}

impl Flight {
    pub(super) fn new(terrain: &Terrain, speed: f64, mode: Mode, spare_rows: usize) -> Self {
        let highest = Field::from_fn(SIZE / SQUARE, |x, y| {
            let within =
                (0..SQUARE * SQUARE).map(|n| (x * SQUARE + n % SQUARE, y * SQUARE + n / SQUARE));
            let heights = within.map(|(x, y)| terrain.height(Vec2::new(x as f64, y as f64)));
            heights.fold(0.0, f64::max) as f32
        });
        let safe_heights = Field::from_fn(SIZE / SQUARE, |x, y| {
            let around =
                (0..49).map(|n| highest.get(x as isize + n % 7 - 3, y as isize + n / 7 - 3));
            around.fold(0.0, f32::max)
        });
        let focus = Vec2::new(220.0, 220.0 / mode.aspect);
        let horizon = spare_rows as f64 + (0.4 * mode.height as f64).floor();
        Flight { lens: Lens { focus, horizon }, speed, safe_heights }
    }

    pub(super) fn camera(&self, seconds: f64) -> Camera {
        let flown = self.speed * seconds;
        // Every one of these heights is safe here, and their mean changes smoothly.
        let safe = (-12..=12).map(|n| {
            let square = path(flown + 2.0 * f64::from(n)) / SQUARE as f64 - 0.5;
            self.safe_heights.sample(square.x, square.y)
        });
        Camera {
            place: path(flown).rem_euclid(Vec2::splat(SIZE as f64)),
            altitude: CLEARANCE + safe.sum::<f64>() / 25.0,
            forward: (path(flown + 40.0) - path(flown)).normalize(),
            lens: self.lens,
        }
    }

    /// How hard the flight is turning, from -1, to the right, to 1.
    pub(super) fn bank(&self, seconds: f64) -> f64 {
        let flown = self.speed * seconds + 30.0;
        let sharpness = BENDS.map(|(size, length)| size / (length * length));
        let turn: f64 = (0..2).map(|n| -sharpness[n] * sin(flown / BENDS[n].1)).sum();
        2.0 * smoothstep(-1.0, 1.0, turn / (sharpness[0] + sharpness[1])) - 1.0
    }
}

/// The path winds along y and drifts along x, so it crosses the map twice before it repeats.
pub(super) fn path(flown: f64) -> Vec2 {
    let bends: f64 = BENDS.iter().map(|(size, length)| size * sin(flown / length)).sum();
    Vec2::new(bends + 0.5 * flown, flown)
}

//! The holed cube, as the faces that the upper half of the screen shows.
//!
//! It reaches from -1 to 1 on each axis. X is right, Y up and Z away, with the eye at the origin.

use std::ops::Range;

use drivers::maths::{Mat3, Vec3, rotation};
use drivers::planar::{Face, Point};

pub const WIDTH: u32 = 256;
pub const HALF_HEIGHT: u32 = 128;
/// Pixels for a length of 1 at a depth of 1.
pub const FOCAL_LENGTH: f64 = 140.0;

/// They are never on the same line, so one colour number serves both.
pub const FLOOR_AND_CEILING: u8 = 1;
/// Two colours, as opposite sides are never seen together.
const OUTER_WALLS: Range<u8> = 2..4;
/// Four colours, one for each way that a wall in a hole can face.
const INNER_WALLS: Range<u8> = 4..8;

#[derive(Clone, Copy, Debug)]
pub struct Cube {
    /// Half the width of the square holes, which go right through.
    pub hole: f64,
    /// In turns.
    pub angle: f64,
    /// From the eye to its middle.
    pub distance: f64,
}

/// All the walls that share a colour number.
pub struct Wall {
    pub normal: Vec3,
    pub is_outside: bool,
}

impl Cube {
    /// The walls, in the order of their colour numbers.
    pub fn walls(&self) -> [Wall; 6] {
        let outer = |side| {
            let normal = self.facing(side);
            Wall { normal: if normal.z > 0.0 { -normal } else { normal }, is_outside: true }
        };
        let inner = |side| Wall { normal: self.facing(side), is_outside: false };
        [outer(0), outer(1), inner(0), inner(1), inner(2), inner(3)]
    }

    /// The faces that look towards the eye. Each hides those after it.
    pub fn faces(&self) -> Vec<Face> {
        let (h, shaft) = (self.hole, self.shaft());
        let across =
            |r: f64, z, low, high| [[-r, low, z], [r, low, z], [r, high, z], [-r, high, z]];
        let jamb = |x| [[x, -h, -1.0], [x, -h, -h], [x, h, -h], [x, h, -1.0]];

        let (mut outer, mut pillars, mut shaft_walls) = (Vec::new(), Vec::new(), Vec::new());
        let (mut ceiling, mut ceiling_hole) = (Vec::new(), Vec::new());
        for side in 0..4 {
            let in_view = |corner| self.in_view(side, corner);
            // A wall that faces `quarters` round from this side, with its distance.
            let wall = |quarters: u8, colours: Range<u8>, outlines: &[[[f64; 3]; 4]]| {
                let way = (side + quarters) % 4;
                let colour = colours.start + way % colours.len() as u8;
                let middle = outlines[0].map(in_view).into_iter().sum::<Vec3>() / 4.0;
                let project = |corners: &[_; 4]| corners.map(in_view).map(on_screen).to_vec();
                let face = Face { outlines: outlines.iter().map(project).collect(), colour };
                (self.facing(way).dot(middle) < 0.0).then_some((middle.length(), face))
            };
            outer.extend(wall(
                0,
                OUTER_WALLS,
                &[across(1.0, -1.0, -1.0, 1.0), across(h, -1.0, -h, h)],
            ));
            pillars.extend(wall(1, INNER_WALLS, &[jamb(h)]));
            pillars.extend(wall(3, INNER_WALLS, &[jamb(-h)]));
            shaft_walls.extend(wall(2, INNER_WALLS, &[across(shaft, -shaft, h, 1.0)]));
            // The ceiling is a cross, with an arm out to each side.
            ceiling.extend([[h, h, -h], [h, h, -1.0], [-h, h, -1.0]].map(in_view).map(on_screen));
            ceiling_hole.push(on_screen(in_view([shaft, h, -shaft])));
        }
        pillars.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ceiling = Face { outlines: vec![ceiling, ceiling_hole], colour: FLOOR_AND_CEILING };
        let faces = [outer, pillars, vec![(0.0, ceiling)], shaft_walls];
        faces.into_iter().flatten().map(|(_, face)| face).collect()
    }

    /// Half the width of the hole from top to bottom. It is narrower, to leave more floor to light.
    pub fn shaft(&self) -> f64 {
        0.5 * self.hole
    }

    /// The way that one of the four sides faces. Before the cube turns, side 0 faces the eye.
    fn facing(&self, side: u8) -> Vec3 {
        rotation(0.0, self.angle + f64::from(side) / 4.0, 0.0) * -Vec3::Z
    }

    /// Moves a corner of side 0 to another side, and into view. The quarter turns are exact, so
    /// that neighbouring faces get the very same corners.
    fn in_view(&self, side: u8, corner: [f64; 3]) -> Vec3 {
        const QUARTER_TURN: Mat3 = Mat3::from_cols(Vec3::NEG_Z, Vec3::Y, Vec3::X);
        let corner = (0..side).fold(Vec3::from(corner), |corner, _| QUARTER_TURN * corner);
        rotation(0.0, self.angle, 0.0) * corner + Vec3::Z * self.distance
    }
}

fn on_screen(point: Vec3) -> Point {
    let seen = point * FOCAL_LENGTH / point.z;
    Point::new(f64::from(WIDTH / 2) + seen.x, f64::from(HALF_HEIGHT) - seen.y)
}

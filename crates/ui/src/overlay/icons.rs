//! The tool bar's icons, as lines and polygons on a grid from -8 to 8.

use Part::{Line, Ring, Solid};
use egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

type Points = &'static [(i8, i8)];

#[derive(Clone, Copy)]
pub enum Part {
    Line(Points),
    Solid(Points),
    /// Centre and radius.
    Ring(i8, i8, i8),
}

pub type Icon = &'static [Part];

pub const PLAY: Icon = &[Solid(&[(-4, -7), (7, 0), (-4, 7)])];
pub const PAUSE: Icon =
    &[Solid(&[(-5, -6), (-1, -6), (-1, 6), (-5, 6)]), Solid(&[(2, -6), (6, -6), (6, 6), (2, 6)])];
pub const NEXT: Icon = &[Solid(&[(-6, -6), (3, 0), (-6, 6)]), Line(&[(5, -6), (5, 6)])];
pub const PREVIOUS: Icon = &[Solid(&[(6, -6), (6, 6), (-3, 0)]), Line(&[(-5, -6), (-5, 6)])];
pub const FORWARD: Icon = &[Line(&[(-2, -5), (3, 0), (-2, 5)])];
pub const BACK: Icon = &[Line(&[(2, -5), (-3, 0), (2, 5)])];
pub const SCENES: Icon = &[
    Solid(&[(-7, -6), (-1, -6), (-1, -1), (-7, -1)]),
    Solid(&[(1, -6), (7, -6), (7, -1), (1, -1)]),
    Solid(&[(-7, 1), (-1, 1), (-1, 6), (-7, 6)]),
    Solid(&[(1, 1), (7, 1), (7, 6), (1, 6)]),
];
pub const SETTINGS: Icon = &[
    Line(&[(-7, -4), (1, -4)]),
    Ring(3, -4, 2),
    Line(&[(5, -4), (7, -4)]),
    Line(&[(-7, 4), (-5, 4)]),
    Ring(-3, 4, 2),
    Line(&[(-1, 4), (7, 4)]),
];
/// A beetle.
pub const DEBUG: Icon = &[
    Solid(&[(-4, -2), (4, -2), (4, 4), (2, 7), (-2, 7), (-4, 4)]),
    Solid(&[(-3, -3), (-2, -6), (2, -6), (3, -3)]),
    Line(&[(-1, -6), (-4, -8)]),
    Line(&[(1, -6), (4, -8)]),
    Line(&[(-8, -3), (-4, 0), (4, 0), (8, -3)]),
    Line(&[(-8, 2), (8, 2)]),
    Line(&[(-7, 8), (-4, 4), (4, 4), (7, 8)]),
];
pub const ABOUT: Icon = &[Ring(0, 0, 7), Line(&[(0, -1), (0, 4)]), Line(&[(0, -5), (0, -3)])];
pub const SOURCE: Icon = &[
    Line(&[(-4, -4), (-8, 0), (-4, 4)]),
    Line(&[(4, -4), (8, 0), (4, 4)]),
    Line(&[(2, -6), (-2, 6)]),
];
pub const RECORD: Icon =
    &[Solid(&[(-8, -5), (3, -5), (3, 5), (-8, 5)]), Solid(&[(3, 0), (8, -4), (8, 4)])];
pub const LINK: Icon = &[
    Line(&[(-2, -4), (-6, -4), (-8, -2), (-8, 2), (-6, 4), (-2, 4)]),
    Line(&[(2, -4), (6, -4), (8, -2), (8, 2), (6, 4), (2, 4)]),
    Line(&[(-4, 0), (4, 0)]),
];
pub const STOP: Icon = &[Solid(&[(-5, -5), (5, -5), (5, 5), (-5, 5)])];
pub const CAMERA: Icon = &[
    Line(&[(0, 6), (-8, 6), (-8, -4), (-4, -4), (-2, -7)]),
    Line(&[(-2, -7), (2, -7), (4, -4), (8, -4), (8, 6), (0, 6)]),
    Ring(0, 0, 2),
];
pub const KEYBOARD: Icon = &[
    Line(&[(0, -5), (8, -5), (8, 5), (-8, 5), (-8, -5), (0, -5)]),
    Line(&[(-5, -2), (-3, -2)]),
    Line(&[(-1, -2), (1, -2)]),
    Line(&[(3, -2), (5, -2)]),
    Line(&[(-4, 2), (4, 2)]),
];
const MAGNET: Part = Solid(&[(-8, -3), (-3, -3), (-3, 3), (-8, 3)]);
const CONE: Part = Solid(&[(-7, 0), (0, -7), (0, 7)]);
pub const SOUND: Icon =
    &[MAGNET, CONE, Line(&[(2, -3), (3, 0), (2, 3)]), Line(&[(5, -6), (7, -2), (7, 2), (5, 6)])];
pub const MUTED: Icon = &[MAGNET, CONE, Line(&[(2, -3), (8, 3)]), Line(&[(2, 3), (8, -3)])];
pub const FULL_SCREEN: Icon = &[
    Line(&[(-7, -2), (-7, -6), (-3, -6)]),
    Line(&[(7, -2), (7, -6), (3, -6)]),
    Line(&[(-7, 2), (-7, 6), (-3, 6)]),
    Line(&[(7, 2), (7, 6), (3, 6)]),
];
pub const HELP: Icon = &[
    Line(&[(-4, -4), (-3, -6), (0, -7), (3, -6), (4, -4), (3, -2), (0, 0), (0, 3)]),
    Solid(&[(-1, 5), (1, 5), (1, 7), (-1, 7)]),
];

pub fn paint(painter: &Painter, icon: Icon, centre: Pos2, colour: Color32) {
    let at = |&(x, y): &(i8, i8)| centre.round() + vec2(x.into(), y.into());
    let stroke = Stroke::new(1.8, colour);
    painter.extend(icon.iter().map(|&part| match part {
        Line(points) => Shape::line(points.iter().map(at).collect(), stroke),
        Solid(points) => {
            Shape::convex_polygon(points.iter().map(at).collect(), colour, Stroke::NONE)
        }
        Ring(x, y, radius) => Shape::circle_stroke(at(&(x, y)), radius.into(), stroke),
    }));
}

//! The shapes, as triangles that run clockwise when seen from outside. All fit a sphere of radius 1.

use drivers::maths::{Vec2, Vec3, cos, sin};

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub(super) place: Vec3,
    /// The direction that smooth shading takes the surface to face.
    pub(super) normal: Vec3,
    /// In whole textures.
    pub(super) texture: Vec2,
}

pub(super) struct Solid {
    pub(super) corners: Vec<Corner>,
    pub(super) faces: Vec<[usize; 3]>,
}

/// Builds a shape, with few triangles if asked to be coarse.
pub(super) type Builder = fn(coarse: bool) -> Solid;

pub(super) const SOLIDS: [(&str, Builder); 3] =
    [("knot", knot), ("torus", torus), ("icosahedron", icosahedron)];

fn knot(coarse: bool) -> Solid {
    let trefoil = |turns: f64| {
        let circle = |turns: f64| Vec2::new(sin(turns), -cos(turns));
        (0.275 * (2.0 * circle(2.0 * turns) - circle(-turns))).extend(0.3 * sin(3.0 * turns))
    };
    tube(trefoil, 0.165, if coarse { (24, 4) } else { (96, 12) }, Vec2::new(4.0, 0.5))
}

fn torus(coarse: bool) -> Solid {
    let circle = |turns: f64| 0.66 * Vec3::new(cos(turns), sin(turns), 0.0);
    tube(circle, 0.32, if coarse { (8, 5) } else { (40, 20) }, Vec2::new(2.0, 1.0))
}

/// A tube of `rings` by `sides` squares round a closed curve, with the texture `repeats` times on it.
fn tube(
    curve: impl Fn(f64) -> Vec3,
    radius: f64,
    (rings, sides): (usize, usize),
    repeats: Vec2,
) -> Solid {
    let corner = |n: usize| {
        let part = Vec2::new(
            (n / (sides + 1)) as f64 / rings as f64,
            (n % (sides + 1)) as f64 / sides as f64,
        );
        // The last ring lies exactly on the first, but at the other end of the texture.
        let turns = part.x.fract();
        let ahead = (curve(turns + 0.001) - curve(turns - 0.001)).normalize();
        let outwards = ahead.cross(Vec3::Z).normalize();
        let normal = outwards * cos(part.y) + ahead.cross(outwards) * sin(part.y);
        Corner { place: curve(turns) + radius * normal, normal, texture: part * repeats }
    };
    let square = |n: usize| {
        let first = n / sides * (sides + 1) + n % sides;
        let next = first + sides + 1;
        [[first, next, first + 1], [next, next + 1, first + 1]]
    };
    Solid {
        corners: (0..(rings + 1) * (sides + 1)).map(corner).collect(),
        faces: (0..rings * sides).flat_map(square).collect(),
    }
}

/// Two rings of five points, and two poles.
fn icosahedron(_: bool) -> Solid {
    let ring = |n: usize| {
        let (turns, height) = (n as f64 / 10.0, if n.is_multiple_of(2) { 0.5 } else { -0.5 });
        Vec3::new(cos(turns), sin(turns), height).normalize()
    };
    let pole = |n: usize| Vec3::Z * ring(n).z.signum();
    let faces = (0..10)
        .flat_map(|n| [[ring(n), ring(n + 1), ring(n + 2)], [ring(n), pole(n), ring(n + 2)]]);
    let corners = faces.flat_map(|[a, b, c]| {
        let places = if (b - a).cross(c - a).dot(a) < 0.0 { [a, b, c] } else { [a, c, b] };
        let texture = [Vec2::new(0.25, -0.08), Vec2::new(0.54, 0.42), Vec2::new(-0.04, 0.42)];
        [0, 1, 2].map(|n| Corner {
            place: 0.95 * places[n],
            normal: places[n],
            texture: texture[n],
        })
    });
    Solid {
        corners: corners.collect(),
        faces: (0..20).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_face_is_wound_the_same_way() {
        for (name, build) in SOLIDS {
            for solid in [build(false), build(true)] {
                assert!(solid.corners.iter().all(|corner| corner.place.length() <= 1.0), "{name}");
                for [a, b, c] in solid.faces.iter().map(|face| face.map(|n| solid.corners[n])) {
                    let inwards = (b.place - a.place).cross(c.place - a.place);
                    assert!(inwards.dot(a.normal + b.normal + c.normal) < 0.0, "{name}");
                }
            }
        }
    }
}

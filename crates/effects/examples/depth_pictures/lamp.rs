//! A table lamp: a pleated shade with a fringe of beads, a fluted vase, and a pull chain.

use drivers::maths::{Vec2, Vec3, angle, cos, lerp};

use crate::solid::{View, blend, circle, ellipsoid, rectangle, rod};

pub const VIEW: View = View {
    yaw: 0.0,
    pitch: 0.03,
    target: Vec3::new(0.0, 4.95, 0.0),
    height: 10.9,
    farthest: 120.0,
    carving: 7.0,
};

pub fn distance(point: Vec3) -> f64 {
    // Nearly all of it is turned on a lathe: a profile of radius and height.
    let profile = Vec2::new(point.with_y(0.0).length(), point.y);
    let around = angle(point.z, point.x);
    shade(profile, around).min(base(profile, around)).min(chain(point))
}

fn shade(profile: Vec2, around: f64) -> f64 {
    const BOTTOM: f64 = 5.9;
    const TOP: f64 = 9.3;
    let up = (profile.y - BOTTOM) / (TOP - BOTTOM);
    let pleat = (2.0 * (around * 28.0).rem_euclid(1.0) - 1.0).abs();
    let radius = lerp(3.7, 1.75, up) * (1.0 - 0.09 * up * (1.0 - up)) * (0.95 + 0.06 * pleat);
    let cloth =
        (0.7 * (profile.x - radius).abs() - 0.03).max(BOTTOM - profile.y).max(profile.y - TOP);
    let hems = circle(profile, [3.7, BOTTOM], 0.15).min(circle(profile, [1.76, TOP], 0.12));

    let beside_bead = ((around * 44.0).rem_euclid(1.0) - 0.5) / 44.0 * 23.0;
    let bead =
        rod(profile.extend(beside_bead), [3.7, BOTTOM, 0.0], [3.7, BOTTOM - 0.4, 0.0], 0.035).min(
            ellipsoid(profile.extend(beside_bead), [3.7, BOTTOM - 0.48, 0.0], [0.12, 0.15, 0.12]),
        );
    let finial = blend(
        circle(profile, [0.0, 9.95], 0.22),
        rectangle(profile, [0.0, 8.0], [0.07, 1.9], 0.0),
        0.2,
    );
    cloth.min(hems).min(bead).min(finial)
}

fn base(profile: Vec2, around: f64) -> f64 {
    let flutes = 0.05 * cos(around * 14.0 + profile.y * 0.6) * (profile.x / 1.6).min(1.0);
    let belly = circle(profile, [0.0, 2.65], 1.55) + flutes;
    let stem = rectangle(profile, [0.0, 3.4], [0.28, 3.0], 0.0);
    let foot = rectangle(profile, [0.0, 0.2], [1.95, 0.2], 0.16).min(rectangle(
        profile,
        [0.0, 0.5],
        [1.45, 0.16],
        0.14,
    ));
    let collars = circle(profile, [0.55, 4.35], 0.16).min(circle(profile, [0.8, 1.05], 0.16));
    0.8 * blend(blend(belly, stem, 0.9), foot, 0.45).min(collars)
}

fn chain(point: Vec3) -> f64 {
    let link = (libm::round(point.y / 0.17) * 0.17).clamp(3.9, 6.5);
    let links = ellipsoid(point, [2.25, link, 1.2], [0.08; 3]);
    links.min(ellipsoid(point, [2.25, 3.6, 1.2], [0.17, 0.3, 0.17]))
}

//! A round-winged saloon of the 1940s, seen from ahead and to one side. It faces along -X.

use drivers::maths::{Vec2, Vec3, angle, cos};

use crate::solid::{View, blend, circle, ellipsoid, rectangle, rod, trim};

pub const VIEW: View = View {
    yaw: -0.095,
    pitch: 0.035,
    target: Vec3::new(-0.15, 1.75, 0.0),
    height: 8.3,
    farthest: 110.0,
    carving: 9.0,
};

const AXLES: [f64; 2] = [-2.85, 2.65];
const AXLE_HEIGHT: f64 = 0.9;

pub fn distance(point: Vec3) -> f64 {
    // The two sides are alike, and so are the two axles.
    let point = point.with_z(point.z.abs());
    let axle = if point.x < 0.0 { AXLES[0] } else { AXLES[1] };
    let from_axle = point - Vec3::new(axle, AXLE_HEIGHT, 0.0);
    let wheel_arch = (from_axle.truncate().length() - 1.05).max(0.9 - point.z);
    let shell = trim(blend(body(point), wings(point), 0.12), -wheel_arch, 0.06);
    shell.min(wheel(from_axle)).min(fittings(point))
}

fn body(point: Vec3) -> f64 {
    let (side, front) = (point.truncate(), Vec2::new(point.z, point.y));
    let plan = rectangle(
        Vec2::new(point.x, point.z * (1.0 - 0.16 * (point.x + 1.0).min(0.0))),
        [-0.1, 0.0],
        [4.05, 1.55],
        0.9,
    );
    let profile =
        point.y - 2.55 + 0.012 * point.x * point.x + 0.25 * (point.x - 2.6).max(0.0).powi(2);
    let tub = 0.7 * trim(plan, profile, 0.9).max(0.7 - point.y);

    let cabin = trim(
        ellipsoid(point, [0.85, 1.9, 0.0], [2.85, 2.15, 2.0]),
        point.z - 1.5 + 0.14 * (point.y - 2.2),
        0.4,
    );
    let cabin = trim(cabin, point.y - 3.85, 0.4).max(1.5 - point.y);
    let solid = blend(tub, cabin, 0.15);

    // The windows are open, into a hollow cabin.
    let hollow = (cabin + 0.12).max(2.2 - point.y);
    let opening = circle(side * Vec2::new(0.74, 1.0), [0.63, 1.95], 1.68)
        .max(2.58 - point.y)
        .max(point.y - 3.5);
    let side_windows = trim(opening, 0.1 - (point.x - 0.95).abs(), 0.15);
    let windscreen = rectangle(front, [0.58, 3.08], [0.52, 0.42], 0.18).max(point.x);
    let cut = hollow.min(side_windows).min(windscreen);

    let door = (rectangle(side, [-0.1, 2.0], [1.05, 1.05], 0.2).abs() - 0.025)
        .max(point.y - 2.6)
        .max(-solid - 0.1);
    let slot = ((point.z + 0.1).rem_euclid(0.2) - 0.1).abs() - 0.045;
    let grille = rectangle(front, [0.0, 1.5], [0.66, 0.55], 0.25).max(slot).max(point.x + 3.6);
    solid.max(-cut).max(-door).max(-grille)
}

fn wings(point: Vec3) -> f64 {
    let front = ellipsoid(point, [-2.6, 1.05, 1.3], [1.7, 1.2, 0.78]);
    let rear = ellipsoid(point, [2.85, 1.0, 1.35], [1.6, 1.2, 0.68]);
    let running_board = rectangle(Vec2::new(point.z, point.y), [1.5, 0.74], [0.42, 0.08], 0.06)
        .max(point.x.abs() - 1.8);
    blend(trim(front.min(rear), 0.66 - point.y, 0.1), running_board, 0.2)
}

fn wheel(from_axle: Vec3) -> f64 {
    let profile = Vec2::new(from_axle.truncate().length(), from_axle.z);
    let tyre = rectangle(profile, [0.7, 1.62], [0.2, 0.27], 0.17);
    let hub = ellipsoid(from_axle, [0.0, 0.0, 1.72], [0.27, 0.27, 0.2]);
    let spokes = 0.06 * cos(10.0 * angle(from_axle.x, from_axle.y));
    let disc = 0.5 * rectangle(profile, [0.0, 1.5], [0.6, 0.12 + spokes], 0.0);
    tyre.min(hub).min(disc)
}

fn fittings(point: Vec3) -> f64 {
    let pod = rod(point, [-3.85, 2.15, 1.25], [-3.4, 2.1, 1.25], 0.36);
    let headlamp = trim(pod, -ellipsoid(point, [-4.22, 2.15, 1.25], [0.27; 3]), 0.04);
    let ends = point.with_x(point.x.abs());
    let bumper = rod(ends, [4.6, 0.8, 0.0], [4.5, 0.8, 1.3], 0.14)
        .min(rod(ends, [4.5, 0.8, 1.3], [4.15, 0.8, 1.85], 0.14))
        .min(rod(ends, [4.68, 0.6, 0.8], [4.66, 1.12, 0.8], 0.1));
    let handle = rod(point, [0.4, 2.2, 1.58], [0.72, 2.2, 1.58], 0.05);
    let bonnet_trim = rod(point, [-3.7, 2.38, 0.0], [-1.8, 2.55, 0.0], 0.05);
    headlamp.min(bumper).min(handle).min(bonnet_trim)
}

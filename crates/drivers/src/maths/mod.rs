//! Arithmetic that gives the same answer on every host.
//!
//! Angles are in turns: 0.25 is a right angle, and `frame / period` goes round once.

pub mod fractal;

use std::f64::consts::TAU;

// Built on `libm`, so their trigonometry is portable too.
pub use glam::{DMat3 as Mat3, DVec2 as Vec2, DVec3 as Vec3};

/// One, in 16.16 fixed point.
pub const ONE: i32 = 1 << 16;

/// The nearest number in 16.16 fixed point. The whole part wraps, as texture positions should.
pub fn fixed(number: f64) -> i32 {
    (number * f64::from(ONE) + 0.5_f64.copysign(number)) as i64 as i32
}

pub fn sin(turns: f64) -> f64 {
    libm::sin(radians(turns))
}

pub fn cos(turns: f64) -> f64 {
    libm::cos(radians(turns))
}

/// Whole turns are dropped first, so that an animation repeats exactly.
fn radians(turns: f64) -> f64 {
    (turns - libm::floor(turns)) * TAU
}

/// The direction of a point from the origin, from -0.5 to 0.5 turns.
pub fn angle(x: f64, y: f64) -> f64 {
    libm::atan2(y, x) / TAU
}

/// Turns about X, then Y, then Z.
pub fn rotation(x: f64, y: f64, z: f64) -> Mat3 {
    Mat3::from_rotation_z(radians(z))
        * Mat3::from_rotation_y(radians(y))
        * Mat3::from_rotation_x(radians(x))
}

/// `from` at 0 and `to` at 1.
pub fn lerp(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}

/// Eases from 0, with `x` at `from` or before, to 1, with `x` at `to` or beyond.
pub fn smoothstep(from: f64, to: f64, x: f64) -> f64 {
    let part = ((x - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_are_turns() {
        assert_eq!([sin(0.25), cos(0.5), sin(3.0), angle(0.0, 2.0)], [1.0, -1.0, 0.0, 0.25]);
        assert!((rotation(0.0, 0.0, 0.25) * Vec3::X).abs_diff_eq(Vec3::Y, 1e-12));
    }

    #[test]
    fn fixed_point_rounds_and_wraps() {
        assert_eq!([1.5, -0.25, 0.999_999_9].map(fixed), [0x1_8000, -0x4000, ONE]);
        assert_eq!(fixed(65_537.0), ONE);
    }
}

//! Blitter lines.
//!
//! The blitter runs Bresenham's algorithm. Every dot is one step along the major axis, and also
//! one along the minor axis if an error term is not negative. Three bits of BLTCON1 name the
//! octant: SUD (the minor step is up or down), SUL (it is up or left) and AUL (the major step is
//! up or left). As the number SUD SUL AUL, for a line that starts in the middle:
//!
//! ```text
//!      \  3 | 1  /
//!       \   |   /
//!     7  \  |  /  6
//!    -------+------- x
//!     5  /  |  \  4
//!       /   |   \
//!      /  2 | 0  \
//!           y
//! ```

use bus::custom::*;

use super::blitter::{USE_A, USE_C, USE_D};
use super::minterm::{A, C};
use super::{Bitmap, Blitter};

const LINE: u16 = 0x0001;
/// Draw only the first dot in each row, as a fill needs it.
const ONE_DOT: u16 = 0x0002;
const AUL: u16 = 0x0004;
const SUL: u16 = 0x0008;
const SUD: u16 = 0x0010;
/// The error term starts out negative.
const SIGN: u16 = 0x0040;

/// The largest slope term. Doubled and added up, these must fit 16 bits with a sign.
pub(super) const MAX_DELTA: i64 = 8191;

/// What a line does to the pixels under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Gives them this colour number.
    Colour(u8),
    /// Flips these bits of their colour number.
    Flip(u8),
}

/// One blit in line mode, wholly inside its bitmap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub x: u32,
    pub y: u32,
    pub dots: u32,
    /// The slope. Only its ratio and signs matter, so it can be finer than pixels.
    pub dx: i64,
    pub dy: i64,
    pub error: i64,
    pub one_dot: bool,
    pub ink: Ink,
}

impl Stroke {
    fn bltcon1(&self) -> u16 {
        let flag = |condition, bit| if condition { bit } else { 0 };
        let (left, up) = (self.dx < 0, self.dy < 0);
        let octant = if self.dx.abs() > self.dy.abs() {
            SUD | flag(up, SUL) | flag(left, AUL)
        } else {
            flag(left, SUL) | flag(up, AUL)
        };
        LINE | octant | flag(self.one_dot, ONE_DOT) | flag(self.error < 0, SIGN)
    }

    /// A is the dot and C the bitmap. `None` leaves the plane alone.
    fn minterm(&self, plane: u32) -> Option<u8> {
        match self.ink {
            Ink::Colour(colour) if colour >> plane & 1 == 1 => Some(A | C),
            Ink::Colour(_) => Some(!A & C),
            Ink::Flip(planes) => (planes >> plane & 1 == 1).then_some(A ^ C),
        }
    }
}

impl Blitter {
    /// Draws a line with both its ends. Clipping does not move any of its dots.
    pub async fn line(&self, target: Bitmap, from: (i32, i32), to: (i32, i32), ink: Ink) {
        let [from, to] = [from, to].map(|(x, y)| [i64::from(x), i64::from(y)]);
        self.strokes(target, clip(target, from, to, ink).as_slice()).await;
    }

    pub(super) async fn strokes(&self, target: Bitmap, strokes: &[Stroke]) {
        let cpu = &self.cpu;
        cpu.blitter_idle().await;
        cpu.set_long(BLTAFWM, u32::MAX);
        cpu.set(BLTADAT, 0x8000);
        cpu.set(BLTBDAT, 0xffff);
        cpu.set(BLTCMOD, target.row_bytes as u16);
        cpu.set(BLTDMOD, target.row_bytes as u16);

        // A line leaves the pointers at most a row outside the plane. Unless that can take them
        // into another 64 KiB, their high words need writing only once.
        for (number, plane) in (0..).zip(target.each_plane()) {
            let lowest = plane.address.saturating_sub(plane.row_bytes + 2);
            let is_in_one_bank = lowest >> 16 == plane.word_at(0, plane.height + 1) >> 16;
            let mut is_bank_set = false;
            for stroke in strokes {
                let Some(minterm) = stroke.minterm(number) else { continue };
                cpu.blitter_idle().await;
                let address = plane.word_at(stroke.x, stroke.y);
                if is_bank_set {
                    cpu.set(BLTCPTL, address as u16);
                    cpu.set(BLTDPTL, address as u16);
                } else {
                    cpu.set_long(BLTCPTH, address);
                    cpu.set_long(BLTDPTH, address);
                    is_bank_set = is_in_one_bank;
                }
                self.stroke(stroke, minterm);
            }
        }
    }

    fn stroke(&self, stroke: &Stroke, minterm: u8) {
        let (width, height) = (stroke.dx.abs(), stroke.dy.abs());
        let (major, minor) = (width.max(height), width.min(height));
        // The error lives in a pointer and its steps in modulos. None of them has a bit 0.
        self.cpu.set(BLTAPTL, (2 * stroke.error) as u16);
        self.cpu.set(BLTBMOD, (2 * minor) as u16);
        self.cpu.set(BLTAMOD, (2 * (minor - major)) as u16);
        let shift = (stroke.x as u16 % 16) << 12;
        let con0 = shift | USE_A | USE_C | USE_D | u16::from(minterm);
        self.start([con0, stroke.bltcon1()], 2, stroke.dots);
    }
}

/// The part of a line that lies inside `target`.
fn clip(target: Bitmap, from: [i64; 2], to: [i64; 2], ink: Ink) -> Option<Stroke> {
    let size = [i64::from(target.width), i64::from(target.height)];
    let delta = [to[0] - from[0], to[1] - from[1]];
    let (along, across) = if delta[0].abs() > delta[1].abs() { (0, 1) } else { (1, 0) };
    let (major, minor) = (delta[along].abs(), delta[across].abs());

    // Where the line is after `step` steps, and how far it is towards its next minor step.
    let after = |step: i64| {
        let travelled = i128::from(step) * i128::from(minor) + i128::from(major / 2);
        let major = i128::from(major.max(1));
        let mut dot = from;
        dot[along] += step * delta[along].signum();
        dot[across] += (travelled / major) as i64 * delta[across].signum();
        (dot, (travelled % major) as i64)
    };
    let is_inside = |&step: &i64| (0..2).all(|axis| (0..size[axis]).contains(&after(step).0[axis]));
    let ends = [0, size[along] - 1].map(|edge| (edge - from[along]) * delta[along].signum());
    let steps = ends[0].min(ends[1]).max(0)..=ends[0].max(ends[1]).min(major);
    let first = steps.clone().find(is_inside)?;
    let last = steps.rev().find(is_inside)?;

    let ([x, y], progress) = after(first);
    let stroke = Stroke {
        x: x as u32,
        y: y as u32,
        dots: (last - first + 1) as u32,
        dx: delta[0],
        dy: delta[1],
        error: progress + minor - major,
        one_dot: false,
        ink,
    };
    if major <= MAX_DELTA {
        return Some(stroke);
    }
    // The blitter cannot hold this slope, so it joins the ends of the visible part instead.
    clip(target, [x, y], after(last).0, ink)
}

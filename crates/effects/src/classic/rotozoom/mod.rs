//! The rotozoom, best known from Second Reality by Future Crew.
//!
//! A straight row of the screen is a straight line through the texture. So the angle and the zoom
//! give one fixed-point step, and the inner loop only adds it and fetches a texel. Smaller steps
//! zoom in.
//!
//! At steep angles every pixel of a row lies in another line of the CPU's cache. Drawing in small
//! squares, as Pascal's tutorial taught, keeps to a few lines at any angle: see [`cache`].

pub mod cache;

use std::ops::Range;

use bus::{Model, Program};
use drivers::Context;
use drivers::chunky::{self, Canvas, Mode, Screen, WIDTH};
use drivers::maths::{Vec2, cos, fixed, sin};
use drivers::settings::{Setting, SettingError, Settings};

use super::texture::{self, Texture};
use crate::Effect;

pub const EFFECT: Effect = Effect {
    name: "rotozoom",
    machines: chunky::MACHINES,
    is_chunky: true,
    settings,
    start,
    period: |_| None,
};

/// The side of the squares to draw in; 0 is whole scan lines.
pub const BLOCKS: [(&str, usize); 4] = [("0", 0), ("32", 32), ("16", 16), ("8", 8)];

fn settings(_: Model) -> Vec<Setting> {
    vec![
        texture::setting("stars"),
        Setting::choice("block", "0", &BLOCKS, "draw in squares of this side; 0 is scan lines"),
        Setting::number("spin", 24.0, -360.0..=360.0, "degrees a second"),
        Setting::number("zoom", 1.2, 0.25..=16.0, "pixels to a texel, halfway between in and out"),
        Setting::number("pulse", 0.11, 0.0..=2.0, "zooms in and out a second"),
        Setting::number("drift", 60.0, 0.0..=1000.0, "texels a second that the centre travels"),
    ]
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let settings = settings.clone();
    let block = settings.choice("block", &BLOCKS);
    let [spin, zoom, pulse, drift] = ["spin", "zoom", "pulse", "drift"].map(|s| settings.number(s));
    Ok(Box::pin(async move {
        let mut screen = Screen::open(&context).await;
        let texture = Texture::new(&settings);
        screen.set_palette(&texture.palette);
        loop {
            let time = screen.seconds();
            let turns = spin / 360.0 * (time + 1.4 * sin(time / 13.0));
            let zoom = zoom * libm::exp2(-0.8 * cos(pulse * time + 0.1));
            let centre = 64.0 + 3.0 * drift * Vec2::new(sin(time / 19.0), sin(time / 27.0));
            let walk = Walk::new(turns, zoom, screen.mode().aspect).centred(centre, screen.mode());
            walk.draw(screen.canvas(), block, |address| texture.texels[usize::from(address)]);
            screen.show().await;
        }
    }))
}

/// A position in the texture, or a step through it: (u, v) in 16.16 fixed point.
type Place = [i32; 2];

/// How the screen lies on the texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walk {
    top_left: Place,
    right: Place,
    down: Place,
}

impl Walk {
    /// With texel (0, 0) at the top left, for pixels `aspect` times as tall as they are wide.
    pub fn new(turns: f64, zoom: f64, aspect: f64) -> Self {
        let right = Vec2::new(cos(turns), sin(turns)) / zoom;
        let down = right.perp() * aspect;
        Walk {
            top_left: [0; 2],
            right: right.to_array().map(fixed),
            down: down.to_array().map(fixed),
        }
    }

    fn centred(self, centre: Vec2, mode: Mode) -> Self {
        let from_centre = Walk { top_left: centre.to_array().map(fixed), ..self };
        Walk { top_left: from_centre.at(-(WIDTH as i32) / 2, -(mode.height as i32) / 2), ..self }
    }

    fn at(&self, x: i32, y: i32) -> Place {
        [0, 1].map(|n| {
            let along_row = self.top_left[n].wrapping_add(self.right[n].wrapping_mul(x));
            along_row.wrapping_add(self.down[n].wrapping_mul(y))
        })
    }

    /// Fills a canvas, at most a screen wide, with the texels that `fetch` finds at addresses `v << 8 | u`.
    pub fn draw(&self, canvas: &mut Canvas, block: usize, mut fetch: impl FnMut(u16) -> u8) {
        let (width, height) = (canvas.width(), canvas.height());
        let (block_width, block_height) = if block == 0 { (width, height) } else { (block, block) };
        let [du, dv] = self.right;
        let mut addresses = [0; WIDTH];
        for rows in pieces(height, block_height) {
            for columns in pieces(width, block_width) {
                for y in rows.clone() {
                    let addresses = &mut addresses[..columns.len()];
                    let [u, v] = self.at(columns.start as i32, y as i32);
                    step_along(u, v, du, dv, addresses);
                    for (pixel, &address) in
                        canvas.row_mut(y)[columns.clone()].iter_mut().zip(&*addresses)
                    {
                        *pixel = fetch(address);
                    }
                }
            }
        }
    }
}

/// The additions have a loop of their own, in which the CPU can do many at once.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn step_along(mut u: i32, mut v: i32, du: i32, dv: i32, addresses: &mut [u16]) {
    for address in addresses {
        *address = (v >> 8 & 0xff00 | u >> 16 & 0xff) as u16;
        u = u.wrapping_add(du);
        v = v.wrapping_add(dv);
    }
}

/// Cuts `0..length` into pieces of `size`; the last may be shorter.
fn pieces(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(size).map(move |start| start..length.min(start + size))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(walk: Walk, block: usize, texel: fn(u16) -> u8) -> Canvas {
        let mut canvas = Mode::VGA.canvas();
        walk.draw(&mut canvas, block, texel);
        canvas
    }

    #[test]
    fn all_orders_give_the_same_picture() {
        let texel = |address: u16| (address % 251) as u8;
        for (turns, zoom) in [(0.0, 1.0), (0.1, 0.3), (0.25, 1.0), (0.61, 5.7)] {
            let walk = Walk::new(turns, zoom, 1.2).centred(Vec2::new(-17.3, 900.1), Mode::VGA);
            for block in [8, 16, 32] {
                assert!(drawn(walk, block, texel) == drawn(walk, 0, texel));
            }
        }
    }

    #[test]
    fn the_texture_is_turned_and_zoomed() {
        let walk = Walk::new(0.25, 2.0, 1.0);
        let (u, v) = (drawn(walk, 0, |address| address as u8), drawn(walk, 0, |a| (a >> 8) as u8));
        assert!(u == Canvas::from_fn(320, 200, |_, y| (y.div_ceil(2) as u8).wrapping_neg()));
        assert!(v == Canvas::from_fn(320, 200, |x, _| (x / 2) as u8));
    }
}

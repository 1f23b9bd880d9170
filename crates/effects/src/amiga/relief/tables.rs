//! The three tables, and the loop that lights the object by looking things up in them.

use drivers::chunky::{self, Canvas};

use super::depth::{DEPTH, HEIGHT, WIDTH};

/// In units from the middle of the screen, to the right and down.
#[derive(Clone, Copy, Debug)]
pub struct Bulb {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy)]
struct Point {
    x: u16,
    y: u16,
    /// With dithering, also the start of this point's table of shades.
    z_squared: u32,
}

pub struct Tables {
    /// Points in a unit.
    detail: usize,
    /// Only those that are part of the object.
    points: Vec<Point>,
    /// The squares of `-limit..=limit`.
    squares: Vec<u32>,
    limit: i32,
    /// The square roots of `0..=3 * limit * limit`, as shades: 15 at the bulb, 0 out of reach.
    shades: Vec<u8>,
}

impl Tables {
    /// `depths` has a Z or nothing for each point of the screen, with `detail` points in a unit.
    pub fn new(depths: &[Option<u32>], detail: usize, reach: f64, dither: bool) -> Self {
        let reach = reach * detail as f64;
        let limit = ((DEPTH * detail) as i32).max(reach as i32 + 1);
        let squares = (-limit..=limit).map(|length| (length * length) as u32).collect();

        // Dithering is free: there are four tables of shades that round differently, one after
        // another, and each point's Z squared is moved on into one of them.
        let sums = (3 * limit * limit + 1) as u32;
        let roundings: &[f64] = if dither { &[0.125, 0.625, 0.875, 0.375] } else { &[0.5] };
        let shade =
            |sum: u32, rounding| (15.0 * (1.0 - f64::from(sum).sqrt() / reach) + rounding) as u8;
        let table = |&rounding| (0..sums).map(move |sum| shade(sum, rounding));
        let shades = roundings.iter().flat_map(table).collect();

        let width = WIDTH * detail;
        let point = |(at, z): (usize, &Option<u32>)| {
            let (x, y) = (at % width, at / width);
            let table = (y % 2 * 2 + x % 2) % roundings.len();
            z.map(|z| Point { x: x as u16, y: y as u16, z_squared: z * z + table as u32 * sums })
        };
        let points = depths.iter().enumerate().filter_map(point).collect();
        Tables { detail, points, squares, limit, shades }
    }

    /// Draws every point of the object. The first bulb gets the low nibble.
    pub fn light(&self, canvas: &mut Canvas, bulbs: [Option<Bulb>; 2]) {
        let [low, high] = bulbs.map(|bulb| {
            let Bulb { x, y } = bulb.unwrap_or(Bulb { x: f64::INFINITY, y: 0.0 });
            (self.squares_from(x, WIDTH), self.squares_from(y, HEIGHT))
        });
        let pixels = canvas.pixels_mut();
        for &Point { x, y, z_squared } in &self.points {
            let (x, y) = (usize::from(x), usize::from(y));
            let shade = |(across, down): &(Vec<u32>, Vec<u32>)| {
                self.shades[(across[x] + down[y] + z_squared) as usize]
            };
            let colour = shade(&high) << 4 | shade(&low);
            if self.detail == 2 {
                pixels[y * chunky::WIDTH + x] = colour;
            } else {
                for row in [2 * y, 2 * y + 1] {
                    pixels[row * chunky::WIDTH + 2 * x..][..2].fill(colour);
                }
            }
        }
    }

    /// The squared distance from a bulb to each column, or each row, of a screen `units` long.
    ///
    /// Past the limit it is dark whatever the other two lengths are. So a bulb far outside counts
    /// as being at the limit, and no sum can run off the end of the shades.
    fn squares_from(&self, bulb: f64, units: usize) -> Vec<u32> {
        let points = (units * self.detail) as i32;
        let bulb = libm::round(bulb * self.detail as f64 + f64::from(points / 2)) as i32;
        let length = |point: i32| point.saturating_sub(bulb).clamp(-self.limit, self.limit);
        (0..points).map(|point| self.squares[(length(point) + self.limit) as usize]).collect()
    }
}

//! Fills triangles by scan lines.
//!
//! Sort the vertices by height, and put a fourth on the long edge, level with the middle one.
//! That leaves two halves with a flat side each, whose edges are stepped in fixed point.
//!
//! ```text
//!             high
//!            /   \           upper half
//!     middle ----- fourth
//!           `--.    \        lower half
//!               `--. \
//!                   low
//! ```
//!
//! A pixel is drawn if its centre is inside, or exactly on a left or top edge. So triangles that
//! share an edge leave no gap and draw no pixel twice.

use std::ops::Range;

use super::Canvas;
use crate::maths::{fixed, lerp};

/// Vertices snap to sixteenths of a pixel, which keeps slow movement smooth.
const SUBPIXEL_BITS: u32 = 4;
const SUBPIXELS: i64 = 1 << SUBPIXEL_BITS;
/// Vertices are held within this many pixels of the origin.
pub const REACH: f64 = 8192.0;
/// With this many bits of fraction, an edge never drifts far enough to choose a wrong pixel.
const EDGE_BITS: u32 = 40;

/// A corner, with `N` values to spread over the triangle: a shade, say, or a texture position.
/// Pixel (0, 0) reaches from 0 to 1 in both directions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex<const N: usize> {
    pub x: f64,
    pub y: f64,
    pub values: [f64; N],
}

impl<const N: usize> Vertex<N> {
    pub fn new(x: f64, y: f64, values: [f64; N]) -> Self {
        Vertex { x, y, values }
    }

    /// The place in subpixels.
    fn grid(&self) -> (i64, i64) {
        let snap = |place: f64| ((place + REACH) * SUBPIXELS as f64 + 0.5) as i64;
        let snap = |place: f64| snap(place.clamp(-REACH, REACH)) - REACH as i64 * SUBPIXELS;
        (snap(self.x), snap(self.y))
    }

    fn snapped(self) -> Self {
        let (x, y) = self.grid();
        Vertex { x: x as f64 / SUBPIXELS as f64, y: y as f64 / SUBPIXELS as f64, ..self }
    }
}

/// A triangle, cut in two along the line from `middle` to `fourth`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Halves<const N: usize> {
    pub high: Vertex<N>,
    pub middle: Vertex<N>,
    pub fourth: Vertex<N>,
    pub low: Vertex<N>,
}

/// Sorts the vertices and finds the fourth. A triangle of height 0 has none.
#[inline]
pub fn split<const N: usize>(vertices: [Vertex<N>; 3]) -> Option<Halves<N>> {
    let ordered = |a: Vertex<N>, b: Vertex<N>| if a.y <= b.y { (a, b) } else { (b, a) };
    let [a, b, c] = vertices.map(Vertex::snapped);
    let (a, b) = ordered(a, b);
    let (b, low) = ordered(b, c);
    let (high, middle) = ordered(a, b);
    (high.y < low.y).then(|| {
        let part = (middle.y - high.y) / (low.y - high.y);
        let values = std::array::from_fn(|n| lerp(high.values[n], low.values[n], part));
        let fourth = Vertex::new(lerp(high.x, low.x, part), middle.y, values);
        Halves { high, middle, fourth, low }
    })
}

/// Whether the corners run clockwise on the screen. A face's back shows them the other way round.
pub fn is_clockwise<const N: usize>([a, b, c]: &[Vertex<N>; 3]) -> bool {
    (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)
}

/// The pixels of one row that a triangle covers.
#[derive(Clone, Debug)]
pub struct Span<const N: usize> {
    pub y: usize,
    pub columns: Range<usize>,
    /// The values at the first pixel, in 16.16 fixed point.
    pub values: [i32; N],
    /// What each further pixel adds to them.
    pub steps: [i32; N],
}

/// Where an edge crosses the middle of each row.
struct Edge {
    x: i64,
    step: i64,
}

impl Edge {
    /// Starts on a row that the edge crosses.
    #[inline]
    fn new((x, y): (i64, i64), (end_x, end_y): (i64, i64), row: usize) -> Self {
        let slope = ((end_x - x) << (EDGE_BITS - SUBPIXEL_BITS)).div_euclid(end_y - y);
        let descent = row as i64 * SUBPIXELS + SUBPIXELS / 2 - y;
        Edge { x: (x << (EDGE_BITS - SUBPIXEL_BITS)) + slope * descent, step: slope * SUBPIXELS }
    }

    /// Returns the first pixel whose centre is on or past the edge, and goes down a row.
    #[inline]
    fn advance(&mut self, width: usize) -> usize {
        let column = (self.x + (1 << (EDGE_BITS - 1)) - 1) >> EDGE_BITS;
        self.x += self.step;
        column.clamp(0, width as i64) as usize
    }
}

/// Calls `draw` for each row of a triangle, from the top, clipped to `width` by `height`.
#[inline]
pub fn spans<const N: usize>(
    (width, height): (usize, usize),
    vertices: [Vertex<N>; 3],
    mut draw: impl FnMut(Span<N>),
) {
    let Some(Halves { high, middle, fourth, low }) = split(vertices) else { return };
    let corners = [high.grid(), middle.grid(), low.grid()];
    let first_row = |y: i64| ((y + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS).clamp(0, height as i64);
    let rows = corners.map(|(_, y)| first_row(y) as usize);
    if rows[0] == rows[2] || fourth.x == middle.x {
        return;
    }

    // Values change at one rate all over a triangle. Its widest row gives the rate across, and
    // then the long edge gives the rate downwards.
    let across: [f64; N] =
        std::array::from_fn(|n| (fourth.values[n] - middle.values[n]) / (fourth.x - middle.x));
    let down: [f64; N] = std::array::from_fn(|n| {
        (low.values[n] - high.values[n] - across[n] * (low.x - high.x)) / (low.y - high.y)
    });
    let at_origin: [i32; N] = std::array::from_fn(|n| {
        fixed(high.values[n] + across[n] * (0.5 - high.x) + down[n] * (0.5 - high.y))
    });
    let (steps, row_steps) = (across.map(fixed), down.map(fixed));

    let mut long = Edge::new(corners[0], corners[2], rows[0]);
    for half in 0..2 {
        if rows[half] == rows[half + 1] {
            continue;
        }
        let mut short = Edge::new(corners[half], corners[half + 1], rows[half]);
        let (left, right) =
            if middle.x < fourth.x { (&mut short, &mut long) } else { (&mut long, &mut short) };
        for y in rows[half]..rows[half + 1] {
            let columns = left.advance(width)..right.advance(width);
            if !columns.is_empty() {
                let values = std::array::from_fn(|n| {
                    at_origin[n]
                        .wrapping_add(steps[n].wrapping_mul(columns.start as i32))
                        .wrapping_add(row_steps[n].wrapping_mul(y as i32))
                });
                draw(Span { y, columns, values, steps });
            }
        }
    }
}

/// Fills a triangle with what `shade` makes of each pixel's column, row and 16.16 values.
/// Rounding can take a value a hair outside those of the corners.
#[inline]
pub fn fill<const N: usize>(
    canvas: &mut Canvas,
    vertices: [Vertex<N>; 3],
    mut shade: impl FnMut(usize, usize, [i32; N]) -> u8,
) {
    spans((canvas.width(), canvas.height()), vertices, |Span { y, columns, mut values, steps }| {
        for (pixel, x) in canvas.row_mut(y)[columns.clone()].iter_mut().zip(columns) {
            *pixel = shade(x, y, values);
            for (value, step) in values.iter_mut().zip(steps) {
                *value = value.wrapping_add(step);
            }
        }
    });
}

/// Fills a triangle, given as (x, y) corners, with one colour.
pub fn flat(canvas: &mut Canvas, corners: [(f64, f64); 3], colour: u8) {
    fill(canvas, corners.map(|(x, y)| Vertex::new(x, y, [])), |_, _, []| colour);
}

/// Fills a triangle with colour numbers that run smoothly between those of its corners.
pub fn gouraud(canvas: &mut Canvas, vertices: [Vertex<1>; 3]) {
    fill(canvas, vertices, |_, _, [shade]| {
        (shade.saturating_add(0x8000) >> 16).clamp(0, 255) as u8
    });
}

/// Fills a triangle from a texture that repeats. The values are positions in it, in texels.
pub fn textured(canvas: &mut Canvas, vertices: [Vertex<2>; 3], texture: &Canvas) {
    let wrap = |place: i32, size: usize| (place >> 16).rem_euclid(size as i32) as usize;
    fill(canvas, vertices, |_, _, [u, v]| {
        texture.row(wrap(v, texture.height()))[wrap(u, texture.width())]
    });
}

#[cfg(test)]
mod tests;

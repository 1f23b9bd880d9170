//! Polygons as the blitter draws them: outlines of one dot a row, and then a fill.
//!
//! The dots are flipped, not set. So a hole is just one more outline, and where two faces meet,
//! only the planes in which their colours differ get the edge. Corners have a precision of 1/16
//! pixel, carried into the blitter's error term: a pixel is filled if its centre is inside, and
//! slow movement does not wobble.

use std::ops::Range;

use super::line::{MAX_DELTA, Stroke};
use super::{Bitmap, Blitter, Ink, minterm};

const SUBPIXELS: i64 = 16;

/// A corner, in 16ths of a pixel. Points sort from the top down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    y: i64,
    x: i64,
}

impl Point {
    /// The top left pixel covers 0..1 each way. Coordinates are limited to a million pixels.
    pub fn new(x: f64, y: f64) -> Self {
        let fixed = |pixels: f64| libm::round(pixels.clamp(-1e6, 1e6) * SUBPIXELS as f64) as i64;
        Point { x: fixed(x), y: fixed(y) }
    }

    /// The first row whose centre is not above this point.
    fn row(self) -> i64 {
        (self.y + SUBPIXELS / 2 - 1).div_euclid(SUBPIXELS)
    }
}

/// A line at which the colour number changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub(super) top: Point,
    pub(super) bottom: Point,
    /// The rows that get a dot: those that it crosses, or some of them.
    pub(super) rows: Range<i64>,
    /// The bits that differ between the colours on its two sides.
    pub(super) planes: u8,
}

/// The edges of a closed polygon.
pub fn outline(corners: &[Point], planes: u8) -> impl Iterator<Item = Edge> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(move |(&from, &to)| Edge::new(from, to, planes))
}

impl Edge {
    pub fn new(from: Point, to: Point, planes: u8) -> Self {
        let (top, bottom) = (from.min(to), from.max(to));
        Edge { top, bottom, rows: top.row()..bottom.row(), planes }
    }

    /// Where the dot of a row goes: in the last pixel whose centre is left of the edge. The
    /// column comes as a fraction, numerator first, which is to be rounded down.
    pub(super) fn crossing(&self, row: i64) -> (i64, i64) {
        let (dx, dy) = (self.bottom.x - self.top.x, self.bottom.y - self.top.y);
        let below_top = row * SUBPIXELS + SUBPIXELS / 2 - self.top.y;
        let numerator = (self.top.x - SUBPIXELS / 2) * dy + below_top * dx - 1;
        (numerator.div_euclid(SUBPIXELS), dy)
    }

    fn column(&self, row: i64) -> i64 {
        let (numerator, denominator) = self.crossing(row);
        numerator.div_euclid(denominator)
    }

    /// Adds the blits that draw this edge, clipped to `target`.
    ///
    /// The fill comes from the right. So dots beyond the left side can be dropped, but those
    /// beyond the right side must still switch the ink: they move onto the last column.
    fn add_strokes(&self, target: Bitmap, strokes: &mut Vec<Stroke>) {
        let width = i64::from(target.width);
        let rows = self.rows.start.max(0)..self.rows.end.min(target.height.into());
        let side = |row| match self.column(row) {
            ..0 => Side::Left,
            column if column < width => Side::Inside,
            _ => Side::Right,
        };
        let mut first = rows.start;
        while first < rows.end {
            let here = side(first);
            let end = (first..rows.end).rfind(|&row| side(row) == here).unwrap_or(first) + 1;
            match here {
                Side::Left => {}
                Side::Inside => self.add_inside(first..end, strokes),
                Side::Right => strokes.push(self.upright(width - 1, first..end)),
            }
            first = end;
        }
    }

    fn add_inside(&self, rows: Range<i64>, strokes: &mut Vec<Stroke>) {
        let (dx, dy) = (self.bottom.x - self.top.x, self.bottom.y - self.top.y);
        if dx.abs().max(dy) > MAX_DELTA {
            // The error term cannot hold this slope. It is rare enough for a blit a row.
            strokes.extend(rows.map(|row| self.upright(self.column(row), row..row + 1)));
            return;
        }
        let column = self.column(rows.start);
        let fraction = self.crossing(rows.start).0.rem_euclid(dy);
        let progress = if dx < 0 { dy - 1 - fraction } else { fraction };
        let (dots, error) = if dx.abs() > dy {
            // The line steps down just as it comes to the next row's dot.
            (1 + (self.column(rows.end - 1) - column).abs(), 2 * dy - 1 - progress - dx.abs())
        } else {
            (rows.end - rows.start, progress + dx.abs() - dy)
        };
        strokes.push(Stroke { dots: dots as u32, dx, dy, error, ..self.upright(column, rows) });
    }

    fn upright(&self, column: i64, rows: Range<i64>) -> Stroke {
        Stroke {
            x: column as u32,
            y: rows.start as u32,
            dots: (rows.end - rows.start) as u32,
            dx: 0,
            dy: 1,
            error: -1,
            one_dot: true,
            ink: Ink::Flip(self.planes),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Inside,
    Right,
}

impl Blitter {
    /// Draws edges for [`fill`](Self::fill), clipped to `target`.
    pub async fn edges(&self, target: Bitmap, edges: &[Edge]) {
        if target.is_empty() {
            return;
        }
        let mut strokes = Vec::with_capacity(edges.len());
        for edge in edges {
            edge.add_strokes(target, &mut strokes);
        }
        self.strokes(target, &strokes).await;
    }

    /// Replaces all of `target` with the shapes that `edges` enclose: a whole object at once.
    pub async fn shapes(&self, target: Bitmap, edges: &[Edge]) {
        self.clear(target).await;
        self.edges(target, edges).await;
        self.fill(target).await;
    }

    /// Paints one polygon over what `target` holds. It is first drawn as a stencil in `scratch`,
    /// a plane at least as large as the target.
    pub async fn polygon(&self, target: Bitmap, scratch: Bitmap, corners: &[Point], colour: u8) {
        let pixels = |axis: fn(&Point) -> i64| {
            let pixel = |corner| (axis(corner) / SUBPIXELS).max(0) as u32;
            let first = corners.iter().map(pixel).min().unwrap_or(0);
            (first, corners.iter().map(pixel).max().map_or(0, |last| last + 1 - first))
        };
        let ((x, width), (y, height)) = (pixels(|corner| corner.x), pixels(|corner| corner.y));
        let target = target.area(x, y, width, height);
        let stencil = scratch.plane(0).area(0, 0, target.width, target.height);

        let (left, top) = (i64::from(x / 16 * 16) * SUBPIXELS, i64::from(y) * SUBPIXELS);
        let moved: Vec<Point> =
            corners.iter().map(|corner| Point { x: corner.x - left, y: corner.y - top }).collect();
        self.shapes(stencil, &outline(&moved, 1).collect::<Vec<_>>()).await;

        for (number, plane) in target.each_plane().enumerate() {
            let (inside, old) = (minterm::A, minterm::C);
            let minterm = if colour >> number & 1 == 1 { inside | old } else { !inside & old };
            self.combine(plane, [Some(stencil), None, Some(plane)], minterm).await;
        }
    }
}

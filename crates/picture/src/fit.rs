//! Brings a picture to another size, in whole numbers so that every host agrees.

use std::ops::Range;

use crate::{Indexed, MAX_PIXELS, Picture, Pixels};

/// What to do when a picture's shape is not the shape that is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Scale each side by itself.
    Stretch,
    /// Keep the shape and fill the area, cutting off what sticks out.
    Cover,
    /// Keep the shape and show all of it, between dark borders.
    Contain,
    /// Do not scale: put it in the middle, with borders or cut off.
    Center,
}

impl Fit {
    /// Each way, by the name that users give it.
    pub const NAMES: [(&str, Fit); 4] = [
        ("stretch", Fit::Stretch),
        ("cover", Fit::Cover),
        ("contain", Fit::Contain),
        ("center", Fit::Center),
    ];
}

type Size = (usize, usize);

impl Picture {
    /// This picture at exactly `width` x `height`, each at least 1. An indexed picture keeps its
    /// palette and cycles by taking the nearest pixel; others are filtered.
    pub fn fit(&self, width: usize, height: usize, fit: Fit) -> Picture {
        let size = (width.max(1), height.max(1));
        let whole = (self.width, self.height);
        match fit {
            Fit::Stretch => self.scaled(whole, size),
            Fit::Cover => self.scaled(largest_within(size, whole), size),
            Fit::Contain => self.scaled(whole, largest_within(whole, size)).centered(size),
            Fit::Center => self.centered(size),
        }
    }

    /// Scales the `part` in the middle of the picture.
    fn scaled(&self, part: Size, to: Size) -> Picture {
        let from = (self.width, self.height);
        match &*self.pixels {
            _ if part == to => self.centered(to),
            Pixels::Indexed(indexed) => {
                indexed.with(to, nearest(&middle_rows(&indexed.indices, from, part), to))
            }
            Pixels::Grey(values) => {
                let values = filter(&middle_rows(values.as_chunks::<1>().0, from, part), to);
                Picture::from_grey(to.0, to.1, values.into_flattened())
            }
            Pixels::Rgb(_) | Pixels::Ham(..) | Pixels::Sliced(_) => {
                let pixels = filter(&middle_rows(&self.rgb(), from, part), to);
                let pixels = pixels.iter().map(|rgb| rgb.map(|part| part as u8));
                Picture::from_rgb(to.0, to.1, pixels.collect())
            }
        }
    }

    fn centered(&self, to: Size) -> Picture {
        let from = (self.width, self.height);
        match &*self.pixels {
            _ if from == to => self.clone(),
            Pixels::Indexed(indexed) => {
                indexed.with(to, center(&indexed.indices, from, to, indexed.darkest()))
            }
            Pixels::Grey(values) => Picture::from_grey(to.0, to.1, center(values, from, to, 0)),
            Pixels::Rgb(_) | Pixels::Ham(..) | Pixels::Sliced(_) => {
                Picture::from_rgb(to.0, to.1, center(&self.rgb(), from, to, [0; 3]))
            }
        }
    }
}

impl Indexed {
    fn with(&self, (width, height): Size, indices: Vec<u8>) -> Picture {
        let (palette, cycles) = (self.palette.clone(), self.cycles.clone());
        Indexed { width, height, indices, palette, cycles }.into()
    }
}

/// The largest size with the proportions of `shape` that lies within `limit`.
fn largest_within(shape: Size, limit: Size) -> Size {
    let scale = |side: usize, by: usize, over: usize| ((side * by + over / 2) / over).max(1);
    if shape.0 * limit.1 >= shape.1 * limit.0 {
        (limit.0, scale(shape.1, limit.0, shape.0))
    } else {
        (scale(shape.0, limit.1, shape.1), limit.1)
    }
}

fn center<T: Copy>(pixels: &[T], from: Size, to: Size, border: T) -> Vec<T> {
    let (width, height) = (from.0.min(to.0), from.1.min(to.1));
    let start = |size: Size, y: usize| (y + (size.1 - height) / 2) * size.0 + (size.0 - width) / 2;
    let mut result = vec![border; to.0 * to.1];
    for y in 0..height {
        result[start(to, y)..][..width].copy_from_slice(&pixels[start(from, y)..][..width]);
    }
    result
}

/// The rows of the `part` in the middle of a picture of size `whole`.
fn middle_rows<T>(pixels: &[T], whole: Size, part: Size) -> Vec<&[T]> {
    let (left, top) = ((whole.0 - part.0) / 2, (whole.1 - part.1) / 2);
    pixels.chunks(whole.0).skip(top).take(part.1).map(|row| &row[left..][..part.0]).collect()
}

fn nearest(rows: &[&[u8]], to: Size) -> Vec<u8> {
    let from = (rows[0].len(), rows.len());
    let source = |place: usize, from: usize, to: usize| (2 * place + 1) * from / (2 * to);
    let row = |y| {
        let row = rows[source(y, from.1, to.1)];
        (0..to.0).map(move |x| row[source(x, from.0, to.0)])
    };
    (0..to.1).flat_map(row).collect()
}

/// Scales with a tent filter: linear between pixels when enlarging, an average when shrinking.
fn filter<T, const N: usize>(rows: &[&[[T; N]]], to: Size) -> Vec<[u16; N]>
where
    T: Copy + Into<u64>,
{
    let from = (rows[0].len(), rows.len());
    if to.0 * from.1 > MAX_PIXELS {
        // Widening a very tall picture first would take gigabytes.
        let lowered = filter(rows, (from.0, to.1));
        return filter::<u16, N>(&lowered.chunks(from.0).collect::<Vec<_>>(), to);
    }
    let columns: Vec<Tent> = (0..to.0).map(|x| Tent::new(x, from.0, to.0)).collect();
    let narrowed: Vec<[u16; N]> =
        rows.iter().flat_map(|row| columns.iter().map(|tent| tent.average(|x| row[x]))).collect();
    let mut result = Vec::with_capacity(to.0 * to.1);
    for tent in (0..to.1).map(|y| Tent::new(y, from.1, to.1)) {
        result.extend((0..to.0).map(|x| tent.average(|y| narrowed[y * to.0 + x])));
    }
    result
}

/// The source pixels that make one new pixel, and how much each counts.
struct Tent {
    sources: Range<usize>,
    weights: Vec<u64>,
    total: u64,
}

impl Tent {
    fn new(place: usize, from: usize, to: usize) -> Tent {
        // In these units a source pixel is 2 * to wide, and a new one 2 * from.
        let (middle, radius) = ((2 * place + 1) * from, 2 * from.max(to));
        let first = middle.saturating_sub(radius) / (2 * to);
        let sources = first..((middle + radius) / (2 * to) + 1).min(from);
        let weight = |source: usize| radius.saturating_sub(middle.abs_diff((2 * source + 1) * to));
        let weights: Vec<u64> = sources.clone().map(|source| weight(source) as u64).collect();
        Tent { sources, total: weights.iter().sum(), weights }
    }

    fn average<T: Into<u64>, const N: usize>(&self, pixel: impl Fn(usize) -> [T; N]) -> [u16; N] {
        let mut sums = [self.total / 2; N];
        for (source, weight) in self.sources.clone().zip(&self.weights) {
            for (sum, part) in sums.iter_mut().zip(pixel(source)) {
                *sum += part.into() * weight;
            }
        }
        sums.map(|sum| (sum / self.total) as u16)
    }
}

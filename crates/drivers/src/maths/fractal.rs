//! The plasma fractal: midpoint displacement on a square that wraps at its edges.
//!
//! Start with a coarse grid of random heights. Give each cell's centre, then each edge's middle,
//! the height that its neighbours suggest, plus a random nudge. That halves the grid; go on with
//! smaller nudges until every point is set.
//!
//! ```text
//! o . . . o      o . . . o      o . x . o
//! . . . . .      . . . . .      . . . . .
//! . . . . .  ->  . . x . .  ->  x . o . x
//! . . . . .      . . . . .      . . . . .
//! o . . . o      o . . . o      o . x . o
//! ```

use rand::RngExt;

use crate::settings::Random;

/// A square of numbers that repeats in both directions.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    size: usize,
    values: Vec<f32>,
}

impl Field {
    /// A field whose side, `size`, is a power of two.
    pub fn from_fn(size: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        assert!(size.is_power_of_two());
        Field { size, values: (0..size * size).map(|at| value(at % size, at / size)).collect() }
    }

    /// A plasma fractal with heights from 0 to 1 and hills about `cell` points across, which is
    /// a power of two. Each round's nudges are `roughness` times the last's: 0.5 is like real hills.
    pub fn plasma(size: usize, cell: usize, roughness: f64, random: &mut Random) -> Self {
        let mut field = Field::from_fn(size, |_, _| 0.0);
        for (x, y) in grid(size, cell, (0, 0)) {
            field.values[y * size + x] = random.random_range(-1.0..1.0);
        }
        let (mut cell, mut nudge) = (cell, 1.0);
        while cell > 1 {
            let half = cell / 2;
            nudge *= roughness as f32;
            let (h, mut displace) = (half as isize, |start, directions| {
                for (x, y) in grid(size, cell, start) {
                    field.values[y * size + x] =
                        field.midpoint(x, y, directions) + nudge * random.random_range(-1.0..1.0);
                }
            });
            displace((half, half), [(h, h), (h, -h)]);
            displace((half, 0), [(h, 0), (0, h)]);
            displace((0, half), [(h, 0), (0, h)]);
            cell = half;
        }
        field.normalised()
    }

    /// The height halfway along two crossing lines. A plain mean of the nearest four points would
    /// leave a spike on each point of the coarser grids; a cubic through the next four does not.
    fn midpoint(&self, x: usize, y: usize, directions: [(isize, isize); 2]) -> f32 {
        let along = |(dx, dy): (isize, isize)| {
            let at = |steps| self.get(x as isize + steps * dx, y as isize + steps * dy);
            (9.0 * (at(-1) + at(1)) - (at(-3) + at(3))) / 16.0
        };
        (along(directions[0]) + along(directions[1])) / 2.0
    }

    /// Stretched so that the lowest value is 0 and the highest 1.
    pub fn normalised(mut self) -> Self {
        let low = self.values.iter().copied().fold(f32::MAX, f32::min);
        let high = self.values.iter().copied().fold(f32::MIN, f32::max);
        let range = (high - low).max(f32::MIN_POSITIVE);
        self.values.iter_mut().for_each(|value| *value = (*value - low) / range);
        self
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The value at any point of the endless plane.
    pub fn get(&self, x: isize, y: isize) -> f32 {
        let wrap = |coordinate: isize| coordinate as usize & (self.size - 1);
        self.values[wrap(y) * self.size + wrap(x)]
    }

    /// The value between points, blended from the four around.
    pub fn sample(&self, x: f64, y: f64) -> f64 {
        let (left, top) = (libm::floor(x), libm::floor(y));
        let at = |dx, dy| f64::from(self.get(left as isize + dx, top as isize + dy));
        let row = |dy| super::lerp(at(0, dy), at(1, dy), x - left);
        super::lerp(row(0), row(1), y - top)
    }
}

/// Every `cell`th point in both directions, from `start`.
fn grid(size: usize, cell: usize, start: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    let row = move |y| (start.0..size).step_by(cell).map(move |x| (x, y));
    (start.1..size).step_by(cell).flat_map(row)
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn plasma(roughness: f64) -> Field {
        Field::plasma(128, 64, roughness, &mut Random::seed_from_u64(1))
    }

    /// The mean step in height from column `x` to the next.
    fn step(field: &Field, x: isize) -> f32 {
        (0..128).map(|y| (field.get(x, y) - field.get(x + 1, y)).abs()).sum::<f32>() / 128.0
    }

    #[test]
    fn the_edges_join_as_smoothly_as_the_inside() {
        let field = plasma(0.5);
        let steepest_inside = (0..127).map(|x| step(&field, x)).fold(0.0, f32::max);
        assert!(step(&field, 127) <= steepest_inside && steepest_inside < 0.05);
    }

    #[test]
    fn roughness_steepens_the_smallest_steps() {
        assert!(step(&plasma(0.8), 10) > 3.0 * step(&plasma(0.4), 10));
    }
}

//! The lettering: slanted strokes with a rim.

use drivers::maths::Vec2;

/// The width and height that a letter takes, in pixels.
pub(super) const CELL: (usize, usize) = (70, 64);

/// Strokes through points `xy` on a grid 6 wide and 8 high. A comma lifts the pen.
const LETTERS: [&str; 9] = [
    "08 00 50 61 63 54 04, 34 67 68",
    "08 02 20 40 62 68, 05 65",
    "60 10 01 03 14 54 65 67 58 08",
    "00 60, 30 38",
    "60 00 08 68, 04 44",
    "08 00 50 61 63 54 04, 34 67 68",
    "04 54 65 67 58 08 00 40 51 53 44",
    "10 50 61 67 58 18 07 01 10",
    "00 01 67 68, 60 61 07 08",
];

#[derive(Clone, Copy)]
pub(super) enum Part {
    Outside,
    Rim,
    Face,
}

pub(super) struct Logo {
    /// Each letter's straight pieces.
    letters: [Vec<[Vec2; 2]>; LETTERS.len()],
}

impl Logo {
    pub(super) fn new() -> Self {
        let point = |digits: &str| {
            let [x, y] = [0, 1].map(|n| f64::from(digits.as_bytes()[n] - b'0'));
            Vec2::new(19.0 + 6.6 * x - 1.1 * y, 8.0 + 6.0 * y)
        };
        let pieces = |stroke: &str| {
            let points: Vec<Vec2> = stroke.split_whitespace().map(point).collect();
            points.array_windows().copied().collect::<Vec<_>>()
        };
        Logo { letters: LETTERS.map(|letter| letter.split(',').flat_map(pieces).collect()) }
    }

    pub(super) fn part(&self, x: usize, y: usize) -> Part {
        let Some(letter) = self.letters.get(x / CELL.0) else { return Part::Outside };
        let point = Vec2::new((x % CELL.0) as f64, y as f64) + 0.5;
        let distance = |&[from, to]: &[Vec2; 2]| {
            let part = (point - from).dot(to - from) / (to - from).length_squared();
            point.distance(from.lerp(to, part.clamp(0.0, 1.0)))
        };
        match letter.iter().map(distance).fold(f64::MAX, f64::min) {
            ..5.6 => Part::Face,
            ..7.6 => Part::Rim,
            _ => Part::Outside,
        }
    }
}

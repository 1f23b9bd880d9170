//! A pattern that repeats for ever, laid out for looking at through a screen-wide window.

use drivers::chunky::{Canvas, WIDTH};
use drivers::maths::fractal::Field;

/// Each row runs on into a copy of its own start, so an inner loop never has to wrap.
pub(super) struct Sheet(Canvas);

impl Sheet {
    pub(super) fn new(field: &Field, byte: impl Fn(f32) -> u8) -> Self {
        let pixel = |x, y| byte(field.get(x as isize, y as isize));
        Sheet(Canvas::from_fn(field.size() + WIDTH, field.size(), pixel))
    }

    /// A screen's width of bytes, from any point to the right.
    pub(super) fn row(&self, x: i64, y: i64) -> &[u8] {
        let wrap = |place: i64| place as usize & (self.0.height() - 1);
        &self.0.row(wrap(y))[wrap(x)..][..WIDTH]
    }
}

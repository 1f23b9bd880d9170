//! Which part of a raw picture a monitor shows, and in what shape.

use bus::{Frame, Model};

/// The Amiga's usual 320 x 256 display window, in the raw picture's hires pixels.
const AMIGA_WINDOW: (usize, usize, usize, usize) = (32, 16, 640, 256);

/// A VGA monitor stretches every mode to 4:3.
const VGA_SIZE: (usize, usize) = (640, 480);

/// A rectangle of the raw picture, and the size in square pixels at which it looks right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    pub shown_size: (usize, usize),
}

impl View {
    /// With `overscan`, an Amiga's border is shown too.
    pub fn new(model: Model, frame: &Frame, overscan: bool) -> Self {
        let whole = (0, 0, frame.width(), frame.height());
        let (left, top, width, height) =
            if model.is_amiga() && !overscan { AMIGA_WINDOW } else { whole };
        let shown_size = if model.is_amiga() { (width, 2 * height) } else { VGA_SIZE };
        View { left, top, width, height, shown_size }
    }

    /// All of `frame`, a pixel for a pixel.
    pub fn raw(frame: &Frame) -> Self {
        let (width, height) = (frame.width(), frame.height());
        View { left: 0, top: 0, width, height, shown_size: (width, height) }
    }

    /// Crops and scales. Pixels are repeated, not blended, so the colours stay the machine's own.
    pub fn apply(&self, frame: &Frame) -> Frame {
        let (width, height) = self.shown_size;
        let nearest = |at: usize, shown: usize, raw: usize| (2 * at + 1) * raw / (2 * shown);
        let columns: Vec<usize> =
            (0..width).map(|x| self.left + nearest(x, width, self.width)).collect();
        let mut shown = Frame::new(width, height);
        for y in 0..height {
            let row = frame.row(self.top + nearest(y, height, self.height));
            for (pixel, &column) in shown.row_mut(y).iter_mut().zip(&columns) {
                *pixel = row[column];
            }
        }
        shown
    }
}

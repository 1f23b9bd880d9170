//! The picture that the chips draw.

/// A raw picture: rows from the top, each pixel `0x00RRGGBB`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
}

impl Frame {
    /// A black picture.
    pub fn new(width: usize, height: usize) -> Self {
        Frame { width, height, pixels: vec![0; width * height] }
    }

    /// Pixels in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// All pixels, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// All pixels, row by row, to draw on.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// Row `y`. Panics if there is no such row.
    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// Row `y`, to draw on. Panics if there is no such row.
    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    /// The pixel in column `x` of row `y`. Panics outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> u32 {
        self.row(y)[x]
    }

    /// Red, green and blue bytes, row by row, as image encoders take them.
    pub fn to_rgb(&self) -> Vec<u8> {
        let rgb = |pixel: &u32| [(pixel >> 16) as u8, (pixel >> 8) as u8, *pixel as u8];
        self.pixels.iter().map(rgb).collect::<Vec<_>>().into_flattened()
    }
}

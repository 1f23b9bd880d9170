//! Light, fog and shadow with only 256 colours: a table says which colour each one turns into.

use picture::{Picture, Reduction};

use super::palette::{self, join, split};

/// At most `count` colours that stand for all of `samples`, from dark to bright.
pub fn choose_colours(samples: impl IntoIterator<Item = u32>, count: usize) -> Vec<u32> {
    let samples: Vec<_> = samples.into_iter().map(split).collect();
    let reduced = Picture::from_rgb(samples.len(), 1, samples).reduce(Reduction::to(count));
    reduced.palette.into_iter().map(join).collect()
}

/// For each level of an effect such as fog, the screen colour that each source colour becomes.
pub struct Shades(Vec<[u8; 256]>);

impl Shades {
    /// Finds the nearest of `colours` to what `wanted` asks for each level and source colour.
    pub fn new(colours: &[u32], levels: usize, wanted: impl Fn(usize, u8) -> u32) -> Self {
        let mut shades = Shades::blank(levels);
        shades.rematch(colours, wanted);
        shades
    }

    /// A table to [`rematch`](Self::rematch) later.
    pub fn blank(levels: usize) -> Self {
        Shades(vec![[0; 256]; levels])
    }

    /// Also chooses `count` screen colours to suit. `sources` is a fair sample of the source
    /// colours that will be shaded, so that common ones get the finest steps.
    pub fn with_colours(
        count: usize,
        levels: usize,
        sources: &[u8],
        wanted: impl Fn(usize, u8) -> u32,
    ) -> (Self, Vec<u32>) {
        let colours = choose_colours(samples(levels, sources, &wanted), count);
        (Shades::new(&colours, levels, wanted), colours)
    }

    /// Makes the table again in the same memory.
    pub fn rematch(&mut self, colours: &[u32], wanted: impl Fn(usize, u8) -> u32) {
        for (level, row) in self.0.iter_mut().enumerate() {
            for (shade, source) in row.iter_mut().zip(0..=255) {
                *shade = palette::nearest(colours, wanted(level, source));
            }
        }
    }

    /// The table of one level, or of the last if there are not that many.
    #[inline]
    pub fn level(&self, level: usize) -> &[u8; 256] {
        &self.0[level.min(self.0.len() - 1)]
    }

    /// The tables of all levels, one after the other: look up `level << 8 | source`.
    pub fn flat(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

/// What is wanted at all levels, for source colours picked from all over `sources`.
pub fn samples(
    levels: usize,
    sources: &[u8],
    wanted: impl Fn(usize, u8) -> u32,
) -> impl Iterator<Item = u32> {
    const PRIME_STRIDE: usize = 7919;
    (0..16_384).map(move |n| wanted(n % levels, sources[n * PRIME_STRIDE % sources.len()]))
}

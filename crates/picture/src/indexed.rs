//! Pictures with a palette, and the colour cycling that animates them.

use crate::Rgb;

/// A picture as palette and indices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Indexed {
    /// Pixels in a row.
    pub width: usize,
    /// Number of rows.
    pub height: usize,
    /// Each pixel's place in the palette, row by row.
    pub indices: Vec<u8>,
    /// At most 256 colours, and one for every index that is used.
    pub palette: Vec<Rgb>,
    /// The ranges of the palette that rotate.
    pub cycles: Vec<Cycle>,
}

/// A range of colours that rotates, as in Deluxe Paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The first colour of the range.
    pub low: u8,
    /// The last colour of the range, above `low`.
    pub high: u8,
    /// The speed: 16384 is 60 steps a second.
    pub rate: u16,
    /// Colours move to lower indices, not to higher ones.
    pub reverse: bool,
}

impl Cycle {
    /// Steps in a second.
    pub fn steps_per_second(self) -> f64 {
        f64::from(self.rate) * 60.0 / 16384.0
    }
}

impl Indexed {
    /// A picture without cycles. The palette is cut to 256 colours, or grows by black ones until
    /// every index has a colour.
    pub fn new(width: usize, height: usize, indices: Vec<u8>, mut palette: Vec<Rgb>) -> Indexed {
        let needed = indices.iter().max().map_or(1, |&highest| usize::from(highest) + 1);
        palette.resize(palette.len().clamp(needed, 256), [0; 3]);
        Indexed { width, height, indices, palette, cycles: Vec::new() }
    }

    /// Every pixel's colour, row by row.
    pub fn to_rgb(&self) -> Vec<Rgb> {
        self.indices.iter().map(|&index| self.palette[usize::from(index)]).collect()
    }

    /// The palette after `seconds` of colour cycling.
    pub fn palette_at(&self, seconds: f64) -> Vec<Rgb> {
        let mut palette = self.palette.clone();
        for cycle in &self.cycles {
            let range = &mut palette[usize::from(cycle.low)..=usize::from(cycle.high)];
            let steps = (seconds * cycle.steps_per_second()) as usize % range.len();
            if cycle.reverse { range.rotate_left(steps) } else { range.rotate_right(steps) }
        }
        palette
    }

    /// The fewest bitplanes that can number the whole palette.
    pub fn planes(&self) -> usize {
        self.palette.len().max(2).next_power_of_two().ilog2() as usize
    }

    /// Bytes in a row of one bitplane: the Amiga fetches whole words.
    pub fn row_bytes(&self) -> usize {
        self.width.div_ceil(16) * 2
    }

    /// The low `planes` bits of each index as Amiga bitplanes: one whole plane after another, or
    /// `interleaved`, with every plane of a row before the next row.
    pub fn to_bitplanes(&self, planes: usize, interleaved: bool) -> Vec<u8> {
        let mut bytes = vec![0; self.row_bytes() * self.height * planes];
        for (y, row) in self.indices.chunks(self.width).enumerate() {
            for plane in 0..planes {
                let line = if interleaved { y * planes + plane } else { plane * self.height + y };
                let line = &mut bytes[line * self.row_bytes()..];
                for (x, index) in row.iter().enumerate() {
                    line[x / 8] |= (index >> plane & 1) << (7 - x % 8);
                }
            }
        }
        bytes
    }

    /// The index of the darkest colour that does not cycle: the one to fill borders with.
    pub fn darkest(&self) -> u8 {
        let rank = |&index: &u8| {
            let brightness = crate::luma(self.palette[usize::from(index)].map(u16::from));
            (self.is_cycled(index), brightness)
        };
        (0..=u8::MAX).take(self.palette.len()).min_by_key(rank).unwrap_or(0)
    }

    pub(crate) fn is_cycled(&self, index: u8) -> bool {
        self.cycles.iter().any(|cycle| (cycle.low..=cycle.high).contains(&index))
    }
}

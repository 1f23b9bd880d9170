//! Pictures with a palette, and the colour cycling that animates them.

use std::ops::RangeInclusive;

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// At each step, every cell's colour moves on to the next cell.
    pub cells: Vec<Cell>,
    /// The speed: 16384 is 60 steps a second.
    pub rate: u16,
    /// Colours move to earlier cells, not to later ones.
    pub reverse: bool,
}

/// A place in a [`Cycle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// An entry of the palette.
    Index(u8),
    /// A colour that shows only while it passes through an entry.
    Color(Rgb),
}

impl Cycle {
    /// A cycle of neighbours in the palette.
    pub fn of_range(indices: RangeInclusive<u8>, rate: u16, reverse: bool) -> Cycle {
        Cycle { cells: indices.map(Cell::Index).collect(), rate, reverse }
    }

    /// The entries of the palette that it changes.
    pub(crate) fn indices(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().filter_map(|cell| match cell {
            Cell::Index(index) => Some(usize::from(*index)),
            Cell::Color(_) => None,
        })
    }

    /// Steps in a frame, as a fraction.
    fn pace(&self, frames_a_second: u32) -> (u64, u64) {
        (60 * u64::from(self.rate), 16384 * u64::from(frames_a_second))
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

    /// The palette after `frame` frames of colour cycling.
    pub fn palette_at(&self, frame: u64, frames_a_second: u32) -> Vec<Rgb> {
        let mut palette = self.palette.clone();
        for cycle in &self.cycles {
            let color = |cell: &Cell| match *cell {
                Cell::Index(index) => palette[usize::from(index)],
                Cell::Color(color) => color,
            };
            let mut colors: Vec<Rgb> = cycle.cells.iter().map(color).collect();
            let (steps, frames) = cycle.pace(frames_a_second);
            let steps = (frame * steps / frames % colors.len() as u64) as usize;
            if cycle.reverse {
                colors.rotate_left(steps)
            } else {
                colors.rotate_right(steps)
            }
            for (cell, color) in cycle.cells.iter().zip(colors) {
                if let Cell::Index(index) = *cell {
                    palette[usize::from(index)] = color;
                }
            }
        }
        if self.is_half_brite() {
            add_half_brite(&mut palette);
        }
        palette
    }

    /// After how many frames all cycles are back at their start, if that is within a minute.
    pub fn period(&self, frames_a_second: u32) -> Option<u32> {
        (1..=60 * frames_a_second).find(|&frame| {
            self.cycles.iter().all(|cycle| {
                let (steps, frames) = cycle.pace(frames_a_second);
                (u64::from(frame) * steps).is_multiple_of(frames * cycle.cells.len() as u64)
            })
        })
    }

    /// Whether it has 64 colours of which the last 32 are the first at half brightness, as the
    /// Amiga's extra half-brite mode makes them.
    pub fn is_half_brite(&self) -> bool {
        let halves = self.palette.iter().map(|color| color.map(|part| part / 2));
        self.palette.len() == 64 && halves.take(32).eq(self.palette[32..].iter().copied())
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

    fn is_cycled(&self, index: u8) -> bool {
        self.cycles.iter().any(|cycle| cycle.cells.contains(&Cell::Index(index)))
    }
}

/// Makes a palette of its first 32 colours, and those again at half brightness.
pub(crate) fn add_half_brite(palette: &mut Vec<Rgb>) {
    palette.resize(32, [0; 3]);
    palette.extend(palette.clone().iter().map(|color| color.map(|part| part / 2)));
}

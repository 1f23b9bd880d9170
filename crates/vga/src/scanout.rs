//! Draws a scan line: memory, through the attribute controller and the DAC, into the picture.

use bus::Frame;

use crate::Vga;
use crate::crtc::Addressing;
use crate::memory::{CHAINED_BYTES, Memory};

pub(crate) const PIXELS_A_CHARACTER: usize = 4;
/// The widest display, and one more character for panning to bring in.
const MOST_CHARACTERS: usize = 257;

/// Where a scan line's pixels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fetch {
    pub addressing: Addressing,
    /// The address counter at the left edge.
    pub start: u16,
    /// Pixels of the first character that are left out.
    pub panning: u8,
}

/// The picture, and what is known of how it came about.
#[derive(Clone)]
pub(crate) struct Screen {
    pub frame: Frame,
    /// For each row, its source, unless it shows no memory.
    pub fetches: Vec<Option<Fetch>>,
    /// Nothing has been written since the last line was drawn, so the same fetch gives the same row.
    pub is_undisturbed: bool,
    /// A line of the frame in progress was black for want of a 256-colour mode.
    pub has_unsupported_line: bool,
}

impl Screen {
    pub fn new(width: usize, height: usize) -> Self {
        Screen {
            frame: Frame::new(width, height),
            fetches: vec![None; height],
            is_undisturbed: false,
            has_unsupported_line: false,
        }
    }

    fn fill_row(&mut self, y: usize, pixel: u32) {
        self.frame.row_mut(y).fill(pixel);
        self.fetches[y] = None;
    }
}

impl Vga {
    pub(crate) fn draw_line(&mut self) {
        let line = self.counters.beam.line;
        let y = usize::from(line);
        if line == 0 {
            self.start_picture();
        }
        if y >= self.screen.frame.height() {
            return;
        }
        if !self.counters.is_displaying
            || self.sequencer.is_screen_off()
            || self.crtc.vertical_blank().contains(&line)
        {
            self.screen.fill_row(y, 0);
        } else if !self.attribute.is_256_colour() || !self.graphics.is_256_colour() {
            self.screen.has_unsupported_line = true;
            self.screen.fill_row(y, 0);
        } else if !self.attribute.is_showing_memory() {
            let number = self.attribute.overscan_colour() & self.dac.mask;
            self.screen.fill_row(y, self.dac.pixels[usize::from(number)]);
            self.blank_columns(y);
        } else {
            self.draw_memory(y);
        }
    }

    /// The DAC entry that a byte of memory selects.
    pub(crate) fn colour_number(&self, value: u8) -> u8 {
        self.attribute.translate(value) & self.dac.mask
    }

    /// The picture keeps the size that the registers give at line 0.
    fn start_picture(&mut self) {
        let width = usize::from(self.crtc.characters_shown()) * PIXELS_A_CHARACTER;
        let height = usize::from(self.crtc.lines_shown());
        if (width, height) != (self.screen.frame.width(), self.screen.frame.height()) {
            self.screen = Screen::new(width, height);
        }
        for never_reached in usize::from(self.crtc.lines_a_frame())..height {
            self.screen.fill_row(never_reached, 0);
        }
    }

    fn draw_memory(&mut self, y: usize) {
        let fetch = self.fetch();
        let width = self.screen.frame.width();
        if self.screen.is_undisturbed && y > 0 && self.screen.fetches[y - 1] == Some(fetch) {
            self.screen.frame.pixels_mut().copy_within((y - 1) * width..y * width, y * width);
        } else {
            let translated: [u32; 256];
            let colours = if self.dac.mask == 0xff && self.attribute.is_transparent() {
                &self.dac.pixels
            } else {
                let colour = |value| self.dac.pixels[usize::from(self.colour_number(value as u8))];
                translated = std::array::from_fn(colour);
                &translated
            };
            draw_row(self.screen.frame.row_mut(y), &self.memory, fetch, colours);
            self.blank_columns(y);
        }
        self.screen.fetches[y] = Some(fetch);
        self.screen.is_undisturbed = true;
    }

    fn fetch(&self) -> Fetch {
        let addressing = self.crtc.addressing(self.counters.row_scan);
        let start = self.counters.row_address;
        if self.counters.is_below_split && self.attribute.split_resets_panning() {
            return Fetch { addressing, start, panning: 0 };
        }
        let start = start.wrapping_add(self.crtc.byte_panning());
        Fetch { addressing, start, panning: self.attribute.panning() }
    }

    /// Blacks out what lies in horizontal blanking, or past a display end that has moved.
    fn blank_columns(&mut self, y: usize) {
        let row = self.screen.frame.row_mut(y);
        let width = row.len();
        let column = |character| (usize::from(character) * PIXELS_A_CHARACTER).min(width);
        let blank = self.crtc.horizontal_blank();
        row[column(blank.start)..column(blank.end)].fill(0);
        row[column(self.crtc.characters_shown())..].fill(0);
    }
}

fn draw_row(row: &mut [u32], memory: &Memory, fetch: Fetch, colours: &[u32; 256]) {
    let panning = usize::from(fetch.panning);
    let first = usize::from(fetch.start) * PIXELS_A_CHARACTER % CHAINED_BYTES + panning;
    if fetch.addressing == Addressing::CHAINED
        && let Some(values) = memory.chained().get(first..first + row.len())
    {
        return look_up(row, values, colours);
    }
    let mut cells = [[0; 4]; MOST_CHARACTERS];
    for (character, cell) in (0..).zip(&mut cells[..=row.len() / PIXELS_A_CHARACTER]) {
        *cell = memory.cell(fetch.addressing.plane_offset(fetch.start, character));
    }
    look_up(row, &cells.as_flattened()[panning..], colours);
}

fn look_up(row: &mut [u32], values: &[u8], colours: &[u32; 256]) {
    let (characters, _) = row.as_chunks_mut::<PIXELS_A_CHARACTER>();
    for (pixels, values) in characters.iter_mut().zip(values.as_chunks().0) {
        *pixels = values.map(|value| colours[usize::from(value)]);
    }
}

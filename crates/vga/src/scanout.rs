//! Draws a scan line: memory, through the attribute controller and the DAC, into the picture.

use bus::Frame;

use crate::Vga;
use crate::crtc::Addressing;
use crate::memory::{CHAINED_BYTES, Memory};

/// With 256 colours.
pub(crate) const PIXELS_A_CHARACTER: usize = 4;
/// The widest display, and one more character for panning to bring in.
const MOST_CHARACTERS: usize = 257;

/// How bytes become pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// 256 colours.
    Bytes,
    Planar,
    Interleaved,
    Text {
        row_scan: u16,
    },
}

/// Where a scan line's pixels come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fetch {
    pub format: Format,
    pub pixels_a_character: u8,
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
    /// As at line 0. A line in a mode with another number is stretched or squeezed to fit.
    pub pixels_a_character: u8,
    /// For each row, its source, unless it shows no memory.
    pub fetches: Vec<Option<Fetch>>,
    /// Nothing has been written since the last line was drawn, so the same fetch gives the same row.
    pub is_undisturbed: bool,
    /// A line of the frame in progress was black for want of a [`Format`].
    pub has_unsupported_line: bool,
}

impl Screen {
    pub fn new(characters: u16, pixels_a_character: u8, height: usize) -> Self {
        Screen {
            frame: Frame::new(usize::from(characters) * usize::from(pixels_a_character), height),
            pixels_a_character,
            fetches: vec![None; height],
            is_undisturbed: false,
            has_unsupported_line: false,
        }
    }

    /// Which pixel of a line, counted from its first character, is shown in column `x`.
    pub fn place_in_line(&self, fetch: Fetch, x: usize) -> usize {
        x * usize::from(fetch.pixels_a_character) / usize::from(self.pixels_a_character)
            + usize::from(fetch.panning)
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
        } else if self.attribute.is_256_colour() != self.graphics.is_256_colour() {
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

    /// The DAC entry that a pixel selects.
    pub(crate) fn colour_number(&self, format: Format, value: u8) -> u8 {
        let number = match format {
            Format::Bytes => self.attribute.translate(value),
            _ => self.attribute.translate_dot(value),
        };
        number & self.dac.mask
    }

    /// Each character's pixels as they reach the attribute controller, and then some.
    pub(crate) fn pixel_values(&self, fetch: Fetch, character: u16) -> [u8; 9] {
        if fetch.format != Format::Bytes {
            return self.dots(fetch, character);
        }
        let [a, b, c, d] = self.memory.cell(fetch.addressing.plane_offset(fetch.start, character));
        [a, b, c, d, 0, 0, 0, 0, 0]
    }

    fn pixels_a_character(&self) -> u8 {
        match self.attribute.is_256_colour() || self.graphics.is_256_colour() {
            true => PIXELS_A_CHARACTER as u8,
            false => self.sequencer.dots_a_character(),
        }
    }

    /// The picture keeps the size that the registers give at line 0.
    fn start_picture(&mut self) {
        let (characters, pixels) = (self.crtc.characters_shown(), self.pixels_a_character());
        let width = usize::from(characters) * usize::from(pixels);
        let height = usize::from(self.crtc.lines_shown());
        let Screen { frame, pixels_a_character, .. } = &self.screen;
        if (width, height, pixels) != (frame.width(), frame.height(), *pixels_a_character) {
            self.screen = Screen::new(characters, pixels, height);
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
        } else if fetch.format != Format::Bytes
            || fetch.pixels_a_character != self.screen.pixels_a_character
        {
            self.draw_any_format(y, fetch);
            self.blank_columns(y);
        } else {
            let translated: [u32; 256];
            let colours = if self.dac.mask == 0xff && self.attribute.is_transparent() {
                &self.dac.pixels
            } else {
                translated = std::array::from_fn(|value| self.colour(Format::Bytes, value as u8));
                &translated
            };
            draw_row(self.screen.frame.row_mut(y), &self.memory, fetch, colours);
            self.blank_columns(y);
        }
        self.screen.fetches[y] = Some(fetch);
        self.screen.is_undisturbed = true;
    }

    fn draw_any_format(&mut self, y: usize, fetch: Fetch) {
        let characters = self.screen.frame.width() / usize::from(self.screen.pixels_a_character);
        let mut values = [0; MOST_CHARACTERS * 9];
        for character in 0..=characters {
            values[character * usize::from(fetch.pixels_a_character)..][..9]
                .copy_from_slice(&self.pixel_values(fetch, character as u16));
        }
        let mut colours = [0; 256];
        let last_value = if fetch.format == Format::Bytes { 0xff } else { 0x0f };
        for value in 0..=last_value {
            colours[usize::from(value)] = self.colour(fetch.format, value);
        }
        if fetch.pixels_a_character == self.screen.pixels_a_character {
            let row = self.screen.frame.row_mut(y);
            for (pixel, &value) in row.iter_mut().zip(&values[fetch.panning.into()..]) {
                *pixel = colours[usize::from(value)];
            }
        } else {
            for x in 0..self.screen.frame.width() {
                let value = values[self.screen.place_in_line(fetch, x)];
                self.screen.frame.row_mut(y)[x] = colours[usize::from(value)];
            }
        }
    }

    fn colour(&self, format: Format, value: u8) -> u32 {
        self.dac.pixels[usize::from(self.colour_number(format, value))]
    }

    fn fetch(&self) -> Fetch {
        let (row_scan, start) = (self.counters.row_scan, self.counters.row_address);
        let format = if self.attribute.is_256_colour() {
            Format::Bytes
        } else if self.attribute.is_text() {
            Format::Text { row_scan }
        } else if self.graphics.is_interleaved() {
            Format::Interleaved
        } else {
            Format::Planar
        };
        let (addressing, pixels_a_character) =
            (self.crtc.addressing(row_scan), self.pixels_a_character());
        let unpanned = Fetch { format, pixels_a_character, addressing, start, panning: 0 };
        if self.counters.is_below_split && self.attribute.split_resets_panning() {
            return unpanned;
        }
        let start = start.wrapping_add(self.crtc.byte_panning());
        Fetch { start, panning: self.attribute.panning(pixels_a_character), ..unpanned }
    }

    /// Blacks out what lies in horizontal blanking, or past a display end that has moved.
    fn blank_columns(&mut self, y: usize) {
        let pixels_a_character = usize::from(self.screen.pixels_a_character);
        let row = self.screen.frame.row_mut(y);
        let width = row.len();
        let column = |character| (usize::from(character) * pixels_a_character).min(width);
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

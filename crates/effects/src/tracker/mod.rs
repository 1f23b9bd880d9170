//! What a module shows when it is run by itself: a scope for each channel, and the pattern
//! scrolling past the row that plays, as in a tracker.

mod display;

use bus::{Model, ProgramError};
use drivers::Context;
use drivers::chunky::{Canvas, Mode, WIDTH};
use drivers::settings::{Setting, Settings};
use drivers::text::Font;
use music::{CHANNELS, Cell, FULL_VOLUME, Heard, Module, Place};

use display::Display;

const COLOURS: [u32; 8] =
    [0x000011, 0x222255, 0x444477, 0x8888bb, 0xffffff, 0x66ccff, 0xffcc44, 0x55ee88];
const PANEL: u8 = 1;
const FAINT: u8 = 2;
const PLAIN: u8 = 3;
const BRIGHT: u8 = 4;
const NOTE: u8 = 5;
const COMMAND: u8 = 6;
const WAVE: u8 = 7;

const LINE: usize = 8;
/// The channels' columns start after the row numbers.
const MARGIN: usize = 24;
const COLUMN: usize = (WIDTH - MARGIN) / CHANNELS;
const HEADER_HEIGHT: usize = 24;
const SCOPE_HEIGHT: usize = 48;

pub fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::switch("scopes", true, "show each channel's wave"),
        Setting::switch("pattern", true, "show the notes; without them, the samples' names"),
    ]
}

/// Shows whatever tune is playing.
pub async fn run(context: Context, settings: Settings) -> Result<(), ProgramError> {
    let (music, font) = (&context.music, &Font::built_in(1));
    let Some(module) = &music.module() else { return Ok(()) };
    let mut display = Display::open(&context, &COLOURS).await?;
    let mut view = View { canvas: Mode::of(settings.model).canvas(), font, module };
    let has_scopes = settings.switch("scopes");
    let list_top = HEADER_HEIGHT + if has_scopes { SCOPE_HEIGHT + 4 } else { 0 };
    let mut last_row = None;
    while let Some(place) = music.place() {
        if last_row.replace((place.position, place.row)) != Some((place.position, place.row)) {
            view.canvas.clear(0);
            view.header(place);
            match settings.switch("pattern") {
                true => view.pattern(list_top, place),
                false => view.sample_names(list_top, place),
            }
        }
        if has_scopes {
            (0..).zip(music.channels()).for_each(|(channel, heard)| view.scope(channel, heard));
        }
        display.show(&view.canvas).await;
    }
    Ok(())
}

struct View<'a> {
    canvas: Canvas,
    font: &'a Font,
    module: &'a Module,
}

impl View<'_> {
    fn header(&mut self, Place { position, speed, tempo, .. }: Place) {
        let Module { title, order, .. } = self.module;
        let (last, pattern) = (order.len() - 1, order[position]);
        self.print(title, (2, 2), BRIGHT);
        let state =
            format!("Pos {position:02}/{last:02} Pat {pattern:02} Speed {speed} {tempo} BPM");
        self.print(&state, (2, 12), PLAIN);
    }

    /// The bytes that the channel is playing, two to a pixel.
    fn scope(&mut self, channel: usize, heard: Heard) {
        let (left, width) = (MARGIN + channel * COLUMN, COLUMN - 4);
        self.fill((left, HEADER_HEIGHT), (width, SCOPE_HEIGHT), PANEL);
        let sample = self.module.sample(heard.sample);
        let row_at = |x: usize| {
            let played = heard.bytes_played.saturating_sub(2 * (width - x));
            let level = sample.map_or(0, |sample| i32::from(sample.level_after(played)));
            let half = SCOPE_HEIGHT as i32 / 2;
            let rise =
                level * i32::from(heard.volume) * (half - 1) / (128 * i32::from(FULL_VOLUME));
            HEADER_HEIGHT + (half - rise) as usize
        };
        for x in 0..width {
            let (here, next) = (row_at(x), row_at(x + 1));
            self.fill((left + x, here.min(next)), (1, here.abs_diff(next).max(1)), WAVE);
        }
    }

    fn pattern(&mut self, top: usize, place: Place) {
        let rows = self.module.pattern_at(place.position);
        let count = (self.canvas.height() - top) / LINE;
        self.fill((0, top + count / 2 * LINE - 1), (WIDTH, LINE + 1), PANEL);
        for line in 0..count {
            let row = (place.row + line).wrapping_sub(count / 2);
            let (Some(cells), y) = (rows.get(row), top + line * LINE) else { continue };
            let colour = if row.is_multiple_of(4) { PLAIN } else { FAINT };
            self.print(
                &format!("{row:02}"),
                (2, y),
                if row == place.row { BRIGHT } else { colour },
            );
            for (x, &cell) in (MARGIN..).step_by(COLUMN).zip(cells) {
                self.cell(cell, x, y);
            }
        }
    }

    fn cell(&mut self, cell: Cell, x: usize, y: usize) {
        let fields = [
            (0, cell.period != 0, NOTE),
            (27, cell.sample != 0, PLAIN),
            (46, cell.command != 0, COMMAND),
        ];
        for (text, (offset, is_used, colour)) in cell.to_string().split(' ').zip(fields) {
            self.print(text, (x + offset, y), if is_used { colour } else { PANEL });
        }
    }

    /// Composers write their greetings there.
    fn sample_names(&mut self, top: usize, place: Place) {
        let (samples, room) = (&self.module.samples, (self.canvas.height() - top) / LINE);
        let named =
            samples.iter().rposition(|sample| !sample.name.is_empty()).map_or(0, |last| last + 1);
        // Those that do not fit take turns, a screenful for each position of the song.
        let first = place.position % named.div_ceil(room).max(1) * room;
        for (y, index) in (top..).step_by(LINE).zip(first..named).take(room) {
            self.print(&format!("{:02X}", index + 1), (2, y), PLAIN);
            self.print(&samples[index].name, (MARGIN, y), NOTE);
        }
    }

    fn print(&mut self, text: &str, (x, y): (usize, usize), colour: u8) {
        self.font.draw(&mut self.canvas, text, (x as i32, y as i32), Some(colour));
    }

    fn fill(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), colour: u8) {
        (y..y + height).for_each(|y| self.canvas.row_mut(y)[x..x + width].fill(colour));
    }
}

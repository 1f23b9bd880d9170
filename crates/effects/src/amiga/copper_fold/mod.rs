//! The paper fold of the blog post "papera tolesten", done the Amiga way: by the copper alone.
//!
//! The picture lies still in its bitplanes, with a horizontal crease. On each line the copper
//!
//! - sets the modulo, to choose the next line's row: skipping rows squeezes the sheet, and a
//!   narrower copy of a row makes the crease sink away in perspective,
//! - narrows the display window to that row's width, and
//! - darkens the colours towards the crease.
//!
//! Only about a dozen MOVEs fit between two lines, and the first two tricks take four. So OCS
//! gets 8 colours, each rewritten. AGA gets 32, kept in 7 banks of rising brightness, and one MOVE
//! to BPLCON4 chooses a bank.

mod copies;

use std::collections::BTreeMap;

use bus::custom::{self, BPLCON0, BPLCON4, DIWSTOP, DIWSTRT};
use bus::{AmigaCpu, Model, ProgramError};
use copper::List;
use drivers::chunky::fold::{Crease, Fold, Style};
use drivers::chunky::palette::{Gradient, along, join, scale};
use drivers::maths::{cos, lerp, smoothstep};
use drivers::planar::{self, BETWEEN_LINES, CopperLists, Display, rgb12, set_colours};
use drivers::settings::{Setting, Settings};
use music::Music;
use picture::{Fit, Indexed, Picture, Reduction};

use super::common::{MACHINES, Turn, VISIBLE_ROWS, dither_row, program};
use crate::Effect;
use copies::Copies;

pub const EFFECT: Effect = Effect {
    name: "copper-fold",
    machines: MACHINES,
    is_chunky: false,
    settings,
    start: |context, settings| program(context, |cpu, music| run(cpu, music, settings.clone())),
    period: Turn::period,
};

/// On OCS a fourth plane, all ones, moves the picture to colours 8 to 15. That leaves colour 0 to
/// the border, and four planes do not slow the copper.
const OCS_FIRST_COLOUR: u8 = 8;
/// On AGA the first 32 colours hold the border, and each further 32 are a bank.
const BANKS: std::ops::RangeInclusive<u16> = 1..=7;
/// The low byte of BPLCON4 belongs to the sprites.
const BPLCON4_SPRITE_BANKS: u16 = 0x0011;

/// In heights of the sheet. From so far away, few widths of each row are needed.
const EYE_DISTANCE: f64 = 3.6;
/// The modulo has 16 bits, so this many rows are the most that it can skip.
const LONGEST_JUMP: i32 = 800;

/// From the top of the screen, at 0, to the bottom: a wall, and then a table.
const BACKDROP: &Gradient =
    &[(-0.1, 0x081828), (0.35, 0x205868), (0.72, 0x78b0a8), (0.73, 0x305058), (1.05, 0x0c1820)];

fn settings(_: Model) -> Vec<Setting> {
    let amount = Setting::number("amount", 0.0, 0.0..=1.0, "0 is flat and 1 fully folded");
    vec![
        Setting::picture("picture", "postcard", "what is on the sheet"),
        Setting::switch("dither", false, "hide missing colours by dithering, as photographs need"),
        Setting::number("center", 0.5, 0.0..=1.0, "where the crease is, from the top down"),
        Setting { default: "animated".to_owned(), ..amount.or(["animated"]) },
        Turn::setting(250),
    ]
}

async fn run(cpu: AmigaCpu, music: Music, settings: Settings) -> Result<(), ProgramError> {
    let model = cpu.model();
    let mut ram = planar::take_over(&cpu, &music).await;
    let mut lists = CopperLists::new(&cpu, &mut ram, 4200)?;
    let picture = settings.picture("picture").expect("it has no words");
    let picture = fit_and_reduce(&picture, model, settings.switch("dither"));

    let shape = Shape {
        width: picture.width as u32,
        height: picture.height,
        center: settings.number("center"),
    };
    let most_insets: Vec<u32> = (0..shape.height).map(|row| shape.inset(row, 1.0)).collect();
    let planes = if model == Model::Aga { (5, 0) } else { (4, OCS_FIRST_COLOUR) };
    let copies = Copies::new(&cpu, &mut ram, &picture, planes, &most_insets)?;
    let colours = picture.palette.iter().map(|&rgb| join(rgb)).collect();
    let sheet = Sheet { model, shape, copies, colours };

    let turn = Turn::start(&cpu, &settings);
    loop {
        let amount = match settings.word("amount") {
            Some(_) => 0.66 * smoothstep(0.04, 1.25, 0.5 - 0.5 * cos(turn.phase())),
            None => settings.number("amount"),
        };
        sheet.build_list(lists.begin(), amount);
        lists.show().await?;
    }
}

/// A picture of an Amiga's size keeps its pixels, and any other is scaled to leave a margin.
fn fit_and_reduce(picture: &Picture, model: Model, dither: bool) -> Indexed {
    // The window cannot close in on anything narrower than this.
    const NARROWEST: usize = 160;
    let (width, height) = (picture.width(), picture.height());
    let fitted = if (NARROWEST..=320).contains(&width) && height <= 256 {
        picture.fit(width & !1, height, Fit::Center)
    } else {
        let zoom = (288.0 / width as f64).min(224.0 / height as f64);
        let [width, height] = [width, height].map(|side| (side as f64 * zoom + 0.5) as usize);
        picture.fit(width.max(NARROWEST) & !1, height, Fit::Cover)
    };
    let colours =
        if model == Model::Aga { Reduction::to(32) } else { Reduction::to(8).twelve_bit() };
    fitted.reduce(colours.dither(dither))
}

/// The sheet's size in pixels, and the crease's place on it.
struct Shape {
    width: u32,
    height: usize,
    center: f64,
}

/// What one line shows of the sheet.
struct Slice {
    row: usize,
    /// Pixels by which distance shortens each end.
    inset: u32,
    brightness: f64,
}

impl Shape {
    fn fold(&self, amount: f64) -> Fold {
        Fold { crease: Crease::Horizontal, style: Style::Perspective, center: self.center, amount }
    }

    /// How far down the sheet the middle of a row is, from 0 to 1.
    fn middle(&self, row: usize) -> f64 {
        (row as f64 + 0.5) / self.height as f64
    }

    fn inset(&self, row: usize, amount: f64) -> u32 {
        let scale = size_seen(&self.fold(amount), self.middle(row));
        (f64::from(self.width) * (1.0 - scale) / 2.0 + 0.5) as u32
    }

    /// What each of the [`VISIBLE_ROWS`] shows, and the line after them.
    fn slices(&self, amount: f64) -> Vec<Option<Slice>> {
        let (fold, height) = (self.fold(amount), self.height as f64);
        let crease = f64::from((Display::HEIGHT - self.height as u32) / 2) + self.center * height;
        // Where each row's upper edge comes to lie. Both halves shrink towards the crease.
        let place =
            |t: f64| crease + (t - self.center) * height * (1.0 - amount) * size_seen(&fold, t);
        let edges: Vec<f64> = (0..=self.height).map(|row| place(row as f64 / height)).collect();
        let slice = |y: i32| {
            let row = edges.partition_point(|&edge| edge <= f64::from(y) + 0.5).checked_sub(1)?;
            (row < self.height).then(|| Slice {
                row,
                inset: self.inset(row, amount),
                brightness: fold.brightness(self.middle(row)),
            })
        };
        (VISIBLE_ROWS.start..=VISIBLE_ROWS.end).map(slice).collect()
    }
}

/// What perspective leaves of a length, `t` of the way down the sheet.
fn size_seen(fold: &Fold, t: f64) -> f64 {
    EYE_DISTANCE / (EYE_DISTANCE + fold.depth(t))
}

struct Sheet {
    model: Model,
    shape: Shape,
    copies: Copies,
    colours: Vec<u32>,
}

impl Sheet {
    fn build_list(&self, list: &mut List, amount: f64) {
        let display = Display::new(self.model, Display::WIDTH, Display::HEIGHT);
        let (bitmap, slices) = (&self.copies.bitmap, self.shape.slices(amount));
        let copy = |slice: &Slice| self.copies.find(slice.row, slice.inset) as i32;
        let mut fetched = slices.iter().flatten().next().map_or(0, copy);
        display.show(list, &[bitmap.area(0, fetched as u32, Display::WIDTH, 1)]);
        let mut changes = Changes::default();
        changes.set(list, BPLCON0, Display::bplcon0(0));
        if self.model == Model::Aga {
            for bank in BANKS {
                let brightness = bank_brightness(bank, amount);
                let colours: Vec<u32> =
                    self.colours.iter().map(|&rgb| scale(rgb, brightness)).collect();
                list.colors24(32 * bank as u8, &colours);
            }
        }

        for (y, [slice, next]) in VISIBLE_ROWS.zip(slices.array_windows()) {
            list.wait(display.line(y), BETWEEN_LINES);
            let backdrop = along(BACKDROP, f64::from(y) / 256.0);
            set_colours(list, self.model, 0, &[dither_row(self.model, backdrop, y)]);
            let Some(slice) = slice else {
                changes.set(list, BPLCON0, Display::bplcon0(0));
                continue;
            };
            // What is needed at the left edge comes first. The rest can wait until the right.
            let [start, stop] =
                display.window((Display::WIDTH - self.shape.width) / 2 + slice.inset);
            changes.set(list, BPLCON0, Display::bplcon0(bitmap.planes));
            changes.set(list, DIWSTRT, start);
            self.darken(list, &mut changes, slice.brightness, amount);
            changes.set(list, DIWSTOP, stop);
            if let Some(next) = next {
                let jump = (copy(next) - fetched).min(LONGEST_JUMP);
                display.step_rows(list, bitmap, jump);
                fetched += jump;
            }
        }
    }

    fn darken(&self, list: &mut List, changes: &mut Changes, brightness: f64, amount: f64) {
        if self.model == Model::Aga {
            let error = |bank| (bank_brightness(bank, amount) - brightness).abs();
            let bank = BANKS.min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(1);
            // The high byte is XORed into every pixel's colour number.
            changes.set(list, BPLCON4, (32 * bank) << 8 | BPLCON4_SPRITE_BANKS);
        } else {
            for (index, &colour) in (OCS_FIRST_COLOUR.into()..).zip(&self.colours) {
                changes.set(list, custom::color(index), rgb12(scale(colour, brightness)));
            }
        }
    }
}

/// The banks are spread over the shadow as it now is, so none is wasted.
fn bank_brightness(bank: u16, amount: f64) -> f64 {
    lerp(
        1.0 - amount,
        1.0,
        f64::from(bank - BANKS.start()) / f64::from(BANKS.end() - BANKS.start()),
    )
}

/// Leaves out each MOVE that would not change its register.
#[derive(Default)]
struct Changes(BTreeMap<u16, u16>);

impl Changes {
    fn set(&mut self, list: &mut List, register: u16, value: u16) {
        if self.0.insert(register, value) != Some(value) {
            list.set(register, value);
        }
    }
}

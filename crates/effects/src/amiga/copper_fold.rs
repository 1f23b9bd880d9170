//! The paper fold of the blog post "papera tolesten", done the Amiga way: by the copper alone.
//!
//! The picture lies still in its bitplanes, with a horizontal crease. On each line the copper
//!
//! - sets the modulo, to choose the next line's row: skipping rows squeezes the sheet,
//! - narrows the display window, so that the crease seems to sink away, and
//! - darkens the colours towards the crease.
//!
//! Only about a dozen MOVEs fit between two lines, and the first two tricks take four. So OCS
//! gets 8 colours, each rewritten. AGA gets 32, kept in 8 banks of rising brightness, and one MOVE
//! to BPLCON4 chooses a bank.

use std::collections::BTreeMap;

use bus::custom::{self, BPLCON0, BPLCON4, DIWSTOP, DIWSTRT};
use bus::{AmigaCpu, Model, ProgramError};
use copper::List;
use drivers::chunky::fold::{Crease, Fold, Style};
use drivers::chunky::palette::{Gradient, along, join, scale};
use drivers::maths::{cos, lerp, smoothstep};
use drivers::planar::{self, BETWEEN_LINES, Bitmap, CopperLists, Display, rgb12, set_colours};
use drivers::settings::{Setting, Settings};
use music::Music;
use picture::{Fit, Indexed, Picture, Reduction};

use super::common::{MACHINES, Turn, VISIBLE_ROWS, dither_row, program};
use crate::Effect;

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
const BANKS: u16 = 8;
/// The low byte of BPLCON4 belongs to the sprites.
const BPLCON4_SPRITE_BANKS: u16 = 0x0011;

/// By distance from the crease, in screen heights. It is black at the crease, as it must be: on
/// AGA the border is also colour 0 of the black bank.
const BACKDROP: &Gradient = &[(-0.6, 0x1c3454), (-0.04, 0), (0.04, 0), (0.6, 0x402850)];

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

    let (planes, first_colour) = if model == Model::Aga { (5, 0) } else { (4, OCS_FIRST_COLOUR) };
    let bitmap = ram.bitmap(Display::WIDTH, picture.height as u32, planes)?;
    let margin = (Display::WIDTH - picture.width as u32) / 2;
    bitmap.paint(&cpu, |x, y| {
        let column = (x.saturating_sub(margin) as usize).min(picture.width - 1);
        first_colour + picture.indices[y as usize * picture.width + column]
    });
    let colours = picture.palette.iter().map(|&rgb| join(rgb)).collect();
    let sheet = Sheet { model, bitmap, margin, colours, center: settings.number("center") };

    let turn = Turn::start(&cpu, &settings);
    loop {
        let amount = match settings.word("amount") {
            Some(_) => 0.8 * smoothstep(0.04, 1.25, 0.5 - 0.5 * cos(turn.phase())),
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

struct Sheet {
    model: Model,
    bitmap: Bitmap,
    /// Pixels of the bitmap on each side of the picture.
    margin: u32,
    colours: Vec<u32>,
    center: f64,
}

/// What one line shows of the sheet.
struct Slice {
    row: u32,
    /// Pixels cut from each side.
    inset: u32,
    brightness: f64,
}

impl Sheet {
    /// The row of the screen where the crease stays.
    fn crease(&self) -> f64 {
        let height = f64::from(self.bitmap.height);
        f64::from((Display::HEIGHT - self.bitmap.height) / 2) + self.center * height
    }

    fn slice(&self, y: i32, amount: f64) -> Option<Slice> {
        let (c, height) = (self.center, f64::from(self.bitmap.height));
        // Both halves shrink towards the crease. `t` runs down the sheet from 0 to 1.
        let t = c + (f64::from(y) + 0.5 - self.crease()) / (height * (1.0 - amount));
        if !(0.0..1.0).contains(&t) {
            return None;
        }
        let sunk = if t < c { t / c } else { (1.0 - t) / (1.0 - c) };
        let width = f64::from(Display::WIDTH - 2 * self.margin);
        // The vertex at the crease's left end has slid in the furthest.
        let fold = Fold { crease: Crease::Horizontal, style: Style::Flat, center: c, amount };
        let inset = sunk * width * fold.strip()[1].place.x;
        Some(Slice {
            row: (t * height) as u32,
            inset: self.margin + (inset + 0.5) as u32,
            brightness: fold.brightness(t),
        })
    }

    fn build_list(&self, list: &mut List, amount: f64) {
        let display = Display::new(self.model, Display::WIDTH, Display::HEIGHT);
        let first = VISIBLE_ROWS.into_iter().find_map(|y| self.slice(y, amount));
        let top = first.map_or(0, |slice| slice.row);
        display.show(list, &[self.bitmap.area(0, top, Display::WIDTH, 1)]);
        let mut changes = Changes::default();
        changes.set(list, BPLCON0, Display::bplcon0(0));
        if self.model == Model::Aga {
            for bank in 0..BANKS {
                let brightness = bank_brightness(bank, amount);
                let colours: Vec<u32> =
                    self.colours.iter().map(|&rgb| scale(rgb, brightness)).collect();
                list.colors24(32 * bank as u8, &colours);
            }
        }

        for y in VISIBLE_ROWS {
            list.wait(display.line(y), BETWEEN_LINES);
            let backdrop = along(BACKDROP, (f64::from(y) - self.crease()) / 256.0);
            set_colours(list, self.model, 0, &[dither_row(self.model, backdrop, y)]);
            let Some(slice) = self.slice(y, amount) else {
                changes.set(list, BPLCON0, Display::bplcon0(0));
                continue;
            };
            // What is needed at the left edge comes first. The rest can wait until the right.
            let [start, stop] = display.window(slice.inset);
            changes.set(list, BPLCON0, Display::bplcon0(self.bitmap.planes));
            changes.set(list, DIWSTRT, start);
            self.darken(list, &mut changes, slice.brightness, amount);
            changes.set(list, DIWSTOP, stop);
            if let Some(next) = self.slice(y + 1, amount) {
                display.step_rows(list, &self.bitmap, (next.row - slice.row) as i32);
            }
        }
    }

    fn darken(&self, list: &mut List, changes: &mut Changes, brightness: f64, amount: f64) {
        if self.model == Model::Aga {
            let error = |bank| (bank_brightness(bank, amount) - brightness).abs();
            let bank = (0..BANKS).min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap_or(0);
            // The high byte is XORed into every pixel's colour number.
            changes.set(list, BPLCON4, (32 * bank) << 8 | BPLCON4_SPRITE_BANKS);
        } else {
            for (index, &colour) in (OCS_FIRST_COLOUR.into()..).zip(&self.colours) {
                changes.set(list, custom::color(index), rgb12(scale(colour, brightness)));
            }
        }
    }
}

/// Bank 0 is black. The others are spread over the shadow as it now is, so none is wasted.
fn bank_brightness(bank: u16, amount: f64) -> f64 {
    let darkest = (1.0 - amount).max(1.0 / f64::from(BANKS - 1));
    if bank == 0 { 0.0 } else { lerp(darkest, 1.0, f64::from(bank - 1) / f64::from(BANKS - 2)) }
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

//! A picture that folds and unfolds. [`fold`](drivers::chunky::fold) has the mesh and the shadow.
//!
//! A shadow needs darker colours than a picture has, so the picture keeps its own, and whatever
//! is left of the 256 goes to its shadows.

use bus::{Model, Program};
use drivers::Context;
use drivers::chunky::fold::{Crease, Fold, SHADOW_LEVELS, Style, shadowed};
use drivers::chunky::shades::{self, Shades};
use drivers::chunky::{self, Canvas, Mode, Palette, Screen, WIDTH, palette};
use drivers::maths::{cos, smoothstep};
use drivers::settings::{Kind, Setting, SettingError, Settings};
use picture::{Fit, Picture, Reduction};

use crate::Effect;

pub const EFFECT: Effect = Effect {
    name: "paper-fold",
    machines: chunky::MACHINES,
    is_chunky: true,
    settings,
    start,
    period,
};

const CREASES: [(&str, Crease); 2] =
    [("vertical", Crease::Vertical), ("horizontal", Crease::Horizontal)];
const STYLES: [(&str, Style); 2] = [("flat", Style::Flat), ("perspective", Style::Perspective)];

/// A true-colour picture is reduced to this many colours.
const PICTURE_COLOURS: usize = 96;
const SECONDS_A_FOLD: u32 = 5;

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::picture("picture", "postcard", "what is on the paper"),
        Setting::choice("crease", "vertical", &CREASES, "which way the crease runs"),
        Setting::number("center", 0.5, 0.0..=1.0, "the crease's place across the picture"),
        Setting::new("amount", Kind::Number(0.0..=1.0), "animated", "0 is flat and 1 fully folded")
            .or(["animated"]),
        Setting::choice("style", "flat", &STYLES, "faked depth, or true perspective"),
    ]
}

fn period(settings: &Settings) -> Option<u32> {
    settings.word("amount").map(|_| SECONDS_A_FOLD * Mode::of(settings.model).rate)
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let picture = settings.picture("picture").expect("the setting has no words");
    let fixed_amount = settings.word("amount").is_none().then(|| settings.number("amount"));
    let mut fold = Fold {
        crease: settings.choice("crease", &CREASES),
        style: settings.choice("style", &STYLES),
        center: settings.number("center"),
        amount: 0.0,
    };
    Ok(Box::pin(async move {
        let mut screen = Screen::open(&context).await;
        let paper = Paper::new(&picture, screen.mode());
        screen.set_palette(&paper.palette);
        loop {
            let swing = -cos(screen.seconds() / f64::from(SECONDS_A_FOLD));
            fold.amount = fixed_amount.unwrap_or(0.88 * smoothstep(-0.95, 1.3, swing));
            fold.draw(&paper.picture, &paper.shadows, screen.canvas());
            screen.show().await;
        }
    }))
}

struct Paper {
    picture: Canvas,
    palette: Palette,
    shadows: Shades,
}

impl Paper {
    fn new(picture: &Picture, mode: Mode) -> Self {
        // The shapes from 5:4 to 8:5 are those of old screens, and are stretched. Others are cropped.
        let fitted = if (1.25..=1.6).contains(&(picture.width() as f64 / picture.height() as f64)) {
            picture.fit(WIDTH, mode.height, Fit::Stretch)
        } else {
            let square_rows = (mode.height as f64 * mode.aspect) as usize;
            picture.fit(WIDTH, square_rows, Fit::Cover).fit(WIDTH, mode.height, Fit::Stretch)
        };
        let most = if picture.indexed().is_some() { 256 } else { PICTURE_COLOURS };
        let reduced = fitted.reduce(Reduction::to(most));
        let own =
            palette::padded(&reduced.palette.into_iter().map(palette::join).collect::<Vec<_>>());
        let wanted = |level, index: u8| shadowed(own[usize::from(index)], level);

        let mut colours: Vec<u32> = reduced.indices.iter().map(|&index| wanted(0, index)).collect();
        colours.sort_unstable();
        colours.dedup();
        // Black comes next, for around the paper, unless the picture leaves no room even for that.
        colours.push(0);
        if colours.len() < 256 {
            let darker = shades::samples(SHADOW_LEVELS, &reduced.indices, wanted);
            colours.extend(shades::choose_colours(darker, 256 - colours.len()));
        }
        let palette = palette::padded(&colours);
        Paper {
            picture: Canvas::from_fn(WIDTH, mode.height, |x, y| reduced.indices[y * WIDTH + x]),
            shadows: Shades::new(&palette, SHADOW_LEVELS, wanted),
            palette,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FLAT: Fold =
        Fold { crease: Crease::Vertical, style: Style::Flat, center: 0.4, amount: 0.0 };

    fn shown(picture: &Picture, fold: Fold) -> Vec<[u8; 3]> {
        let paper = Paper::new(picture, Mode::VGA);
        let mut canvas = Mode::VGA.canvas();
        fold.draw(&paper.picture, &paper.shadows, &mut canvas);
        let colour = |&index: &u8| palette::split(paper.palette[usize::from(index)]);
        canvas.pixels().iter().map(colour).collect()
    }

    #[test]
    fn flat_paper_is_the_picture_even_with_256_colours() {
        let indices = (0..320 * 200).map(|n| (n * 7 + n / 320) as u8).collect();
        let colours = (0..=255).map(|n| [n, 255 - n, 40]).collect();
        let picture = Picture::from_indices(320, 200, indices, colours);
        for (_, style) in STYLES {
            for (_, crease) in CREASES {
                assert!(shown(&picture, Fold { style, crease, ..FLAT }) == picture.to_rgb());
            }
        }
    }

    #[test]
    fn shades_follow_the_formula_within_the_palettes_rounding() {
        let picture = Picture::from_rgb(320, 200, vec![[240, 200, 120]; 320 * 200]);
        let pixels = shown(&picture, Fold { amount: 0.6, ..FLAT });
        for (x, pixel) in pixels[100 * 320..][..320].iter().enumerate() {
            // The sheet reaches from 0.24 to 0.64 of the screen.
            let t = ((x as f64 + 0.5) / 320.0 - 0.24) / 0.4;
            let d = ((t - 0.4).abs() / 0.4).min(1.0);
            let brightness = if (0.0..1.0).contains(&t) { 1.0 - 0.6 * (1.0 - d) } else { 0.0 };
            for (shown, full) in pixel.iter().zip([240.0, 200.0, 120.0]) {
                assert!((f64::from(*shown) - full * brightness).abs() < 4.0, "{x}: {pixel:?}");
            }
        }
    }
}

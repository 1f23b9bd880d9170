//! A picture that folds and unfolds. [`fold`](drivers::chunky::fold) has the mesh and the shadow.
//!
//! A shadow needs darker colours than a picture has, so the picture keeps its own, and whatever
//! is left of the 256 goes to the mat behind it and to its shadows. Those are too few for a smooth
//! shadow, so each square of 4 x 4 pixels mixes colours whose mean is the right one.

mod mat;

use bus::{Model, Program};
use drivers::Context;
use drivers::chunky::fold::{Crease, Fold, Style};
use drivers::chunky::shades;
use drivers::chunky::{self, Canvas, Mode, Palette, Screen, WIDTH, palette};
use drivers::maths::{cos, smoothstep};
use drivers::settings::{Kind, Setting, SettingError, Settings};
use picture::{Fit, Picture, Reduction};

use crate::Effect;
use mat::Mat;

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
const SHADOW_LEVELS: usize = 128;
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
            fold.amount = fixed_amount.unwrap_or(0.74 * smoothstep(-0.95, 1.3, swing));
            paper.draw(&fold, screen.canvas());
            screen.show().await;
        }
    }))
}

/// The colours of 4 x 4 pixels.
type Square = [[u8; 4]; 4];

struct Paper {
    picture: Canvas,
    palette: Palette,
    /// For each level of shadow and each colour of the picture, the square that stands for it.
    shadows: Vec<Vec<Square>>,
    mat: Mat,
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
        let count = reduced.palette.len();
        let own =
            palette::padded(&reduced.palette.into_iter().map(palette::join).collect::<Vec<_>>());
        let wanted = |level: usize, index: u8| {
            palette::mix(own[usize::from(index)], 0, level as f64 / (SHADOW_LEVELS - 1) as f64)
        };

        let mut colours: Vec<u32> = reduced.indices.iter().map(|&index| wanted(0, index)).collect();
        colours.sort_unstable();
        colours.dedup();
        // Black and the mat come next, as far as the picture leaves room.
        colours.push(0);
        colours.extend(mat::colours());
        if colours.len() < 256 {
            let darker = shades::samples(SHADOW_LEVELS, &reduced.indices, wanted);
            colours.extend(shades::choose_colours(darker, 256 - colours.len()));
        }
        let palette = palette::padded(&colours);
        let squares =
            |level| (0..count).map(|index| mix(&palette, wanted(level, index as u8))).collect();
        Paper {
            picture: Canvas::from_fn(WIDTH, mode.height, |x, y| reduced.indices[y * WIDTH + x]),
            shadows: (0..SHADOW_LEVELS).map(squares).collect(),
            mat: Mat::new(mode, &palette),
            palette,
        }
    }

    fn draw(&self, fold: &Fold, canvas: &mut Canvas) {
        self.mat.draw(fold, canvas);
        let is_vertical = fold.crease == Crease::Vertical;
        let squares =
            fold.shadow_levels(&self.picture, SHADOW_LEVELS).map(|level| &self.shadows[level][..]);
        let size = (WIDTH, canvas.height());
        let (pixels, texels) = (canvas.pixels_mut(), self.picture.pixels());
        fold.map(size, |(x, y), (u, v)| {
            let texel = usize::from(texels[v * WIDTH + u]);
            pixels[y * WIDTH + x] = squares[if is_vertical { u } else { v }][texel][y % 4][x % 4];
        });
    }
}

/// Colours whose mean is near `wanted`: each makes up for what those before it missed.
fn mix(colours: &Palette, wanted: u32) -> Square {
    let wanted = palette::split(wanted).map(i16::from);
    let mut missed = [0; 3];
    let mut chosen = [(); 16].map(|()| {
        let aim = [0, 1, 2].map(|n| (wanted[n] + missed[n] / 2).clamp(0, 255) as u8);
        let nearest = palette::nearest(colours, palette::join(aim));
        let got = palette::split(colours[usize::from(nearest)]);
        missed = [0, 1, 2].map(|n| missed[n] + wanted[n] - i16::from(got[n]));
        nearest
    });
    // From dark to bright in the order of a dither, like colours lie as far apart as they can.
    chosen.sort_by_key(|&index| palette::distance(colours[usize::from(index)], 0));
    [0, 1, 2, 3].map(|y| [0, 1, 2, 3].map(|x| chosen[usize::from(palette::dither(x, y))]))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FLAT: Fold =
        Fold { crease: Crease::Vertical, style: Style::Flat, center: 0.4, amount: 0.0 };

    fn shown(picture: &Picture, fold: Fold) -> Vec<[u8; 3]> {
        let paper = Paper::new(picture, Mode::VGA);
        let mut canvas = Mode::VGA.canvas();
        paper.draw(&fold, &mut canvas);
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
        // The sheet reaches from 0.24 to 0.64 of the screen.
        for (x, pixel) in pixels[100 * 320..][..205].iter().enumerate().skip(77) {
            let t = ((x as f64 + 0.5) / 320.0 - 0.24) / 0.4;
            let d = ((t - 0.4).abs() / 0.4).min(1.0);
            let brightness = 1.0 - 0.6 * (1.0 - d);
            for (shown, full) in pixel.iter().zip([240.0, 200.0, 120.0]) {
                assert!((f64::from(*shown) - full * brightness).abs() < 4.0, "{x}: {pixel:?}");
            }
        }
    }

    #[test]
    fn a_faint_shadow_on_many_colours_has_no_hard_edge() {
        // Every four rows have a colour of their own, so few are left for the shadows.
        let rgb = |y: usize| [255 - y as u8, 120 + (y * 37 % 120) as u8, 60 + (y * 91 % 180) as u8];
        let picture = Picture::from_indices(
            320,
            200,
            (0..320 * 200).map(|n| (n / 1280) as u8).collect(),
            (0..50).map(rgb).collect(),
        );
        let pixels = shown(&picture, Fold { amount: 0.12, center: 0.5, ..FLAT });
        let mean = |x: usize| {
            let squares = (40..160).flat_map(|y| &pixels[y * 320 + x..][..4]);
            squares.flatten().map(|&level| f64::from(level)).sum::<f64>() / 1440.0
        };
        // The sheet reaches from 19.2 to 300.8.
        for x in (24..296).step_by(4) {
            let brightness = 1.0 - 0.12 * (1.0 - (x as f64 + 2.0 - 160.0).abs() / 140.8);
            assert!((mean(x) / mean(20) - brightness).abs() < 0.01, "at {x}");
        }
    }

    #[test]
    fn the_mat_is_green_and_the_paper_casts_a_shadow_on_it() {
        let picture = Picture::from_rgb(320, 200, vec![[240, 200, 120]; 320 * 200]);
        // The sheet ends at 0.64 of the screen, or at 0.46.
        let [near, far] = [0.6, 0.9].map(|amount| {
            let pixels = shown(&picture, Fold { amount, ..FLAT });
            let beside = (80..120).map(|y| pixels[y * 320 + 206]);
            beside.map(|[red, green, _]| u32::from(green - red)).sum::<u32>()
        });
        assert!(0 < near && near < far * 3 / 4, "{near} against {far}");
    }
}

//! Fire, after Jare of Iguana, who first showed it in Inconexia (1993).
//!
//! A pixel's number is its heat, and the palette runs black, red, yellow, white. The bottom line
//! gets random heat. Every other pixel becomes the mean of some pixels below it, less a little
//! cooling, so heat rises, spreads and dies. Which pixels are averaged, the kernel, sets the
//! flames' character.
//!
//! Even cooling gives a glow. Cooling that comes in patches, which rise with the heat, keeps
//! eating at the same places and so carves the glow into tongues.

use bus::{Model, Program};
use drivers::Context;
use drivers::chunky::palette::{self, Gradient};
use drivers::chunky::{self, Canvas, Screen, WIDTH};
use drivers::maths::fractal::Field;
use drivers::maths::{self, sin};
use drivers::settings::{Random, Setting, SettingError, Settings};
use rand::RngExt;

use super::sheet::Sheet;
use crate::Effect;

pub const EFFECT: Effect = Effect {
    name: "fire",
    machines: chunky::MACHINES,
    is_chunky: true,
    settings,
    start,
    period: |_| None,
};

/// Eight pixels to average, each so far (right, down) from the one being set. One that is named
/// twice counts twice.
type Kernel = [(isize, usize); 8];

const KERNELS: [(&str, Kernel); 4] = [
    ("classic", [(0, 1), (0, 1), (-1, 2), (0, 2), (0, 2), (1, 2), (0, 3), (0, 3)]),
    ("wide", [(-1, 1), (0, 1), (1, 1), (-2, 2), (-1, 2), (0, 2), (1, 2), (2, 2)]),
    ("tall", [(0, 1), (0, 2), (-1, 3), (0, 3), (0, 3), (1, 3), (0, 4), (0, 4)]),
    ("windy", [(-1, 1), (0, 1), (-1, 2), (-1, 2), (0, 2), (0, 2), (-2, 3), (-1, 3)]),
];

const PALETTES: [(&str, &Gradient); 3] = [
    (
        "wood",
        &[
            (0.0, 0x000000),
            (0.07, 0x380400),
            (0.2, 0xa81400),
            (0.36, 0xf05800),
            (0.55, 0xffac18),
            (0.74, 0xffe868),
            (0.95, 0xffffff),
        ],
    ),
    (
        "gas",
        &[(0.0, 0x000000), (0.15, 0x140c78), (0.4, 0x1868f0), (0.7, 0x80e4ff), (1.0, 0xffffff)],
    ),
    ("witch", &[(0.0, 0), (0.12, 0x30084c), (0.35, 0x108840), (0.65, 0xb0f030), (1.0, 0xffffff)]),
];

/// Heat has four bits more than a colour number, so that slow cooling is not rounded away.
const FRACTION_BITS: u32 = 4;
const HOTTEST: u16 = 255 << FRACTION_BITS;
/// The furthest that a kernel reaches, sideways or down.
const REACH: usize = 4;
/// The raw random heat is kept this far below the screen.
const HIDDEN_ROWS: usize = 8;

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::choice("kernel", "classic", &KERNELS, "which pixels are averaged"),
        Setting::number(
            "cooling",
            1.0,
            0.0..=8.0,
            "how fast heat is lost; more gives lower flames",
        ),
        Setting::number(
            "turbulence",
            1.0,
            0.0..=1.0,
            "how patchy the cooling is; 0 is an even glow",
        ),
        Setting::choice("palette", "wood", &PALETTES, "what is burning"),
    ]
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let settings = settings.clone();
    Ok(Box::pin(async move {
        let mut screen = Screen::open(&context).await;
        screen.set_palette(&palette::gradient(settings.choice("palette", &PALETTES)));
        let mut fire = Fire::new(&settings);
        loop {
            fire.burn();
            fire.draw(screen.canvas());
            screen.show().await;
        }
    }))
}

/// With a margin on each side, which repeats the pixel at the edge.
type Row = [u16; REACH + WIDTH + REACH];

pub struct Fire {
    /// The last [`REACH`] rows are all the bottom line, so that kernels stay inside.
    heat: Vec<Row>,
    kernel: Kernel,
    /// Rows that heat climbs in a step.
    rise: f64,
    /// Heat lost in a step everywhere, and the most that is lost besides in a cool patch.
    even_cooling: u16,
    patchy_cooling: u16,
    patches: Sheet,
    steps: u64,
    random: Random,
}

impl Fire {
    /// A fire that is already well alight.
    pub fn new(settings: &Settings) -> Self {
        let mut random = settings.random();
        let height = chunky::Mode::of(settings.model).height + HIDDEN_ROWS;
        let kernel = settings.choice("kernel", &KERNELS);
        let rise = kernel.iter().map(|&(_, down)| down as f64).sum::<f64>() / 8.0;
        // At a cooling of 1, flames reach about the same part of the screen with any kernel.
        let cooling = settings.number("cooling") * f64::from(HOTTEST) * rise / height as f64;
        let turbulence = settings.number("turbulence");

        let fractal = Field::plasma(512, 16, 0.7, &mut random);
        let mut fire = Fire {
            heat: vec![[0; _]; height + REACH],
            kernel,
            rise,
            even_cooling: (cooling * maths::lerp(1.2, 0.75, turbulence)) as u16,
            patchy_cooling: (cooling * turbulence * 6.0) as u16,
            patches: Sheet::new(&fractal, |height| {
                (255.0 * maths::smoothstep(0.25, 0.8, height.into())) as u8
            }),
            steps: 0,
            random,
        };
        (0..height).for_each(|_| fire.burn());
        fire
    }

    pub fn burn(&mut self) {
        self.steps += 1;
        self.stoke();
        let time = self.steps as f64;
        let risen = time * self.rise;
        let mut cooling = [0; WIDTH];
        for y in 0..self.heat.len() - REACH {
            // Two layers of patches, stretched tall, sway against each other. It cools where both
            // are strong.
            let sway = sin((y as f64 + 1.7 * risen) / 130.0);
            let slow = self.patches.row((5.0 * sway + 99.5) as i64, (y as i64 + risen as i64) / 2);
            let fast = self
                .patches
                .row((299.5 - 7.0 * sway) as i64, (y as i64 + (1.4 * risen) as i64) / 2);
            for ((cooling, &slow), &fast) in cooling.iter_mut().zip(slow).zip(fast) {
                let patch = u32::from(u16::from(slow) * u16::from(fast));
                *cooling =
                    self.even_cooling + ((patch * u32::from(self.patchy_cooling)) >> 16) as u16;
            }
            average(&mut self.heat[y..], &self.kernel, &cooling);
        }
    }

    /// Gives the bottom line random heat, in short runs: single pixels would average out at once.
    fn stoke(&mut self) {
        let mut line: Row = [0; _];
        for run in line.chunks_mut(4) {
            run.fill(self.random.random_range(HOTTEST * 3 / 4..=HOTTEST + HOTTEST / 4));
        }
        let bottom = self.heat.len() - REACH;
        self.heat[bottom..].fill(line);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        for (pixels, heat) in canvas.rows_mut().zip(&self.heat) {
            for (pixel, heat) in pixels.iter_mut().zip(&heat[REACH..]) {
                *pixel = (heat >> FRACTION_BITS).min(255) as u8;
            }
        }
    }
}

/// Sets the first of `rows` to the kernel's mean of those below it, less the cooling.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn average(rows: &mut [Row], kernel: &Kernel, cooling: &[u16; WIDTH]) {
    let sources =
        kernel.map(|(right, down)| &rows[down][REACH.strict_add_signed(right)..][..WIDTH]);
    let mut means = [0; WIDTH];
    for x in 0..WIDTH {
        let sum: u16 = sources.iter().map(|source| source[x]).sum();
        means[x] = (sum / 8).saturating_sub(cooling[x]);
    }
    let row = &mut rows[0];
    row[..REACH].fill(means[0]);
    row[REACH..][..WIDTH].copy_from_slice(&means);
    row[REACH + WIDTH..].fill(means[WIDTH - 1]);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One step for columns 8 to 12, from four rows that are cold outside those columns.
    fn step(kernel: &str, cooling: u16) -> [u16; 5] {
        let below = [[0, 80, 160, 0, 0], [8, 0, 40, 16, 0], [0, 0, 24, 0, 800], [0, 64, 0, 0, 0]];
        let mut rows: [Row; 5] = [[0; _]; 5];
        for (row, heat) in rows[1..].iter_mut().zip(below) {
            row[REACH + 8..][..5].copy_from_slice(&heat);
        }
        let (_, kernel) = KERNELS.iter().find(|(name, _)| *name == kernel).unwrap();
        average(&mut rows, kernel, &[cooling; WIDTH]);
        std::array::from_fn(|x| rows[0][REACH + 8 + x])
    }

    #[test]
    fn a_step_gives_the_means_worked_out_on_paper() {
        // The middle one: (2 * 160 + 0 + 2 * 40 + 16 + 2 * 24) / 8.
        assert_eq!(step("classic", 0), [2, 26, 58, 9, 202]);
        // (80 + 160 + 0 + 8 + 0 + 40 + 16 + 0) / 8.
        assert_eq!(step("wide", 0), [16, 38, 38, 27, 7]);
        // (160 + 40 + 0 + 2 * 24 + 0 + 2 * 0) / 8.
        assert_eq!(step("tall", 0), [1, 29, 31, 105, 200]);
        // (80 + 160 + 2 * 0 + 2 * 40 + 0 + 0) / 8.
        assert_eq!(step("windy", 0), [2, 12, 40, 37, 7]);
    }

    #[test]
    fn cooling_is_taken_off_and_stops_at_black() {
        assert_eq!(step("classic", 10), [0, 16, 48, 0, 192]);
    }

    #[test]
    fn the_bottom_line_is_new_in_every_step() {
        let settings = Settings::standalone(Model::Vga, settings(Model::Vga), &[]).unwrap();
        let mut fire = Fire::new(&settings);
        let before = *fire.heat.last().unwrap();
        fire.burn();
        let changed = before.iter().zip(fire.heat.last().unwrap()).filter(|(old, new)| old != new);
        assert!(changed.count() > 300);
    }
}

//! Plasma, after Tran's Ambience and Luminati. There is no sum of sines here.
//!
//! One plasma fractal lies in a buffer. Several pointers wander over it, and the screen is the sum
//! of what they see. Its heights are kept so low that the sum always fits a byte, so the inner
//! loop is bare additions. The colours flow and change in the palette alone.

use bus::{Model, Program};
use drivers::Context;
use drivers::chunky::palette::{self, Gradient, Palette};
use drivers::chunky::{self, Canvas, Screen};
use drivers::maths::fractal::Field;
use drivers::maths::{Vec2, cos, sin, smoothstep};
use drivers::settings::{Setting, SettingError, Settings};
use rand::RngExt;

use super::sheet::Sheet;
use crate::Effect;

pub const EFFECT: Effect = Effect {
    name: "plasma",
    machines: chunky::MACHINES,
    is_chunky: true,
    settings,
    start,
    period: |_| None,
};

// Each ends as it starts, so that it can cycle.
const NEBULA: &Gradient = &[
    (0.0, 0x080420),
    (0.14, 0x381078),
    (0.28, 0xc02888),
    (0.4, 0xff8858),
    (0.48, 0xfff0c0),
    (0.58, 0x48d0d8),
    (0.72, 0x1058a8),
    (0.88, 0x101850),
    (1.0, 0x080420),
];
const EMBER: &Gradient = &[
    (0.0, 0x100008),
    (0.2, 0x700820),
    (0.36, 0xe84810),
    (0.5, 0xffe880),
    (0.62, 0xf08828),
    (0.8, 0x581848),
    (1.0, 0x100008),
];
const LAGOON: &Gradient = &[
    (0.0, 0x000818),
    (0.2, 0x084870),
    (0.36, 0x10b0a0),
    (0.5, 0xf0ffc0),
    (0.62, 0x58c0f0),
    (0.8, 0x3030a0),
    (1.0, 0x000818),
];
const SILVER: &Gradient =
    &[(0.0, 0x06060c), (0.3, 0x586078), (0.5, 0xffffff), (0.7, 0x786858), (1.0, 0x06060c)];

/// The gradients to fade through in turn.
const PALETTES: [(&str, &[&Gradient]); 5] = [
    ("all", &[NEBULA, EMBER, LAGOON]),
    ("nebula", &[NEBULA]),
    ("ember", &[EMBER]),
    ("lagoon", &[LAGOON]),
    ("silver", &[SILVER]),
];
const SECONDS_A_PALETTE: f64 = 7.0;

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::integer("layers", 3, 2..=8, "how many pointers look at the fractal"),
        Setting::number("roughness", 0.33, 0.1..=0.9, "low is oily and high is cloudy"),
        Setting::choice("palette", "all", &PALETTES, "the colours; `all` fades between three"),
        Setting::number("cycle", 0.12, -4.0..=4.0, "turns of the palette a second"),
        Setting::number("speed", 1.0, 0.0..=8.0, "of the pointers; at 0 only the palette moves"),
    ]
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let settings = settings.clone();
    let gradients = settings.choice("palette", &PALETTES);
    let (cycle, speed) = (settings.number("cycle"), settings.number("speed"));
    Ok(Box::pin(async move {
        let mut screen = Screen::open(&context).await;
        let plasma = Plasma::new(&settings);
        // A sum of many layers crowds around the middle, so it needs more bands of colour.
        let bands = 1.15 * (plasma.orbits.len() as f64).sqrt();
        plasma.draw(0.0, screen.canvas());
        loop {
            let time = screen.seconds();
            if speed > 0.0 {
                plasma.draw(time * speed, screen.canvas());
            }
            screen.set_palette(&colours(gradients, bands, time * cycle, time / SECONDS_A_PALETTE));
            screen.show().await;
        }
    }))
}

/// The path of a pointer.
struct Orbit {
    centre: Vec2,
    phase: f64,
    turns_a_second: f64,
}

pub struct Plasma {
    fractal: Sheet,
    orbits: Vec<Orbit>,
}

impl Plasma {
    pub fn new(settings: &Settings) -> Self {
        let layers: u8 = settings.integer("layers");
        let mut random = settings.random();
        let field = Field::plasma(512, 64, settings.number("roughness"), &mut random);
        // Easing the heights spreads them out over the few values that a layer has.
        let highest = f64::from(255 / layers);
        let orbit = |layer| Orbit {
            centre: 512.0 * Vec2::new(random.random(), random.random()),
            phase: random.random(),
            turns_a_second: random.random_range(0.03..0.05)
                * if layer % 2 == 0 { 1.0 } else { -1.0 },
        };
        Plasma {
            fractal: Sheet::new(&field, |height| {
                (smoothstep(0.0, 1.0, height.into()) * highest + 0.5) as u8
            }),
            orbits: (0..layers).map(orbit).collect(),
        }
    }

    pub fn draw(&self, time: f64, canvas: &mut Canvas) {
        canvas.clear(0);
        for orbit in &self.orbits {
            let turns = orbit.phase + orbit.turns_a_second * time;
            let pointer = (orbit.centre + 220.0 * Vec2::new(cos(turns), sin(turns))).floor();
            for (pixels, y) in canvas.rows_mut().zip(pointer.y as i64..) {
                for (pixel, height) in pixels.iter_mut().zip(self.fractal.row(pointer.x as i64, y))
                {
                    *pixel += height;
                }
            }
        }
    }
}

/// A palette of `bands` repeats of a gradient, moved along by `turns` of one. As `stage` nears
/// each whole number, it fades to the next gradient.
fn colours(gradients: &[&Gradient], bands: f64, turns: f64, stage: f64) -> Palette {
    let [from, to] = [0, 1].map(|ahead| gradients[(stage as usize + ahead) % gradients.len()]);
    let fade = smoothstep(0.6, 1.0, stage.fract());
    let start = turns.rem_euclid(1.0);
    std::array::from_fn(|index| {
        let place = start + bands * index as f64 / 256.0;
        let place = place - f64::from(place as u32);
        palette::mix(palette::along(from, place), palette::along(to, place), fade)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use drivers::chunky::Mode;

    fn plasma(layers: usize) -> Plasma {
        let changes = [("layers", &*layers.to_string())];
        Plasma::new(&Settings::standalone(Model::Vga, settings(Model::Vga), &changes).unwrap())
    }

    #[test]
    fn the_largest_possible_sum_fits_a_byte() {
        for layers in 2..=8 {
            let fractal = plasma(layers).fractal;
            let rows = (0..512).flat_map(|y| [fractal.row(0, y), fractal.row(256, y)]);
            let largest = layers * usize::from(*rows.flatten().max().unwrap());
            assert!((256 - layers..=255).contains(&largest), "{layers} layers: {largest}");
        }
    }

    #[test]
    fn the_screen_is_the_sum_of_what_the_pointers_see() {
        let mut plasma = plasma(2);
        let still = |x, y| Orbit { centre: Vec2::new(x, y), phase: 0.0, turns_a_second: 0.0 };
        plasma.orbits = vec![still(-220.0, 0.0), still(200.0, 400.0)];
        let mut canvas = Mode::VGA.canvas();
        plasma.draw(0.0, &mut canvas);
        let height = |x: usize, y: usize| plasma.fractal.row(x as i64 % 512, y as i64 % 512)[0];
        assert!(
            canvas == Canvas::from_fn(320, 200, |x, y| height(x, y) + height(x + 420, y + 400))
        );
    }
}

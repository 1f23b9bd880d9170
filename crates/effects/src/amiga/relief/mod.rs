//! Lighting a still object, from Miklesz's article in Magazyn Amiga 7/95.
//!
//! The object is a depth picture, and bulbs move in a plane just in front of it. A point's light
//! depends on nothing but its distance from the bulb:
//!
//! ```text
//! D = sqrt((X - Xb)^2 + (Y - Yb)^2 + Z^2)
//! ```
//!
//! Z never changes, so its square is stored with the point. The other squares and the root come
//! from tables, and the table of roots holds finished shades. There are 16 of those, so a colour
//! number has room for two bulbs, one in each nibble, and the palette mixes their light.
//!
//! Lengths are in the article's units, in which the object is 128 high and 128 deep.

mod depth;
mod tables;

use bus::{AmigaCpu, Model, ProgramError};
use drivers::Context;
use drivers::chunky::palette::{join, split};
use drivers::chunky::{Palette, Screen};
use drivers::maths::{cos, sin};
use drivers::settings::{Setting, Settings};

use super::common::{Turn, program};
use crate::Effect;
pub use tables::{Bulb, Tables};

pub const EFFECT: Effect = Effect {
    name: "relief",
    machines: &[Model::Aga],
    is_chunky: true,
    settings,
    start: |context, settings| {
        program(context.clone(), |cpu, _| run(context, cpu, settings.clone()))
    },
    period: Turn::period,
};

/// Points in a unit, each way.
const SIZES: [(&str, usize); 2] = [("128", 1), ("256", 2)];

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::picture("depth", "lamp", "the object: a grey picture of its depth"),
        Setting::choice("near", "bright", &depth::NEAR, "how the depth picture shows what is near"),
        Setting::choice(
            "background",
            "empty",
            &depth::BACKGROUNDS,
            "depth 0: nothing, or the farthest depth of an object that fills the screen",
        ),
        Setting::switch("stretch", false, "spread the depths that occur over the whole range"),
        Setting::integer("lights", 2, 1..=2, "how many bulbs"),
        Setting::number(
            "reach",
            110.85,
            8.0..=221.7,
            "the distance at which light is gone; the object is 128 high",
        ),
        Setting::number("sweep", 1.0, 0.0..=16.0, "how far the bulbs roam"),
        Setting::colour("first_color", 0xff7818, "the first bulb's light"),
        Setting::colour("second_color", 0x1858ff, "the second bulb's light"),
        Setting::choice(
            "size",
            "256",
            &SIZES,
            "points in the object's height; 128 is the article's",
        ),
        Setting::switch("dither", true, "interleave neighbouring shades"),
        Turn::setting(400),
    ]
}

async fn run(context: Context, cpu: AmigaCpu, settings: Settings) -> Result<(), ProgramError> {
    let mut screen = Screen::open(&context).await;
    screen.set_palette(&palette(["first_color", "second_color"].map(|name| settings.colour(name))));
    let detail = settings.choice("size", &SIZES);
    let depths = depth::read(&settings, detail);
    let tables = Tables::new(&depths, detail, settings.number("reach"), settings.switch("dither"));

    let turn = Turn::start(&cpu, &settings);
    loop {
        tables.light(screen.canvas(), bulbs(&settings, turn.phase()));
        screen.show().await;
    }
}

/// Where the bulbs are, from the middle of the screen.
pub fn bulbs(settings: &Settings, phase: f64) -> [Option<Bulb>; 2] {
    let sweep = settings.number("sweep");
    // The tables know only whole points.
    let detail = settings.choice("size", &SIZES) as f64;
    let place = |swing: f64| libm::round(52.0 * sweep * swing * detail) / detail;
    let bulb = |x, y| Bulb { x: place(x), y: place(y) };
    let first = bulb(cos(phase - 0.1), -sin(phase + 0.9) * 0.7 - 0.3 * cos(3.0 * phase));
    let second = bulb(-cos(phase - 0.16), sin(phase + 0.95) * 0.7 + 0.3 * cos(2.0 * phase));
    [Some(first), (settings.integer::<u8>("lights") == 2).then_some(second)]
}

/// Adds the light of the low nibble to that of the high one.
fn palette([first, second]: [u32; 2]) -> Palette {
    let light = |colour: u32, shade: usize| {
        let strength = shade as f64 / 15.0;
        // Close to a bulb its light burns out to white.
        let (tint, glare) = (3.8 * libm::pow(strength, 2.1), 2.4 * libm::pow(strength, 6.0));
        split(colour).map(|level| tint * f64::from(level) / 255.0 + glare)
    };
    // As on film, ever more light adds ever less, so that detail survives under both bulbs.
    let exposed = |light: f64| (255.5 * (1.0 - libm::exp(-light))) as u8;
    std::array::from_fn(|number| {
        let (low, high) = (light(first, number & 15), light(second, number >> 4));
        join([0, 1, 2].map(|channel| exposed(low[channel] + high[channel])))
    })
}

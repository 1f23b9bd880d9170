//! Copper bars, the first effect of nearly every Amiga coder.
//!
//! The bars are not in any bitmap. The copper waits for each scan line and writes the background
//! colour, and the CPU only changes the colours in its list. The logo is four bitplanes, and hides
//! the bars wherever its colour number is not 0.
//!
//! The same list does two more tricks. The logo's face is one colour, which becomes chrome by
//! changing on each line. And the water shows the same bitmap again: a negative modulo walks back
//! up its rows, and the scroll register ripples them.

mod logo;

use bus::custom::BPLCON1;
use bus::{AmigaCpu, Model, ProgramError};
use copper::List;
use drivers::chunky::palette::{Gradient, along, mix, scale};
use drivers::maths::{cos, lerp, sin};
use drivers::planar::{self, BETWEEN_LINES, Bitmap, CopperLists, Display, set_colours};
use drivers::settings::{Setting, Settings};
use music::Music;

use super::common::{Turn, VISIBLE_ROWS, dither_row, program};
use crate::Effect;

pub const EFFECT: Effect = Effect {
    name: "copper-bars",
    machines: &[Model::Ocs, Model::Aga],
    is_chunky: false,
    settings,
    start: |context, settings| program(context, |cpu, music| run(cpu, music, settings.clone())),
    period: Turn::period,
};

/// The first row of water.
const HORIZON: i32 = 188;
/// The bars go round an axle behind the logo.
const AXLE_ROW: f64 = 94.0;
const ORBIT: f64 = 76.0;
/// The scroll of a row at rest. Ripples go this far to both sides.
const REST_SCROLL: i32 = 4;

const SKY: &Gradient = &[(0.0, 0x000008), (0.55, 0x0c0a30), (0.88, 0x301458), (1.0, 0x782878)];
/// What far bars fade into.
const HAZE: u32 = 0x100830;
const WATER: u32 = 0x041028;

/// The bars' colours, once round the axle.
const PALETTES: [(&str, &Gradient); 3] = [
    (
        "rainbow",
        &[
            (0.0, 0xff2030),
            (0.17, 0xff9810),
            (0.33, 0xb0e010),
            (0.5, 0x10d0a0),
            (0.67, 0x2070ff),
            (0.83, 0xb030f0),
            (1.0, 0xff2030),
        ],
    ),
    ("copper", &[(0.0, 0xe06020), (0.5, 0xffb050), (1.0, 0xe06020)]),
    ("ice", &[(0.0, 0x2050ff), (0.5, 0x40e0f0), (1.0, 0x2050ff)]),
];

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::integer("bars", 12, 1..=32, "how many bars"),
        Setting::integer("thickness", 20, 4..=64, "lines in the nearest bar"),
        Setting::choice("palette", "rainbow", &PALETTES, "the colours of the bars"),
        Turn::setting(200),
    ]
}

async fn run(cpu: AmigaCpu, music: Music, settings: Settings) -> Result<(), ProgramError> {
    let mut ram = planar::take_over(&cpu, &music).await;
    let mut lists = CopperLists::new(&cpu, &mut ram, 2400)?;
    let display = Display::new(cpu.model(), Display::WIDTH, Display::HEIGHT);
    let bitmap = ram.bitmap(Display::WIDTH, HORIZON as u32, logo::PLANES)?;
    bitmap.paint(&cpu, |x, y| logo::pixel(x as i32 + REST_SCROLL, y as i32));

    let turn = Turn::start(&cpu, &settings);
    loop {
        let sky = sky_with_bars(&settings, turn.phase());
        build_list(lists.begin(), cpu.model(), &display, bitmap, &sky, turn.phase());
        lists.show().await?;
    }
}

/// The background colour of each visible row above the horizon.
fn sky_with_bars(settings: &Settings, phase: f64) -> Vec<u32> {
    let rows = VISIBLE_ROWS.start..HORIZON;
    let sky = |y| dither_row(settings.model, along(SKY, f64::from(y) / f64::from(HORIZON)), y);
    let mut colours: Vec<u32> = rows.clone().map(sky).collect();

    // The bars bunch up and spread out again, and the far ones are painted first.
    let count: u32 = settings.integer("bars");
    let places = (0..count).map(|bar| f64::from(bar) / f64::from(count));
    let mut bars: Vec<(f64, f64)> =
        places.map(|place| (place, place + phase + 0.07 * sin(place - phase))).collect();
    bars.sort_by(|a, b| cos(a.1).total_cmp(&cos(b.1)));

    for (place, angle) in bars {
        let nearness = 0.5 + 0.5 * cos(angle);
        let middle = AXLE_ROW + ORBIT * sin(angle);
        let radius = f64::from(settings.integer::<u8>("thickness")) * lerp(0.25, 0.5, nearness);
        let hue = along(settings.choice("palette", &PALETTES), place);
        let tube = [
            (-1.0, scale(hue, 0.3)),
            (-0.62, hue),
            (-0.35, mix(hue, 0xffffff, 0.85)),
            (-0.05, hue),
            (1.0, scale(hue, 0.12)),
        ];
        for (y, colour) in rows.clone().zip(&mut colours) {
            let offset = f64::from(y) - middle;
            let cover = (radius + 0.5 - offset.abs()).min(1.0);
            if cover > 0.0 {
                let lit = mix(HAZE, along(&tube, offset / radius), lerp(0.3, 1.0, nearness));
                *colour = mix(*colour, lit, cover);
            }
        }
    }
    colours
}

fn build_list(
    list: &mut List,
    model: Model,
    display: &Display,
    bitmap: Bitmap,
    sky: &[u32],
    phase: f64,
) {
    let behind = |y: i32| sky[(y - VISIBLE_ROWS.start) as usize];
    let scroll = |list: &mut List, pixels: i32| list.set(BPLCON1, 0x11 * pixels as u16);
    display.show(list, &[bitmap]);
    scroll(list, REST_SCROLL);
    let steel = logo::fixed_colours();
    set_colours(list, model, logo::FIRST_FIXED_COLOUR, &steel);

    for y in VISIBLE_ROWS.start..HORIZON {
        list.wait(display.line(y), BETWEEN_LINES);
        match logo::face_colour(y) {
            Some(face) => set_colours(list, model, 0, &[behind(y), face]),
            None => set_colours(list, model, 0, &[behind(y)]),
        }
        if y == HORIZON - 1 {
            display.step_rows(list, &bitmap, reflected_row(HORIZON, phase) - y);
        }
    }

    for y in HORIZON..VISIBLE_ROWS.end {
        let depth = f64::from(y - HORIZON) / f64::from(VISIBLE_ROWS.end - HORIZON);
        let wet = |colour| mix(colour, WATER, lerp(0.3, 0.8, depth));
        let row = reflected_row(y, phase);
        list.wait(display.line(y), BETWEEN_LINES);
        set_colours(list, model, 0, &[behind(row), logo::face_colour(row).unwrap_or(0)].map(wet));
        let ripple = lerp(0.8, 3.0, depth) * sin(ripples(y) - 4.0 * phase);
        scroll(list, REST_SCROLL + libm::round(ripple) as i32);
        display.step_rows(list, &bitmap, reflected_row(y + 1, phase) - row);

        // The first rows of water reflect no logo, so there is time to dim its other colours.
        if let Some(&colour) = steel.get((y - HORIZON) as usize) {
            let number = logo::FIRST_FIXED_COLOUR + (y - HORIZON) as u8;
            set_colours(list, model, number, &[mix(colour, WATER, 0.55)]);
        }
    }
}

/// The row of sky that row `y` of the water mirrors.
fn reflected_row(y: i32, phase: f64) -> i32 {
    let swell = 0.9 * cos(ripples(y) - 4.0 * phase);
    let row = f64::from(HORIZON - 3) - 2.3 * f64::from(y - HORIZON) + swell;
    row as i32
}

/// How many ripples lie between the horizon and row `y`. Far ones look closer together.
fn ripples(y: i32) -> f64 {
    1.1 * f64::from(y - HORIZON).sqrt()
}

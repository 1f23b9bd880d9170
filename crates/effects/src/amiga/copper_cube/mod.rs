//! The copper fade, as in Noxzema by Damage, from Miklesz's article in Magazyn Amiga 7/95.
//!
//! A cube with a hole in each face turns about its upright axis only. So each scan line crosses
//! its floor or its ceiling at one depth, and always the same one, wherever the cube stands. The
//! blitter fills every face with one flat colour number. The copper rewrites the colour of the
//! floor and the ceiling on each line, by that line's depth, and the light is smooth for nothing:
//! that part of the list never changes. AGA does it in 24 bits, and OCS shows its 12-bit steps.
//!
//! The eye is level with the cube's middle, so the lower half of the picture mirrors the upper.
//! Only the upper is drawn, and a negative modulo shows it again, from the bottom up.

mod shape;

use bus::{AmigaCpu, Model, ProgramError};
use copper::List;
use drivers::chunky::palette::{Gradient, along, mix, scale};
use drivers::maths::{Vec3, cos, lerp};
use drivers::planar::{
    self, BETWEEN_LINES, Blitter, CopperLists, Display, set_colours, visible_edges,
};
use drivers::settings::{Setting, Settings};
use music::Music;

use super::common::{MACHINES, Turn, VISIBLE_ROWS, dither_row, program};
use crate::Effect;
pub use shape::{Cube, FLOOR_AND_CEILING, FOCAL_LENGTH, HALF_HEIGHT, WIDTH};

pub const EFFECT: Effect = Effect {
    name: "copper-cube",
    machines: MACHINES,
    is_chunky: false,
    settings,
    start: |context, settings| program(context, |cpu, music| run(cpu, music, settings.clone())),
    period: Turn::period,
};

/// From the top of the screen, at -1, over the horizon to the bottom.
const BACKDROP: &Gradient = &[
    (-1.1, 0x02020c),
    (-0.55, 0x0c1030),
    (-0.15, 0x28285c),
    (0.0, 0x584080),
    (0.02, 0x181430),
    (0.4, 0x0c0c20),
    (1.1, 0x020208),
];

/// Where the light on the walls comes from: over the viewer's right shoulder.
const LIGHT: Vec3 = Vec3::new(0.42, 0.0, -0.91);

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::switch("shading", true, "shade floor and ceiling with the copper, line by line"),
        Setting::number("hole", 0.78, 0.2..=0.9, "the width of a hole, as a part of the face"),
        Setting::colour("wall_color", 0x2868b8, "the walls, in full light"),
        Setting::colour("floor_color", 0xff8820, "the floor, in full light"),
        Setting::colour("ceiling_color", 0xff4878, "the ceiling, in full light"),
        Turn::setting(240),
    ]
}

async fn run(cpu: AmigaCpu, music: Music, settings: Settings) -> Result<(), ProgramError> {
    let mut ram = planar::take_over(&cpu, &music).await;
    let mut lists = CopperLists::new(&cpu, &mut ram, 2000)?;
    let mut hidden = ram.bitmap(WIDTH, HALF_HEIGHT, 3)?;
    let mut shown = ram.bitmap(WIDTH, HALF_HEIGHT, 3)?;
    let display = Display::new(cpu.model(), WIDTH, 2 * HALF_HEIGHT);
    let blitter = Blitter::new(&cpu);
    let line_colours: Vec<_> = VISIBLE_ROWS.map(|y| line_colours(&settings, y)).collect();

    let turn = Turn::start(&cpu, &settings);
    loop {
        let cube = pose(settings.number("hole"), turn.phase());
        blitter.shapes(hidden, &visible_edges(&cube.faces(), 0..HALF_HEIGHT.into())).await;

        let list = lists.begin();
        display.show(list, &[hidden]);
        set_wall_colours(list, &settings, &cube);
        for (y, colours) in VISIBLE_ROWS.zip(&line_colours) {
            list.wait(display.line(y), BETWEEN_LINES);
            set_colours(list, cpu.model(), 0, colours);
            // The last row of the bitmap is shown twice, and then the others in reverse.
            match y - HALF_HEIGHT as i32 {
                -1 => display.step_rows(list, &hidden, 0),
                0 => display.step_rows(list, &hidden, -1),
                _ => {}
            }
        }
        lists.show().await?;
        std::mem::swap(&mut hidden, &mut shown);
    }
}

/// Half a turn brings the same picture back. The cube backs away as a corner comes round, which
/// would otherwise reach off the screen.
pub fn pose(hole: f64, phase: f64) -> Cube {
    let angle = phase / 2.0 - 0.17;
    Cube { hole, angle, distance: 2.56 - 0.13 * cos(4.0 * angle) - 0.06 * cos(phase - 0.34) }
}

/// What the copper writes in row `y`: the background, and then the floor or ceiling if it changes.
fn line_colours(settings: &Settings, y: i32) -> Vec<u32> {
    let below_eye = f64::from(y) + 0.5 - f64::from(HALF_HEIGHT);
    let backdrop = along(BACKDROP, below_eye / f64::from(HALF_HEIGHT));
    let mut colours = vec![dither_row(settings.model, backdrop, y)];

    let colour = settings.colour(if below_eye > 0.0 { "floor_color" } else { "ceiling_color" });
    if !settings.switch("shading") {
        let starts_a_half = y == 0 || y == HALF_HEIGHT as i32;
        colours.extend(starts_a_half.then_some(scale(colour, 0.7)));
    } else if (0..2 * HALF_HEIGHT as i32).contains(&y) {
        // This is the whole trick: perspective, solved for depth.
        let depth = FOCAL_LENGTH * settings.number("hole") / below_eye.abs();
        let fade = [
            (1.0, mix(colour, 0xffffe0, 0.9)),
            (1.7, colour),
            (2.5, mix(colour, 0x300030, 0.62)),
            (3.9, mix(colour, 0x080010, 0.94)),
        ];
        colours.push(along(&fade, depth));
    }
    colours
}

/// A wall is as bright as it faces the light. Those within the holes lie in shade.
fn set_wall_colours(list: &mut List, settings: &Settings, cube: &Cube) {
    let colour = settings.colour("wall_color");
    let shades =
        [(0.0, mix(colour, 0x04041c, 0.9)), (0.75, colour), (1.0, mix(colour, 0xa0f0ff, 0.35))];
    let colours = cube.walls().map(|wall| {
        let light = lerp(0.3, 1.0, wall.normal.dot(LIGHT)).max(0.1);
        along(&shades, light * if wall.is_outside { 1.0 } else { 0.34 })
    });
    set_colours(list, settings.model, FLOOR_AND_CEILING + 1, &colours);
}

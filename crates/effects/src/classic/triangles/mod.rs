//! A spinning solid, to show off the scan-line filler in [`triangle`].
//!
//! Turn the corners, put them in perspective, drop the faces that look away, and paint the rest
//! from the back to the front. What the filler spreads between the corners sets the style: nothing
//! for flat shading, the light for Gouraud's, and a place in a texture besides for the third.

mod solid;

use bus::{Model, Program};
use drivers::Context;
use drivers::chunky::palette::{self, Gradient, Palette};
use drivers::chunky::shades::Shades;
use drivers::chunky::triangle::{self, Vertex};
use drivers::chunky::{self, Canvas, Mode, Screen, WIDTH};
use drivers::maths::{Vec2, Vec3, angle, rotation, sin, smoothstep};
use drivers::settings::{Setting, SettingError, Settings};

use super::texture::{self, Texture};
use crate::Effect;
use solid::{SOLIDS, Solid};

pub const EFFECT: Effect = Effect {
    name: "triangles",
    machines: chunky::MACHINES,
    is_chunky: true,
    settings,
    start,
    period: |_| None,
};

#[derive(Clone, Copy, PartialEq)]
enum Shading {
    Flat,
    Gouraud,
    Textured,
}

const SHADINGS: [(&str, Shading); 3] =
    [("flat", Shading::Flat), ("gouraud", Shading::Gouraud), ("textured", Shading::Textured)];

// The palette: the solid's colours, then the backdrop's, then the overlay's.
const SOLID_COLOURS: usize = 212;
const BACKDROP_COLOURS: usize = 40;
const OVERLAY: [u32; 4] = [0x1090ff, 0xff3060, 0xffff40, 0x000000];
const UPPER_HALF: u8 = 252;
const LOWER_HALF: u8 = 253;
const FOURTH_VERTEX: u8 = 254;
const OUTLINE: u8 = 255;

#[rustfmt::skip]
const COPPER: &Gradient = &[
    (0.0, 0x100418), (0.16, 0x481038), (0.36, 0xb02838), (0.56, 0xf07828), (0.76, 0xffc858), (1.0, 0xffffff),
];
/// Under the overlay, whose tints need a plain ground.
const PLASTER: &Gradient = &[(0.0, 0x181820), (0.7, 0xe0e0e8), (1.0, 0xffffff)];
const BACKDROP: &Gradient = &[(0.0, 0x02040c), (0.5, 0x0c2c48), (1.0, 0x287890)];
const LIGHT_LEVELS: usize = 32;

/// The eye is this many radii from the solid's centre. X is right, Y down and Z away.
const EYE_DISTANCE: f64 = 3.2;

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::choice("shading", "gouraud", &SHADINGS, "what is spread over each triangle"),
        Setting::choice("solid", "knot", &SOLIDS, "the shape"),
        texture::setting("stars"),
        Setting::switch("overlay", false, "mark each fourth vertex and the two halves"),
        Setting::number("speed", 1.0, 0.0..=8.0, "how fast it tumbles"),
    ]
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let settings = settings.clone();
    let speed = settings.number("speed");
    Ok(Box::pin(async move {
        let mut screen = Screen::open(&context).await;
        let mut stage = Stage::new(&settings);
        screen.set_palette(&stage.palette);
        loop {
            stage.draw(speed * screen.seconds(), screen.canvas());
            screen.show().await;
        }
    }))
}

enum Paint {
    Flat,
    Gouraud,
    /// With the look of each texel in each light.
    Textured(Box<Texture>, Shades),
}

/// A corner as this frame has it.
#[derive(Clone, Copy)]
struct Turned {
    place: Vec3,
    /// With its light and its place in the texture.
    vertex: Vertex<3>,
}

pub struct Stage {
    solid: Solid,
    paint: Paint,
    overlay: bool,
    mode: Mode,
    backdrop: Canvas,
    palette: Palette,
    turned: Vec<Turned>,
    /// The faces that look this way, each after its nearness, to sort by.
    visible: Vec<(i32, usize)>,
}

impl Stage {
    pub fn new(settings: &Settings) -> Self {
        let (mode, overlay) = (Mode::of(settings.model), settings.switch("overlay"));
        let mut palette = [0; 256];
        palette::fill(&mut palette[..SOLID_COLOURS], if overlay { PLASTER } else { COPPER });
        palette::fill(&mut palette[SOLID_COLOURS..][..BACKDROP_COLOURS], BACKDROP);
        palette[usize::from(UPPER_HALF)..].copy_from_slice(&OVERLAY);
        let paint = match settings.choice("shading", &SHADINGS) {
            Shading::Flat => Paint::Flat,
            Shading::Gouraud => Paint::Gouraud,
            Shading::Textured => {
                let texture = Texture::new(settings);
                let (lights, colours) = Shades::with_colours(
                    SOLID_COLOURS,
                    LIGHT_LEVELS,
                    &*texture.texels,
                    |level, texel| {
                        let lights =
                            [(0.0, 0x040208), (0.62, texture.colour(texel)), (1.1, 0xffffff)];
                        palette::along(&lights, level as f64 / (LIGHT_LEVELS - 1) as f64)
                    },
                );
                palette[..colours.len()].copy_from_slice(&colours);
                Paint::Textured(Box::new(texture), lights)
            }
        };
        // The overlay can only be read on large triangles.
        let solid = settings.choice("solid", &SOLIDS)(overlay);
        Stage {
            turned: Vec::with_capacity(solid.corners.len()),
            visible: Vec::with_capacity(solid.faces.len()),
            backdrop: backdrop(mode),
            solid,
            paint,
            overlay,
            mode,
            palette,
        }
    }

    pub fn draw(&mut self, time: f64, canvas: &mut Canvas) {
        self.turn(time);
        canvas.pixels_mut().copy_from_slice(self.backdrop.pixels());
        for &(_, face) in &self.visible {
            let corners = self.solid.faces[face].map(|corner| self.turned[corner]);
            self.fill(corners, canvas);
            if self.overlay {
                mark_halves(corners.map(|corner| corner.vertex), canvas);
            }
        }
    }

    fn turn(&mut self, time: f64) {
        let rotation = rotation(0.11 * sin(time / 6.0 + 0.1), (time - 1.0) / 14.0, time / 17.0);
        let centre = Vec2::new(WIDTH as f64, self.mode.height as f64) / 2.0;
        let focus = 0.94 * EYE_DISTANCE * centre.y * Vec2::new(self.mode.aspect, 1.0);
        self.turned.clear();
        self.turned.extend(self.solid.corners.iter().map(|corner| {
            let place = rotation * corner.place;
            let pixel = centre + focus * place.truncate() / (EYE_DISTANCE + place.z);
            let texel = corner.texture * texture::SIZE as f64;
            let light = light(rotation * corner.normal, place);
            Turned { place, vertex: Vertex::new(pixel.x, pixel.y, [light, texel.x, texel.y]) }
        }));

        self.visible.clear();
        for (face, corners) in self.solid.faces.iter().enumerate() {
            let corners = corners.map(|corner| &self.turned[corner]);
            if triangle::is_clockwise(&corners.map(|corner| corner.vertex)) {
                let depth: f64 = corners.iter().map(|corner| corner.place.z).sum();
                self.visible.push(((-65_536.0 * depth) as i32, face));
            }
        }
        self.visible.sort_unstable();
    }

    fn fill(&self, corners: [Turned; 3], canvas: &mut Canvas) {
        let vertices = corners.map(|corner| corner.vertex);
        let colour = |light: f64| light * (SOLID_COLOURS - 2) as f64;
        match &self.paint {
            Paint::Flat => {
                let [a, b, c] = corners.map(|corner| corner.place);
                let light = light((c - a).cross(b - a).normalize(), (a + b + c) / 3.0);
                triangle::flat(
                    canvas,
                    vertices.map(|vertex| (vertex.x, vertex.y)),
                    colour(light) as u8,
                );
            }
            Paint::Gouraud => {
                let shaded = |Vertex { x, y, values: [light, ..] }: Vertex<3>| {
                    Vertex::new(x, y, [colour(light)])
                };
                triangle::gouraud(canvas, vertices.map(shaded));
            }
            Paint::Textured(texture, lights) => {
                triangle::fill(canvas, vertices, |_, _, [light, u, v]| {
                    let texel = texture.texels[(v >> 8 & 0xff00 | u >> 16 & 0xff) as usize];
                    lights.level((light.max(0) as usize * LIGHT_LEVELS) >> 16)[usize::from(texel)]
                })
            }
        }
    }
}

/// From 0 to 1: a lamp at the upper left and its glint, and a weak one opposite. The far side of
/// the solid is dimmer, which helps the eye to untangle it.
fn light(normal: Vec3, place: Vec3) -> f64 {
    const LAMP: Vec3 = Vec3::new(-0.48, -0.6, -0.64);
    const GLINT: Vec3 = Vec3::new(-0.265, -0.331, -0.906);
    const RIM: Vec3 = Vec3::new(0.8, 0.6, 0.0);
    let matt =
        0.1 + 0.56 * normal.dot(LAMP).max(0.0) + 0.24 * smoothstep(0.4, 1.0, normal.dot(RIM));
    let glint = 0.33 * smoothstep(0.8, 1.02, normal.dot(GLINT));
    ((matt + glint) * (0.88 - 0.3 * place.z)).min(1.0)
}

/// A pool of light with soft rays.
fn backdrop(mode: Mode) -> Canvas {
    Canvas::from_fn(WIDTH, mode.height, |x, y| {
        let point =
            Vec2::new(x as f64 - 159.5, (y as f64 - mode.height as f64 / 2.0) * mode.aspect);
        let rays = smoothstep(-0.3, 0.3, sin(14.0 * angle(point.x, point.y)));
        let glow = smoothstep(250.0, -30.0, point.length());
        let glow = glow * (1.0 - 0.22 * rays * smoothstep(10.0, 110.0, point.length()));
        let shade = glow * (BACKDROP_COLOURS - 1) as f64 + f64::from(palette::dither(x, y)) / 16.0;
        SOLID_COLOURS as u8 + shade as u8
    })
}

/// Tints the two halves, outlines the left side, and puts a cross on the fourth vertex.
fn mark_halves(vertices: [Vertex<3>; 3], canvas: &mut Canvas) {
    let Some(halves) = triangle::split(vertices) else { return };
    let mut above = None;
    triangle::spans((canvas.width(), canvas.height()), vertices, |span| {
        let tint = if span.y as f64 + 0.5 < halves.middle.y { UPPER_HALF } else { LOWER_HALF };
        let row = canvas.row_mut(span.y);
        span.columns.clone().filter(|x| (x + span.y) % 2 == 0).for_each(|x| row[x] = tint);
        let start = span.columns.start;
        let above = above.replace(start).unwrap_or(start);
        row[start.min(above + 1)..(start + 1).max(above)].fill(OUTLINE);
    });
    for (dx, dy) in [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)] {
        canvas.plot(halves.fourth.x as i32 + dx, halves.fourth.y as i32 + dy, FOURTH_VERTEX);
    }
}

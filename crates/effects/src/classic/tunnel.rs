//! The textured tunnel, as in HeartQuake by Iguana, Luminati by Tran and Stars by Nooon.
//!
//! A pixel's angle about the centre says how far round the wall it looks, and one over its distance
//! from the centre says how far along. Both go in a table, once. A frame is that table plus an
//! offset: add to one coordinate to fly, and to the other to spin. Another way of measuring the
//! distance gives another tunnel.
//!
//! The table is larger than the screen, so sliding over it turns the head. It also says which copy
//! of the texture each pixel uses. Those for further off are foggier, and where one pixel spans
//! many texels they are blurred, which keeps the wall from sparkling.

use bus::{Model, Program};
use drivers::Context;
use drivers::chunky::shades::Shades;
use drivers::chunky::{self, Canvas, Mode, Palette, Screen, WIDTH, palette};
use drivers::maths::{Vec2, angle, cos, sin};
use drivers::settings::{Setting, SettingError, Settings};

use super::texture::{self, SIZE, Texture};
use crate::Effect;

pub const EFFECT: Effect = Effect {
    name: "tunnel",
    machines: chunky::MACHINES,
    is_chunky: true,
    settings,
    start,
    period: |_| None,
};

/// For a point measured from the centre: its distance as this shape counts it, and the turns round
/// the wall.
type Shape = fn(Vec2) -> (f64, f64);

const SHAPES: [(&str, Shape); 4] = [
    ("round", |point| (point.length(), angle(point.x, point.y))),
    ("square", |point| {
        // Each wall is a quarter of the way round, spread evenly so that its texture lies flat.
        let (x, y) = (point.x, point.y);
        let side = if x.abs() > y.abs() {
            y / x + 2.0 * x.signum()
        } else {
            2.0 * y.signum() + 2.0 - x / y
        };
        (1.15 * point.abs().max_element(), side / 8.0)
    }),
    ("flower", |point| {
        let turns = angle(point.x, point.y);
        (point.length() * (1.0 + 0.17 * cos(5.0 * turns)), turns)
    }),
    ("twisted", |point| {
        let turns = angle(point.x, point.y) + 0.16 * libm::log2(point.length());
        (point.length() * (1.0 + 0.1 * cos(3.0 * turns)), turns)
    }),
];

/// Texels along the tunnel, times distance from the centre.
const DEPTH_SCALE: f64 = 13_000.0;
/// How often the texture goes round the wall.
const REPEATS: f64 = 2.0;
/// How far the view can slide each way, in pixels.
const MARGIN: usize = 56;
/// The fog starts this many texels along.
const CLEAR_DEPTH: f64 = 85.0;
const FOG_LEVELS: usize = 32;
/// Blur `n` of the texture is a mean over 2 to the `n` texels along the tunnel.
const BLURS: usize = 4;

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::choice("shape", "round", &SHAPES, "the tunnel's cross-section"),
        texture::setting("panels"),
        Setting::number("speed", 90.0, -1000.0..=1000.0, "texels a second, forwards"),
        Setting::number("spin", 14.0, -360.0..=360.0, "degrees a second"),
        Setting::number("sway", 1.0, 0.0..=1.0, "how far the view wanders from the centre"),
        Setting::number("fog", 1.0, 0.0..=4.0, "how thick the depth fog is; 0 is none"),
        Setting::colour("fog_color", 0x04020c, "what the distance fades to"),
    ]
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let settings = settings.clone();
    let [speed, spin, sway] = ["speed", "spin", "sway"].map(|name| settings.number(name));
    Ok(Box::pin(async move {
        let mut screen = Screen::open(&context).await;
        let tunnel = Tunnel::new(&settings);
        screen.set_palette(&tunnel.palette);
        loop {
            let time = screen.seconds();
            let offset = Vec2::new(spin / 360.0 * REPEATS * SIZE as f64, speed) * time;
            let look = sway * Vec2::new(sin(time / 7.3), 0.7 * sin(time / 5.1));
            tunnel.draw(offset, look, screen.canvas());
            screen.show().await;
        }
    }))
}

/// One row of the table.
struct Row {
    /// Texture coordinates in 8.8 fixed point, so that they wrap by themselves.
    round: [u16; WIDTH + 2 * MARGIN],
    along: [u16; WIDTH + 2 * MARGIN],
    copy: [u8; WIDTH + 2 * MARGIN],
}

/// What is done to a copy of the texture.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Look {
    fog: u8,
    blur: u8,
}

pub struct Tunnel {
    table: Vec<Row>,
    /// All the copies, addressed as `copy << 16 | along << 8 | round`, and padded to a power of two.
    texels: Vec<u8>,
    palette: Palette,
}

impl Tunnel {
    pub fn new(settings: &Settings) -> Self {
        let texture = Texture::new(settings);
        let fog_colour = settings.colour("fog_color");
        let (fog, colours) =
            Shades::with_colours(256, FOG_LEVELS, &*texture.texels, |level, texel| {
                palette::mix(
                    texture.colour(texel),
                    fog_colour,
                    level as f64 / (FOG_LEVELS - 1) as f64,
                )
            });
        let blurs: [Vec<u8>; BLURS] = std::array::from_fn(|n| blurred(&texture, 1 << n).collect());
        let shape = settings.choice("shape", &SHAPES);
        let (table, looks) = table(shape, settings.number("fog"), Mode::of(settings.model));
        let mut texels = vec![0; looks.len().next_power_of_two() * SIZE * SIZE];
        for (copy, look) in texels.chunks_mut(SIZE * SIZE).zip(looks) {
            let foggy = fog.level(look.fog.into());
            for (texel, &clear) in copy.iter_mut().zip(&blurs[usize::from(look.blur)]) {
                *texel = foggy[usize::from(clear)];
            }
        }
        Tunnel { table, texels, palette: palette::padded(&colours) }
    }

    /// `offset` is in texels, round and along. `look` goes from -1 to 1 each way.
    pub fn draw(&self, offset: Vec2, look: Vec2, canvas: &mut Canvas) {
        let offset = offset.to_array().map(wrapped);
        let [left, top] = look.to_array().map(|part| ((1.0 + part) * MARGIN as f64 + 0.5) as usize);
        let last = self.texels.len() - 1;
        let (texels, mut addresses) = (&self.texels[..=last], [0; WIDTH]);
        for (pixels, row) in
            canvas.pixels_mut().as_chunks_mut::<WIDTH>().0.iter_mut().zip(&self.table[top..])
        {
            add_offset(row, left, offset, &mut addresses);
            for (pixel, &address) in pixels.iter_mut().zip(&addresses) {
                *pixel = texels[address as usize & last];
            }
        }
    }
}

/// The additions have a loop of their own, in which the CPU can do many at once.
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn add_offset(row: &Row, left: usize, offset: [u16; 2], addresses: &mut [u32; WIDTH]) {
    let (round, along) = (&row.round[left..][..WIDTH], &row.along[left..][..WIDTH]);
    for (x, &copy) in row.copy[left..][..WIDTH].iter().enumerate() {
        let (u, v) = (round[x].wrapping_add(offset[0]), along[x].wrapping_add(offset[1]));
        addresses[x] = u32::from(copy) << 16 | u32::from(v & 0xff00 | u >> 8);
    }
}

/// Texels in 8.8 fixed point.
fn wrapped(texels: f64) -> u16 {
    libm::floor(texels * 256.0) as i64 as u16
}

/// The rows, and the look of each copy that they name.
fn table(shape: Shape, fog: f64, mode: Mode) -> (Vec<Row>, Vec<Look>) {
    let (mut looks, mut copies) = (Vec::new(), [[None; BLURS]; FOG_LEVELS]);
    let size = Vec2::new(WIDTH as f64, mode.height as f64) + 2.0 * MARGIN as f64;
    let row = |y: usize| {
        let entries: [_; WIDTH + 2 * MARGIN] = std::array::from_fn(|x| {
            let point = Vec2::new(x as f64, y as f64) + 0.5 - size / 2.0;
            let (distance, turns) = shape(point * Vec2::new(1.0, mode.aspect));
            let depth = DEPTH_SCALE / distance;
            let threshold = f64::from(palette::dither(x, y)) / 16.0;
            let thickness = 1.0 - libm::exp(-fog * (depth - CLEAR_DEPTH).max(0.0) / 170.0);
            let fog = (thickness * (FOG_LEVELS - 1) as f64 + threshold) as u8;
            let blur = (libm::log2(depth / distance) + threshold).min((BLURS - 1) as f64) as u8;
            let copy = *copies[usize::from(fog)][usize::from(blur)].get_or_insert_with(|| {
                looks.push(Look { fog, blur });
                looks.len() as u8 - 1
            });
            (wrapped(turns * REPEATS * SIZE as f64), wrapped(depth), copy)
        });
        Row {
            round: entries.map(|entry| entry.0),
            along: entries.map(|entry| entry.1),
            copy: entries.map(|entry| entry.2),
        }
    };
    ((0..size.y as usize).map(row).collect(), looks)
}

/// The texture with each texel the mean of `rows` rows, and of half as many columns.
fn blurred(texture: &Texture, rows: usize) -> impl Iterator<Item = u8> {
    let columns = rows.div_ceil(2);
    (0..SIZE * SIZE).map(move |at| {
        if rows == 1 {
            return texture.texels[at];
        }
        let (left, top) = (at % SIZE + SIZE - columns / 2, at / SIZE + SIZE - rows / 2);
        let mut sums = [0; 3];
        for (x, y) in (top..top + rows).flat_map(|y| (left..left + columns).map(move |x| (x, y))) {
            let colour = palette::split(texture.colour(texture.texels[y % SIZE * SIZE + x % SIZE]));
            sums = [0, 1, 2].map(|n| sums[n] + usize::from(colour[n]));
        }
        palette::nearest(
            &texture.palette,
            palette::join(sums.map(|sum| (sum / (rows * columns)) as u8)),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(tunnel: &Tunnel, round: f64, along: f64) -> Canvas {
        let mut canvas = Mode::VGA.canvas();
        tunnel.draw(Vec2::new(round, along), Vec2::ZERO, &mut canvas);
        canvas
    }

    /// Drawing only borrows the tunnel, so the table cannot be built again.
    #[test]
    fn one_table_serves_every_frame_and_repeats_with_the_texture() {
        let settings = Settings::standalone(Model::Vga, settings(Model::Vga), &[]).unwrap();
        let tunnel = Tunnel::new(&settings);
        let first = drawn(&tunnel, 3.5, 10.25);
        assert!(first == drawn(&tunnel, 3.5, 266.25) && first == drawn(&tunnel, -252.5, 10.25));
        assert!(first != drawn(&tunnel, 3.5, 138.25) && first != drawn(&tunnel, 131.5, 10.25));
    }

    #[test]
    fn the_table_holds_angle_and_depth() {
        let (table, looks) = table(SHAPES[0].1, 0.0, Mode::PAL);
        // 70.5 pixels right of the centre and as many down: an eighth of a turn.
        let (row, x) = (&table[128 + MARGIN + 70], 160 + MARGIN + 70);
        assert_eq!(row.round[x], 64 << 8);
        assert_eq!(row.along[x] >> 8, (13_000.0 / (70.5 * 2_f64.sqrt())) as u16);
        assert_eq!(looks[usize::from(row.copy[x])].fog, 0);
    }

    #[test]
    fn every_shape_closes_without_a_seam() {
        for (name, shape) in SHAPES {
            let at = |step: i32| {
                shape(90.0 * Vec2::new(cos(f64::from(step) / 999.0), sin(f64::from(step) / 999.0)))
            };
            for ((distance, turns), (next_distance, next_turns)) in
                (0..999).map(|n| (at(n), at(n + 1)))
            {
                let texels = ((next_turns - turns) * REPEATS).rem_euclid(1.0) * 256.0;
                assert!(texels < 1.0 && (distance - next_distance).abs() < 1.0, "{name}");
            }
        }
    }
}

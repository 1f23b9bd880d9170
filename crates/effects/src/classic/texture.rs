//! Textures of 256 x 256 that repeat without a seam: ours, made here, or the user's picture.

use drivers::chunky::palette::{self, Palette, along, mix, scale};
use drivers::maths::fractal::Field;
use drivers::maths::{Vec2, Vec3, angle, cos, sin, smoothstep};
use drivers::settings::{Random, Setting, Settings};
use picture::{Fit, Picture, Reduction};
use rand::RngExt;

pub const SIZE: usize = 256;

/// Colour numbers, addressed as `v << 8 | u`, so that any 16 bits are a texel.
pub type Texels = [u8; SIZE * SIZE];

pub struct Texture {
    pub texels: Box<Texels>,
    pub palette: Palette,
}

/// Describes the surface at a point, which is measured in texels.
type Pattern = fn(Vec2, &Chance) -> Surface;

const PATTERNS: [(&str, Pattern); 5] =
    [("stars", stars), ("weave", weave), ("panels", panels), ("lava", lava), ("xor", xor)];

pub(super) fn setting(default: &str) -> Setting {
    Setting::picture("texture", default, "a built-in pattern, or a picture that tiles")
        .or(PATTERNS.map(|(name, _)| name))
}

impl Texture {
    /// What the `texture` setting names.
    pub fn new(settings: &Settings) -> Self {
        let picture = match settings.picture("texture") {
            Some(picture) => picture.fit(SIZE, SIZE, Fit::Stretch),
            None => paint(settings.choice("texture", &PATTERNS), &mut settings.random()),
        };
        let reduced = picture.reduce(Reduction::to(256));
        let colours: Vec<u32> = reduced.palette.into_iter().map(palette::join).collect();
        let texels = reduced.indices.try_into().expect("it was fitted to this size");
        Texture { texels, palette: palette::padded(&colours) }
    }

    pub fn colour(&self, index: u8) -> u32 {
        self.palette[usize::from(index)]
    }
}

struct Surface {
    colour: u32,
    /// In texels.
    height: f64,
    /// From 0 to 1: how far it shines by itself, whatever light falls on it.
    glow: f64,
}

/// The random numbers of a pattern.
struct Chance {
    /// Smooth, from 0 to 1.
    grain: Field,
    /// Unrelated numbers from 0 to 1, for the cells of a grid of 8 x 8.
    dice: [[f64; 3]; 64],
}

impl Chance {
    /// The numbers of a cell, in a grid that repeats after `cells`.
    fn of_cell(&self, cell: Vec2, cells: f64) -> [f64; 3] {
        let cell = cell.rem_euclid(Vec2::splat(cells));
        self.dice[8 * cell.y as usize + cell.x as usize]
    }

    fn grain(&self, point: Vec2) -> f64 {
        self.grain.get(point.x as isize, point.y as isize).into()
    }
}

/// Lights a pattern from the upper left.
fn paint(pattern: Pattern, random: &mut Random) -> Picture {
    let grain = Field::plasma(SIZE, 32, 0.7, random);
    let chance = Chance { grain, dice: std::array::from_fn(|_| random.random()) };
    let point = |at: usize| Vec2::new((at % SIZE) as f64 + 0.5, (at / SIZE) as f64 + 0.5);
    let surfaces: Vec<_> = (0..SIZE * SIZE).map(|at| pattern(point(at), &chance)).collect();

    let light = Vec3::new(-0.5, -0.5, 0.7).normalize();
    let glint = (light + Vec3::Z).normalize();
    let height = |x: usize, y: usize| surfaces[y % SIZE * SIZE + x % SIZE].height;
    let lit = |(at, surface): (usize, &Surface)| {
        let (x, y) = (at % SIZE + SIZE, at / SIZE + SIZE);
        let fall =
            Vec2::new(height(x - 1, y) - height(x + 1, y), height(x, y - 1) - height(x, y + 1));
        let normal = fall.extend(2.0).normalize();
        let matt = scale(surface.colour, 0.3 + normal.dot(light).max(0.0));
        let shiny = mix(matt, 0xfff8e8, 0.5 * smoothstep(0.94, 1.03, normal.dot(glint)));
        palette::split(mix(shiny, surface.colour, surface.glow))
    };
    Picture::from_rgb(SIZE, SIZE, surfaces.iter().enumerate().map(lit).collect())
}

/// The height of a round rod's surface, at some distance from its axis.
fn rod(radius: f64, distance: f64) -> f64 {
    (radius * radius - distance * distance).max(0.0).sqrt()
}

/// Glazed eight-pointed stars and crosses, set in gold.
fn stars(point: Vec2, chance: &Chance) -> Surface {
    let cell = (point / 128.0).floor();
    let local = point - cell * 128.0 - 64.0;
    // A square and a diamond together make the star. This is the distance outside it.
    let star = |local: Vec2, tip: f64| {
        let (local, side) = (local.abs(), tip / 2_f64.sqrt());
        local.max_element().min(local.element_sum() / 2_f64.sqrt()) - side
    };
    let from_corner = 64.0 - local.abs();
    let turned = Vec2::new(cos(1.0 / 16.0), sin(1.0 / 16.0)).rotate(local);
    let petals = local.length() - 13.0 - 4.0 * cos(8.0 * angle(local.x, local.y));
    let warm = (cell.x + cell.y) % 2.0 == 0.0;
    let inlays = [
        (star(local, 64.0), if warm { 0xc82848 } else { 0x08a8b0 }),
        (star(turned, 42.0), if warm { 0xf8e0b8 } else { 0x183888 }),
        (petals, if warm { 0x087890 } else { 0xf87828 }),
        (star(from_corner, 19.0), 0xe8f0f0),
    ];
    let glaze = inlays.iter().rfind(|inlay| inlay.0 < 0.0).map_or(0x1c1858, |inlay| inlay.1);
    let to_wire = inlays.iter().map(|inlay| inlay.0.abs()).fold(f64::MAX, f64::min);
    let shadow = 0.45 + 0.55 * smoothstep(1.0, 9.0, to_wire);
    let glaze = scale(glaze, shadow * (0.8 + 0.4 * chance.grain(point)));
    let colour = mix(0xe8b040, glaze, smoothstep(2.0, 3.2, to_wire));
    Surface { colour, height: 2.2 * smoothstep(3.6, -0.6, to_wire), glow: 0.0 }
}

/// Truchet's tiles: each cell joins its sides with two bends or a crossing, so pipes wander on.
fn weave(point: Vec2, chance: &Chance) -> Surface {
    const RADIUS: f64 = 7.5;
    let cell = (point / 32.0).floor();
    let [kind, mirror, _] = chance.of_cell(cell, 8.0);
    let mut local = point - cell * 32.0 - 16.0;
    local.x *= if mirror < 0.5 { 1.0 } else { -1.0 };
    // For each pipe, the distance to its axis and how far it is lifted.
    let pipes = if kind < 0.3 {
        let arch = |along: f64| 2.0 + 2.0 * cos(along / 32.0);
        [(local.y.abs(), arch(local.x)), (local.x.abs(), -arch(local.y))]
    } else {
        [16.0, -16.0].map(|corner| (((local - corner).length() - 16.0).abs(), 0.0))
    };
    let top = usize::from(pipes[0].0 > RADIUS && pipes[1].0 < pipes[0].0);
    let (distance, lift) = pipes[top];
    let hues = [(0.0, 0x10c0d8), (0.35, 0x7048e0), (0.65, 0xf03878), (1.0, 0xffb030)];
    let hue = 0.5 + 0.3 * sin(point.x / 256.0) + 0.2 * sin((point.x + point.y) / 256.0 + 0.3);
    let pipe = scale(along(&hues, hue), 1.0 + 0.16 * lift.min(0.0));
    let floor = scale(0x182048, smoothstep(3.0, 16.0, distance));
    let colour = mix(pipe, floor, smoothstep(RADIUS - 1.2, RADIUS, distance));
    Surface { colour, height: 0.8 * rod(RADIUS, distance), glow: 0.0 }
}

/// Splits the plane between points in rows like bricks, each moved by up to `jitter` cells.
/// Returns the numbers of the nearest point's cell, and the distance to its border in texels.
fn cells(point: Vec2, chance: &Chance, jitter: f64) -> ([f64; 3], f64) {
    let point = point / 32.0;
    let mut near: [_; 9] = std::array::from_fn(|n| {
        let cell = point.floor() + Vec2::new((n % 3) as f64, (n / 3) as f64) - 1.0;
        let dice = chance.of_cell(cell, 8.0);
        let brick = Vec2::new(0.25 + cell.y.rem_euclid(2.0) / 2.0, 0.5);
        (cell + brick + jitter * (Vec2::new(dice[1], dice[2]) - 0.5) - point, dice)
    });
    near.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    let (own, dice) = near[0];
    let borders = near[1..].iter().map(|&(other, _)| (own + other).dot((other - own).normalize()));
    (dice, 16.0 * borders.fold(f64::MAX, f64::min))
}

/// Six-sided steel plates, some of them lamps, with light in the gaps.
fn panels(point: Vec2, chance: &Chance) -> Surface {
    let ([kind, tone, _], inside) = cells(point, chance, 0.0);
    let steel = scale(mix(0x283868, 0x7088b8, tone), 0.8 + 0.4 * chance.grain(point));
    let lamp = along(&[(5.0, 0xc01858), (8.0, 0xff6838), (14.0, 0xffe8a0)], inside);
    let lamp_part = if kind < 0.17 { smoothstep(4.0, 5.5, inside) } else { 0.0 };
    let gap = smoothstep(2.0, 0.3, inside);
    let colour = mix(mix(steel, lamp, lamp_part), 0x40e8ff, gap);
    Surface { colour, height: 2.0 * smoothstep(1.0, 5.0, inside), glow: gap.max(lamp_part) }
}

/// Slabs of rock on a molten bed.
fn lava(point: Vec2, chance: &Chance) -> Surface {
    let grain = chance.grain(point);
    let ([tone, ..], inside) = cells(point, chance, 0.6);
    let inside = inside + 5.0 * (grain - 0.55);
    let rock = mix(0x382838, 0x705058, tone);
    let heat = [(-1.0, 0xfff0a0), (0.6, 0xffa018), (2.2, 0xd03008), (4.5, 0x601818), (8.0, rock)];
    let height = 3.0 * smoothstep(0.0, 9.0, inside) + 3.0 * grain;
    Surface { colour: along(&heat, inside), height, glow: smoothstep(5.0, 2.0, inside) }
}

/// The first texture that every coder makes.
fn xor(point: Vec2, _: &Chance) -> Surface {
    let value = f64::from(point.x as u8 ^ point.y as u8) / 255.0;
    let ramp = [(0.0, 0x080420), (0.35, 0x5018a0), (0.7, 0xf05868), (1.0, 0xfff0b0)];
    Surface { colour: along(&ramp, value), height: 0.0, glow: 1.0 }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn no_pattern_has_a_seam() {
        for (name, pattern) in PATTERNS {
            let grey = paint(pattern, &mut Random::seed_from_u64(2)).to_grey();
            for (along, across) in [(1, SIZE), (SIZE, 1)] {
                let step = |line: usize| -> u32 {
                    let at = |n: usize, line: usize| grey[n * along + line % SIZE * across];
                    (0..SIZE).map(|n| u32::from(at(n, line).abs_diff(at(n, line + 1)))).sum()
                };
                let sharpest_inside = (0..SIZE - 1).map(step).max().unwrap();
                assert!(step(SIZE - 1) <= sharpest_inside * 9 / 8, "{name}");
            }
        }
    }
}

//! The cutting mat that the paper lies on, and the paper's soft shadow on it.

use drivers::chunky::fold::{Crease, Fold};
use drivers::chunky::palette::{self, Gradient};
use drivers::chunky::{Canvas, Mode, Palette, WIDTH};
use drivers::maths::{Vec2, lerp, smoothstep};

const SHADES: usize = 24;
const GREENS: &Gradient = &[(0.0, 0x020c10), (0.3, 0x0e3c3c), (0.65, 0x2c8070), (1.0, 0xa8dcb8)];
/// Pixels from one fine line to the next. Every fourth line is bold.
const SQUARE: f64 = 12.0;
/// The shadow lies this many pixels to the right of the paper, and as far down.
const SHADOW_OFFSET: f64 = 9.0;
/// Pixels over which its edge fades.
const SOFTNESS: i16 = 14;

pub fn colours() -> [u32; SHADES] {
    let mut colours = [0; SHADES];
    palette::fill(&mut colours, GREENS);
    colours
}

pub struct Mat {
    /// How bright each pixel is, in eighths of a shade.
    light: Canvas,
    /// The colour number of each shade.
    shades: [u8; SHADES],
}

impl Mat {
    pub fn new(mode: Mode, palette: &Palette) -> Self {
        let light = Canvas::from_fn(WIDTH, mode.height, |x, y| {
            let pixel = Vec2::new(1.0, mode.aspect);
            let place = (Vec2::new(x as f64, y as f64)
                - Vec2::new(WIDTH as f64, mode.height as f64) / 2.0)
                * pixel;
            let is_on = |gap: f64| place.rem_euclid(Vec2::splat(gap)).cmplt(pixel - 0.01).any();
            let paint = if is_on(4.0 * SQUARE) {
                1.0
            } else if is_on(SQUARE) {
                0.78
            } else {
                0.66
            };
            let lamp =
                lerp(1.0, 0.25, smoothstep(30.0, 300.0, place.distance(Vec2::new(-50.0, -50.0))));
            (paint * lamp * 8.0 * (SHADES - 1) as f64) as u8
        });
        Mat { light, shades: colours().map(|colour| palette::nearest(palette, colour)) }
    }

    pub fn draw(&self, fold: &Fold, canvas: &mut Canvas) {
        let is_vertical = fold.crease == Crease::Vertical;
        let (across, along) =
            if is_vertical { (WIDTH, canvas.height()) } else { (canvas.height(), WIDTH) };
        let shadow = shadow(fold, across, along);
        for (y, (pixels, lights)) in canvas.rows_mut().zip(self.light.rows()).enumerate() {
            for (x, (pixel, &light)) in pixels.iter_mut().zip(lights).enumerate() {
                let (slice, place) = if is_vertical { (shadow[x], y) } else { (shadow[y], x) };
                let inside =
                    slice.inside.min(place as i16 - slice.from).min(slice.to - place as i16);
                let light = i16::from(light) * (24 - inside.clamp(0, SOFTNESS)) / 24;
                *pixel = self.shades[(light as usize + usize::from(palette::dither(x, y) / 2)) / 8];
            }
        }
    }
}

/// The shadow on one line that is parallel to the crease, in pixels.
#[derive(Clone, Copy)]
struct Slice {
    /// How far the line is from the nearer side of the shadow. Outside, it is negative.
    inside: i16,
    from: i16,
    to: i16,
}

fn shadow(fold: &Fold, across: usize, along: usize) -> Vec<Slice> {
    // One long edge of the paper, through the end of the crease. The other is its mirror image.
    let turned = Fold { crease: Crease::Vertical, ..*fold }.strip();
    let edge: Vec<Vec2> = (turned.iter().filter(|corner| corner.texture.y == 0.0))
        .map(|corner| corner.place * Vec2::new(across as f64, along as f64))
        .collect();
    let (first, middle, last) = (edge[0], edge[edge.len() - 2], edge[edge.len() - 1]);
    let spread = f64::from(SOFTNESS) / 2.0;
    let slice = |line: usize| {
        let line = line as f64 - SHADOW_OFFSET;
        let side = if line < middle.x { first } else { last };
        let part = ((line - middle.x).abs() / (side.x - middle.x).abs().max(1.0)).min(1.0);
        let gap = lerp(middle.y, side.y, part) - spread;
        Slice {
            inside: ((line - first.x).min(last.x - line) + spread) as i16,
            from: (gap + SHADOW_OFFSET) as i16,
            to: (along as f64 - gap + SHADOW_OFFSET) as i16,
        }
    };
    (0..across).map(slice).collect()
}

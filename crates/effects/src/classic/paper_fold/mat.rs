//! The cutting mat that the paper lies on, and the paper's soft shadow on it.

use std::array::from_fn;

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
    shades: [u8; 256],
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
        let shades = palette::padded(&colours()).map(|colour| palette::nearest(palette, colour));
        Mat { light, shades }
    }

    pub fn draw(&self, fold: &Fold, canvas: &mut Canvas) {
        let is_vertical = fold.crease == Crease::Vertical;
        let (across, along) =
            if is_vertical { (WIDTH, canvas.height()) } else { (canvas.height(), WIDTH) };
        let shadow = shadow(fold, across, along);
        let dithers: [[u8; WIDTH]; 4] = from_fn(|y| from_fn(|x| palette::dither(x, y) / 2));
        for (y, (pixels, lights)) in canvas.rows_mut().zip(self.light.rows()).enumerate() {
            // Each step is a loop of its own, in which the CPU can do many pixels at once.
            let depths: [i16; WIDTH] = match is_vertical {
                true => from_fn(|x| shadow.depth(x, y)),
                false => from_fn(|x| shadow.depth(y, x)),
            };
            let (lights, dither) = (&lights[..WIDTH], &dithers[y % 4]);
            let shades: [u8; WIDTH] = from_fn(|x| {
                let light = u16::from(lights[x]) * (24 - depths[x].clamp(0, SOFTNESS)) as u16 / 24;
                ((light + u16::from(dither[x])) / 8) as u8
            });
            for (pixel, shade) in pixels.iter_mut().zip(shades) {
                *pixel = self.shades[usize::from(shade)];
            }
        }
    }
}

/// The shadow on each line that is parallel to the crease, in pixels.
struct Shadow {
    /// How far the line is from the nearer side of the shadow. Outside, it is negative.
    inside: [i16; WIDTH],
    from: [i16; WIDTH],
    to: [i16; WIDTH],
}

impl Shadow {
    /// How far a place on a line is from the shadow's edge.
    #[inline]
    fn depth(&self, line: usize, place: usize) -> i16 {
        self.inside[line].min(place as i16 - self.from[line]).min(self.to[line] - place as i16)
    }
}

fn shadow(fold: &Fold, across: usize, along: usize) -> Shadow {
    // One long edge of the paper, through the end of the crease. The other is its mirror image.
    let turned = Fold { crease: Crease::Vertical, ..*fold }.strip();
    let mut edge = (turned.iter().rev().filter(|corner| corner.texture.y == 0.0))
        .map(|corner| corner.place * Vec2::new(across as f64, along as f64));
    let [last, middle] = [(); 2].map(|()| edge.next().expect("an edge has two ends"));
    let first = edge.next_back().unwrap_or(middle);
    let spread = f64::from(SOFTNESS) / 2.0;
    let slice = |line: usize| {
        let line = line as f64 - SHADOW_OFFSET;
        let side = if line < middle.x { first } else { last };
        let part = ((line - middle.x).abs() / (side.x - middle.x).abs().max(1.0)).min(1.0);
        let gap = lerp(middle.y, side.y, part) - spread;
        let inside = (line - first.x).min(last.x - line) + spread;
        [inside, gap + SHADOW_OFFSET, along as f64 - gap + SHADOW_OFFSET]
            .map(|length| length as i16)
    };
    let slices: [_; WIDTH] = from_fn(slice);
    let [inside, from, to] = [0, 1, 2].map(|n| slices.map(|slice| slice[n]));
    Shadow { inside, from, to }
}

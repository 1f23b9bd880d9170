//! Folds a picture like a sheet of paper, as the blog post "papera tolesten" does.
//!
//! The picture's quad gets eight vertices, drawn as one triangle strip:
//!
//! ```text
//! 0 . 1 . 3         0     3
//! 2 . . . 5    ->   2 `1' 5
//! 4 . 6 . 7         4 ,6. 7
//! ```
//!
//! The sides move towards the crease. Nothing moves in depth: 1 slides down and 6 up, and a shadow
//! grows along the crease, which is enough to fool the eye. The post's author wanted true
//! perspective but gave it up; that is the second style.

use super::shades::Shades;
use super::triangle::{self, Vertex};
use super::{Canvas, palette};
use crate::maths::{Vec2, lerp};

/// Steps from no shadow to black.
pub const SHADOW_LEVELS: usize = 48;

/// How far the eye is from the flat sheet, in sheet widths.
const EYE_DISTANCE: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crease {
    Vertical,
    /// The same, mirrored in the diagonal: the vertices in the places of 2 and 5 slide inwards.
    Horizontal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Flat,
    Perspective,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fold {
    pub crease: Crease,
    pub style: Style,
    /// The crease's place across the picture, from 0 to 1.
    pub center: f64,
    /// 0 is flat and 1 fully folded.
    pub amount: f64,
}

/// A vertex. Both of its positions run from (0, 0) at the top left to (1, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// On the screen.
    pub place: Vec2,
    /// In the picture.
    pub texture: Vec2,
    /// How much smaller distance makes it look; always 1 in the flat style.
    pub scale: f64,
}

impl Fold {
    /// The vertices, in the order of a triangle strip.
    pub fn strip(&self) -> [Corner; 8] {
        let c = self.center;
        // Two flat panels cannot share the diagram's middle triangles, so they have their own
        // strip, in which repeated vertices make triangles of no area.
        let mesh = match self.style {
            Style::Flat => {
                [(0., 0.), (c, 0.), (0., 0.5), (1., 0.), (0., 1.), (1., 0.5), (c, 1.), (1., 1.)]
            }
            Style::Perspective => {
                [(0., 0.), (0., 0.), (0., 1.), (c, 0.), (c, 1.), (1., 0.), (1., 1.), (1., 1.)]
            }
        };
        let turn = |across: f64, along: f64| match self.crease {
            Crease::Vertical => Vec2::new(across, along),
            Crease::Horizontal => Vec2::new(along, across),
        };
        std::array::from_fn(|number| {
            let (across, along) = mesh[number];
            let (slide, scale) = match (self.style, number) {
                (Style::Flat, 1) => (self.slide(), 1.0),
                (Style::Flat, 6) => (-self.slide(), 1.0),
                (Style::Flat, _) => (0.0, 1.0),
                (Style::Perspective, _) => {
                    (0.0, EYE_DISTANCE / (EYE_DISTANCE + self.depth(across)))
                }
            };
            let squeezed = lerp(across, c, self.amount);
            let place = turn(lerp(c, squeezed, scale), lerp(0.5, along + slide, scale));
            Corner { place, texture: turn(across, along), scale }
        })
    }

    /// How far the crease's ends have moved in. At the limit, a triangle is about to turn over.
    fn slide(&self) -> f64 {
        self.amount * self.center.min(1.0 - self.center) / 2.0
    }

    /// How far behind the screen a place across the picture lies, in true perspective.
    ///
    /// Both panels swing back by the angle that narrows them by `amount`, and the outer edge of
    /// the wider one stays in the plane of the screen.
    pub fn depth(&self, across: f64) -> f64 {
        let sine = (1.0 - (1.0 - self.amount) * (1.0 - self.amount)).sqrt();
        sine * (self.center.max(1.0 - self.center) - (across - self.center).abs())
    }

    /// What the shadow leaves of a texel's colour, at texture coordinate `t` across the crease.
    pub fn brightness(&self, t: f64) -> f64 {
        if self.center == 0.0 {
            return 1.0;
        }
        let distance = ((t - self.center).abs() / self.center).min(1.0);
        1.0 - self.amount * (1.0 - distance)
    }

    /// Calls `plot` with each pixel that the sheet covers on a screen of `size`, and the texel
    /// that it shows of a picture of that same size.
    #[inline]
    pub fn map(&self, size: (usize, usize), mut plot: impl FnMut((usize, usize), (usize, usize))) {
        // What is linear on the screen is a texture position times the scale, and the scale.
        // Dividing one by the other gives true perspective. UNIT spends the spare fixed-point bits.
        const UNIT: f64 = 16_384.0;
        let (width, height) = (size.0 as f64, size.1 as f64);
        let strip = self.strip().map(|Corner { place, texture, scale }| {
            let values = [texture.x, texture.y, 1.0].map(|value| value * scale * UNIT);
            Vertex::new(place.x * width, place.y * height, values)
        });
        for &corners in strip.array_windows() {
            triangle::spans(size, corners, |span| {
                let [mut u, mut v, mut scale] = span.values;
                for x in span.columns {
                    let enlarge = 1.0 / scale as f32;
                    let texel = |place: i32, size: usize| {
                        ((place as f32 * enlarge * size as f32) as u32 as usize).min(size - 1)
                    };
                    plot((x, span.y), (texel(u, size.0), texel(v, size.1)));
                    u = u.wrapping_add(span.steps[0]);
                    v = v.wrapping_add(span.steps[1]);
                    scale = scale.wrapping_add(span.steps[2]);
                }
            });
        }
    }

    /// For each texel across the crease, its shadow as one of `levels` from none to black.
    pub fn shadow_levels(&self, picture: &Canvas, levels: usize) -> [usize; super::WIDTH] {
        let is_vertical = self.crease == Crease::Vertical;
        let texels = if is_vertical { picture.width() } else { picture.height() } as f64;
        std::array::from_fn(|texel| {
            let shadow = 1.0 - self.brightness((texel as f64 + 0.5) / texels);
            (shadow * (levels - 1) as f64 + 0.5) as usize
        })
    }

    /// Draws `picture` on black, on a canvas of its size, which is at most 320 each way.
    /// `shadows` is a table of [`shadowed`].
    pub fn draw(&self, picture: &Canvas, shadows: &Shades, canvas: &mut Canvas) {
        let (width, height) = (picture.width(), picture.height());
        let is_vertical = self.crease == Crease::Vertical;
        let tables = self.shadow_levels(picture, SHADOW_LEVELS).map(|level| shadows.level(level));
        canvas.clear(shadows.level(SHADOW_LEVELS - 1)[0]);
        let (pixels, texels) = (canvas.pixels_mut(), picture.pixels());
        self.map((width, height), |(x, y), (u, v)| {
            let table = tables[if is_vertical { u } else { v }];
            pixels[y * width + x] = table[usize::from(texels[v * width + u])];
        });
    }
}

/// A colour under one of the [`SHADOW_LEVELS`].
pub fn shadowed(colour: u32, level: usize) -> u32 {
    palette::mix(colour, 0, level as f64 / (SHADOW_LEVELS - 1) as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HALF: Fold =
        Fold { crease: Crease::Vertical, style: Style::Flat, center: 0.5, amount: 0.5 };

    fn places(fold: Fold) -> [[f64; 2]; 8] {
        fold.strip().map(|corner| corner.place.to_array())
    }

    #[test]
    fn the_sides_close_in_and_the_crease_ends_slide() {
        let expected = [
            [0.25, 0.0],
            [0.5, 0.125],
            [0.25, 0.5],
            [0.75, 0.0],
            [0.25, 1.0],
            [0.75, 0.5],
            [0.5, 0.875],
            [0.75, 1.0],
        ];
        assert_eq!(places(HALF), expected);
        assert_eq!(
            places(Fold { crease: Crease::Horizontal, ..HALF }),
            expected.map(|[x, y]| [y, x])
        );
        assert_eq!(places(Fold { center: 0.75, amount: 1.0, ..HALF })[1], [0.75, 0.125]);
    }

    #[test]
    fn no_triangle_turns_over() {
        for center in [0.0, 0.1, 0.5, 0.8, 1.0] {
            for style in [Style::Flat, Style::Perspective] {
                let mut counts = Canvas::new(320, 200);
                let fold = Fold { center, style, amount: 0.9, ..HALF };
                fold.map((320, 200), |(x, y), _| counts.row_mut(y)[x] += 1);
                assert_eq!(counts.pixels().iter().max(), Some(&1), "{fold:?}");
            }
        }
    }

    #[test]
    fn the_shadow_is_deepest_at_the_crease() {
        assert_eq!([0.0, 0.25, 0.5, 1.0].map(|t| HALF.brightness(t)), [1.0, 0.75, 0.5, 1.0]);
        let near_the_edge = Fold { center: 0.25, ..HALF };
        assert_eq!([0.375, 0.9].map(|t| near_the_edge.brightness(t)), [0.75, 1.0]);
        assert_eq!(Fold { center: 0.0, ..HALF }.brightness(0.0), 1.0);
    }

    #[test]
    fn perspective_shows_what_a_ray_from_the_eye_hits() {
        // Each panel is turned by 60 degrees, so depth is sqrt(3) times the distance from its edge.
        let slope = 3_f64.sqrt();
        let mut pixels = 0;
        Fold { style: Style::Perspective, ..HALF }.map((320, 200), |(x, y), (u, v)| {
            let ray = Vec2::new((x as f64 + 0.5) / 320.0 - 0.5, (y as f64 + 0.5) / 200.0 - 0.5);
            let hit = ray * (EYE_DISTANCE + slope / 4.0) / (EYE_DISTANCE + slope * ray.x.abs());
            assert!(((0.5 + 2.0 * hit.x) * 320.0 - (u as f64 + 0.5)).abs() < 0.6);
            assert!(((0.5 + hit.y) * 200.0 - (v as f64 + 0.5)).abs() < 0.6);
            pixels += 1;
        });
        assert!(pixels > 25_000);
    }
}

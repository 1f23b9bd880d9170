//! The ground as a grid of dots, as in Unreal by Future Crew.
//!
//! Each dot is a point of the map, put in perspective and coloured by its height. Dots alone would
//! show through the mountains, so dark ground goes down first, and hides those behind it.

use drivers::chunky::shades::Shades;
use drivers::chunky::{Canvas, WIDTH};
use drivers::maths::Vec2;

use super::camera::{self, Camera, NEAR};
use super::surface::Surface;
use super::terrain::{PEAK, SIZE, Terrain};
use super::voxels::Voxels;

const SPACING: f64 = SIZE as f64 / 160.0;
/// Further off the dots crowd together, so they have faded out by here.
const REACH: f64 = 520.0;
/// Nearer than this, a dot has a halo.
const HALO_DISTANCE: f64 = 150.0;
/// The ground between the dots is like a dot with no glow.
const DARK: Surface = 0;

pub(super) struct Dots {
    ground: Voxels,
}

/// A fair sample of the surfaces that are drawn.
pub(super) fn surfaces() -> Vec<Surface> {
    (0..=255).chain([DARK; 101]).collect()
}

impl Dots {
    pub(super) fn new(rows: usize) -> Self {
        Dots { ground: Voxels::silhouette(rows, DARK) }
    }

    pub(super) fn draw(
        &mut self,
        terrain: &Terrain,
        camera: &Camera,
        haze: &Shades,
        canvas: &mut Canvas,
    ) {
        self.ground.draw(terrain, camera, haze, canvas);
        let rows = canvas.height() as f64;
        camera.squares(SPACING, REACH, |x, y| {
            let place = (Vec2::new(x as f64, y as f64) + 0.5) * SPACING;
            let ((column, distance), height) = (camera.locate(place), terrain.height(place));
            let row = camera.row(height, distance);
            let is_on_screen = (0.0..WIDTH as f64).contains(&column) && (0.0..rows).contains(&row);
            let (x, y) = (column as i32, row as i32);
            // The allowance keeps a dot from being hidden by the very ground that it lies on.
            if distance < NEAR
                || !is_on_screen
                || self.ground.hides(x as usize, y as usize, 0.9 * distance - SPACING)
            {
                return;
            }
            let colours = haze.level(camera::haze(height, distance) as usize);
            let colour = |glow: f64| colours[usize::from(surface(height / PEAK, glow))];
            canvas.plot(x, y, colour(2.2 * (1.0 - distance / REACH)));
            if distance < HALO_DISTANCE {
                let halo = colour(1.0 - distance / HALO_DISTANCE);
                for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                    canvas.plot(x + dx, y + dy, halo);
                }
            }
        });
    }
}

/// A dot's hue comes from its height, and its light from its glow. Both go from 0 to 1.
fn surface(height: f64, glow: f64) -> Surface {
    ((15.9 * height.sqrt()) as u8) << 4 | ((16.0 * glow) as u8).min(15)
}

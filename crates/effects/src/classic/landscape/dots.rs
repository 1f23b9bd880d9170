//! The ground as a grid of dots, as in Unreal by Future Crew.
//!
//! Each dot is a point of the map, put in perspective and coloured by its height. Dots alone would
//! show through the mountains, so dark ground goes down first, and notes its distance in each pixel.

use super::camera::{self, Camera, FAR, NEAR};
use super::terrain::{PEAK, SIZE, Terrain};
use super::voxels;
use crate::chunky::shades::Shades;
use crate::chunky::{Canvas, WIDTH};
use crate::maths::Vec2;

const SPACING: f64 = SIZE as f64 / 160.0;
/// The ground between the dots. Surfaces from 1 up are dots, from the lowest to the highest.
pub(super) const DARK: u8 = 0;

pub(super) struct Dots {
    /// How far off the ground in each pixel is, with [`FAR`] as 255.
    depths: Canvas,
}

/// A fair sample of the surfaces that are drawn.
pub(super) fn surfaces() -> Vec<u8> {
    (0..=255).chain([DARK; 101]).collect()
}

impl Dots {
    pub(super) fn new(canvas: &Canvas) -> Self {
        Dots { depths: canvas.clone() }
    }

    pub(super) fn draw(
        &mut self,
        terrain: &Terrain,
        camera: &Camera,
        haze: &Shades,
        canvas: &mut Canvas,
    ) {
        let screen_height = canvas.height();
        self.depths.clear(255);
        let (pixels, depths) = (canvas.pixels_mut(), self.depths.pixels_mut());
        voxels::cast(terrain, camera, screen_height, 1.025, |slice| {
            let (colour, depth) =
                (haze.level(slice.haze)[usize::from(DARK)], depth(slice.distance));
            for at in slice.rows.map(|y| y * WIDTH + slice.x) {
                (pixels[at], depths[at]) = (colour, depth);
            }
        });

        camera.squares(SPACING, |x, y| {
            let place = (Vec2::new(x as f64, y as f64) + 0.5) * SPACING;
            let ((column, distance), height) = (camera.locate(place), terrain.height(place));
            let row = camera.row(height, distance);
            let is_on_screen =
                (0.0..WIDTH as f64).contains(&column) && (0.0..screen_height as f64).contains(&row);
            if distance < NEAR || !is_on_screen {
                return;
            }
            let (x, y) = (column as i32, row as i32);
            // The allowance keeps a dot from being hidden by the very ground that it lies on.
            if depth(0.9 * distance - SPACING) <= self.depths.row(y as usize)[x as usize] {
                let surface = 1 + (254.0 * (height / PEAK).sqrt()) as usize;
                let level = camera::haze(height, distance) * 1.4;
                canvas.plot(x, y, haze.level(level as usize)[surface]);
            }
        });
    }
}

fn depth(distance: f64) -> u8 {
    (distance * (255.0 / FAR)) as u8
}

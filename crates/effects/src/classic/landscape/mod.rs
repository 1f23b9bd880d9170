//! A flight over a fractal landscape.
//!
//! A plasma fractal is the height map: a point's place on the map gives two of its coordinates and
//! its value the third. There are three ways to show it, a file each: `dots`, `voxels` and
//! `polygons`. All draw over the `sky`, for a camera that is always level.
//!
//! The roll is faked, as in Noxzema by Damage. Nothing is rotated: the columns of the finished
//! picture slide, up at one edge and down at the other. For small angles the eye cannot tell.

mod camera;
mod dots;
mod mood;
mod polygons;
mod sky;
mod surface;
mod terrain;
mod voxels;

use bus::{Model, Program};
use drivers::Context;
use drivers::chunky::shades::{self, Shades};
use drivers::chunky::{self, Canvas, Mode, Palette, Screen, WIDTH, palette};
use drivers::maths::fractal::Field;
use drivers::settings::{Setting, SettingError, Settings};

use crate::Effect;
use camera::{Flight, HAZE_LEVELS};
use dots::Dots;
use mood::MOODS;
use polygons::Polygons;
use sky::Sky;
use surface::Surfaces;
use terrain::Terrain;
use voxels::Voxels;

pub const EFFECT: Effect = Effect {
    name: "landscape",
    machines: chunky::MACHINES,
    is_chunky: true,
    settings,
    start,
    period: |_| None,
};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Voxels,
    Dots,
    Polygons,
}

const STYLES: [(&str, Style); 3] =
    [("voxels", Style::Voxels), ("dots", Style::Dots), ("polygons", Style::Polygons)];

fn settings(_: Model) -> Vec<Setting> {
    vec![
        Setting::choice("style", "voxels", &STYLES, "how the ground is drawn"),
        Setting::integer("roll", 20, 0..=40, "pixels that the edges slide in the sharpest turn"),
        Setting::switch("clouds", true, "a drifting ceiling of clouds"),
        Setting::picture("heights", "fractal", "the height map; white is high").or(["fractal"]),
        Setting::choice("mood", "evening", &MOODS, "the colours of ground, light and sky"),
        Setting::number("speed", 60.0, 0.0..=400.0, "points of the map a second"),
    ]
}

fn start(context: Context, settings: &Settings) -> Result<Program, SettingError> {
    let settings = settings.clone();
    Ok(Box::pin(async move {
        let mut screen = Screen::open(&context).await;
        let mut landscape = Landscape::new(&settings);
        screen.set_palette(&landscape.palette);
        loop {
            landscape.draw(screen.seconds(), screen.canvas());
            screen.show().await;
        }
    }))
}

enum Ground {
    Voxels(Voxels),
    Dots(Dots),
    Polygons(Polygons),
}

pub struct Landscape {
    terrain: Terrain,
    flight: Flight,
    sky: Sky,
    ground: Ground,
    /// What each surface looks like through each level of haze.
    haze: Shades,
    palette: Palette,
    /// The level picture, with `roll` spare rows above and below so that no empty wedges show.
    level: Canvas,
    roll: usize,
}

impl Landscape {
    pub fn new(settings: &Settings) -> Self {
        let mut random = settings.random();
        let (style, mood) = (settings.choice("style", &STYLES), settings.choice("mood", &MOODS));
        let (mode, roll) = (Mode::of(settings.model), settings.integer::<usize>("roll"));
        let level = Canvas::new(WIDTH, mode.height + 2 * roll);
        let heights = terrain::heights(settings.picture("heights").as_deref(), &mut random);
        let terrain = Terrain::new(&heights);
        // Only voxels use it, but skipping it would change the random numbers of what follows.
        let grain = Field::plasma(256, 16, 0.8, &mut random);
        let flight = Flight::new(&terrain, settings.number("speed"), mode, roll);
        let ground = match style {
            Style::Voxels => {
                Ground::Voxels(Voxels::new(level.height(), Surfaces::new(&heights, &grain)))
            }
            Style::Dots => Ground::Dots(Dots::new(level.height())),
            Style::Polygons => Ground::Polygons(Polygons::new(&terrain, &mut random)),
        };
        // Frees 4 MiB before the sky takes its own.
        drop(heights);

        let surfaces = match &ground {
            Ground::Voxels(voxels) => voxels.surfaces.sample(),
            Ground::Dots(_) => dots::surfaces(),
            Ground::Polygons(polygons) => polygons.surfaces(),
        };
        let hazy = |level: usize, surface: u8| {
            let clear =
                if style == Style::Dots { mood.dot(surface) } else { mood.surface(surface) };
            mood.hazy(clear, level as f64 / (HAZE_LEVELS - 1) as f64)
        };
        let clouds = sky::clouds(settings.switch("clouds"), &mut random);
        let overhead = |row, cloud| sky::colour(mood, &flight.lens, row, cloud);
        let sky_rows = flight.lens.horizon as usize + 1;
        let samples = shades::samples(HAZE_LEVELS, &surfaces, hazy).chain(shades::samples(
            sky_rows,
            clouds.pixels(),
            overhead,
        ));
        let colours = shades::choose_colours(samples, 256);

        Landscape {
            sky: Sky::new(clouds, Shades::new(&colours, sky_rows, overhead), &flight.lens),
            haze: Shades::new(&colours, HAZE_LEVELS, hazy),
            palette: palette::padded(&colours),
            terrain,
            flight,
            ground,
            level,
            roll,
        }
    }

    pub fn draw(&mut self, seconds: f64, canvas: &mut Canvas) {
        let camera = self.flight.camera(seconds);
        let Landscape { terrain, haze, level, .. } = self;
        self.sky.draw(&camera, seconds, level);
        match &mut self.ground {
            Ground::Voxels(voxels) => voxels.draw(terrain, &camera, haze, level),
            Ground::Dots(dots) => dots.draw(terrain, &camera, haze, level),
            Ground::Polygons(polygons) => polygons.draw(&camera, haze, level),
        }
        slide_columns(level, self.flight.bank(seconds) * self.roll as f64, canvas);
    }
}

/// Copies the middle of `level`, with its left edge `lean` pixels up and its right edge as far down.
fn slide_columns(level: &Canvas, lean: f64, canvas: &mut Canvas) {
    let spare_rows = (level.height() - canvas.height()) as f64 / 2.0;
    let middle = (WIDTH - 1) as f64 / 2.0;
    let top_rows: [usize; WIDTH] =
        std::array::from_fn(|x| (spare_rows + lean * (middle - x as f64) / middle + 0.5) as usize);
    let mut left = 0;
    // Neighbours that slide equally far move together.
    for run in top_rows.chunk_by(|a, b| a == b) {
        let columns = left..left + run.len();
        for (pixels, source) in canvas.rows_mut().zip(level.rows().skip(run[0])) {
            pixels[columns.clone()].copy_from_slice(&source[columns.clone()]);
        }
        left = columns.end;
    }
}

#[cfg(test)]
mod tests;

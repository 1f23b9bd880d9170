use drivers::maths::Vec2;
use drivers::settings::Random;
use rand::SeedableRng;

use super::camera::{Camera, Lens};
use super::*;

fn landscape(changes: &[(&str, &str)]) -> Landscape {
    Landscape::new(&Settings::standalone(Model::Vga, settings(Model::Vga), changes).unwrap())
}

#[test]
fn a_rolled_frame_is_the_level_frame_with_its_columns_slid() {
    let mut landscape = landscape(&[("roll", "20")]);
    let mut rolled = Mode::VGA.canvas();
    for seconds in [2.0, 13.0] {
        landscape.draw(seconds, &mut rolled);
        let lean = 20.0 * landscape.flight.bank(seconds);
        assert!(lean.abs() > 10.0, "{lean}");
        for x in 0..WIDTH {
            let slide = (lean * (1.0 - 2.0 * x as f64 / 319.0)).round() as isize;
            let level = landscape.level.rows().skip((20 + slide) as usize);
            assert!(rolled.rows().zip(level).all(|(rolled, level)| rolled[x] == level[x]));
        }
    }
}

#[test]
fn the_flight_never_comes_near_the_ground() {
    let Landscape { flight, terrain, .. } = landscape(&[]);
    for camera in (0..3000).map(|tenths| flight.camera(f64::from(tenths) / 10.0)) {
        assert!(camera.altitude > terrain.height(camera.place) + 20.0);
    }
}

#[test]
fn near_ridges_hide_far_ones() {
    // Ridges across the view, given as (y, height), seen from y = 0 at a height of 60.
    let pictures = |ridges: [(f32, f32); 2]| {
        let heights = Field::from_fn(terrain::SIZE, |_, y| {
            let ridge = |(at, height): (f32, f32)| height * (1.0 - (y as f32 - at).abs() / 32.0);
            ridges.map(ridge).into_iter().fold(0.0, f32::max) / terrain::PEAK as f32
        });
        let terrain = Terrain::new(&heights);
        let surfaces = Surfaces::new(&heights, &Field::from_fn(1, |_, _| 0.5));
        let lens = Lens { focus: Vec2::splat(220.0), horizon: 100.0 };
        let camera = Camera { place: Vec2::ZERO, altitude: 60.0, forward: Vec2::Y, lens };
        let greys: Vec<u32> = (0..256).map(|grey| grey * 0x010101).collect();
        let haze = Shades::new(&greys, HAZE_LEVELS, |_, surface| greys[usize::from(surface)]);
        let mut canvases = [(); 3].map(|()| Mode::VGA.canvas());
        Voxels::new(200, surfaces).draw(&terrain, &camera, &haze, &mut canvases[0]);
        Dots::new(200).draw(&terrain, &camera, &haze, &mut canvases[1]);
        Polygons::new(&terrain, &mut Random::seed_from_u64(1)).draw(
            &camera,
            &haze,
            &mut canvases[2],
        );
        canvases
    };
    // The near crest is 20 above the eye at 128. At 256, that line of sight is at a height of 100.
    let alone = pictures([(128.0, 80.0), (256.0, 0.0)]);
    assert!(pictures([(128.0, 80.0), (256.0, 85.0)]) == alone);
    let peeping = pictures([(128.0, 80.0), (256.0, 150.0)]);
    for (peeping, alone) in peeping.iter().zip(&alone) {
        let (above, below) = (..60 * WIDTH, 72 * WIDTH..);
        assert!(peeping.pixels()[above] != alone.pixels()[above]);
        assert!(peeping.pixels()[below.clone()] == alone.pixels()[below]);
    }
}

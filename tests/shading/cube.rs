//! The copper fade: flat faces in the planes, and smooth light on the screen.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use bus::custom::COLOR01;
use bus::{Frame, Model};
use effects::amiga::copper_cube::{Cube, FLOOR_AND_CEILING, FOCAL_LENGTH, pose};

use crate::shading::rig::{AMIGAS, Rig, brightness, lores, near};

const WIDTH: usize = 256;
const HALF_HEIGHT: usize = 128;

/// Sends a ray through a point of the bitmap, and gives the colour number of what it hits.
fn ray_tracer(cube: Cube) -> impl Fn(f64, f64) -> u8 {
    let (sin, cos) = (cube.angle * TAU).sin_cos();
    let into_cube = move |[x, y, z]: [f64; 3]| [x * cos - z * sin, y, x * sin + z * cos];
    let (hole, shaft) = (cube.hole, cube.shaft());
    let walls = cube.walls().map(|wall| (into_cube(wall.normal.into()), wall.is_outside));
    let eye = into_cube([0.0, 0.0, -cube.distance]);
    move |x, y| {
        let ray = into_cube([x - 128.0, 128.0 - y, FOCAL_LENGTH]);
        let is_solid = |t: f64| {
            let [x, y, z] = [0, 1, 2].map(|axis| (eye[axis] + t * ray[axis]).abs());
            x.max(y).max(z) < 1.0 && x.min(z).max(y) > hole && x.max(z) > shaft
        };
        let mut nearest = (f64::INFINITY, 0, false);
        for axis in 0..3 {
            // Rays enter the solid through the near side of the cube, or the far side of a hole.
            for place in [-1.0, hole, shaft] {
                let t = (place * ray[axis].signum() - eye[axis]) / ray[axis];
                if t > 0.0 && t < nearest.0 && is_solid(t + 1e-9) {
                    nearest = (t, axis, place < 0.0);
                }
            }
        }
        let (t, axis, is_outside) = nearest;
        let is_hit = |&(normal, outside): &([f64; 3], bool)| {
            let facing = -normal[axis] * ray[axis].signum();
            outside == is_outside && facing > 0.99
        };
        match axis {
            _ if t.is_infinite() => 0,
            1 => FLOOR_AND_CEILING,
            _ => 2 + walls.iter().position(is_hit).unwrap() as u8,
        }
    }
}

fn check_a_turn(model: Model, settings: &str) {
    let mut rig = Rig::new("copper-cube", model, settings);
    for _ in 0..rig.scene.period().unwrap() {
        let phase = rig.draw_in_one_frame();
        let trace = ray_tracer(pose(rig.scene.settings().number("hole"), phase));
        for (at, number) in rig.colour_numbers(WIDTH, HALF_HEIGHT).into_iter().enumerate() {
            let (x, y) = (at % WIDTH, at / WIDTH);
            // Corners are rounded to 1/16 pixel.
            let is_right = near(x, y, 0.07, |x, y| trace(x, y) == number);
            assert!(is_right, "{model} {settings}: at phase {phase}, {x}, {y} is colour {number}");
        }
    }
}

#[test]
fn a_whole_turn_fits_its_frames_and_each_face_is_one_colour_number() {
    check_a_turn(Model::Ocs, "");
    let mut aga = Rig::new("copper-cube", Model::Aga, "");
    (0..aga.scene.period().unwrap()).for_each(|_| _ = aga.draw_in_one_frame());
}

#[test]
fn so_it_is_with_the_smallest_and_the_largest_holes() {
    check_a_turn(Model::Aga, "frames=22 hole=0.2");
    check_a_turn(Model::Ocs, "frames=22 hole=0.9");
}

/// The colours on the screen wherever the planes hold the floor's number, from far to near.
fn floor_and_ceiling(rig: &mut Rig) -> [Vec<u32>; 2] {
    rig.frames(90);
    let numbers = rig.colour_numbers(WIDTH, HALF_HEIGHT);
    rig.frame();
    let picture: Frame = rig.picture();
    let places = (0..numbers.len()).rev().filter(|&at| numbers[at] == FLOOR_AND_CEILING);
    [|row| 255 - row, |row| row].map(|line: fn(usize) -> usize| {
        places.clone().map(|at| lores(&picture, 32 + at % WIDTH, line(at / WIDTH))).collect()
    })
}

fn levels(colours: &[u32]) -> usize {
    colours.iter().collect::<BTreeSet<_>>().len()
}

#[test]
fn aga_shows_more_than_16_levels_and_ocs_shows_steps() {
    let [ocs, aga] = AMIGAS.map(|model| floor_and_ceiling(&mut Rig::new("copper-cube", model, "")));
    for (ocs, aga) in ocs.iter().zip(&aga) {
        let greens: Vec<u32> = aga.iter().map(|colour| colour >> 8 & 0xff).collect();
        assert!(levels(&greens) > 32, "one gun alone has more levels than 4 bits can");
        assert!(aga.is_sorted_by(|&far, &near| brightness(far) <= brightness(near)));
        assert!(ocs.iter().all(|colour| colour >> 4 & 0x0f0f0f == colour & 0x0f0f0f));
        assert!((8..levels(aga)).contains(&levels(ocs)));
    }
}

#[test]
fn without_the_moves_on_each_line_it_is_flat_and_costs_the_same() {
    for model in AMIGAS {
        let [mut shaded, mut flat] = ["shading=true", "shading=false"]
            .map(|shading| Rig::new("copper-cube", model, shading));
        assert_eq!(floor_and_ceiling(&mut flat).map(|colours| levels(&colours)), [1, 1]);
        floor_and_ceiling(&mut shaded);

        let moves =
            |rig: &Rig| rig.copper_list().iter().filter(|words| words[0] == COLOR01).count();
        let halves = if model == Model::Aga { 2 } else { 1 };
        assert_eq!([moves(&shaded), moves(&flat)], [256 * halves, 2 * halves]);
        assert!(shaded.frames(10) == flat.frames(10));
    }
}

#[test]
fn the_cube_stays_on_the_screen() {
    let mut rig = Rig::new("copper-cube", Model::Ocs, "");
    for _ in 0..rig.scene.period().unwrap() {
        let phase = rig.draw_in_one_frame();
        for (at, number) in rig.colour_numbers(WIDTH, HALF_HEIGHT).into_iter().enumerate() {
            let is_inside = at / WIDTH >= 8 && (1..WIDTH - 1).contains(&(at % WIDTH));
            assert!(is_inside || number == 0, "at phase {phase}");
        }
    }
}

//! `copper-cube-68k`, against a ray tracer.

use std::collections::{HashMap, HashSet};

use bus::{Frame, Model};
use scene::Request;

use super::{border, flat, lores, pictures, turned};

const HOLE: f64 = 0.75;
const SHAFT: f64 = 0.28;
const FOCAL_LENGTH: f64 = 172.0;

fn request(model: Model) -> Request {
    Request::new("copper-cube-68k").on(model)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Surface {
    Background,
    FloorOrCeiling,
    Wall { axis: usize, is_outside: bool },
}

fn is_solid([x, y, z]: [f64; 3]) -> bool {
    let [x, y, z] = [x, y, z].map(f64::abs);
    x.max(y).max(z) < 1.0 && x.max(y) > HOLE && z.max(y) > HOLE && x.max(z) > SHAFT
}

/// What the eye sees at a place in the window, in the cube's `picture`th picture from 0.
fn seen(picture: usize, x: f64, y: f64) -> Surface {
    let angle = (picture + 1) as f64 / 512.0;
    let distance = 2.7 - turned([0.15, 0.0], 4.0 * angle)[0];
    let [eye_x, eye_z] = turned([0.0, -distance], -angle);
    let [way_x, way_z] = turned([x - 160.0, FOCAL_LENGTH], -angle);
    let (eye, way) = ([eye_x, 0.0, eye_z], [way_x, 128.0 - y, way_z]);

    // Every face lies in one of these planes. The first with solid just behind it is seen.
    let planes = [-1.0, -HOLE, -SHAFT, SHAFT, HOLE, 1.0];
    let crossings =
        (0..3).flat_map(|axis| planes.map(|at| ((at - eye[axis]) / way[axis], axis, at)));
    let hit = crossings
        .filter(|&(far, ..)| {
            far > 0.0 && is_solid([0, 1, 2].map(|n| eye[n] + way[n] * (far + 1e-9)))
        })
        .min_by(|a, b| a.0.total_cmp(&b.0));
    match hit {
        None => Surface::Background,
        Some((_, 1, _)) => Surface::FloorOrCeiling,
        Some((_, axis, at)) => Surface::Wall { axis, is_outside: at.abs() == 1.0 },
    }
}

/// The pixels that are not close to an edge: their row, surface and colour.
fn sure_pixels(number: usize, picture: &Frame) -> Vec<(usize, Surface, u32)> {
    let at = |x, y, [right, down]: [f64; 2]| seen(number, x as f64 + right, y as f64 + down);
    let is_sure = |x, y, surface| {
        let around = [[0.3, -0.1], [0.7, -0.1], [0.3, 1.1], [0.7, 1.1]];
        around.iter().all(|&offset| at(x, y, offset) == surface)
    };
    let all = (0..256).flat_map(|y| (0..320).map(move |x| (x, y, at(x, y, [0.5, 0.5]))));
    all.filter(|&(x, y, surface)| is_sure(x, y, surface))
        .map(|(x, y, surface)| (y, surface, lores(picture, x, y)))
        .collect()
}

#[test]
fn each_surface_is_where_a_ray_tracer_finds_it() {
    let pictures = pictures(&flat(request(Model::Aga)));
    for (number, picture) in pictures.enumerate().take(256).step_by(23) {
        let pixels = sure_pixels(number, &picture);
        assert!(pixels.len() > 320 * 256 * 19 / 20);
        let mut colours = HashMap::new();
        for (y, surface, colour) in pixels {
            let place = format_args!("picture {number}, row {y}: {surface:?}");
            assert_eq!(colour == border(&picture, y), surface == Surface::Background, "{place}");
            if surface != Surface::Background {
                assert_eq!(*colours.entry((surface, y < 128)).or_insert(colour), colour, "{place}");
            }
        }
        let floor = colours[&(Surface::FloorOrCeiling, false)];
        assert_eq!(colours.values().filter(|&&colour| colour == floor).count(), 1);
    }
}

#[test]
fn the_floor_darkens_with_depth_in_more_levels_than_12_bits_have() {
    let reds = |request: Request| -> Vec<u32> {
        let picture = pictures(&request).next().unwrap();
        let is_floor = |&y: &usize| [-1.0, 2.0].map(|down| seen(0, 125.5, y as f64 + down));
        let rows = (128..256).filter(|y| is_floor(y) == [Surface::FloorOrCeiling; 2]);
        rows.map(|y| lores(&picture, 125, y) >> 16).collect()
    };
    let levels = |reds: &[u32]| reds.iter().collect::<HashSet<_>>().len();
    let [aga, ocs] = [Model::Aga, Model::Ocs].map(|model| reds(request(model)));
    assert!(aga.is_sorted() && levels(&aga) > 24, "{aga:?}");
    assert_eq!(ocs, aga.iter().map(|red| (red >> 4) * 0x11).collect::<Vec<_>>());
    assert_eq!(levels(&reds(flat(request(Model::Aga)))), 1);
}

#[test]
fn the_cube_stays_on_the_screen() {
    for (number, picture) in pictures(&request(Model::Aga)).enumerate().take(128) {
        let is_clear = |x, y| lores(&picture, x, y) == border(&picture, y);
        assert!((0..320).all(|x| is_clear(x, 0) && is_clear(x, 255)), "picture {number}");
        // These are the first and last columns of its bitmap.
        assert!((0..256).all(|y| is_clear(40, y) && is_clear(279, y)), "picture {number}");
    }
}

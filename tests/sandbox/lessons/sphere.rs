//! `pattern-sphere-68k`, against its faces in floating point.

use std::collections::{BTreeMap, HashSet};

use bus::{Frame, Model};
use scene::Request;

use super::{border, flat, lores, pictures, turned};

const SIZE: usize = 176;
const BANDS: u32 = 5;
const SEGMENTS: u32 = 16;
const EYE: f64 = 25.0 / 7.0;
const PATTERN: &[u8] = include_bytes!("../../../roms/68000/light.bpl");

/// The two colours of the bands with no shading.
const GOLD: u32 = 0xdd8811;
const DARK_RED: u32 = 0x441111;

fn request() -> Request {
    Request::new("pattern-sphere-68k").on(Model::Ocs)
}

/// Each pixel of the sphere's square, which lies in the middle of the window.
fn square() -> impl Iterator<Item = (usize, usize)> {
    (0..SIZE).flat_map(|y| (0..SIZE).map(move |x| (x, y)))
}

/// Its colour, unless that is the sky's.
fn band_colour(picture: &Frame, x: usize, y: usize) -> Option<u32> {
    let (x, y) = (x + (320 - SIZE) / 2, y + (256 - SIZE) / 2);
    Some(lores(picture, x, y)).filter(|&colour| colour != border(picture, y))
}

type Face = [[f64; 2]; 4];

/// The faces in the `picture`th picture from 0, in pixels. Angles are in turns.
fn faces(picture: usize) -> Vec<Face> {
    let angle = 0.125 + picture as f64 / 256.0;
    let roll = turned([0.125, 0.0], angle)[0];
    let corner = |from_pole: f64, longitude: f64| {
        let [y, radius] = turned([1.0, 0.0], from_pole.clamp(0.0, 0.5));
        let [z, x] = turned([radius, 0.0], longitude + angle);
        let [y, z] = turned([y, z], angle);
        turned([x, y], roll).map(|length| 88.0 + length * 87.0 * 24.0 / 7.0 / (EYE - z))
    };
    let face = |band: u32, segment: u32| {
        let [north, south] =
            [-0.3, 0.3].map(|edge| (f64::from(band) + edge) / f64::from(2 * BANDS - 2));
        let [west, east] = [segment, segment + 1].map(|n| f64::from(n) / f64::from(SEGMENTS));
        [corner(north, west), corner(north, east), corner(south, east), corner(south, west)]
    };
    (0..BANDS).flat_map(|band| (0..SEGMENTS).map(move |segment| face(band, segment))).collect()
}

/// A face that looks at the eye goes round one way, and one that looks away goes the other.
fn seen(faces: &[Face], [x, y]: [f64; 2]) -> Option<u32> {
    let covers = |face: &Face, way: f64| {
        (0..4).all(|n| {
            let ([x0, y0], [x1, y1]) = (face[n], face[(n + 1) % 4]);
            way * ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) >= -1e-9
        })
    };
    let any = |way| faces.iter().any(|face| covers(face, way));
    any(-1.0).then_some(GOLD).or(any(1.0).then_some(DARK_RED))
}

/// The program rounds its corners to whole pixels, so those near an edge may go either way.
fn near_an_edge(faces: &[Face]) -> HashSet<(usize, usize)> {
    let mut pixels = HashSet::new();
    let area = |[a, b, c, d]: &Face| (c[0] - a[0]) * (d[1] - b[1]) - (c[1] - a[1]) * (d[0] - b[0]);
    let mut edges = Vec::new();
    for band in faces.chunks(SEGMENTS as usize) {
        for (face, next) in band.iter().zip(band.iter().cycle().skip(1)) {
            edges.extend([(face[0], face[1]), (face[2], face[3])]);
            // Between two faces there is an edge only where the band turns away.
            edges.extend((area(face) * area(next) <= 0.0).then_some((face[1], face[2])));
        }
    }
    for (from, to) in edges {
        for step in 0..=64 {
            let [x, y] = [0, 1].map(|n| from[n] + (to[n] - from[n]) * f64::from(step) / 64.0);
            let around = |middle: f64| (middle - 1.5) as usize..=(middle + 1.5) as usize;
            pixels.extend(around(x).flat_map(|x| around(y).map(move |y| (x, y))));
        }
    }
    pixels
}

#[test]
fn the_bands_are_where_the_model_has_them() {
    for (number, picture) in pictures(&flat(request())).enumerate().take(256).step_by(13) {
        let faces = faces(number);
        let unsure = near_an_edge(&faces);
        assert!(unsure.len() < SIZE * SIZE / 2);
        for (x, y) in square().filter(|pixel| !unsure.contains(pixel)) {
            let expected = seen(&faces, [x as f64 + 0.5, y as f64 + 0.5]);
            assert_eq!(band_colour(&picture, x, y), expected, "picture {number} at {x}, {y}");
        }
    }
}

#[test]
fn shading_shows_the_still_pattern_wherever_a_flat_band_would_be() {
    let level = |x: usize, y: usize| -> u8 {
        let bit = |plane: usize| PATTERN[((plane * SIZE + y) * SIZE + x) / 8] >> (7 - x % 8) & 1;
        (0..3).map(|plane| bit(plane) << plane).sum()
    };
    let mut colours = BTreeMap::new();
    for (shaded, flat) in pictures(&request()).zip(pictures(&flat(request()))).take(64).step_by(9) {
        for (x, y) in square() {
            let colour = band_colour(&shaded, x, y);
            match band_colour(&flat, x, y) {
                Some(side) => {
                    assert_eq!(*colours.entry((side, level(x, y))).or_insert(colour), colour)
                }
                None => assert_eq!(colour, None),
            }
        }
    }
    for side in [GOLD, DARK_RED] {
        let ramp: Vec<_> = (1..8).map(|level| colours[&(side, level)].unwrap()).collect();
        assert!(ramp.is_sorted_by(|darker, brighter| darker < brighter), "{ramp:x?}");
    }
}

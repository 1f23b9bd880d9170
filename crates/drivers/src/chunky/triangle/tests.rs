use rand::{RngExt, SeedableRng};

use super::*;
use crate::settings::Random;

const SIZE: (usize, usize) = (40, 30);

/// In sixteenths of a pixel.
type Point = (i64, i64);

fn vertex((x, y): Point) -> Vertex<0> {
    Vertex::new(x as f64 / 16.0, y as f64 / 16.0, [])
}

/// Adds 1 to each pixel that the filler draws.
fn count(counts: &mut Canvas, corners: [Point; 3]) {
    spans(SIZE, corners.map(vertex), |span| {
        counts.row_mut(span.y)[span.columns].iter_mut().for_each(|count| *count += 1);
    });
}

/// The textbook test with edge functions and the top-left rule, in exact integers.
fn covers([a, b, c]: [Point; 3], x: usize, y: usize) -> bool {
    let side = |a: Point, b: Point, p: Point| (b.0 - a.0) * (p.1 - a.1) - (b.1 - a.1) * (p.0 - a.0);
    let (b, c) = if side(a, b, c) < 0 { (c, b) } else { (b, c) };
    let centre = (16 * x as i64 + 8, 16 * y as i64 + 8);
    side(a, b, c) != 0
        && [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| {
            let is_top_or_left = to.1 < from.1 || (to.1 == from.1 && to.0 > from.0);
            side(from, to, centre) + i64::from(is_top_or_left) > 0
        })
}

#[test]
fn the_fourth_vertex_lies_on_the_long_edge() {
    let corners = [(160.0, 130.0), (100.0, 10.0), (20.0, 40.0)];
    let halves = split(corners.map(|(x, y)| Vertex::new(x, y, [y]))).unwrap();
    assert_eq!(halves.fourth, Vertex::new(115.0, 40.0, [40.0]));
    assert_eq!([halves.high.x, halves.middle.x, halves.low.x], [100.0, 20.0, 160.0]);
}

#[test]
fn random_triangles_cover_what_edge_functions_say() {
    let mut random = Random::seed_from_u64(3);
    // Coarse grids give flat, collinear and repeated corners, and edges through pixel centres.
    for (grid, reach) in [(1, 700), (8, 90), (200, 3), (1, 130_000), (8, 16_000)] {
        for _ in 0..1500 {
            let mut place = || random.random_range(-reach / 3..=reach) * grid;
            let corners = [(); 3].map(|()| (place(), place()));
            let mut counts = Canvas::new(SIZE.0, SIZE.1);
            count(&mut counts, corners);
            let expected = Canvas::from_fn(SIZE.0, SIZE.1, |x, y| covers(corners, x, y).into());
            assert!(counts == expected, "{corners:?}");
        }
    }
}

#[test]
fn a_mesh_draws_every_pixel_once() {
    let mut random = Random::seed_from_u64(4);
    for _ in 0..200 {
        let mut place = |cell: usize| 160 * (cell as i64 - 1) + 4 * random.random_range(-8..=8);
        let mesh: [[Point; 7]; 6] =
            std::array::from_fn(|y| std::array::from_fn(|x| (place(x), place(y))));
        let mut counts = Canvas::new(SIZE.0, SIZE.1);
        for (x, y) in (0..5).flat_map(|y| (0..6).map(move |x| (x, y))) {
            count(&mut counts, [mesh[y][x], mesh[y][x + 1], mesh[y + 1][x]]);
            count(&mut counts, [mesh[y + 1][x + 1], mesh[y][x + 1], mesh[y + 1][x]]);
        }
        assert!(counts.pixels().iter().all(|&count| count == 1));
    }
}

#[test]
fn values_follow_the_plane_through_the_corners() {
    let plane = |x: f64, y: f64| 3.3 * x - 1.7 * y + 50.0;
    let corners = [(-10.0, 2.5), (55.25, 11.0), (17.0, 41.5)];
    let mut pixels = 0;
    let vertices = corners.map(|(x, y)| Vertex::new(x, y, [plane(x, y)]));
    fill(&mut Canvas::new(SIZE.0, SIZE.1), vertices, |x, y, [value]| {
        let expected = plane(x as f64 + 0.5, y as f64 + 0.5);
        assert!((f64::from(value) / 65536.0 - expected).abs() < 0.001);
        pixels += 1;
        0
    });
    assert!(pixels > 500);
}

#[test]
fn wild_vertices_do_no_harm() {
    let wild = [f64::NAN, f64::INFINITY, -1e300, 0.0, 1e9, 7.0];
    let mut random = Random::seed_from_u64(5);
    let mut canvas = Canvas::new(SIZE.0, SIZE.1);
    for _ in 0..2000 {
        let mut pick = || wild[random.random_range(0..wild.len())];
        gouraud(&mut canvas, [(); 3].map(|()| Vertex::new(pick(), pick(), [pick()])));
    }
    flat(&mut canvas, [(-1e9, -1e9), (1e9, -1e9), (0.0, 1e9)], 9);
    assert!(canvas.pixels().iter().all(|&pixel| pixel == 9));
}
